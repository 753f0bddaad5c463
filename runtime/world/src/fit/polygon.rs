//! A table with corner radii: true straights between true arcs, built as they are given.

use chicane_formats::track::{NamedTrack, Survey};
use chicane_formats::{Id, IdSource, Level, Mode, RoadPlan, SplinePoint};
use glam::DVec2;

use super::centre_line::check_length;
use super::line::{Line, SAME_POINT_M, Station};
use super::placing::NARROWEST_SIDE_M;
use super::shape::INNER_SHARE;
use super::{Change, ImportError, ImportOptions, Imported, Size, bridges, markers, placing};
use crate::network::NetworkCache;
use crate::{ObjectIndex, Road};

/// A bridge's ramps get a point about this often.
const RAMP_STEP_M: f64 = 25.0;

/// A corner that the straights beside it have no room for.
#[derive(Clone, Debug, PartialEq)]
pub struct UnfitCorner {
    number: usize,
    /// East and north, as the file has them.
    at: [f64; 2],
    asked_m: f64,
    room_m: f64,
}

impl std::fmt::Display for UnfitCorner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { number, at: [east, north], asked_m, room_m } = *self;
        write!(f, "corner {number}, at ({east}, {north}), has room for a radius of {room_m:.1} m, not {asked_m:.1} m")
    }
}

#[derive(Clone, Copy)]
struct Vertex {
    id: Id,
    /// Its row among the file's points, counted from 1.
    number: usize,
    station: Station,
    radius_m: f64,
}

struct Polygon {
    id: Id,
    vertices: Vec<Vertex>,
    closed: bool,
}

pub(super) fn race_level(
    survey: &Survey,
    named: &NamedTrack,
    name: &str,
    options: &ImportOptions,
    ids: &mut IdSource,
) -> Result<Imported, ImportError> {
    if options.smoothing_m.is_some_and(|smoothing_m| smoothing_m > 0.0) {
        return Err(ImportError::PolygonSmoothed);
    }
    let mut level = Level::new(name, Mode::Race, ids);
    let has_widths = survey.points().any(|point| point.widths_m.is_some());
    let mut shift = DVec2::ZERO;
    let mut at_scale = |scale: f64, changes: &mut Vec<Change>| {
        let mut line = placing::lines_of(survey, named, 1.0).swap_remove(0);
        placing::resize(&mut line, scale, has_widths, options);
        let mut location = placing::location_of(survey, scale);
        shift = placing::bring_near_origin(&mut line, std::iter::empty(), &mut location, changes);
        (Polygon::new(&line, &named.corner_radii_m, scale, options, changes, ids), line, location)
    };
    let scale = match options.size {
        Size::Scale(scale) => scale,
        Size::LengthM(length_m) => {
            // Corners cut the polygon short, and one with no radius doesn't grow in step.
            let mut scale = length_m / at_scale(1.0, &mut Vec::new()).1.length_m().max(f64::EPSILON);
            for _ in 0..3 {
                let (polygon, line, _) = at_scale(scale, &mut Vec::new());
                check_length(line.length_m())?;
                scale *= length_m / polygon.put_in(&mut level.clone()).length_m().max(f64::EPSILON);
            }
            scale
        }
    };
    let mut changes = placing::first_changes(survey, named, has_widths, options);
    let (mut polygon, line, location) = at_scale(scale, &mut changes);
    check_length(Line { closed: polygon.closed, ..line.clone() }.length_m())?;
    let road = polygon.put_in(&mut level);
    polygon.refuse_unfit(&road, survey)?;
    check_length(road.length_m())?;
    polygon.settle_corners(&road, &mut changes);
    let bridges = polygon.raise_bridges(&polygon.put_in(&mut level), &mut changes, ids)?;

    let road = polygon.put_in(&mut level);
    let network = NetworkCache::default().build(&level, &ObjectIndex::default(), &road.clone().into());
    let start_m = polygon.start_m(&road, markers::grid_length_m(&level));
    changes
        .extend(start_m.map(|distance_m| Change::StartOnStraight { at: road.frame_at(distance_m).map(), distance_m }));
    markers::add(&mut level, &network, start_m, &mut changes, ids);
    bridges::add_spans(&mut level, &road, &bridges, ids);
    level.set_location(location);
    let source_line: Vec<DVec2> = line.points.iter().map(|point| point.map).collect();
    Ok(Imported { level, changes, source_line, scale, shift, lines: Vec::new() })
}

