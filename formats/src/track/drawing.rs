//! The paths of an SVG drawing.

use kurbo::{BezPath, PathEl, Point, Shape};
use usvg::tiny_skia_path::{self, PathSegment};

use super::{Survey, SurveyLine, SurveyPoint, Units, fault, parse_xml, within_point_limit};
use crate::io::TextError;

/// How far a flattened curve may stray, as a share of its path's size.
const FLATNESS: f64 = 1e-5;

pub(super) fn read_svg(text: &str) -> Result<Survey, TextError> {
    let mut resolvers = usvg::Resolvers::default();
    // Pictures are no part of a track, so the files that a drawing names are left unread.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    let tree = usvg::Tree::from_xmltree(&parse_xml(text)?, &usvg::Options::default(), &resolvers)
        .map_err(|error| fault(format!("is not an SVG drawing: {error}")))?;
    let mut paths = Vec::new();
    collect_paths(tree.root(), &mut paths);
    // A track is drawn as a stroke. Filled shapes beside one are its background and lettering.
    if paths.iter().any(|path| path.stroke().is_some()) {
        paths.retain(|path| path.stroke().is_some());
    }
    let (mut lines, mut count) = (Vec::new(), 0);
    for outline in paths.iter().filter_map(|path| path.data().clone().transform(path.abs_transform())) {
        let flattened = flatten(&to_kurbo(&outline));
        count += flattened.iter().map(|line| line.points.len()).sum::<usize>();
        within_point_limit(count)?;
        lines.extend(flattened);
    }
    Ok(Survey::new(Units::Pixels, lines))
}

fn collect_paths<'tree>(group: &'tree usvg::Group, paths: &mut Vec<&'tree usvg::Path>) {
    for node in group.children() {
        match node {
            usvg::Node::Group(inner) => collect_paths(inner, paths),
            usvg::Node::Path(path) => paths.push(path),
            _ => {}
        }
    }
}

fn to_kurbo(path: &tiny_skia_path::Path) -> BezPath {
    let at = |point: tiny_skia_path::Point| Point::new(point.x.into(), point.y.into());
    let elements = path.segments().map(|segment| match segment {
        PathSegment::MoveTo(to) => PathEl::MoveTo(at(to)),
        PathSegment::LineTo(to) => PathEl::LineTo(at(to)),
        PathSegment::QuadTo(control, to) => PathEl::QuadTo(at(control), at(to)),
        PathSegment::CubicTo(first, second, to) => PathEl::CurveTo(at(first), at(second), at(to)),
        PathSegment::Close => PathEl::ClosePath,
    });
    elements.collect()
}

fn flatten(path: &BezPath) -> Vec<SurveyLine> {
    let tolerance = (path.bounding_box().size().max_side() * FLATNESS).max(1e-9);
    let mut lines: Vec<SurveyLine> = Vec::new();
    kurbo::flatten(path, tolerance, |element| {
        if matches!(element, PathEl::MoveTo(_)) {
            lines.push(SurveyLine::default());
        }
        let Some(line) = lines.last_mut() else { return };
        match element.end_point() {
            Some(to) => line.points.push(SurveyPoint { east: to.x, north: -to.y, ..SurveyPoint::default() }),
            None => line.closed = true,
        }
    });
    lines
}
