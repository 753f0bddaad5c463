//! The paths of an SVG drawing that may be its track.

mod ribbon;

use kurbo::{BezPath, PathEl, Point, Rect, Shape};
use usvg::tiny_skia_path::{self, PathSegment};

use super::reading::Reading;
use super::{LineFacts, NamedTrack, SurveyLine, SurveyPoint, Units, fault, within_point_limit, xml};
use crate::io::TextError;

/// How far a flattened curve may stray, as a share of its path's size.
const FLATNESS: f64 = 1e-5;
/// Only this many of the longest filled shapes are tried as ribbons.
const MOST_RIBBONS: usize = 8;

/// A stroke that is shorter than this share of a ribbon is a mark on it, such as its start line.
const MARK_SHARE: f64 = 0.08;

/// One unbroken part of a path.
#[derive(Default)]
struct Outline {
    points: Vec<Point>,
    closed: bool,
}

/// A path that shows.
struct Figure {
    outlines: Vec<Outline>,
    is_stroked: bool,
    is_filled: bool,
}

pub(super) fn read(text: &str) -> Result<NamedTrack, TextError> {
    let mut resolvers = usvg::Resolvers::default();
    // Pictures are no part of a track, so the files that a drawing names are left unread.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    let tree = usvg::Tree::from_xmltree(&xml::parse(text)?, &usvg::Options::default(), &resolvers)
        .map_err(|error| fault(format!("is not an SVG drawing: {error}")))?;
    let (mut figures, mut reading) = (Vec::new(), Reading::default());
    collect(tree.root(), &mut figures, &mut 0)?;
    if drop_frames(&mut figures) {
        reading.notes.push("Left out a frame round the drawing".to_owned());
    }
    if replace_ribbons(&mut figures) {
        reading.notes.push("Took the middle of a filled ribbon as a line".to_owned());
    }
    // A track is drawn as a stroke. Filled shapes beside one are its background and lettering.
    if figures.iter().any(|figure| figure.is_stroked) {
        figures.retain(|figure| figure.is_stroked);
    }
    for Outline { points, closed } in figures.into_iter().flat_map(|figure| figure.outlines) {
        let points = points.iter().map(|at| SurveyPoint { east: at.x, north: -at.y, ..SurveyPoint::default() });
        reading.add(SurveyLine { points: points.collect(), closed }, LineFacts::default())?;
    }
    reading.finish(Units::Pixels)
}

fn collect(group: &usvg::Group, figures: &mut Vec<Figure>, points: &mut usize) -> Result<(), TextError> {
    let shows = |opacity: usvg::Opacity| opacity.get() > 0.01;
    for node in group.children() {
        match node {
            usvg::Node::Group(inner) if shows(inner.opacity()) => collect(inner, figures, points)?,
            usvg::Node::Path(path) if path.is_visible() => {
                let is_stroked = path.stroke().is_some_and(|stroke| shows(stroke.opacity()));
                let is_filled = path.fill().is_some_and(|fill| shows(fill.opacity()));
                let placed = path.data().clone().transform(path.abs_transform());
                let Some(placed) = placed.filter(|_| is_stroked || is_filled) else { continue };
                let outlines = flatten(&to_kurbo(&placed));
                *points += outlines.iter().map(|outline| outline.points.len()).sum::<usize>();
                within_point_limit(*points)?;
                figures.push(Figure { outlines, is_stroked, is_filled });
            }
            _ => {}
        }
    }
    Ok(())
}

/// Drops each rectangle that has the longest other figure wholly inside it. Says whether any had a line.
fn drop_frames(figures: &mut Vec<Figure>) -> bool {
    /// Anything shorter than this share of a rectangle is a detail within a rectangular track.
    const LEAST_SHARE: f64 = 0.1;
    let others = figures.iter().filter(|figure| !figure.is_rectangle());
    let total: f64 = others.clone().map(Figure::length).sum();
    let Some(inner) = others.max_by(|a, b| a.length().total_cmp(&b.length())).map(Figure::bounds) else { return false };
    let frames = figures.extract_if(.., |figure| {
        let within = figure.bounds().inset(-figure.bounds().size().min_side() * 1e-3);
        figure.is_rectangle() && within.contains_rect(inner) && total > figure.length() * LEAST_SHARE
    });
    frames.filter(|frame| frame.is_stroked).count() > 0
}

/// Turns each long, thin, filled shape into a stroke down its middle. Says whether there was one.
fn replace_ribbons(figures: &mut [Figure]) -> bool {
    let longest_stroke = figures.iter().filter(|figure| figure.is_stroked).map(Figure::length).fold(0.0, f64::max);
    // Beside a much longer stroke, a thin shape is a letter or a kerb.
    let mut filled: Vec<(f64, &mut Figure)> = figures.iter_mut().map(|figure| (figure.length(), figure)).collect();
    filled.retain(|(length, figure)| figure.is_filled && *length >= longest_stroke / 2.0);
    filled.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut longest_middle: f64 = 0.0;
    for (_, figure) in filled.into_iter().take(MOST_RIBBONS) {
        if let Some(middle) = ribbon::middle_of(&figure.outlines, figure.is_stroked) {
            *figure = Figure { outlines: vec![middle], is_stroked: true, is_filled: false };
            longest_middle = longest_middle.max(figure.length());
        }
    }
    for mark in figures.iter_mut().filter(|figure| figure.length() < MARK_SHARE * longest_middle) {
        mark.is_stroked = false;
    }
    longest_middle > 0.0
}

impl Figure {
    fn length(&self) -> f64 {
        self.outlines.iter().map(Outline::perimeter).sum()
    }

    fn bounds(&self) -> Rect {
        let points = self.outlines.iter().flat_map(|outline| &outline.points);
        points.map(|&point| Rect::from_points(point, point)).reduce(|a, b| a.union(b)).unwrap_or_default()
    }

    /// Upright, and with corners that are at most a little rounded.
    fn is_rectangle(&self) -> bool {
        let area = self.bounds().area();
        self.outlines.iter().any(|outline| outline.area().abs() > 0.98 * area)
    }
}

impl Outline {
    /// From each point to the next, and from the last to the first.
    fn legs(&self) -> impl Iterator<Item = (Point, Point)> {
        self.points.iter().copied().zip(self.points.iter().copied().cycle().skip(1))
    }

    fn perimeter(&self) -> f64 {
        self.legs().map(|(from, to)| from.distance(to)).sum()
    }

    /// Its sign says which way round it runs.
    fn area(&self) -> f64 {
        self.legs().map(|(from, to)| from.to_vec2().cross(to.to_vec2()) / 2.0).sum()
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

fn flatten(path: &BezPath) -> Vec<Outline> {
    let tolerance = (path.bounding_box().size().max_side() * FLATNESS).max(1e-9);
    let mut lines: Vec<Outline> = Vec::new();
    kurbo::flatten(path, tolerance, |element| {
        if matches!(element, PathEl::MoveTo(_)) {
            lines.push(Outline::default());
        }
        let Some(line) = lines.last_mut() else { return };
        match element.end_point() {
            Some(to) => line.points.push(to),
            None => line.closed = true,
        }
    });
    lines
}
