//! An object whose road piece or tile is gone, as a git merge can leave.

use std::collections::BTreeSet;

use chicane_formats::{Anchor, Id, IdSource, Level, Object, Place};
use chicane_world::World;

use super::edits::Delete;
use super::side_road::road_with;
use super::{Problem, Remedy};

pub(super) fn check(world: &World) -> Vec<Problem> {
    let tiles: BTreeSet<Id> = world.level.flight_tiles.iter().map(|tile| tile.id).collect();
    let orphans = world.level.objects.iter().filter_map(|object| {
        let (home, lost, has_new_home) = match object.place {
            Place::Tile { tile, .. } => ("tile", Some(tile).filter(|tile| !tiles.contains(tile))?, !tiles.is_empty()),
            _ => ("road piece", lost_piece(object, world)?, !world.road.is_empty()),
        };
        let kind = object.kind.label().to_lowercase();
        let message = format!("A {kind} stands on the {home} \"{lost}\", which is gone");
        let problem = Problem::error("orphaned-anchor", message).about(object.id);
        let problem = if has_new_home { problem.fix(Rehome { object: object.id, home }) } else { problem };
        Some(problem.fix(Delete(vec![object.id])))
    });
    orphans.collect()
}

fn lost_piece(object: &Object, world: &World) -> Option<Id> {
    let anchors = object.place.anchor().into_iter().chain(object.kind.end());
    anchors.map(|anchor| anchor.piece).find(|&piece| road_with(world, piece).is_none())
}

#[derive(Debug)]
struct Rehome {
    object: Id,
    home: &'static str,
}

impl Remedy for Rehome {
    fn label(&self) -> String {
        format!("Move it to another {}", self.home)
    }

    /// A span or rule that has one end left shrinks to that end's piece. Anything else goes to the first.
    fn apply(&self, level: &mut Level, world: &World, _: &mut IdSource) {
        let first_tile = level.flight_tiles.first().map(|tile| tile.id);
        let Some(object) = level.objects.get_mut(self.object) else { return };
        if let (Place::Tile { tile, .. }, Some(first_tile)) = (&mut object.place, first_tile) {
            *tile = first_tile;
        }
        let exists = |anchor: &Anchor| road_with(world, anchor.piece).is_some();
        let mut known = object.place.anchor().into_iter().chain(object.kind.end()).filter(exists);
        let Some(Anchor { piece: home, .. }) = known.next().or(world.road.anchor_at(0.0)) else { return };
        let is_stretch = object.kind.end().is_some();
        if let Place::Road { piece, along, .. } = &mut object.place
            && road_with(world, *piece).is_none()
        {
            (*piece, *along) = (home, if is_stretch { 0.0 } else { *along });
        }
        if let Some(end) = object.kind.end_mut().filter(|end| !exists(end)) {
            *end = Anchor { piece: home, along: 1.0 };
        }
    }
}
