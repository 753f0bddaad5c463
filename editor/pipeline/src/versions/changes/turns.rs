//! The turns that are new, gone or of another shape, and the change in length.

use chicane_formats::Level;
use chicane_world::Road;
use chicane_world::road::{Matching, Turn};

use super::{Change, Effect};
use crate::stress::ahead_m;

/// A turn is the same one if its middle has moved no further than this, beyond half its length.
const SAME_TURN_M: f64 = 30.0;

/// `level` is the new road's.
pub(super) fn changes(old: &Road, new: &Road, level: &Level) -> Vec<Change> {
    if old.key() == new.key() || old.is_empty() || new.is_empty() {
        return Vec::new();
    }
    let change = |effect, text, road: &Road, turn: &Turn| Change {
        effect,
        text,
        places_m: vec![road.frame_at(road.confine(turn.middle_m())).map()],
    };
    let shape = |turn: &Turn| {
        let way = if turn.turn_deg > 0.0 { "right" } else { "left" };
        format!("{:.0}° {way}, radius {:.0} m", turn.turn_deg.abs(), turn.radius_m)
    };
    let (to_old, mut unmatched) =
        (Matching::new(new, old), old.turns().into_iter().zip(1..).collect::<Vec<(Turn, usize)>>());
    let mut changes = Vec::new();
    for (turn, number) in new.turns().into_iter().zip(1..) {
        let title = match turn.name(level, new) {
            "" => format!("Turn {number}"),
            name => format!("Turn {number} ({name})"),
        };
        let at_m = to_old.across_m(new.confine(turn.middle_m()));
        let is_same = |(was, _): &(Turn, usize)| {
            was.turn_deg * turn.turn_deg > 0.0
                && ahead_m(old, at_m, was.middle_m()).abs() < SAME_TURN_M + was.length_m.max(turn.length_m) / 2.0
        };
        let Some((was, _)) = unmatched.iter().position(is_same).map(|index| unmatched.remove(index)) else {
            changes.push(change(Effect::Added, format!("{title} is new: {}", shape(&turn)), new, &turn));
            continue;
        };
        let figures =
            [("radius", " m", was.radius_m, turn.radius_m), ("angle", "°", was.turn_deg.abs(), turn.turn_deg.abs())];
        let differing = figures.into_iter().filter(|(_, _, was, is)| (was - is).abs() >= 1.0);
        let told: Vec<String> =
            differing.map(|(name, unit, was, is)| format!("{name} {was:.0}{unit} to {is:.0}{unit}")).collect();
        changes.extend(
            (!told.is_empty()).then(|| change(Effect::Changed, format!("{title}: {}", told.join(", ")), new, &turn)),
        );
    }
    let gone = unmatched.iter().map(|(turn, number)| {
        change(Effect::Removed, format!("The old turn {number} is gone: {}", shape(turn)), old, turn)
    });
    changes.extend(gone);
    if (old.length_m() - new.length_m()).abs() >= 0.5 {
        let text = format!("Length: {:.0} m to {:.0} m", old.length_m(), new.length_m());
        changes.push(Change { effect: Effect::Changed, text, places_m: Vec::new() });
    }
    changes
}
