//! A file's lines, cut into pieces where they meet, and strung into links that run from one junction to the next.

use std::collections::BTreeMap;

use glam::DVec2;

use super::joints::{self, Cut, Source};
use super::traits::Traits;
use crate::fit::line::{Line, Station};

/// A piece's direction is measured over this much of its end.
const DIRECTION_M: f64 = 5.0;
/// Bending is measured in steps of this, or in no more than this many steps over the whole file.
const BENDING_STEP_M: f64 = 10.0;
const MOST_BENDING_STEPS: f64 = 300_000.0;
/// Two pieces between the same nodes are one, drawn twice, if they are this close.
const SAME_PIECE_M: f64 = 1.5;
/// No road turns so sharply at one point.
pub(super) const CUSP_RAD: f64 = 2.7;

/// A piece or a link, in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub index: usize,
    pub backwards: bool,
}

impl Step {
    pub fn forwards(index: usize) -> Self {
        Self { index, backwards: false }
    }

    pub fn turned_round(self) -> Self {
        Self { backwards: !self.backwards, ..self }
    }

    /// The end that it starts from.
    pub fn tail(self) -> usize {
        usize::from(self.backwards)
    }

    /// The end that it arrives at.
    pub fn head(self) -> usize {
        1 - self.tail()
    }
}

/// The same steps, driven the other way.
pub(super) fn turned_round(steps: &[Step]) -> Vec<Step> {
    steps.iter().rev().map(|step| step.turned_round()).collect()
}

/// The start or the end of a piece or a link.
#[derive(Clone, Copy)]
pub(super) struct Tip {
    pub node: usize,
    pub line: usize,
    pub map: DVec2,
    /// A unit vector from here along the road.
    pub inward: DVec2,
    /// Whether its line runs on past here.
    pub runs_on: bool,
}

impl Tip {
    /// The turn of a car that arrives at this tip and leaves by another.
    pub fn turn_rad(&self, onward: &Self) -> f64 {
        libm::acos((-self.inward).dot(onward.inward).clamp(-1.0, 1.0))
    }
}

/// A stretch of one line, from one node to the next.
pub(super) struct Piece {
    pub line: usize,
    pub points: Line,
    pub length_m: f64,
    tips: [Tip; 2],
}

/// Sums over a stretch of road.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub length_m: f64,
    /// Its curvature squared, for each metre.
    pub bending: f64,
    /// One-way road that is driven the right way, and the wrong way.
    pub one_way_m: [f64; 2],
    pub pit_m: f64,
    pub minor_m: f64,
    pub unpaved_m: f64,
    /// Road that some relation puts in a circuit.
    pub circuit_m: f64,
}

impl Tally {
    pub fn and(self, other: Self) -> Self {
        Self {
            length_m: self.length_m + other.length_m,
            bending: self.bending + other.bending,
            one_way_m: [0, 1].map(|way| self.one_way_m[way] + other.one_way_m[way]),
            pit_m: self.pit_m + other.pit_m,
            minor_m: self.minor_m + other.minor_m,
            unpaved_m: self.unpaved_m + other.unpaved_m,
            circuit_m: self.circuit_m + other.circuit_m,
        }
    }

    pub fn is_minor(&self) -> bool {
        self.minor_m > self.length_m / 2.0
    }
}

/// Pieces in a row, with no other way on between them.
pub(super) struct Link {
    pub pieces: Vec<Step>,
    pub tips: [Tip; 2],
    pub tally: Tally,
    pub is_street: bool,
    pub is_pit: bool,
    /// Each from 0 to 1: how far it counts as doubtful, and as having no name.
    pub doubt: f64,
    pub namelessness: f64,
}

#[derive(Default)]
pub(super) struct Graph {
    /// With those that are drawn twice, which are otherwise left out.
    pub line_count: usize,
    /// By line.
    pub traits: Vec<Traits>,
    /// In the order of the file.
    pub pieces: Vec<Piece>,
    pub links: Vec<Link>,
    /// For each node, the steps over links that start there.
    pub exits: Vec<Vec<Step>>,
}

