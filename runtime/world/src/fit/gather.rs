//! From a survey's lines, in its own units, to a main line and its side lines in metres.

use chicane_formats::track::{Survey, SurveyLine, SurveyPoint, Units};
use glam::{DVec2, DVec3};
use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::line::{Line, Station};
use super::untangle::{SideLine, Untangled, untangle};
use super::{Change, ImportOptions, USUAL_WIDTH_M};

/// A track that lies further than this from the origin is moved to it.
const FARTHEST_KEPT_M: f64 = 10_000.0;
/// The widest gap between two lines of one lap, as a share of the length of all lines.
pub(super) const WIDEST_JOIN: f64 = 0.01;
/// The narrowest that one side of a road can be.
pub(super) const NARROWEST_SIDE_M: f64 = 0.1;
/// The WGS 84 ellipsoid.
const EQUATOR_RADIUS_M: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;

/// The length of the line that would be imported, at a scale of 1.
pub(super) fn main_length(survey: &Survey, names: &[String]) -> f64 {
    let (main, _) = lines_of(survey, names, 1.0, &ImportOptions::default(), &mut Vec::new());
    main.length_m()
}

/// The main line, and those that leave it and come back.
pub(super) fn lines_of(
    survey: &Survey,
    names: &[String],
    scale: f64,
    options: &ImportOptions,
    changes: &mut Vec<Change>,
) -> (Line, Vec<SideLine>) {
    if !survey.unread_columns.is_empty() {
        changes.push(Change::UnreadColumns(survey.unread_columns.clone()));
    }
    let origin = survey.points().next().copied().unwrap_or_default();
    let geographic = survey.units == Units::Degrees;
    if geographic {
        changes.push(Change::Projected { longitude_deg: origin.east, latitude_deg: origin.north });
    }
    if let (Some(width_m), Some(_)) = (options.width_m, origin.widths_m) {
        changes.push(Change::WidthsReplaced { width_m });
    }
    // A point without a height takes the one before it.
    let mut height_m = survey.points().find_map(|point| point.height_m).unwrap_or_default();
    let mut station = |point: &SurveyPoint| {
        height_m = point.height_m.unwrap_or(height_m);
        let plan = if geographic { project(point, &origin) } else { DVec2::new(point.east, point.north) };
        let widths_m = match (options.width_m, point.widths_m) {
            (None, Some(widths_m)) => widths_m.map(|width_m| (width_m * scale).max(NARROWEST_SIDE_M)),
            (width_m, _) => [width_m.unwrap_or(USUAL_WIDTH_M) / 2.0; 2],
        };
        Station { map: DVec2::new(plan.x, -plan.y) * scale, height_m: height_m * scale, widths_m }
    };
    let lines = survey.lines.iter().filter(|line| !line.points.is_empty());
    let lines = lines.map(|SurveyLine { points, closed }| Line {
        points: points.iter().map(&mut station).collect(),
        closed: *closed,
    });
    let lines: Vec<Line> = lines.collect();
    let (mut main, mut sides) = match untangle(&lines, names) {
        Some(Untangled { main, sides, joined, left_out }) => {
            report_joining(joined, left_out, changes);
            (main, sides)
        }
        None => (join(lines, changes), Vec::new()),
    };
    bring_near_origin(&mut main, &mut sides, geographic, changes);
    (main, sides)
}

fn report_joining(joined: usize, left_out: usize, changes: &mut Vec<Change>) {
    changes.extend((joined > 1).then_some(Change::Joined { lines: joined }));
    changes.extend((left_out > 0).then_some(Change::LeftOut { lines: left_out }));
}

/// Metres east and north of `origin`, on the plane that touches the Earth there.
fn project(point: &SurveyPoint, origin: &SurveyPoint) -> DVec2 {
    let from_centre = |point: &SurveyPoint| {
        let (sin_north, cos_north) = libm::sincos(point.north.to_radians());
        let (sin_east, cos_east) = libm::sincos((point.east - origin.east).to_radians());
        let radius_m = EQUATOR_RADIUS_M / (1.0 - ECCENTRICITY_SQUARED * sin_north * sin_north).sqrt();
        radius_m * DVec3::new(cos_north * cos_east, cos_north * sin_east, sin_north * (1.0 - ECCENTRICITY_SQUARED))
    };
    let away = from_centre(point) - from_centre(origin);
    let (sin_north, cos_north) = libm::sincos(origin.north.to_radians());
    // The far side of the Earth would land near the origin, so keep the true distance and let the limit refuse it.
    DVec2::new(away.y, away.z * cos_north - away.x * sin_north).normalize_or_zero() * away.length()
}

