//! Which art a level names.

use std::collections::BTreeSet;

use chicane_assets::{Catalog, Role};
use chicane_formats::{AssetUse, Id, Kind, Level, Mode};

use crate::catalog::in_catalog_order;

/// Every mention of an asset, with the object that makes it, if it is an object.
pub(crate) fn asset_uses(level: &Level) -> impl Iterator<Item = (&str, Option<Id>)> {
    let objects =
        level.objects.iter().flat_map(|object| object.assets().into_iter().map(|asset| (asset, Some(object.id))));
    let parts = level.prefabs.iter().flat_map(|prefab| &prefab.parts).map(|part| &part.asset);
    let backdrops = level.themes.iter().flat_map(|theme| &theme.backdrops);
    let others = parts.chain(backdrops).chain([&level.settings.terrain.matcap]);
    objects.chain(others.map(|asset| (asset.as_str(), None)))
}

/// The ids of the themes that show anywhere in a level.
pub(crate) fn themes_in_use(level: &Level) -> BTreeSet<&str> {
    let of_spans = level.objects.iter().filter_map(|object| match &object.kind {
        Kind::Span(span) => span.theme.as_deref(),
        _ => None,
    });
    of_spans.chain([level.settings.theme.as_str()]).collect()
}

/// The level as a pack holds it: without what only helps a designer, or what no player would see.
pub(crate) fn as_shipped(level: &Level) -> Level {
    let mut shipped = Level { reference_picture: None, shared: Vec::new(), ..level.clone() };
    let themes = themes_in_use(level);
    shipped.themes.retain(|theme| themes.contains(theme.id.as_str()));
    let instances = level.objects.iter().filter_map(|object| match &object.kind {
        Kind::Prefab(instance) => Some(instance.prefab),
        _ => None,
    });
    let prefabs: BTreeSet<Id> = instances.collect();
    shipped.prefabs.retain(|prefab| prefabs.contains(&prefab.id));

    let builtin = Catalog::builtin();
    let seen = assets_seen(&shipped, &builtin);
    let in_use = level.assets.iter().filter(|asset| asset.used_as == AssetUse::Vehicle || seen.contains(&asset.id));
    shipped.assets = in_catalog_order(in_use.cloned().collect());
    shipped
}

/// The ids of the assets that a level names, and of those in `catalog` that its game may draw unasked.
pub(crate) fn assets_seen(level: &Level, catalog: &Catalog) -> BTreeSet<String> {
    let named: BTreeSet<&str> = asset_uses(level).map(|(asset, _)| asset).collect();
    let themes = themes_in_use(level);
    let themes = catalog.themes().iter().filter(|theme| themes.contains(theme.id.as_str()));
    let unasked = catalog.assets().iter().filter(|asset| match asset.role {
        Role::Player | Role::Vehicle => level.mode != Mode::Balloon,
        Role::Marker => level.mode != Mode::Arcade,
        Role::Prop | Role::Backdrop | Role::Matcap => false,
    });
    let others = themes.flat_map(|theme| &theme.backdrops).chain(unasked.map(|asset| &asset.id));
    named.into_iter().map(str::to_owned).chain(others.cloned()).collect()
}