impl Graph {
    /// Every line must be open: a ring repeats its first point.
    pub fn new(lines: Vec<Line>, traits: Vec<Traits>, source: Source) -> Self {
        // A line that is drawn twice would seem to meet something at both ends.
        let (line_count, mut doubles) = (lines.len(), Doubles(BTreeMap::new()));
        let ends_of =
            |line: &Line| [0, line.leg_count()].map(|index| (line.points[index].map * 10.0).as_i64vec2().to_array());
        let (lines, traits): (Vec<Line>, Vec<Traits>) =
            lines.into_iter().zip(traits).filter(|(line, _)| doubles.is_new(line, ends_of(line))).unzip();

        let (cuts, nodes) = joints::find(&lines, &traits, source);
        let pieces = (0..lines.len()).flat_map(|index| pieces_of(&lines[index], index, &cuts[index]));
        let mut doubles = Doubles(BTreeMap::new());
        let pieces = pieces.filter(|piece| doubles.is_new(&piece.points, piece.tips.map(|tip| tip.node))).collect();
        let mut graph = Self { line_count, traits, pieces, links: Vec::new(), exits: Vec::new() };
        graph.string_links(nodes);
        graph.exits = exits_of(graph.links.iter().map(|link| link.tips), nodes);
        graph
    }

    fn string_links(&mut self, nodes: usize) {
        let exits = exits_of(self.pieces.iter().map(|piece| piece.tips), nodes);
        let total_m: f64 = self.pieces.iter().map(|piece| piece.length_m).sum();
        let mut is_taken = vec![false; self.pieces.len()];
        for first in 0..self.pieces.len() {
            if std::mem::replace(&mut is_taken[first], true) {
                continue;
            }
            let mut steps = vec![Step::forwards(first)];
            for _ in 0..2 {
                while let Some(next) =
                    self.only_way_on(steps[steps.len() - 1], &exits).filter(|next| !is_taken[next.index])
                {
                    is_taken[next.index] = true;
                    steps.push(next);
                }
                steps = turned_round(&steps);
            }
            let link = self.link_of(steps, BENDING_STEP_M.max(total_m / MOST_BENDING_STEPS));
            self.links.push(link);
        }
    }

    fn only_way_on(&self, step: Step, exits: &[Vec<Step>]) -> Option<Step> {
        let tip = self.pieces[step.index].tips[step.head()];
        let [one, other] = exits[tip.node][..] else { return None };
        let next = if one == step.turned_round() { other } else { one };
        let onward = self.pieces[next.index].tips[next.tail()];
        let [before, after] = [tip, onward].map(|tip| (self.traits[tip.line].is_street, self.traits[tip.line].is_pit));
        (before == after && tip.turn_rad(&onward) < CUSP_RAD).then_some(next)
    }

    fn link_of(&self, pieces: Vec<Step>, bending_step_m: f64) -> Link {
        /// A link has a trait in full once this share of it does.
        const ENOUGH: f64 = 0.4;
        let sum_m = |weight: &dyn Fn(&Traits, Step) -> f64| -> f64 {
            pieces.iter().map(|&step| weight(self.traits_of(step), step) * self.pieces[step.index].length_m).sum()
        };
        let length_of = |test: fn(&Traits) -> bool| sum_m(&|traits, _| test(traits).into());
        let length_m = length_of(|_| true);
        let even = self.line_along(&pieces, false).resampled(bending_step_m);
        let turns_rad = (0..even.points.len()).map(|index| even.turn_rad(index, 1));
        let tally = Tally {
            length_m,
            bending: turns_rad.map(|turn_rad| turn_rad * turn_rad * even.leg_count() as f64 / length_m).sum(),
            one_way_m: [false, true].map(|is_wrong| {
                sum_m(&|traits, step| (traits.one_way_backwards == Some(step.backwards != is_wrong)).into())
            }),
            pit_m: length_of(|traits| traits.is_pit),
            minor_m: length_of(|traits| traits.is_minor),
            unpaved_m: length_of(|traits| traits.is_unpaved),
            circuit_m: length_of(|traits| !traits.circuits.is_empty()),
        };
        let (first, last) = (pieces[0], pieces[pieces.len() - 1]);
        Link {
            tips: [self.pieces[first.index].tips[first.tail()], self.pieces[last.index].tips[last.head()]],
            tally,
            is_street: self.traits_of(first).is_street,
            is_pit: self.traits_of(first).is_pit,
            doubt: (sum_m(&|traits, _| traits.doubt) / length_m / ENOUGH).min(1.0),
            namelessness: 1.0 - (length_of(|traits| !traits.name.is_empty()) / length_m / ENOUGH).min(1.0),
            pieces,
        }
    }

