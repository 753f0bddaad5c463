//! Which art a level names, and edits that keep those names whole.

use std::collections::BTreeSet;
use std::sync::Arc;

use chicane_assets::{Catalog, Role};
use chicane_formats::{AssetUse, Id, Kind, Level, Mode, SharedPart, TerrainSettings};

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

/// How many times a level names an asset.
pub fn count_uses(level: &Level, id: &str) -> usize {
    asset_uses(level).filter(|(asset, _)| *asset == id).count()
}

/// Makes all that names the asset `from` name `to` instead.
pub fn rename_uses(level: &mut Level, from: &str, to: &str) {
    let rename = |name: &mut String| {
        if name == from {
            to.clone_into(name);
        }
    };
    for id in level.objects.ids_where(|object| from != to && object.assets().contains(&from)) {
        match level.objects.get_mut(id).map(|object| &mut object.kind) {
            Some(Kind::Prop(prop)) => rename(&mut prop.asset),
            Some(Kind::Scatter(rule)) => rule.props.iter_mut().for_each(|choice| rename(&mut choice.asset)),
            Some(Kind::Flight(marker)) => marker.asset.iter_mut().for_each(rename),
            _ => {}
        }
    }
    let parts = level.prefabs.iter_mut().flat_map(|prefab| &mut Arc::make_mut(prefab).parts);
    parts.for_each(|part| rename(&mut part.asset));
    level.themes.iter_mut().flat_map(|theme| &mut theme.backdrops).for_each(rename);
    rename(&mut level.settings_mut().terrain.matcap);
    for shared in &mut level.shared {
        if let SharedPart::Asset(id) = &mut shared.part {
            rename(id);
        }
    }
}

/// Takes an asset out of a level, with its props. A backdrop, matcap or flight marker goes back to the usual one.
pub fn remove_asset(level: &mut Level, id: &str) {
    let (builtin, part) = (Catalog::builtin(), SharedPart::Asset(id.to_owned()));
    level.remove_part(&part);
    level.share(part, None);
    // Art that stood in for a built-in asset leaves its props to that one.
    if builtin.find(id).is_some() {
        return;
    }
    for user in level.objects.ids_where(|object| object.assets().contains(&id)) {
        match level.objects.get_mut(user).map(|object| &mut object.kind) {
            Some(Kind::Scatter(rule)) => rule.props.retain(|choice| choice.asset != id),
            Some(Kind::Flight(marker)) => marker.asset = None,
            _ => drop(level.objects.remove(user)),
        }
    }
    for prefab in &mut level.prefabs {
        Arc::make_mut(prefab).parts.retain(|part| part.asset != id);
    }
    for theme in &mut level.themes {
        let layers = theme.backdrops.iter_mut().zip(&builtin.themes()[0].backdrops);
        layers.filter(|(layer, _)| *layer == id).for_each(|(layer, usual)| layer.clone_from(usual));
    }
    if level.settings.terrain.matcap == id {
        level.settings_mut().terrain.matcap = TerrainSettings::default().matcap;
    }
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
