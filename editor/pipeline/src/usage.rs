//! Which art a level names, and edits that keep those names whole.

use std::collections::BTreeSet;
use std::sync::Arc;

use chicane_assets::{Catalog, Role};
use chicane_formats::details::{self, Owner};
use chicane_formats::{AssetUse, Id, Kind, Level, Mode, SharedPart, TerrainSettings};

use crate::catalog::in_catalog_order;

/// Every mention of an asset, with the object that makes it, if it is an object.
pub(crate) fn asset_uses(level: &Level) -> impl Iterator<Item = (&str, Option<Id>)> {
    let objects =
        level.objects.iter().flat_map(|object| object.assets().into_iter().map(|asset| (asset, Some(object.id))));
    let parts = level.prefabs.iter().flat_map(|prefab| &prefab.parts).map(|part| &part.asset);
    let backdrops = level.themes.iter().flat_map(|theme| &theme.backdrops);
    let others = parts.chain(backdrops).chain([&level.settings.terrain.matcap]);
    objects.chain(others.map(|asset| (asset.as_str(), None))).chain(uses_in_details(level))
}

/// The roads, spans and walls, whose details may name art.
fn surfaced(level: &Level) -> impl Iterator<Item = Owner> {
    let objects = level.objects.iter().filter(|object| matches!(object.kind, Kind::Span(_) | Kind::Wall(_)));
    level.roads.iter().map(|road| Owner::Road(road.id)).chain(objects.map(|object| Owner::Object(object.id)))
}

/// Road and kerb pictures, and the models of barriers and walls.
fn uses_in_details(level: &Level) -> impl Iterator<Item = (&str, Option<Id>)> {
    surfaced(level).flat_map(|owner| {
        let user = if let Owner::Object(id) = owner { Some(id) } else { None };
        let (paint, [left, right]) = (level.paintwork(owner), level.roadsides(owner));
        let names = [&paint.road_picture, &paint.kerb_picture, &left.barrier_model, &right.barrier_model];
        let names = names.into_iter().flatten().chain(user.map(|id| level.detail(&details::WALL_MODEL, id)));
        names.filter(|name| !name.is_empty()).map(move |name| (name.as_str(), user))
    })
}

/// With no `to`, each part that named `from` is left unset.
fn replace_in_details(level: &mut Level, from: &str, to: Option<&str>) {
    let replace = |name: &mut Option<String>| {
        if name.as_deref() == Some(from) {
            *name = to.map(str::to_owned);
        }
    };
    for owner in surfaced(level).collect::<Vec<_>>() {
        level.change_paintwork(owner, |paint| {
            replace(&mut paint.road_picture);
            replace(&mut paint.kerb_picture);
        });
        for side in 0..2 {
            level.change_roadside(owner, side, |roadside| replace(&mut roadside.barrier_model));
        }
        if let Owner::Object(id) = owner
            && level.detail(&details::WALL_MODEL, id) == from
        {
            level.set_detail(&details::WALL_MODEL, id, to.unwrap_or_default().to_owned());
        }
    }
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
    replace_in_details(level, from, Some(to));
    for shared in &mut level.shared {
        if let SharedPart::Asset(id) = &mut shared.part {
            rename(id);
        }
    }
}

/// Takes an asset out of a level, with its props. Anything else that showed it goes back to its usual look.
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
    replace_in_details(level, id, None);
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
