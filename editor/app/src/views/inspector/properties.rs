//! Custom properties, of the level or of any number of objects.

use std::collections::BTreeSet;

use chicane_core::ui::rows::{self, Number};
use chicane_core::ui::{theme, widgets};
use chicane_formats::{Colour, Properties, Property};
use egui::{Button, Margin, TextEdit, Ui, vec2};
use lucide_icons::Icon;

/// What the user has done to the property with this name.
pub(super) enum Change {
    Set(String, Property),
    Remove(String),
}

impl Change {
    pub fn apply(&self, properties: &mut Properties) {
        match self {
            Self::Set(name, value) => properties.insert(name.clone(), value.clone()),
            Self::Remove(name) => properties.remove(name),
        };
    }
}

/// A section with a row for each property that any of `owners` has.
pub(super) fn show(ui: &mut Ui, owners: &[&Properties]) -> Option<Change> {
    let names: BTreeSet<&String> = owners.iter().flat_map(|owner| owner.keys()).collect();
    let mut change = None;
    widgets::section(ui, "Custom properties", !names.is_empty(), |ui| {
        for &name in &names {
            let values: Vec<&Property> = owners.iter().filter_map(|owner| owner.get(name)).collect();
            if let Some(made) = ui.horizontal(|ui| property_row(ui, name, &values)).inner {
                change = Some(made);
            }
        }
        if let Some(added) = new_property(ui, &names) {
            change = Some(added);
        }
    });
    change
}

fn property_row(ui: &mut Ui, name: &str, values: &[&Property]) -> Option<Change> {
    let width = ui.available_width() - theme::ROW_HEIGHT - ui.spacing().item_spacing.x;
    let new_value = ui.allocate_ui(vec2(width, theme::ROW_HEIGHT), |ui| value_row(ui, name, values)).inner;
    if widgets::icon_button(ui, Icon::X, &format!("Remove {name}")).clicked() {
        return Some(Change::Remove(name.to_owned()));
    }
    Some(Change::Set(name.to_owned(), new_value?))
}

/// The values may be of different types, so the row is that of the first. A second that differs makes it say "Mixed".
fn value_row(ui: &mut Ui, name: &str, values: &[&Property]) -> Option<Property> {
    let is_mixed = rows::shared(values).is_none();
    match values.first()? {
        Property::Text(_) if is_mixed => rows::text(ui, name, "Mixed", "").map(Property::Text),
        Property::Text(text) => rows::text(ui, name, "", text).map(Property::Text),
        Property::Number(number) => {
            let second = if is_mixed { f64::NAN } else { *number };
            Number::new(name, "", f64::MIN..=f64::MAX, "").show(ui, &[*number, second]).map(Property::Number)
        }
        Property::Flag(on) => {
            let second = if is_mixed { !on } else { *on };
            rows::flag(ui, name, "", &[*on, second]).map(Property::Flag)
        }
        Property::Colour(colour) => {
            let mut colours = [*colour];
            let is_changed = rows::colours(ui, name, "", &mut colours);
            is_changed.then_some(Property::Colour(colours[0]))
        }
    }
}

/// A field for a name, and a button for each type.
fn new_property(ui: &mut Ui, taken: &BTreeSet<&String>) -> Option<Change> {
    let memory = ui.make_persistent_id("new property");
    let mut typed: String = ui.data(|data| data.get_temp(memory)).unwrap_or_default();
    let field = TextEdit::singleline(&mut typed).hint_text("New property's name").margin(Margin::symmetric(6, 4));
    ui.add(field.desired_width(f32::INFINITY)).on_hover_text("Your game reads these. Every export carries them.");

    let name = typed.trim().to_owned();
    let is_free = !name.is_empty() && !taken.contains(&name);
    let first_value = ui.horizontal_wrapped(|ui| type_buttons(ui, is_free)).inner;
    if first_value.is_some() {
        typed.clear();
    }
    ui.data_mut(|data| data.insert_temp(memory, typed));
    Some(Change::Set(name, first_value?))
}

/// Returns the first value of the type that was clicked.
fn type_buttons(ui: &mut Ui, is_enabled: bool) -> Option<Property> {
    let types = [
        ("Text", Property::Text(String::new())),
        ("Number", Property::Number(0.0)),
        ("Flag", Property::Flag(true)),
        ("Colour", Property::Colour(Colour([255; 3]))),
    ];
    ui.spacing_mut().item_spacing.x = 3.0;
    let mut chosen = None;
    for (label, value) in types {
        let button = ui.add_enabled(is_enabled, Button::new(label));
        if button.accessible_name(format!("Add as {}", label.to_lowercase())).clicked() {
            chosen = Some(value);
        }
    }
    chosen
}
