//! Two things with one id, as a git merge can leave.

use std::collections::BTreeSet;

use chicane_formats::{Anchor, Id, IdSource, Level, RoadPlan};
use chicane_world::World;

use super::{Problem, Remedy};

const CODE: &str = "repeated-id";

pub(super) fn check(world: &World) -> Vec<Problem> {
    let level = &world.level;
    let objects = level.repeated.iter().map(|object| {
        let (id, kind) = (object.id, object.kind.label().to_lowercase());
        let message = format!("A second {kind} has the id \"{id}\", so it is left out of the game");
        let position = world.pose_of(object).map(|pose| pose.position);
        Problem::error(CODE, message).about(id).at(position).fix(KeepBoth(id)).fix(DeleteCopy(id))
    });
    let pieces = repeats(level.roads.iter().flat_map(RoadPlan::piece_ids)).map(|id| {
        let position = world.network().built().frame_of(Anchor { piece: id, along: 0.0 }).map(|frame| frame.position);
        let message = format!("Two road pieces have the id \"{id}\", so nothing can stand on the second");
        Problem::error(CODE, message).about(id).at(position).fix(KeepBoth(id))
    });
    let tiles = repeats(level.flight_tiles.iter().map(|tile| tile.id)).map(|id| {
        Problem::error(CODE, format!("Two tiles have the id \"{id}\", so they share their objects"))
            .about(id)
            .fix(KeepBoth(id))
    });
    objects.chain(pieces).chain(tiles).collect()
}

fn repeats(ids: impl Iterator<Item = Id>) -> impl Iterator<Item = Id> {
    let mut seen = BTreeSet::new();
    ids.filter(|&id| !seen.insert(id)).collect::<BTreeSet<_>>().into_iter()
}

#[derive(Debug)]
struct KeepBoth(Id);

impl Remedy for KeepBoth {
    fn label(&self) -> String {
        "Give it a new id".into()
    }

    fn apply(&self, level: &mut Level, _: &World, ids: &mut IdSource) {
        level.renew_repeated_id(self.0, ids);
        for tile in level.flight_tiles.iter_mut().filter(|tile| tile.id == self.0).skip(1) {
            tile.id = ids.fresh();
        }
    }
}

#[derive(Debug)]
struct DeleteCopy(Id);

impl Remedy for DeleteCopy {
    fn label(&self) -> String {
        "Delete the second".into()
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        level.repeated.retain(|object| object.id != self.0);
    }
}
