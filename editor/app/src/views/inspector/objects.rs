//! The selected objects. Every row edits all of them that have it.

use chicane_assets::{Catalog, Role};
use chicane_core::Context;
use chicane_core::document::Document;
use chicane_core::names::asset_options;
use chicane_core::subject::{Others, Slot};
use chicane_core::ui::{rows, text, widgets};
use chicane_formats::details::Owner;
use chicane_formats::{FlightKind, Kind, Object, Prop, Tunable};
use egui::Ui;

use super::{details, place, properties};

/// The data of those `$objects` that are of one kind.
macro_rules! of_kind {
    ($objects:expr, $kind:ident) => {
        $objects.iter().filter_map(|object| match &object.kind {
            Kind::$kind(data) => Some(data),
            _ => None,
        })
    };
}

/// The rows of a kind whose data is all figures.
macro_rules! figures_of_kind {
    ($ui:expr, $document:expr, $objects:expr, $kind:ident) => {{
        let owners: Vec<_> = of_kind!($objects, $kind).collect();
        figure_rows($ui, $document, &owners, |object| match &mut object.kind {
            Kind::$kind(data) => Some(data),
            _ => None,
        })
    }};
}

pub(super) fn show(ui: &mut Ui, cx: &mut Context, others: &mut Others<'_>) {
    let world = cx.world().clone();
    let objects: Vec<&Object> = cx.document.selection.iter().filter_map(|&id| world.level.objects.get(id)).collect();
    if objects.is_empty() {
        return;
    }
    widgets::section(ui, &title_of(&objects), true, |ui| {
        name_row(ui, &mut cx.document, &objects);
        // Rows of different kinds share labels, so they show only for one kind at a time.
        let kinds = objects.iter().map(|object| std::mem::discriminant(&object.kind));
        if rows::shared(kinds).is_some() {
            kind_rows(ui, &mut cx.document, &world.catalog, &objects);
            let owners: Vec<Owner> = objects.iter().map(|object| Owner::Object(object.id)).collect();
            details::show(ui, &mut cx.document, &owners);
            others.fill(Slot::InspectKind, ui, cx);
        }
    });
    widgets::section(ui, "Place", true, |ui| {
        place::show(ui, &mut cx.document, &world, &objects);
        if objects.iter().all(|object| !matches!(object.kind, Kind::Span(_) | Kind::BotOffset(_))) {
            figure_rows(ui, &mut cx.document, &objects, |object| Some(object));
        }
    });
    let owners: Vec<_> = objects.iter().map(|object| &object.properties).collect();
    if let Some(change) = properties::show(ui, &owners) {
        change_selected(&mut cx.document, "Set a custom property", |object| change.apply(&mut object.properties));
    }
}

/// A field's change to every selected object.
pub(super) fn change_selected(document: &mut Document, label: impl Into<String>, change: impl FnMut(&mut Object)) {
    document.tweak(label, |edit| edit.each_selected(change));
}

fn title_of(objects: &[&Object]) -> String {
    let shared_kind = rows::shared(objects.iter().map(|object| object.kind.label()));
    match shared_kind {
        Some(kind) if objects.len() == 1 => kind.to_owned(),
        Some(kind) => text::counted(objects.len(), &kind.to_lowercase()),
        None => text::counted(objects.len(), "object"),
    }
}

fn name_row(ui: &mut Ui, document: &mut Document, objects: &[&Object]) {
    let shared_name = rows::shared(objects.iter().map(|object| object.name.as_str()));
    let hint = if shared_name.is_some() { "Unnamed" } else { "Mixed" };
    if let Some(name) = rows::text(ui, "Name", hint, shared_name.unwrap_or_default()) {
        change_selected(document, "Rename", |object| object.name.clone_from(&name));
    }
}

/// A row for each figure of `owners`. `part` finds the same owner in an object that is being edited.
fn figure_rows<T: Tunable>(
    ui: &mut Ui,
    document: &mut Document,
    owners: &[&T],
    part: fn(&mut Object) -> Option<&mut T>,
) {
    let Some(change) = rows::tunables(ui, owners) else { return };
    change_selected(document, change.label(), |object| {
        if let Some(owner) = part(object) {
            change.apply(owner);
        }
    });
}

/// The rows of `objects`, which are all of one kind.
fn kind_rows(ui: &mut Ui, document: &mut Document, catalog: &Catalog, objects: &[&Object]) {
    match objects[0].kind {
        Kind::Wall(_) => figures_of_kind!(ui, document, objects, Wall),
        Kind::Ramp(_) => figures_of_kind!(ui, document, objects, Ramp),
        Kind::Platform(_) => figures_of_kind!(ui, document, objects, Platform),
        Kind::StartGrid(_) => figures_of_kind!(ui, document, objects, StartGrid),
        Kind::Checkpoint(_) => figures_of_kind!(ui, document, objects, Checkpoint),
        Kind::BotOffset(_) => figures_of_kind!(ui, document, objects, BotOffset),
        Kind::Prop(_) => prop_row(ui, document, catalog, objects),
        Kind::Flight(_) => flight_marker_rows(ui, document, catalog, objects),
        // Any rows that these have are added by their own subjects.
        Kind::Span(_) | Kind::Scatter(_) | Kind::Prefab(_) | Kind::Block => {}
    }
}

fn prop_row(ui: &mut Ui, document: &mut Document, catalog: &Catalog, objects: &[&Object]) {
    let current = rows::shared(of_kind!(objects, Prop).map(|prop| &prop.asset));
    if let Some(asset) = rows::choice(ui, "Asset", "", current, &asset_options(catalog, Role::Prop)) {
        change_selected(document, "Set asset", |object| object.kind = Kind::Prop(Prop { asset: asset.clone() }));
    }
}

fn flight_marker_rows(ui: &mut Ui, document: &mut Document, catalog: &Catalog, objects: &[&Object]) {
    let kinds = FlightKind::ALL.map(|kind| (kind, kind.label()));
    let current_kind = rows::shared(of_kind!(objects, Flight).map(|marker| &marker.kind));
    let new_kind = rows::choice(ui, "Kind", "", current_kind, &kinds);
    let current_model = rows::shared(of_kind!(objects, Flight).map(|marker| &marker.asset));
    let new_model = rows::choice(ui, "Model", "", current_model, &model_options(catalog));
    if new_kind.is_none() && new_model.is_none() {
        return;
    }
    // A marker that is given another kind goes back to that kind's usual model.
    let asset = new_model.flatten();
    change_selected(document, "Change the marker", |object| {
        if let Kind::Flight(marker) = &mut object.kind {
            marker.kind = new_kind.unwrap_or(marker.kind);
            marker.asset.clone_from(&asset);
        }
    });
}

fn model_options(catalog: &Catalog) -> Vec<(Option<String>, String)> {
    let mut options = vec![(None, "Its usual one".to_owned())];
    for role in [Role::Marker, Role::Prop] {
        for (id, name) in asset_options(catalog, role) {
            options.push((Some(id), name));
        }
    }
    options
}