impl Polygon {
    fn new(
        line: &Line,
        radii_m: &[f64],
        scale: f64,
        options: &ImportOptions,
        changes: &mut Vec<Change>,
        ids: &mut IdSource,
    ) -> Self {
        let rows = (1..).zip(line.points.iter().zip(radii_m));
        let mut vertices: Vec<Vertex> = rows
            .map(|(number, (&station, radius_m))| Vertex {
                id: ids.fresh(),
                number,
                station,
                radius_m: radius_m * scale,
            })
            .collect();
        vertices.dedup_by(|next, kept| kept.absorb(next));
        let points = line.points.len() - vertices.len();
        changes.extend((points > 0).then_some(Change::RepeatsDropped { points }));

        let mut closed = options.closed == Some(true) && vertices.len() > 2;
        if let [first, _, _, .., last] = vertices.as_mut_slice()
            && options.closed != Some(false)
            && first.absorb(last)
        {
            vertices.pop();
            closed = true;
        } else if let [first, second, .., before_last, last] | [first, second @ before_last, last] = vertices[..]
            && options.closed.is_none()
        {
            // The end of a stage is no corner. Nor does it point straight at the start.
            let [arriving, gap, leaving] = [(before_last, last), (last, first), (first, second)]
                .map(|(from, to)| (to.station.map - from.station.map).normalize_or_zero());
            closed = first.radius_m + last.radius_m > 0.0 || gap.dot(arriving).min(gap.dot(leaving)) > 0.999;
            changes.extend(closed.then_some(Change::PolygonClosed));
        }
        if options.reversed {
            vertices[usize::from(closed)..].reverse();
            for vertex in &mut vertices {
                vertex.station = vertex.station.turned_round();
            }
        }
        Self { id: ids.fresh(), vertices, closed }
    }

    /// Makes it the level's road.
    fn put_in(&self, level: &mut Level) -> Road {
        let points = self.vertices.iter().map(|vertex| SplinePoint { id: vertex.id, ..vertex.station.spline_point() });
        let plan = RoadPlan::from_points(self.id, points.collect(), self.closed);
        level.roads = vec![plan.clone()];
        for (index, vertex) in self.vertices.iter().enumerate() {
            let is_end = !self.closed && (index == 0 || index + 1 == self.vertices.len());
            let radius_m = if is_end { 0.0 } else { vertex.radius_m };
            level.change_point_form(vertex.id, |form| (form.radius_m, form.is_straight) = (radius_m, radius_m == 0.0));
        }
        Road::of_plan_in(level, &plan)
    }

    fn refuse_unfit(&self, road: &Road, survey: &Survey) -> Result<(), ImportError> {
        /// A corner with no radius of its own needs room for this one.
        const TIGHTEST_M: f64 = 1.0;
        let mut unfit = Vec::new();
        for &Vertex { id, number, radius_m, .. } in &self.vertices {
            let Some(corner) = road.corner(id) else { continue };
            let is_crowded = radius_m == 0.0 && corner.radius_m() < TIGHTEST_M;
            if let Some(asked_m) = corner.unmet_radius_m().or(is_crowded.then_some(TIGHTEST_M)) {
                let row = survey.lines[0].points[number - 1];
                unfit.push(UnfitCorner { number, at: [row.east, row.north], asked_m, room_m: corner.radius_m() });
            }
        }
        unfit.sort_by_key(|corner| corner.number);
        if unfit.is_empty() { Ok(()) } else { Err(ImportError::UnfitCorners(unfit)) }
    }

