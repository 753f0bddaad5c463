//! What the readers of XML share, so that each reports a broken file alike, with its place.

pub(super) use usvg::roxmltree::{Document, Node};

use super::fault_at;
use crate::io::TextError;

pub(super) fn parse(text: &str) -> Result<Document<'_>, TextError> {
    let options = usvg::roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    Document::parse_with_options(text, options).map_err(|error| {
        fault_at(error.pos().row as usize, error.pos().col as usize, format!("is not well-formed XML: {error}"))
    })
}

pub(super) fn fault_in(node: Node<'_, '_>, message: impl ToString) -> TextError {
    let at = node.document().text_pos_at(node.range().start);
    fault_at(at.row as usize, at.col as usize, message)
}

/// The children of `node` that are called `name`, in any namespace.
pub(super) fn children<'xml>(node: Node<'xml, 'xml>, name: &'static str) -> impl Iterator<Item = Node<'xml, 'xml>> {
    node.children().filter(move |child| child.tag_name().name() == name)
}

/// All of an element's own text, which comments may have cut into parts.
pub(super) fn text_of(node: Node<'_, '_>) -> String {
    node.children().filter(Node::is_text).filter_map(|text| text.text()).collect()
}

/// The text of the first child that is called `name`. It is empty if there is none.
pub(super) fn child_text<'xml>(node: Node<'xml, 'xml>, name: &'static str) -> String {
    children(node, name).next().map(text_of).unwrap_or_default()
}

/// The `[longitude, latitude]` in an element's `lon` and `lat`.
pub(super) fn degrees_of(node: Node<'_, '_>) -> Result<[f64; 2], TextError> {
    let figure = |name: &str| {
        let text = node.attribute(name).unwrap_or_default();
        let tag = node.tag_name().name();
        text.trim()
            .parse()
            .map_err(|_| fault_in(node, format!("this {tag} has the `{name}` {text:?}, which is no number")))
    };
    Ok([figure("lon")?, figure("lat")?])
}
