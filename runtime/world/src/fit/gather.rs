//! From a survey's lines to a main line and its side lines.

use glam::DVec2;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::Change;
use super::line::{Line, Station};
use super::untangle::{SideLine, Untangled, untangle};

/// The widest gap between two lines of one lap, as a share of the length of all lines.
pub(super) const WIDEST_JOIN: f64 = 0.01;

/// The main line, and those that leave it and come back.
pub(super) fn sort_out(lines: Vec<Line>, names: &[String], changes: &mut Vec<Change>) -> (Line, Vec<SideLine>) {
    match untangle(&lines, names) {
        Some(Untangled { main, sides, joined, left_out }) => {
            report_joining(joined, left_out, changes);
            (main, sides)
        }
        None => (join(lines, changes), Vec::new()),
    }
}

fn report_joining(joined: usize, left_out: usize, changes: &mut Vec<Change>) {
    changes.extend((joined > 1).then_some(Change::Joined { lines: joined }));
    changes.extend((left_out > 0).then_some(Change::LeftOut { lines: left_out }));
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
