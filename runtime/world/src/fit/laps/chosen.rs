//! From one trail to the lines that a level is fitted to.

use std::collections::BTreeSet;

use chicane_formats::network::Role;
use chicane_formats::{Passage, limits};
use glam::DVec2;

use super::graph::{Graph, Step, turned_round};
use super::search::Trail;
use super::sides::{self, Side};
use super::start;
use super::words::Name;
use crate::fit::line::Line;
use crate::fit::{Change, USUAL_WIDTH_M};

/// A gap in a map's lap is reported from this width.
const WIDE_GAP_M: f64 = 3.5;
/// The lines that are left out are measured for the user once they are this share of the file.
const MUCH_SHARE: f64 = 0.2;

/// A main line and its side lines, on the candidates' map.
#[derive(Clone)]
pub(in crate::fit) struct Chosen {
    pub main: Line,
    /// Each comes after those that it meets.
    pub sides: Vec<SideLine>,
    /// What the file says of each part of the main line, in order.
    pub stretches: Vec<Stretch>,
    /// The name of its relation, or empty.
    pub circuit: String,
    /// Whether the widths are the file's, and so grow with it.
    pub has_widths: bool,
    pub is_unpaved: bool,
    pub changes: Vec<Change>,
}

#[derive(Clone)]
pub(in crate::fit) struct SideLine {
    pub line: Line,
    /// It may be empty.
    pub name: String,
    /// The name of a relation that it is in and the main line is not, or empty.
    pub circuit: String,
    /// Its role, if that is known, and whether its name or its tags gave it.
    pub role: Option<(Role, bool)>,
    /// Whether it is known to be driven in the order of its points.
    pub is_directed: bool,
}

#[derive(Clone)]
pub(in crate::fit) struct Stretch {
    /// Where it starts and ends, as shares of the main line. On a lap they may be below 0.
    pub shares: [f64; 2],
    pub name: String,
    pub passage: Passage,
    pub layer: i32,
}

impl Chosen {
    pub(super) fn of_line(main: Line, has_widths: bool) -> Self {
        let (sides, stretches, changes) = Default::default();
        Self { main, sides, stretches, circuit: String::new(), has_widths, is_unpaved: false, changes }
    }

    /// `marks` are the start lines of a map. Any other file has `None`, and starts with its first line.
    pub(super) fn of_trail(graph: &Graph, trail: &Trail, marks: Option<&[DVec2]>, has_widths: bool) -> Self {
        let mut changes = Vec::new();
        let (pieces, sides) = match marks {
            Some(_) => directed_by_tags(graph, trail, &mut changes),
            None => (directed_by_file(graph, trail), sides::of(graph, trail, false)),
        };
        report_lines(graph, &pieces, &sides, &mut changes);
        let tagged_width_m = tagged_width_m(graph, &pieces);
        let line_of = |pieces: &[Step], closed: bool| {
            let parts = pieces.iter().map(|&piece| {
                let mut points = graph.points_of(piece);
                if let Some(width_m) = graph.traits_of(piece).width_m.or(tagged_width_m) {
                    points.iter_mut().for_each(|point| point.widths_m = [width_m / 2.0; 2]);
                }
                points
            });
            Line::joining(parts, closed)
        };
        let (mut main, mut stretches) = (line_of(&pieces, trail.closed), stretches_of(graph, &pieces));
        if marks.is_some() {
            changes.extend(widest_gap_m(graph, &pieces, trail.closed).map(|gap_m| Change::GapClosed { gap_m }));
        }
        if let Some(marks) = marks.filter(|_| trail.closed && main.length_m() <= limits::ROAD_LENGTH_M) {
            let (start_m, clue) = start::find(&main, &sides, marks);
            let start_share = start_m / main.length_m();
            for stretch in &mut stretches {
                stretch.shares = stretch.shares.map(|share| share - start_share);
            }
            main = main.started_at(start_m);
            changes.push(Change::StartChosen(clue));
        }

        let circuits_of = |pieces: &[Step]| {
            let circuits = pieces.iter().map(|&piece| graph.traits_of(piece).circuits.iter().cloned().collect());
            circuits.reduce(|all: BTreeSet<String>, one| &all & &one).unwrap_or_default()
        };
        let is_circuit_name = |name: &String| {
            Name::new(name).is_of_whole_circuit() && pieces.iter().any(|&piece| graph.traits_of(piece).name == *name)
        };
        let main_circuits = circuits_of(&pieces);
        let sides = sides.into_iter().map(|side| SideLine {
            line: line_of(&side.pieces, false),
            circuit: circuits_of(&side.pieces).difference(&main_circuits).next().cloned().unwrap_or_default(),
            // A link that has the name of the whole circuit has none of its own.
            name: Some(side.name).filter(|name| !is_circuit_name(name)).unwrap_or_default(),
            role: side.role,
            is_directed: marks.is_some(),
        });
        Self {
            sides: sides.collect(),
            main,
            stretches,
            circuit: trail.circuit.clone(),
            has_widths: has_widths || tagged_width_m.is_some(),
            is_unpaved: trail.tally.unpaved_m > trail.tally.length_m / 2.0,
            changes,
        }
    }
}

