//! The tracks of a GPX file, or its routes. Whatever else it holds is passed over, so any version or extension reads.

use super::reading::Reading;
use super::xml::{self, Node, child_text, children};
use super::{LineFacts, NamedTrack, SurveyLine, SurveyPoint, Units};
use crate::io::TextError;

pub(super) fn read(text: &str) -> Result<NamedTrack, TextError> {
    let document = xml::parse(text)?;
    let root = document.root_element();
    if root.tag_name().name() != "gpx" {
        return Err(xml::fault_in(root, format!("is not GPX: it starts with <{}>", root.tag_name().name())));
    }
    let mut reading = Reading::default();
    for track in children(root, "trk") {
        // A track's segments follow each other in time, with a gap where the signal was lost.
        add(&mut reading, track, children(track, "trkseg").flat_map(|segment| children(segment, "trkpt")))?;
    }
    reading.is_recorded = !reading.is_empty();
    if reading.is_empty() {
        for route in children(root, "rte") {
            add(&mut reading, route, children(route, "rtept"))?;
        }
    }
    reading.finish(Units::Degrees)
}

fn add<'xml>(
    reading: &mut Reading,
    owner: Node<'xml, 'xml>,
    points: impl Iterator<Item = Node<'xml, 'xml>>,
) -> Result<(), TextError> {
    let points = points.map(point_of).collect::<Result<_, _>>()?;
    reading.add(SurveyLine { points, closed: false }, LineFacts::named(&child_text(owner, "name")))
}

fn point_of<'xml>(node: Node<'xml, 'xml>) -> Result<SurveyPoint, TextError> {
    let [east, north] = xml::degrees_of(node)?;
    let height_m = match child_text(node, "ele").trim() {
        "" => None,
        text => Some(text.parse().map_err(|_| xml::fault_in(node, format!("the height {text:?} is no number")))?),
    };
    Ok(SurveyPoint { east, north, height_m, widths_m: None })
}