    /// Of a step over a piece.
    pub fn traits_of(&self, piece: Step) -> &Traits {
        &self.traits[self.pieces[piece.index].line]
    }

    pub fn tail_of(&self, link: Step) -> &Tip {
        &self.links[link.index].tips[link.tail()]
    }

    pub fn head_of(&self, link: Step) -> &Tip {
        &self.links[link.index].tips[link.head()]
    }

    pub fn tally_of(&self, link: Step) -> Tally {
        let tally = self.links[link.index].tally;
        Tally { one_way_m: [link.tail(), link.head()].map(|way| tally.one_way_m[way]), ..tally }
    }

    pub fn tally_along(&self, links: &[Step]) -> Tally {
        links.iter().fold(Tally::default(), |sum, &link| sum.and(self.tally_of(link)))
    }

    /// The steps over pieces that steps over links make.
    pub fn pieces_along(&self, links: &[Step]) -> Vec<Step> {
        let pieces = links.iter().flat_map(|step| match &self.links[step.index].pieces {
            pieces if step.backwards => turned_round(pieces),
            pieces => pieces.clone(),
        });
        pieces.collect()
    }

    /// The points of a step over a piece, in driving order.
    pub fn points_of(&self, piece: Step) -> Vec<Station> {
        let mut line = self.pieces[piece.index].points.clone();
        if piece.backwards {
            line.reverse();
        }
        line.points
    }

    /// The points that steps over pieces pass.
    pub fn line_along(&self, pieces: &[Step], closed: bool) -> Line {
        Line::joining(pieces.iter().map(|&piece| self.points_of(piece)), closed)
    }
}

fn exits_of(all_tips: impl Iterator<Item = [Tip; 2]>, nodes: usize) -> Vec<Vec<Step>> {
    let mut exits = vec![Vec::new(); nodes];
    for (index, tips) in all_tips.enumerate() {
        for (tip, backwards) in tips.into_iter().zip([false, true]) {
            exits[tip.node].push(Step { index, backwards });
        }
    }
    exits
}

fn pieces_of(line: &Line, index: usize, cuts: &[Cut]) -> Vec<Piece> {
    let distances_m: Vec<f64> = line.distances_m().collect();
    let same_m = joints::same_cut_m(line.length_m());
    let pairs: Vec<&[Cut]> = cuts.windows(2).filter(|pair| pair[1].along_m - pair[0].along_m > same_m).collect();
    let is_ring = cuts[0].node == cuts[cuts.len() - 1].node;
    let pieces = pairs.iter().enumerate().map(|(number, pair)| {
        let points = line.part(&distances_m, pair[0].along_m, pair[1].along_m);
        let length_m = pair[1].along_m - pair[0].along_m;
        let tips = [(0, 1.0, number > 0), (1, -1.0, number + 1 < pairs.len())].map(|(end, way, runs_on)| {
            let Cut { along_m, node } = pair[end];
            let [map, inner] =
                [0.0, DIRECTION_M.min(length_m)].map(|in_m| line.station_at(&distances_m, along_m + way * in_m).map);
            Tip { node, line: index, map, inward: (inner - map).normalize_or_zero(), runs_on: runs_on || is_ring }
        });
        Piece { line: index, points, length_m, tips }
    });
    pieces.collect()
}

/// Tells which lines have been seen before.
struct Doubles<Ends>(BTreeMap<[Ends; 2], Vec<[DVec2; 3]>>);

impl<Ends: Ord> Doubles<Ends> {
    fn is_new(&mut self, line: &Line, mut ends: [Ends; 2]) -> bool {
        const MOST_COMPARED: usize = 16;
        let distances_m: Vec<f64> = line.distances_m().collect();
        let marks = [0.25, 0.5, 0.75].map(|share| line.station_at(&distances_m, share * line.length_m()).map);
        ends.sort();
        let others = self.0.entry(ends).or_default();
        let is_same =
            |other: &[DVec2; 3]| marks.iter().all(|mark| other.iter().any(|at| at.distance(*mark) < SAME_PIECE_M));
        let is_new = !others.iter().take(MOST_COMPARED).any(is_same);
        others.extend(is_new.then_some(marks));
        is_new
    }
}