/// Without a one-way road of its own, a lap goes the way of its pit lane, or else the way that most of it is drawn.
fn directed_by_tags(graph: &Graph, trail: &Trail, changes: &mut Vec<Change>) -> (Vec<Step>, Vec<Side>) {
    let (pieces, sides) = (graph.pieces_along(&trail.steps), sides::of(graph, trail, true));
    let [right_m, wrong_m] = trail.tally.one_way_m;
    changes.extend((wrong_m > 0.0).then_some(Change::AgainstOneWay { length_m: wrong_m }));
    if right_m > 0.0 {
        return (pieces, sides);
    }
    let pit_lanes = sides.iter().filter(|side| side.tally.pit_m > 0.0);
    let mut agreement_m: f64 = pit_lanes.map(|side| side.tally.one_way_m[0] - side.tally.one_way_m[1]).sum();
    if agreement_m == 0.0 {
        changes.push(Change::DirectionGuessed);
        agreement_m = pieces
            .iter()
            .map(|piece| graph.pieces[piece.index].length_m * if piece.backwards { -1.0 } else { 1.0 })
            .sum();
    }
    if agreement_m >= 0.0 {
        return (pieces, sides);
    }
    let other_way = Trail { steps: turned_round(&trail.steps), ..trail.clone() };
    (turned_round(&pieces), sides::of(graph, &other_way, true))
}

/// The file's first line sets the start of a lap, and the direction unless one-way roads do.
fn directed_by_file(graph: &Graph, trail: &Trail) -> Vec<Step> {
    let mut pieces = graph.pieces_along(&trail.steps);
    let first = |pieces: &[Step]| (0..pieces.len()).min_by_key(|&index| pieces[index].index).unwrap_or_default();
    if pieces[first(&pieces)].backwards && trail.tally.one_way_m[0] == 0.0 {
        pieces = turned_round(&pieces);
    }
    if trail.closed {
        let start = first(&pieces);
        pieces.rotate_left(start);
    }
    pieces
}

/// The width of whatever has none of its own, if any of the main line has one.
fn tagged_width_m(graph: &Graph, pieces: &[Step]) -> Option<f64> {
    let (mut area_m2, mut tagged_m, mut length_m) = (0.0, 0.0, 0.0);
    for &piece in pieces {
        let own_m = graph.pieces[piece.index].length_m;
        length_m += own_m;
        if let Some(width_m) = graph.traits_of(piece).width_m {
            area_m2 += width_m * own_m;
            tagged_m += own_m;
        }
    }
    (tagged_m > 0.0).then(|| if tagged_m > length_m / 4.0 { area_m2 / tagged_m } else { USUAL_WIDTH_M })
}

fn stretches_of(graph: &Graph, pieces: &[Step]) -> Vec<Stretch> {
    let length_m: f64 = pieces.iter().map(|piece| graph.pieces[piece.index].length_m).sum();
    let mut share = 0.0;
    let stretches = pieces.iter().map(|&piece| {
        let (traits, start) = (graph.traits_of(piece), share);
        share += graph.pieces[piece.index].length_m / length_m;
        Stretch { shares: [start, share], name: traits.name.clone(), passage: traits.passage, layer: traits.layer }
    });
    stretches.collect()
}

fn widest_gap_m(graph: &Graph, pieces: &[Step], closed: bool) -> Option<f64> {
    let end_of = |piece: Step, end: usize| {
        let line = &graph.pieces[piece.index].points;
        line.points[end * line.leg_count()].map
    };
    let pairs = pieces.iter().zip(pieces.iter().cycle().skip(1)).take(pieces.len() - usize::from(!closed));
    let gaps_m = pairs.map(|(&from, &to)| end_of(from, from.head()).distance(end_of(to, to.tail())));
    gaps_m.filter(|gap_m| *gap_m > WIDE_GAP_M).max_by(f64::total_cmp)
}

fn report_lines(graph: &Graph, main: &[Step], sides: &[Side], changes: &mut Vec<Change>) {
    let lines_of = |pieces: &mut dyn Iterator<Item = &Step>| -> BTreeSet<usize> {
        pieces.map(|piece| graph.pieces[piece.index].line).collect()
    };
    let joined = lines_of(&mut main.iter()).len();
    changes.extend((joined > 1).then_some(Change::Joined { lines: joined }));
    let kept = || main.iter().chain(sides.iter().flat_map(|side| &side.pieces));
    let left_out = graph.line_count - lines_of(&mut kept()).len();
    changes.extend((left_out > 0).then_some(Change::LeftOut { lines: left_out }));

    let all_m: f64 = graph.pieces.iter().map(|piece| piece.length_m).sum();
    let share = 1.0 - kept().map(|piece| graph.pieces[piece.index].length_m).sum::<f64>() / all_m;
    changes.extend((share > MUCH_SHARE).then_some(Change::MuchLeftOut { share }));
}
