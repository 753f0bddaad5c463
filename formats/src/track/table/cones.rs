//! A map of cones, with blue on the left and yellow on the right, in any order.

use kurbo::{Point, Vec2};

use super::heading::Column;
use super::layout::Table;
use super::{X, Y};
use crate::io::TextError;
use crate::track::{NamedTrack, Survey, SurveyLine, SurveyPoint, Units, fault};

const KINDS: [Column; 7] = [&["cone_type"], &["cone"], &["color"], &["colour"], &["tag"], &["type"], &["side"]];
const MOST_CONES: usize = 4_000;

/// A cone, and the nearest across the road from it.
#[derive(Clone, Copy)]
struct Gate {
    left: Point,
    right: Point,
}

/// `None` if the table is no map of cones.
pub(super) fn read(table: &Table) -> Result<Option<NamedTrack>, TextError> {
    let kind = KINDS.into_iter().find(|kind| table.has(kind) && table.has(X) && table.has(Y));
    let Some(kind) = kind else { return Ok(None) };
    let (mut left, mut right, mut start) = (Vec::new(), Vec::new(), None);
    table.each_row(&[X, Y, kind], |row| {
        let (at, kind) = (Point::new(row.figure(X)?, row.figure(Y)?), row.text(kind).to_lowercase());
        if kind.contains("blue") || kind == "left" {
            left.push(at);
        } else if kind.contains("yellow") || kind == "right" {
            right.push(at);
        } else if kind.contains("orange") {
            start.get_or_insert(at);
        }
        Ok(())
    })?;
    if left.len() < 3 || right.len() < 3 {
        return Ok(None);
    } else if left.len() + right.len() > MOST_CONES {
        return Err(fault(format!("has more than the limit of {MOST_CONES} cones")));
    }
    let across = |cone: Point, others: &[Point]| nearest(others.iter().copied(), |other| other.distance(cone));
    let mut gates: Vec<Gate> =
        left.iter().filter_map(|&left| Some(Gate { left, right: across(left, &right)? })).collect();
    gates.extend(right.iter().filter_map(|&right| Some(Gate { left: across(right, &left)?, right })));
    let line = line_through(&in_driving_order(gates, start.unwrap_or(left[0])));
    let notes =
        vec![format!("Laid the road between {} cones on the left and {} on the right", left.len(), right.len())];
    let survey = Survey { unread_columns: table.unread(&[X, Y, kind]), ..Survey::new(Units::Metres, vec![line]) };
    Ok(Some(NamedTrack { notes, ..NamedTrack::plain(survey.checked()?) }))
}

fn nearest<T: Copy>(things: impl Iterator<Item = T>, distance: impl Fn(T) -> f64) -> Option<T> {
    things.map(|thing| (distance(thing), thing)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, thing)| thing)
}

impl Gate {
    fn middle(self) -> Point {
        self.left.midpoint(self.right)
    }

    fn width_m(self) -> f64 {
        self.left.distance(self.right)
    }

    fn forward(self) -> Vec2 {
        (self.right - self.left).turn_90().normalize()
    }
}

/// From the gate nearest to `start` on to each next, and then back from there for the rest of a stage.
fn in_driving_order(mut gates: Vec<Gate>, start: Point) -> Vec<Gate> {
    /// The next gate is within this many widths, and one within this share of a width is the same again.
    const REACH: f64 = 6.0;
    const SAME: f64 = 0.3;
    let mut ordered: Vec<Gate> =
        nearest(gates.iter().copied(), |gate| gate.middle().distance(start)).into_iter().collect();
    for way in [1.0, -1.0] {
        while let Some(&last) = ordered.last() {
            gates.retain(|gate| gate.middle().distance(last.middle()) > last.width_m() * SAME);
            let follows = |gate: &Gate| {
                let step = (gate.middle() - last.middle()) * way;
                let is_ahead = step.normalize().dot(last.forward()).min(step.normalize().dot(gate.forward())) > 0.2;
                is_ahead && step.length() < last.width_m() * REACH
            };
            let next = nearest(gates.iter().copied().filter(follows), |gate| gate.middle().distance(last.middle()));
            // A lap ends when its start is nearer than any other gate.
            let is_round = |next: Gate| {
                let [to_first_m, to_next_m] = [ordered[0], next].map(|gate| gate.middle().distance(last.middle()));
                follows(&ordered[0]) && to_first_m < to_next_m
            };
            match next {
                Some(next) if !is_round(next) => ordered.push(next),
                _ if follows(&ordered[0]) && way > 0.0 => return ordered,
                _ => break,
            }
        }
        ordered.reverse();
    }
    ordered
}

fn line_through(gates: &[Gate]) -> SurveyLine {
    let count = gates.len();
    let longest_m = gates.windows(2).map(|pair| pair[0].middle().distance(pair[1].middle())).fold(0.0, f64::max);
    let closed = count > 5 && gates[0].middle().distance(gates[count - 1].middle()) < 2.0 * longest_m;
    let points = gates.iter().enumerate().map(|(index, gate)| {
        let is_end = !closed && (index == 0 || index + 1 == count);
        let [before, after] = [count - 1, 1].map(|step| gates[(index + step) % count].middle());
        // Cones seldom stand exactly opposite each other, so their middles zigzag and their gaps are too wide.
        let (at, along) = match is_end {
            true => (gate.middle(), gate.forward()),
            false => (gate.middle().midpoint(before.midpoint(after)), (after - before).normalize()),
        };
        let half_m = along.cross(gate.left - gate.right).abs() / 2.0;
        SurveyPoint { east: at.x, north: at.y, height_m: None, widths_m: Some([half_m.max(0.0); 2]) }
    });
    SurveyLine { points: points.collect(), closed }
}
