//! What changed from one version of a level to another, in a designer's words.

mod fields;
mod turns;

use std::collections::BTreeMap;
use std::sync::Arc;

use chicane_formats::{Anchor, Id, Kind, Object, Place, TILE_CELLS};
use chicane_world::maths::on_map;
use chicane_world::{Cancel, World};
use glam::DVec2;
use serde::Serialize;

use self::fields::{Difference, compare, spelt, usual, usual_in_frame};
use super::carry::{Roads, UNMOVED_M, anchors_in, set_anchor};
use super::things::{Path, Thing};
use super::words::{self, counted};
use crate::venue_for;
use crate::verdict::{Outcome, verdict};

/// More changed things of one kind than this are counted, not spelt out.
const MOST_SPELT: usize = 6;

/// One line of a difference.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// What happened to the things that it tells of.
    pub effect: Effect,
    /// Such as "Turn 4: radius 40 m to 55 m".
    pub text: String,
    /// Where they are on the map, east and south.
    pub places_m: Vec<DVec2>,
}

/// What happened to a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Effect {
    /// Only the new version has it.
    Added,
    /// Only the old version has it.
    Removed,
    /// It stands elsewhere, and is otherwise the same.
    Moved,
    /// Anything else.
    Changed,
}

/// Every difference: the turns first, then roads and settings, objects and terrain.
pub fn changes(old: &World, new: &World) -> Vec<Change> {
    let (old_roads, new_roads) = rayon::join(|| Roads::of(&old.level), || Roads::of(&new.level));
    let mut tally = Tally { old, new, old_roads, new_roads, groups: BTreeMap::new() };
    let mut changes = match (tally.old_roads.main(), tally.new_roads.main()) {
        (Some(was), Some(is)) => turns::changes(was, is, &new.level),
        _ => Vec::new(),
    };
    tally.frame();
    for thing in Thing::changed(&old.level, &new.level) {
        match thing {
            Thing::Object(id) => tally.object(id),
            _ => tally.paint(thing),
        }
    }
    for ((_, noun, effect), entries) in tally.groups {
        let is_spelt = entries.len() <= MOST_SPELT && entries.iter().all(|entry| !entry.text.is_empty());
        if is_spelt || noun.is_empty() {
            changes.extend(entries);
        } else {
            let text = format!("{} {}", counted(entries.len(), &noun), format!("{effect:?}").to_lowercase());
            changes.push(Change {
                effect,
                text,
                places_m: entries.into_iter().flat_map(|entry| entry.places_m).collect(),
            });
        }
    }
    changes
}

/// What the edits did to the bot's standing lap or score. `None` where it is the same, or neither can be played.
pub fn lap_change(old: &Arc<World>, new: &Arc<World>, cancel: &Cancel) -> Option<Change> {
    let outcome =
        |world: &Arc<World>| Some(verdict(&venue_for(world, world.level.mode, cancel).ok()?, cancel).ok()?.outcome);
    let told = |outcome: Option<Outcome>| match outcome {
        Some(Outcome::Lap { time_s }) => format!("{time_s:.2} s"),
        Some(Outcome::Score(points)) => format!("{points} points"),
        _ => "not finished".to_owned(),
    };
    let (was, is) = rayon::join(|| outcome(old), || outcome(new));
    let text = match (was.and_then(Outcome::lap_s), is.and_then(Outcome::lap_s)) {
        _ if told(was) == told(is) => return None,
        (Some(was_s), Some(is_s)) => format!("Standing lap {:+.2} s: {} to {}", is_s - was_s, told(was), told(is)),
        _ => format!("The bot's run: {} to {}", told(was), told(is)),
    };
    Some(Change { effect: Effect::Changed, text, places_m: Vec::new() })
}

struct Tally<'worlds> {
    old: &'worlds World,
    new: &'worlds World,
    old_roads: Roads,
    new_roads: Roads,
    /// By rank in the list, noun and effect. An entry with no text is only ever counted, and a group with no noun never.
    groups: BTreeMap<(u8, String, Effect), Vec<Change>>,
}

