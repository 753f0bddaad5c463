//! Art that can't be read, or that nothing defines. Its props are kept, and show the placeholder.

use std::collections::BTreeMap;

use chicane_formats::{Id, IdSource, Level};
use chicane_world::World;

use super::{Problem, Remedy};
use crate::usage::{asset_uses, remove_asset};

const CODE: &str = "missing-asset";

pub(super) fn check(world: &World) -> Vec<Problem> {
    let mut first_users: BTreeMap<&str, Option<Id>> = BTreeMap::new();
    for (asset, user) in asset_uses(&world.level) {
        first_users.entry(asset).or_insert(user);
    }
    let problem = |asset: &str, message: String| {
        let user = first_users.get(asset).copied().flatten();
        let pose = user.and_then(|user| world.pose_of(world.level.objects.get(user)?));
        let remove = Remove { asset: asset.to_owned(), in_use: first_users.contains_key(asset) };
        Problem::error(CODE, message)
            .about(user)
            .at(pose.map(|pose| pose.position))
            .fix(Relink(asset.into()))
            .fix(remove)
    };
    let unreadable = world.catalog.failures().iter().map(|failure| {
        let message = format!("The asset \"{}\" can't be loaded from {}: {}", failure.id, failure.path, failure.reason);
        problem(&failure.id, message).mentioning(&failure.path)
    });
    let unknown = first_users.keys().filter(|asset| world.catalog.find(asset).is_none());
    let unknown =
        unknown.map(|asset| problem(asset, format!("There is no asset called \"{asset}\"")).mentioning(asset));
    unreadable.chain(unknown).collect()
}

#[derive(Debug)]
struct Relink(String);

impl Remedy for Relink {
    fn label(&self) -> String {
        "Relink…".into()
    }

    fn apply(&self, _: &mut Level, _: &World, _: &mut IdSource) {}

    fn asset_to_relink(&self) -> Option<&str> {
        Some(&self.0)
    }
}

#[derive(Debug)]
struct Remove {
    asset: String,
    in_use: bool,
}

impl Remedy for Remove {
    fn label(&self) -> String {
        if self.in_use { "Remove it and its props" } else { "Remove it" }.into()
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        remove_asset(level, &self.asset);
    }
}
