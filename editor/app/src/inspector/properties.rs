//! Custom properties, of the level or of any number of objects.

use std::collections::BTreeSet;

use chicane_formats::{Colour, Properties, Property};
use egui::{TextEdit, Ui};
use lucide_icons::Icon;

use crate::ui::rows::{self, Number};
use crate::ui::{theme, widgets};

type PropertyChange = Box<dyn Fn(&mut Properties)>;

pub(super) fn show(ui: &mut Ui, owners: &[&Properties]) -> Option<PropertyChange> {
    let names: BTreeSet<&String> = owners.iter().flat_map(|owner| owner.keys()).collect();
    // A name, and its new value or its removal.
    let mut change: Option<(String, Option<Property>)> = None;
    widgets::section(ui, "Custom properties", !names.is_empty(), |ui| {
        for &name in &names {
            let values: Vec<&Property> = owners.iter().filter_map(|owner| owner.get(name)).collect();
            ui.horizontal(|ui| {
                let room = egui::vec2(
                    ui.available_width() - theme::ROW_HEIGHT - ui.spacing().item_spacing.x,
                    theme::ROW_HEIGHT,
                );
                if let Some(value) = ui.allocate_ui(room, |ui| value_row(ui, name, &values)).inner {
                    change = Some((name.clone(), Some(value)));
                }
                if widgets::icon_button(ui, Icon::X, &format!("Remove {name}")).clicked() {
                    change = Some((name.clone(), None));
                }
            });
        }
        change = new_property(ui, &names).map(|(name, value)| (name, Some(value))).or(change.take());
    });
    let (name, value) = change?;
    Some(Box::new(move |properties| match &value {
        Some(value) => drop(properties.insert(name.clone(), value.clone())),
        None => drop(properties.remove(&name)),
    }))
}

fn value_row(ui: &mut Ui, name: &str, values: &[&Property]) -> Option<Property> {
    let is_mixed = rows::shared(values).is_none();
    match values.first()? {
        Property::Text(_) if is_mixed => rows::text(ui, name, "Mixed", "").map(Property::Text),
        Property::Text(text) => rows::text(ui, name, "", text).map(Property::Text),
        Property::Number(number) => {
            let shown = [*number, if is_mixed { f64::NAN } else { *number }];
            Number::new(name, "", f64::MIN..=f64::MAX, "").show(ui, &shown).map(Property::Number)
        }
        Property::Flag(on) => rows::flag(ui, name, "", &[*on, *on != is_mixed]).map(Property::Flag),
        Property::Colour(colour) => {
            let mut colours = [*colour];
            rows::colours(ui, name, "", &mut colours).then_some(Property::Colour(colours[0]))
        }
    }
}

fn new_property(ui: &mut Ui, taken: &BTreeSet<&String>) -> Option<(String, Property)> {
    let memory = ui.make_persistent_id("new property");
    let mut name: String = ui.data(|data| data.get_temp(memory)).unwrap_or_default();
    let field = TextEdit::singleline(&mut name).hint_text("New property's name").margin(egui::Margin::symmetric(6, 4));
    ui.add(field.desired_width(f32::INFINITY)).on_hover_text("Your game reads these. Every export carries them.");
    let kinds = [
        ("Text", Property::Text(String::new())),
        ("Number", Property::Number(0.0)),
        ("Flag", Property::Flag(true)),
        ("Colour", Property::Colour(Colour([255; 3]))),
    ];
    let is_free = !name.trim().is_empty() && !taken.contains(&name.trim().to_owned());
    let mut added = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (label, value) in kinds {
            if ui
                .add_enabled(is_free, egui::Button::new(label))
                .accessible_name(format!("Add as {}", label.to_lowercase()))
                .clicked()
            {
                added = Some((std::mem::take(&mut name).trim().to_owned(), value));
            }
        }
    });
    ui.data_mut(|data| data.insert_temp(memory, name));
    added
}
