//! The selected objects. Every row edits all of them that have it.

use chicane_assets::Role;
use chicane_formats::{FlightKind, Kind, Object, Place, Tunable, limits};
use chicane_world::World;
use chicane_world::maths::{on_map, rounded};
use egui::Ui;

use super::{asset_options, properties};
use crate::Editor;
use crate::ui::rows::{self, Number};
use crate::ui::{text, widgets};
use crate::viewport::placement;

fn change(editor: &mut Editor, label: impl Into<String>, change: impl FnMut(&mut Object)) {
    editor.document.tweak(label, |edit| edit.each_selected(change));
}

/// The data of those `$objects` that are of one kind.
macro_rules! of_kind {
    ($objects:expr, $kind:ident) => {
        $objects
            .iter()
            .filter_map(|object| if let Kind::$kind(data) = &object.kind { Some(data) } else { None })
            .collect::<Vec<_>>()
    };
}

/// The rows of a kind whose data is all figures.
macro_rules! figures_of_kind {
    ($ui:expr, $editor:expr, $objects:expr, $($kind:ident),*) => {$(
        figures($ui, $editor, &of_kind!($objects, $kind), |object| if let Kind::$kind(data) = &mut object.kind { Some(data) } else { None });
    )*};
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let world = editor.world().clone();
    let objects: Vec<&Object> =
        editor.document.selection.iter().filter_map(|&id| world.level.objects.get(id)).collect();
    let title = match (objects.len(), rows::shared(objects.iter().map(|object| object.kind.label()))) {
        (0, _) => return,
        (1, Some(kind)) => kind.to_owned(),
        (count, kind) => text::counted(count, &kind.unwrap_or("object").to_lowercase()),
    };
    widgets::section(ui, &title, true, |ui| {
        let name = rows::shared(objects.iter().map(|object| object.name.as_str()));
        if let Some(name) =
            rows::text(ui, "Name", if name.is_some() { "Unnamed" } else { "Mixed" }, name.unwrap_or_default())
        {
            change(editor, "Rename", |object| object.name.clone_from(&name));
        }
        // Rows of different kinds share labels, so they show only for one kind at a time.
        if rows::shared(objects.iter().map(|object| std::mem::discriminant(&object.kind))).is_some() {
            kind_rows(ui, editor, &world, &objects);
        }
    });
    widgets::section(ui, "Place", true, |ui| {
        place_rows(ui, editor, &world, &objects);
        if objects.iter().all(|object| !matches!(object.kind, Kind::Span(_) | Kind::BotOffset(_))) {
            figures(ui, editor, &objects, |object| Some(object));
        }
    });
    if let Some(set) = properties::show(ui, &objects.iter().map(|object| &object.properties).collect::<Vec<_>>()) {
        change(editor, "Set a custom property", |object| set(&mut object.properties));
    }
}

fn figures<T: Tunable>(ui: &mut Ui, editor: &mut Editor, owners: &[&T], part: fn(&mut Object) -> Option<&mut T>) {
    if let Some(figure) = rows::tunables(ui, owners) {
        change(editor, figure.label(), |object| part(object).into_iter().for_each(|owner| figure.apply(owner)));
    }
}

fn kind_rows(ui: &mut Ui, editor: &mut Editor, world: &World, objects: &[&Object]) {
    figures_of_kind!(ui, editor, objects, Wall, Ramp, Platform, StartGrid, Checkpoint, BotOffset);
    match &objects[0].kind {
        Kind::Prop(_) => {
            let current = rows::shared(of_kind!(objects, Prop).into_iter().map(|prop| &prop.asset));
            if let Some(asset) = rows::choice(ui, "Asset", "", current, &asset_options(&world.catalog, Role::Prop)) {
                change(editor, "Set asset", |object| {
                    object.kind = Kind::Prop(chicane_formats::Prop { asset: asset.clone() })
                });
            }
        }
        Kind::Scatter(_) => crate::scenery::rule_rows(ui, editor, &of_kind!(objects, Scatter)),
        Kind::Span(_) => {
            if let Some(set) = crate::road::span_rows(ui, world, &of_kind!(objects, Span)) {
                change(editor, "Change the span", |object| {
                    if let Kind::Span(span) = &mut object.kind {
                        set(span)
                    }
                });
            }
        }
        Kind::Flight(_) => {
            let markers = of_kind!(objects, Flight);
            let kinds = FlightKind::ALL.map(|kind| (kind, kind.label()));
            let kind = rows::choice(ui, "Kind", "", rows::shared(markers.iter().map(|marker| &marker.kind)), &kinds);
            let assets = [Role::Marker, Role::Prop].into_iter().flat_map(|role| asset_options(&world.catalog, role));
            let looks: Vec<_> = std::iter::once((None, "Its usual one".to_owned()))
                .chain(assets.map(|(id, name)| (Some(id), name)))
                .collect();
            let look = rows::choice(ui, "Model", "", rows::shared(markers.iter().map(|marker| &marker.asset)), &looks);
            if kind.is_some() || look.is_some() {
                change(editor, "Change the marker", |object| {
                    if let Kind::Flight(marker) = &mut object.kind {
                        (marker.kind, marker.asset) = (kind.unwrap_or(marker.kind), look.clone().flatten());
                    }
                });
            }
        }
        _ => {}
    }
}