    /// Says what radius each corner without one got, and narrows the inside of those that would fold.
    fn settle_corners(&mut self, road: &Road, changes: &mut Vec<Change>) {
        for (vertex, piece) in self.vertices.iter_mut().zip(road.pieces()) {
            let Some(corner) = road.corner(vertex.id) else { continue };
            let (at, radius_m) = (road.frame_at(piece.start_m).map(), corner.radius_m());
            if vertex.radius_m == 0.0 {
                changes.push(Change::RadiusChosen { at, number: vertex.number, radius_m });
            }
            let inner_m = &mut vertex.station.widths_m[usize::from(corner.turn_rad() > 0.0)];
            let to_m = (radius_m * INNER_SHARE).max(NARROWEST_SIDE_M);
            if *inner_m > to_m {
                changes.push(Change::Narrowed { at, distance_m: piece.start_m, from_m: *inner_m, to_m });
                *inner_m = to_m;
            }
        }
    }

    /// Lifts one road wherever two cross, by points on its straights. Returns the bridges, as [`bridges::raise`] does.
    fn raise_bridges(
        &mut self,
        road: &Road,
        changes: &mut Vec<Change>,
        ids: &mut IdSource,
    ) -> Result<Vec<[f64; 2]>, ImportError> {
        let Some(level_line) = Line::along(road).map(|line| line.resampled(1.0)) else { return Ok(Vec::new()) };
        let mut line = level_line.clone();
        let bridges = bridges::raise(&mut line, &|_| 0, changes)?;
        let index_at =
            |distance_m: f64| line.step(0, (distance_m / road.length_m() * line.leg_count() as f64) as isize);
        let lift_m = |distance_m: f64| {
            let index = index_at(distance_m);
            line.points[index].height_m - level_line.points[index].height_m
        };
        let mut vertices = Vec::new();
        for (mut vertex, piece) in self.vertices.iter().copied().zip(road.pieces()) {
            vertex.station.height_m += lift_m(piece.start_m);
            vertices.push(vertex);
            let [from_m, length_m] = straight_of(road, vertex.id, piece.start_m);
            let steps = (length_m / RAMP_STEP_M) as usize;
            for distance_m in (1..steps).map(|step| from_m + length_m * step as f64 / steps as f64) {
                if [-2.0, 0.0, 2.0].iter().any(|steps| lift_m(distance_m + steps * RAMP_STEP_M) > 0.0) {
                    let station = Station { map: road.frame_at(distance_m).map(), ..line.points[index_at(distance_m)] };
                    vertices.push(Vertex { id: ids.fresh(), station, radius_m: 0.0, ..vertex });
                }
            }
        }
        self.vertices = vertices;
        Ok(bridges)
    }

    /// A lap starts at its first row if the grid is on a straight there, and otherwise on its longest straight.
    fn start_m(&self, road: &Road, grid_length_m: f64) -> Option<f64> {
        let is_straight = |segment: &crate::road::Segment| segment.curve.abs() < 1e-6;
        let behind = &road.segments()[road.index_at(road.length_m() - grid_length_m)..];
        if !self.closed || behind.iter().chain(road.segments().first()).all(is_straight) {
            return None;
        }
        let runs = road.segments().chunk_by(|a, b| is_straight(a) == is_straight(b));
        let longest = runs.filter(|run| is_straight(&run[0])).rev().max_by_key(|run| run.len())?;
        let length_m: f64 = longest.iter().map(|segment| segment.length_m).sum();
        Some(longest[0].distance_m + ((length_m + grid_length_m) / 2.0).min(length_m))
    }
}

/// Where the straight after a point starts along the road, and its length.
fn straight_of(road: &Road, point: Id, point_m: f64) -> [f64; 2] {
    let arc_m = road.corner(point).map_or(0.0, |corner| corner.length_m() / 2.0);
    [point_m + arc_m, road.straight_m(point).unwrap_or_default()]
}

impl Vertex {
    /// Takes in another row of the same place, and says whether it is one.
    fn absorb(&mut self, other: &Self) -> bool {
        let is_same = self.station.map.distance(other.station.map) < SAME_POINT_M;
        if is_same && self.radius_m == 0.0 {
            self.radius_m = other.radius_m;
        }
        is_same
    }
}