/// Grows the longest line by those whose ends meet it, until it closes or nothing meets it.
fn join(lines: Vec<Line>, changes: &mut Vec<Change>) -> Line {
    let lengths_m: Vec<f64> = lines.iter().map(Line::length_m).collect();
    let Some(longest) = (0..lines.len()).rev().max_by(|&a, &b| lengths_m[a].total_cmp(&lengths_m[b])) else {
        return Line { points: vec![Station::default()], closed: false };
    };
    let widest_m = lengths_m.iter().sum::<f64>() * WIDEST_JOIN;
    let mut chain = Chain { line: lines[longest].clone(), members: vec![longest] };
    if lines.len() > 1 && widest_m.is_finite() && !chain.line.closed {
        let others = (0..lines.len()).filter(|&index| index != longest && !lines[index].closed);
        let mut ends = RTree::bulk_load(others.flat_map(|index| ends_of(&lines[index], index)).collect());
        for _ in 0..2 {
            while chain.grow(&lines, &mut ends, widest_m) {}
            chain.line.reverse();
            chain.members.reverse();
        }
        chain.start_with_first_in_file(&lines, widest_m);
    }
    report_joining(chain.members.len(), lines.len() - chain.members.len(), changes);
    chain.line
}

/// The end of a line, with the line's index and whether it is the last point.
type End = GeomWithData<[f64; 2], (usize, bool)>;

fn ends_of(line: &Line, index: usize) -> [End; 2] {
    let last = line.points.len() - 1;
    [(0, false), (last, true)].map(|(point, is_last)| End::new(line.points[point].map.to_array(), (index, is_last)))
}

/// Lines joined end to end.
struct Chain {
    line: Line,
    members: Vec<usize>,
}

impl Chain {
    fn gap_m(&self) -> f64 {
        self.line.points[0].map.distance(self.line.points[self.line.points.len() - 1].map)
    }

    /// Adds the line that begins nearest to the chain's end, unless its own start is nearer.
    fn grow(&mut self, lines: &[Line], ends: &mut RTree<End>, widest_m: f64) -> bool {
        let tip = self.line.points[self.line.points.len() - 1].map;
        let Some(nearest) = ends.nearest_neighbor(tip.to_array()).copied() else { return false };
        let gap_m = tip.distance(DVec2::from(*nearest.geom()));
        if gap_m > widest_m || gap_m >= self.gap_m() {
            return false;
        }
        let (index, backwards) = nearest.data;
        for end in ends_of(&lines[index], index) {
            ends.remove(&end);
        }
        let mut next = lines[index].clone();
        if backwards {
            next.reverse();
        }
        self.line.points.extend(next.points);
        self.members.push(index);
        true
    }

    /// The file's first line sets the direction, and the start of a lap.
    fn start_with_first_in_file(&mut self, lines: &[Line], widest_m: f64) {
        let Some(first) = self.members.iter().min().map(|&index| &lines[index].points) else { return };
        let position = |line: &Line| line.points.windows(first.len()).position(|part| part == first);
        if position(&self.line).is_none() {
            self.line.reverse();
        }
        if let Some(start) = position(&self.line).filter(|_| self.gap_m() <= widest_m) {
            self.line.points.rotate_left(start);
            self.line.closed = self.members.len() > 1;
        }
    }
}

fn bring_near_origin(main: &mut Line, sides: &mut [SideLine], geographic: bool, changes: &mut Vec<Change>) {
    let (mut shift, mut drop_m) = (DVec2::ZERO, 0.0);
    let nearest_m = main.points.iter().map(|point| point.map.length()).fold(f64::INFINITY, f64::min);
    if nearest_m > FARTHEST_KEPT_M {
        shift = main.points[0].map.round();
        changes.push(Change::Moved { east_m: shift.x, north_m: -shift.y });
    }
    let lowest_m = main.points.iter().map(|point| point.height_m).fold(f64::INFINITY, f64::min);
    if (geographic && lowest_m != 0.0) || lowest_m.abs() > FARTHEST_KEPT_M {
        drop_m = lowest_m;
        changes.push(Change::Lowered { by_m: lowest_m });
    }
    for point in main.points.iter_mut().chain(sides.iter_mut().flat_map(|side| &mut side.line.points)) {
        point.map -= shift;
        point.height_m -= drop_m;
    }
}