fn place_rows(ui: &mut Ui, editor: &mut Editor, world: &World, objects: &[&Object]) {
    let road = &world.road;
    let all = |read: &dyn Fn(&Object) -> Option<f64>| {
        objects.iter().map(|object| read(object)).collect::<Option<Vec<f64>>>().unwrap_or_default()
    };
    let is_point = |object: &Object| object.kind.end().is_none();

    let anchored: Vec<bool> = objects.iter().map(|object| object.place.anchor().is_some()).collect();
    if !road.is_empty() && objects.iter().all(|object| is_point(object) && !matches!(object.kind, Kind::BotOffset(_))) {
        let help = "An anchored object stays by its stretch of road when the road is reshaped.";
        if let Some(anchored) = rows::flag(ui, "Anchored", help, &anchored) {
            change(editor, "Set anchored", |object| _ = set_anchored(world, object, anchored));
        }
    }
    let along = |label: &'static str, help: &'static str| Number::new(label, "m", 0.0..=road.length_m(), help);
    let starts_m = all(&|object| Some(rounded(road.distance_of(object.place.anchor()?)?, 1)));
    if let Some(anchor) =
        along("Distance", "How far along the road it is.").show(ui, &starts_m).and_then(|at_m| road.anchor_at(at_m))
    {
        change(editor, "Set distance", |object| {
            if let Place::Road { offset, .. } = object.place {
                object.place = Place::by_road(anchor, offset);
            }
        });
    }
    let ends_m = all(&|object| Some(rounded(road.distance_of(object.kind.end()?)?, 1)));
    if let Some(anchor) =
        along("Ends at", "How far along the road it ends.").show(ui, &ends_m).and_then(|at_m| road.anchor_at(at_m))
    {
        change(editor, "Set the end", |object| object.kind.end_mut().into_iter().for_each(|end| *end = anchor));
    }

    let coordinate = |label: &'static str, help: &'static str| {
        Number::new(label, "m", -limits::COORDINATE_M..=limits::COORDINATE_M, help)
    };
    let offset = Number::new("Offset", "", -10_000.0..=10_000.0, "-1 is the road's left edge, and 1 its right.");
    for (axis, row) in
        [offset, coordinate("X", "Position to the east."), coordinate("Z", "Position to the south.")].iter().enumerate()
    {
        let values = all(&|object| place_figure(&mut object.place.clone(), axis).copied().filter(|_| is_point(object)));
        if let Some(value) = row.show(ui, &values) {
            change(editor, rows::set_label(row.label), |object| {
                place_figure(&mut object.place, axis).into_iter().for_each(|figure| *figure = value)
            });
        }
    }
}

/// A place's offset, x or z, for an `axis` of 0, 1 or 2.
fn place_figure(place: &mut Place, axis: usize) -> Option<&mut f64> {
    match place {
        Place::Road { offset, .. } => (axis == 0).then_some(offset),
        Place::Free { x_m, z_m } | Place::Tile { x_m, z_m, .. } => {
            [None, Some(x_m), Some(z_m)].into_iter().nth(axis)?
        }
    }
}

/// Anchors an object to the road or frees it, without moving or turning it.
fn set_anchored(world: &World, object: &mut Object, anchored: bool) -> Option<()> {
    let before = placement::pose_in(world, object)?;
    let map = on_map(before.position);
    object.place = match anchored {
        true => placement::by_road(world, object, &world.road.nearest(map)?)?,
        false => placement::free(map),
    };
    let turned_rad = before.heading_rad - placement::pose_in(world, object)?.heading_rad;
    object.yaw_deg = placement::yaw_deg(object.yaw_deg.to_radians() + turned_rad);
    Some(())
}
