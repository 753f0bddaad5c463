//! Stores what both sides changed in the level, and later puts the other side's version in.

use std::collections::BTreeMap;

use chicane_formats::{Conflict, Id, Level, TILE_CELLS};
use chicane_world::World;
use chicane_world::maths::at_height;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::carry::{Roads, carry_all};
use super::things::{Path, Thing, set_field};
use super::three_way::Clash;
use super::words;

/// How many of a thing's fields a conflict spells out.
const MOST_NAMED: usize = 3;

/// What [`Conflict::other`] holds.
#[derive(Serialize, Deserialize)]
struct Edit {
    thing: Thing,
    set: Vec<(Path, Value)>,
    remove: Vec<Path>,
}

/// One for each object, tile, piece, road or setting, so that a choice never leaves half of each side's.
pub(super) fn conflicts_of(thing: Thing, clashes: Vec<Clash>, level: &Level) -> Vec<Conflict> {
    let mut groups: BTreeMap<(Path, bool), Vec<Clash>> = BTreeMap::new();
    for clash in clashes {
        let owner = if thing == Thing::Frame { words::owner_of(&clash.path).to_vec() } else { Vec::new() };
        groups.entry((owner, clash.holds_theirs)).or_default().push(clash);
    }
    let conflict_of = |((owner, holds_theirs), clashes): ((Path, bool), Vec<Clash>)| {
        let mut conflict = Conflict::default();
        conflict.text = format!("{}: {}", words::title(thing, &owner, level), told(thing, &owner, &clashes));
        conflict.subject = subject_of(thing, &owner);
        conflict.holds_theirs = holds_theirs;
        let mut edit = Edit { thing, set: Vec::new(), remove: Vec::new() };
        for Clash { path, ours, theirs, .. } in clashes {
            match if holds_theirs { ours } else { theirs } {
                Some(value) => edit.set.push((path, value)),
                None => edit.remove.push(path),
            }
        }
        conflict.other = serde_json::to_string(&edit).expect("an edit is plain data");
        conflict
    };
    groups.into_iter().map(conflict_of).collect()
}

fn subject_of(thing: Thing, owner: &[String]) -> Option<Id> {
    match thing {
        Thing::Object(id) | Thing::FlightPaint(id) => Some(id),
        Thing::Frame if owner.first().is_some_and(|list| list == "roads") => owner.last()?.parse().ok(),
        Thing::Frame | Thing::Tile(_) => None,
    }
}

fn told(thing: Thing, owner: &[String], clashes: &[Clash]) -> String {
    match clashes {
        _ if matches!(thing, Thing::Tile(_) | Thing::FlightPaint(_)) && !clashes[0].path.is_empty() => {
            format!("both sides painted {} differently", words::counted(clashes.len(), "value"))
        }
        [whole] if whole.path == owner => match (&whole.ours, &whole.theirs) {
            (None, _) => "ours deleted it or its road, and theirs changed it".to_owned(),
            (_, None) => "theirs deleted it or its road, and ours changed it".to_owned(),
            _ => "each side remade it in its own way".to_owned(),
        },
        _ => {
            let field = |clash: &Clash| {
                let name = words::field_name(&clash.path[owner.len()..]);
                match [&clash.ours, &clash.theirs].map(|value| words::value_text(&clash.path, value.as_ref())) {
                    [Some(ours), Some(theirs)] => format!("{name} is {ours} in ours and {theirs} in theirs"),
                    _ => format!("{name} differs"),
                }
            };
            words::listed(clashes.iter().map(field).collect(), MOST_NAMED)
        }
    }
}

/// Where in the world a conflict is, if it is anywhere.
pub(crate) fn place_of(conflict: &Conflict, world: &World) -> Option<DVec3> {
    match serde_json::from_str::<Edit>(&conflict.other).ok()?.thing {
        Thing::Object(id) => Some(world.pose_of(world.level.objects.get(id)?)?.position),
        Thing::Tile(at) => {
            let map = (DVec2::new(at.x.into(), at.z.into()) + 0.5) * world.terrain.cell_size_m() * TILE_CELLS as f64;
            Some(at_height(map, world.terrain.height_at(map)))
        }
        _ => Some(
            world
                .network()
                .built()
                .frame_of(chicane_formats::Anchor { piece: conflict.subject?, along: 0.0 })?
                .position,
        ),
    }
}

/// The level with the version that it doesn't hold. `None` if that no longer fits it.
pub(crate) fn take_other(conflict: &Conflict, level: &Level) -> Option<Level> {
    let Edit { thing, set, remove } = serde_json::from_str(&conflict.other).ok()?;
    let mut tree = thing.read(level);
    for (path, value) in
        set.into_iter().map(|(path, value)| (path, Some(value))).chain(remove.into_iter().map(|path| (path, None)))
    {
        set_field(&mut tree, &path, value);
    }
    let mut taken = level.clone();
    thing.write(&mut taken, tree).ok()?;
    taken.validate_since(level).ok()?;
    if taken.roads != level.roads {
        let (from, to) = (Roads::of(level), Roads::of(&taken));
        let moves = |anchor| from.differ_round(anchor, &to);
        let objects =
            taken.objects.ids_where(|object| object.place.anchor().into_iter().chain(object.kind.end()).any(moves));
        for thing in objects.into_iter().map(Thing::Object).chain([Thing::Frame]) {
            let mut tree = thing.read(&taken);
            carry_all(&mut tree, &from, &to);
            thing.write(&mut taken, tree).ok()?;
        }
    }
    Some(taken)
}
