//! Art that can't be read, or that nothing defines. Its props are kept, and show the placeholder.

use std::collections::BTreeMap;
use std::sync::Arc;

use chicane_formats::{Id, IdSource, Kind, Level, SharedPart};
use chicane_world::World;

use super::{Problem, Remedy};
use crate::usage::asset_uses;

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

    fn apply(&self, level: &mut Level, world: &World, _: &mut IdSource) {
        let asset = self.asset.as_str();
        level.assets.retain(|custom| custom.id != asset);
        level.share(SharedPart::Asset(asset.to_owned()), None);
        // Art that stood in for a built-in asset leaves its props to that one.
        if chicane_assets::Catalog::builtin().find(asset).is_some() {
            return;
        }
        for id in level.objects.ids_where(|object| object.assets().contains(&asset)) {
            match level.objects.get_mut(id).map(|object| &mut object.kind) {
                Some(Kind::Scatter(rule)) => rule.props.retain(|choice| choice.asset != asset),
                Some(Kind::Flight(marker)) => marker.asset = None,
                _ => drop(level.objects.remove(id)),
            }
        }
        for prefab in &mut level.prefabs {
            Arc::make_mut(prefab).parts.retain(|part| part.asset != asset);
        }
        for theme in &mut level.themes {
            let layers = theme.backdrops.iter_mut().zip(&world.catalog.themes()[0].backdrops);
            layers.filter(|(layer, _)| *layer == asset).for_each(|(layer, usual)| layer.clone_from(usual));
        }
        if level.settings.terrain.matcap == asset {
            level.settings_mut().terrain.matcap = chicane_formats::TerrainSettings::default().matcap;
        }
    }
}