impl Tally<'_> {
    fn add(&mut self, rank: u8, noun: &str, effect: Effect, text: String, place: Option<DVec2>) {
        let change = Change { effect, text, places_m: place.into_iter().collect() };
        self.groups.entry((rank, noun.to_owned(), effect)).or_default().push(change);
    }

    /// A thing's differing fields. An anchor that only followed a change of its road's pieces is none.
    fn differences(&self, thing: Thing) -> Vec<Difference> {
        let (mut old, new) = (thing.read(&self.old.level), thing.read(&self.new.level));
        let new_anchors = anchors_in(new.as_ref());
        for (path, was) in anchors_in(old.as_ref()) {
            let has_followed = |is: &&Anchor| {
                let apart_m = self.new_roads.apart_m(self.old_roads.carry(was, &self.new_roads), **is);
                self.old_roads.differ_round(was, &self.new_roads) && apart_m.is_some_and(|apart_m| apart_m <= UNMOVED_M)
            };
            new_anchors.get(&path).filter(has_followed).into_iter().for_each(|is| set_anchor(&mut old, &path, *is));
        }
        let mut found = Vec::new();
        compare([old.as_ref(), new.as_ref()], &mut Vec::new(), &mut found);
        found
    }

    fn frame(&mut self) {
        let mut by_owner: BTreeMap<Path, Vec<Difference>> = BTreeMap::new();
        for difference in self.differences(Thing::Frame) {
            by_owner.entry(words::owner_of(&difference.path).to_vec()).or_default().push(difference);
        }
        for (owner, differences) in by_owner {
            let is_whole = differences[0].path == owner && owner[0] != "settings";
            let effect = match &differences[0].values {
                [None, _] if is_whole => Effect::Added,
                [_, None] if is_whole => Effect::Removed,
                _ => Effect::Changed,
            };
            let (world, roads) =
                if effect == Effect::Removed { (self.old, &self.old_roads) } else { (self.new, &self.new_roads) };
            let title = words::title(Thing::Frame, &owner, &world.level);
            let text = match effect {
                Effect::Changed => format!("{title}: {}", spelt(&differences, owner.len(), usual_in_frame)),
                _ => format!("{title} {}", format!("{effect:?}").to_lowercase()),
            };
            let piece = owner.get(3).and_then(|piece| piece.parse::<Id>().ok());
            let place =
                piece.and_then(|piece| Some(roads.road_of(piece)?.frame_of(Anchor { piece, along: 0.0 })?.map()));
            let noun = owner.get(2).map(|form| format!("road {}", form.trim_end_matches('s'))).unwrap_or_default();
            self.add(0, &noun, effect, text, place);
        }
    }

    fn object(&mut self, id: Id) {
        let (was, is) = (self.old.level.objects.get(id), self.new.level.objects.get(id));
        let (world, Some(object)) = (if is.is_some() { self.new } else { self.old }, is.or(was)) else { return };
        let differences = if was.is_some() && is.is_some() { self.differences(Thing::Object(id)) } else { Vec::new() };
        let (effect, text) = match (was, is) {
            (None, _) => (Effect::Added, String::new()),
            (_, None) => (Effect::Removed, String::new()),
            _ if differences.is_empty() => return,
            _ if differences.iter().all(|difference| difference.path[0] == "place") => (Effect::Moved, String::new()),
            _ => {
                let told = spelt(&differences, 0, |path| usual::<Object>(&path[0]));
                (Effect::Changed, format!("{}: {told}", words::title(Thing::Object(id), &[], &world.level)))
            }
        };
        let place = match object.place {
            Place::Free { x_m, z_m } => Some(DVec2::new(x_m, z_m)),
            Place::Road { offset, .. } => {
                let frame = object.place.anchor().and_then(|anchor| world.network().built().frame_of(anchor));
                frame.map(|frame| on_map(frame.point(frame.lateral_m(offset))))
            }
            Place::Tile { .. } => None,
        };
        self.add(1, &noun_in(object, world), effect, text, place);
    }

    fn paint(&mut self, thing: Thing) {
        match thing {
            Thing::Tile(at) => {
                let middle =
                    (DVec2::new(at.x.into(), at.z.into()) + 0.5) * self.new.terrain.cell_size_m() * TILE_CELLS as f64;
                self.add(2, "terrain tile", Effect::Changed, String::new(), Some(middle));
            }
            _ if thing.read(&self.old.level).is_none() => {}
            _ => self.add(
                2,
                "",
                Effect::Changed,
                format!("{} was painted", words::title(thing, &[], &self.new.level)),
                None,
            ),
        }
    }
}

fn noun_in(object: &Object, world: &World) -> String {
    let asset = object
        .assets()
        .first()
        .filter(|_| matches!(object.kind, Kind::Prop(_)))
        .map(|id| &world.catalog[world.catalog.resolve(id)]);
    match asset {
        Some(asset) if asset.group == "Trees" => "tree".to_owned(),
        _ => words::noun_of(object),
    }
}
