//! OpenStreetMap's XML, as its website, Overpass and its editors write it.

use super::{Degrees, Extract, Member, Relation, Way};
use crate::io::TextError;
use crate::track::LineFacts;
use crate::track::xml::{self, Node, children};

pub(super) fn read(text: &str) -> Result<Extract, TextError> {
    let document = xml::parse(text)?;
    let root = document.root_element();
    if root.tag_name().name() != "osm" {
        return Err(xml::fault_in(
            root,
            format!("is not OpenStreetMap data: it starts with <{}>", root.tag_name().name()),
        ));
    }
    let mut extract = Extract { remark: xml::child_text(root, "remark"), ..Extract::default() };
    let is_deleted =
        |node: &Node| node.attribute("action") == Some("delete") || node.attribute("visible") == Some("false");
    for element in root.children().filter(|element| !is_deleted(element)) {
        match element.tag_name().name() {
            "node" if element.has_attribute("lat") => {
                extract.add_node(id_in(element, "id")?, xml::degrees_of(element)?, &facts_of(element));
            }
            "way" => {
                let nodes = children(element, "nd").filter(|node| node.has_attribute("ref"));
                let nodes = nodes.map(|node| id_in(node, "ref")).collect::<Result<_, _>>()?;
                extract.add_way(
                    id_in(element, "id")?,
                    Way { nodes, places: places_in(element)?, facts: facts_of(element) },
                );
            }
            "relation" => {
                let members = children(element, "member").map(member_of).collect::<Result<_, _>>()?;
                extract.relations.push(Relation { id: id_in(element, "id")?, facts: facts_of(element), members });
            }
            _ => {}
        }
    }
    Ok(extract)
}

fn id_in(node: Node<'_, '_>, attribute: &str) -> Result<i64, TextError> {
    let id = node.attribute(attribute).and_then(|id| id.trim().parse().ok());
    id.ok_or_else(|| {
        xml::fault_in(node, format!("this {} has no whole number as its `{attribute}`", node.tag_name().name()))
    })
}

fn facts_of<'xml>(element: Node<'xml, 'xml>) -> LineFacts {
    let tags = children(element, "tag");
    LineFacts::from_tags(tags.filter_map(|tag| Some((tag.attribute("k")?.to_owned(), tag.attribute("v")?.to_owned()))))
}

fn place_of(node: Node<'_, '_>) -> Result<Option<Degrees>, TextError> {
    node.has_attribute("lat").then(|| xml::degrees_of(node)).transpose()
}

/// It is empty if the element only refers to its nodes.
fn places_in<'xml>(element: Node<'xml, 'xml>) -> Result<Vec<Option<Degrees>>, TextError> {
    let places: Vec<_> = children(element, "nd").map(place_of).collect::<Result<_, _>>()?;
    Ok(if places.iter().any(Option::is_some) { places } else { Vec::new() })
}

fn member_of<'xml>(member: Node<'xml, 'xml>) -> Result<Member, TextError> {
    let is_way = member.attribute("type") == Some("way");
    let places = if is_way { places_in(member)? } else { vec![place_of(member)?] };
    Ok(Member {
        is_way,
        id: id_in(member, "ref")?,
        role: member.attribute("role").unwrap_or_default().to_owned(),
        places,
    })
}
