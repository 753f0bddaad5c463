//! Takes out the parts of a line that run along an earlier part: further laps, extra turns and dead-end detours.

use std::ops::Range;

use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::Change;
use super::line::{Line, Station};
use crate::maths::smoothstep;

const SPACING_M: f64 = 2.0;
/// Two passes of a recording are on one road if they are this close.
const RECORDED_NEAR_M: f64 = 8.0;
/// For any other line it is this share of the road's width, up to the same.
const NEAR_SHARE: f64 = 0.6;
const SAME_HEIGHT_M: f64 = 4.0;
const SAME_WAY_COS: f64 = 0.8;
const SHORTEST_LAP_M: f64 = 44.0;
/// How many points must run together, so that a crossing at a slant isn't taken for a lap.
const TOGETHER: usize = 40;
/// A dead end is at least this many points long, and turns round within this many.
const SHORTEST_DEAD_END: usize = 12;
const LONGEST_TURN: usize = 75;
/// The gap between the two ends of a lap is closed over this distance.
const SEAM_M: f64 = 80.0;
const MOST_EXTRA_TURNS: usize = 20;

/// A line with evenly spaced points, to compare its passes.
struct Passes {
    even: Line,
    spacing_m: f64,
    noisy: bool,
}

impl Passes {
    fn new(line: &Line, noisy: bool) -> Self {
        let even = line.resampled(SPACING_M);
        Self { spacing_m: line.length_m() / even.leg_count() as f64, even, noisy }
    }

    fn are_together(&self, early: usize, late: usize) -> bool {
        let [one, other] = [early, late].map(|index| self.even.points[index]);
        let gap_m = one.map.distance(other.map);
        let is_on_same_road = gap_m < NEAR_SHARE * (one.widths_m[0] + one.widths_m[1])
            && (one.height_m - other.height_m).abs() < SAME_HEIGHT_M;
        gap_m < RECORDED_NEAR_M && (self.noisy || is_on_same_road)
    }

    fn alignment(&self, early: usize, late: usize) -> f64 {
        self.even.direction(early).dot(self.even.direction(late))
    }

    /// Where the line first comes round and runs along itself: a point on each of the two passes.
    fn first_repeat(&self) -> Option<Range<usize>> {
        let (points, lap_points) = (&self.even.points, (SHORTEST_LAP_M / SPACING_M) as usize);
        let mut passed = RTree::new();
        (lap_points..points.len()).find_map(|late| {
            passed.insert(GeomWithData::new(points[late - lap_points].map.to_array(), late - lap_points));
            let early = passed.nearest_neighbor(points[late].map.to_array())?.data;
            let wanted = TOGETHER.min((late - early) / 3);
            let run = wanted.min(points.len() - late);
            // A short run counts only where the line's end overshoots its start.
            let overshoots = early < TOGETHER && run > 2 && !self.even.closed;
            let repeats = (run == wanted || overshoots)
                && self.alignment(early, late) > SAME_WAY_COS
                && (0..run).all(|step| self.are_together(early + step, late + step));
            // The middle of the run is where the two passes have had time to meet.
            let start = early + run / 2;
            let gap_m = |index: &usize| points[*index].map.distance(points[start].map);
            repeats
                .then(|| (late..late + run).min_by(|a, b| gap_m(a).total_cmp(&gap_m(b))))
                .flatten()
                .map(|end| start..end)
        })
    }

    /// Whether most of the line is on this loop.
    fn is_mostly_on(&self, lap: &Range<usize>) -> bool {
        let places = self.even.points.iter().map(|point| point.map.to_array());
        let on_lap = RTree::bulk_load(places.clone().take(lap.end).skip(lap.start).collect());
        let reach_m2 = 4.0 * RECORDED_NEAR_M * RECORDED_NEAR_M;
        2 * places.filter(|&place| on_lap.locate_within_distance(place, reach_m2).next().is_some()).count()
            >= self.even.points.len()
    }

    /// The way up each dead end and back, as its first point and its last.
    fn detours(&self) -> Vec<Range<usize>> {
        let (count, mut detours) = (self.even.points.len(), Vec::<Range<usize>>::new());
        let mut late = 0;
        while late < count {
            let floor = detours.last().map_or(0, |detour| detour.end);
            let mut just_before = (late.saturating_sub(LONGEST_TURN).max(floor)..late).rev();
            let opposite = just_before
                .find(|&early| self.are_together(early, late) && self.alignment(early, late) < -SAME_WAY_COS);
            if let Some(detour) = opposite.map(|early| self.followed_back(early..late, floor))
                && detour.end - late >= SHORTEST_DEAD_END
            {
                late = detour.end;
                detours.push(detour);
            }
            late += 1;
        }
        detours
    }

    /// Widens a stretch for as long as its end runs back along its start.
    fn followed_back(&self, Range { mut start, mut end }: Range<usize>, floor: usize) -> Range<usize> {
        const LOOK_BACK: usize = 6;
        let points = &self.even.points;
        while end + 1 < points.len() && start > floor {
            let gap_m = |early: &usize| points[*early].map.distance(points[end + 1].map);
            let nearest =
                (start.saturating_sub(LOOK_BACK).max(floor)..=start).min_by(|a, b| gap_m(a).total_cmp(&gap_m(b)));
            let Some(early) = nearest.filter(|&early| self.are_together(early, end + 1)) else { break };
            (start, end) = (early, end + 1);
        }
        start..end
    }

    fn distances_m(&self, points: &Range<usize>) -> Range<f64> {
        points.start as f64 * self.spacing_m..points.end as f64 * self.spacing_m
    }
}

/// Where the line goes up a road and comes back down it, leaves that out. At either end, it keeps one of the passes.
pub(super) fn drop_detours(line: &mut Line, noisy: bool, changes: &mut Vec<Change>) {
    if line.points.len() < 3 {
        return;
    }
    let passes = Passes::new(line, noisy);
    let last = passes.even.points.len() - 1;
    let mut cuts_m = Vec::new();
    for detour in passes.detours() {
        let tip = detour.start.midpoint(detour.end);
        let cut = match (detour.start == 0, detour.end == last) {
            (true, _) if detour.end + SHORTEST_DEAD_END < last => 0..tip,
            (true, _) | (_, true) => tip..last,
            _ => detour,
        };
        line.closed &= cut.start > 0 && cut.end < last;
        let cut_m = passes.distances_m(&cut);
        changes.push(Change::DetourDropped { at: passes.even.points[tip].map, length_m: cut_m.end - cut_m.start });
        cuts_m.push(cut_m);
    }
    cut_out(line, &cuts_m);
}

/// Where the line comes round and runs along itself, keeps the lap between and closes it. If that loop is only a small
/// part of the line, it is an extra turn on the way, and is what goes.
pub(super) fn keep_one_lap(line: &mut Line, noisy: bool, changes: &mut Vec<Change>) {
    for _ in 0..MOST_EXTRA_TURNS {
        let passes = Passes::new(line, noisy);
        let Some(lap) = passes.first_repeat() else { return };
        let lap_m = passes.distances_m(&lap);
        if passes.is_mostly_on(&lap) {
            let length_m = line.length_m();
            *line = closed_lap(line, &lap_m);
            changes.push(Change::OneLapKept { dropped_m: length_m - line.length_m() });
            return;
        }
        changes.push(Change::ExtraTurnDropped {
            at: passes.even.points[lap.start].map,
            length_m: lap_m.end - lap_m.start,
        });
        cut_out(line, &[lap_m]);
    }
}

/// The two passes are seldom in quite the same place, so the lap's end is eased over to its start.
fn closed_lap(line: &Line, lap_m: &Range<f64>) -> Line {
    let open = line.opened();
    let mut lap = open.part(&open.distances_m().collect::<Vec<_>>(), lap_m.start, lap_m.end);
    let (first, last, length_m) = (lap.points[0], lap.points[lap.leg_count()], lap.length_m());
    let distances_m: Vec<f64> = lap.distances_m().collect();
    for (point, distance_m) in lap.points.iter_mut().zip(distances_m) {
        let share = smoothstep(length_m - SEAM_M.min(length_m / 2.0), length_m, distance_m);
        point.map += (first.map - last.map) * share;
        point.height_m += (first.height_m - last.height_m) * share;
    }
    // Both ends were cut between two of the line's own points.
    let count = lap.points.len();
    Line { points: if count > 4 { lap.points[1..count - 1].to_vec() } else { lap.points }, closed: true }
}

/// `cuts_m` are in order.
fn cut_out(line: &mut Line, cuts_m: &[Range<f64>]) {
    if cuts_m.is_empty() {
        return;
    }
    let (open, length_m) = (line.opened(), line.length_m());
    let distances_m: Vec<f64> = open.distances_m().collect();
    let starts_m = std::iter::once(0.0).chain(cuts_m.iter().map(|cut_m| cut_m.end));
    let ends_m = cuts_m.iter().map(|cut_m| cut_m.start).chain([length_m]);
    let kept = starts_m.zip(ends_m).filter(|(from_m, to_m)| to_m - from_m > SPACING_M);
    let mut points: Vec<Station> = Vec::new();
    for (from_m, to_m) in kept {
        let part = open.part(&distances_m, from_m, to_m).points;
        // The two sides of a cut are a few metres apart, and a point at each would make a kink.
        let is_joined = points.pop().is_some();
        points.extend(&part[usize::from(is_joined)..]);
    }
    if line.closed {
        points.pop();
    }
    if points.len() > 1 {
        line.points = points;
    }
}
