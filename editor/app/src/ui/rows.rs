//! Property rows: a label in one column and its field in the other.
//!
//! A row shows a value and returns the new one when the user changes it. Rows that take several values
//! edit several objects at once, and say when those differ.

use std::ops::RangeInclusive;

use chicane_formats::{Colour, Field, FieldKind, Tunable};
use egui::{Align, Checkbox, ComboBox, DragValue, Label, Layout, RichText, TextEdit, Ui, vec2};

use super::theme;

const MIXED: &str = "Mixed";

/// The frame of every row. `field` gets the rest of its width.
pub fn row<R>(ui: &mut Ui, label: &str, help: &str, field: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2((ui.available_width() * 0.44).clamp(64.0, 160.0), theme::ROW_HEIGHT - 2.0);
    let shown = ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            let label = ui.add(Label::new(RichText::new(label).weak()).truncate());
            if !help.is_empty() {
                label.on_hover_text(help);
            }
        });
        ui.push_id(label, field).inner
    });
    shown.inner
}

/// A figure that can't be edited.
pub fn fact(ui: &mut Ui, label: &str, value: impl Into<String>) {
    row(ui, label, "", |ui| ui.add(Label::new(value.into()).truncate()));
}

/// The value that all of `values` have, if they have the same.
pub fn shared<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values = values.into_iter();
    values.next().filter(|first| values.all(|value| value == *first))
}

/// How a number is labelled and limited.
pub struct Number<'a> {
    pub label: &'a str,
    pub unit: &'a str,
    pub help: &'a str,
    pub range: RangeInclusive<f64>,
    pub whole: bool,
}

impl<'a> Number<'a> {
    pub fn new(label: &'a str, unit: &'a str, range: RangeInclusive<f64>, help: &'a str) -> Self {
        Self { label, unit, help, range, whole: false }
    }

    /// Shows the row, for one value or for several.
    pub fn show(&self, ui: &mut Ui, values: &[f64]) -> Option<f64> {
        let (mut value, mixed) = (*values.first()?, shared(values).is_none());
        let span = self.range.end() - self.range.start();
        let speed = (value.abs() / 200.0).max(span / 4000.0).clamp(if self.whole { 0.1 } else { 0.005 }, 0.25);
        let decimals = if self.whole { 0 } else { 3 };
        let gap = if matches!(self.unit, "" | "°" | "×") { "" } else { " " };
        let field = DragValue::new(&mut value)
            .range(self.range.clone())
            .speed(speed)
            .max_decimals(decimals)
            .update_while_editing(false)
            .custom_formatter(|value, _| match mixed {
                true => MIXED.to_owned(),
                false => chicane_world::maths::rounded(value, decimals as u32).to_string(),
            })
            .custom_parser(|text| parse_number(text, self.unit))
            .suffix(if mixed { String::new() } else { format!("{gap}{}", self.unit) });
        let response = row(ui, self.label, self.help, |ui| {
            ui.add_sized([ui.available_width(), theme::ROW_HEIGHT - 2.0], field).accessible_name(self.label)
        });
        response.changed().then(|| chicane_world::maths::rounded(value, decimals as u32))
    }

    /// Shows the row for a value of the caller's own, and changes it.
    pub fn edit(&self, ui: &mut Ui, value: &mut f64) -> bool {
        self.show(ui, &[*value]).map(|new| *value = new).is_some()
    }
}

/// Takes a number as people type it: with its unit, or with a decimal comma.
fn parse_number(text: &str, unit: &str) -> Option<f64> {
    let text = text.trim().trim_end_matches(unit).trim().replace('−', "-");
    // "1,200" could be either 1.2 or 1200.
    let ambiguous = text.split_once(',').is_some_and(|(whole, rest)| rest.len() == 3 && !whole.ends_with('0'));
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite() && !ambiguous)
}

pub fn flag(ui: &mut Ui, label: &str, help: &str, values: &[bool]) -> Option<bool> {
    let mut on = *values.first()?;
    let checkbox = Checkbox::without_text(&mut on).indeterminate(shared(values).is_none());
    row(ui, label, help, |ui| ui.add(checkbox).accessible_name(label)).changed().then_some(on)
}

/// One of a list. `current` is `None` where the values differ.
pub fn choice<T: PartialEq + Clone>(
    ui: &mut Ui,
    label: &str,
    help: &str,
    current: Option<&T>,
    options: &[(T, impl AsRef<str>)],
) -> Option<T> {
    let name_of =
        |value: &T| options.iter().find(|option| option.0 == *value).map_or("Missing", |option| option.1.as_ref());
    let mut chosen = None;
    row(ui, label, help, |ui| {
        let list = ComboBox::from_id_salt(label).selected_text(current.map_or(MIXED, name_of));
        let list = list.width(ui.available_width()).truncate().show_ui(ui, |ui| {
            for (value, name) in options {
                if ui.selectable_label(current == Some(value), name.as_ref()).clicked() {
                    chosen = Some(value.clone());
                }
            }
        });
        list.response.accessible_name(label);
    });
    chosen
}

/// A line of text. `hint` shows while it is empty.
pub fn text(ui: &mut Ui, label: &str, hint: &str, current: &str) -> Option<String> {
    let mut text = current.to_owned();
    let response = row(ui, label, "", |ui| {
        let field = TextEdit::singleline(&mut text).hint_text(hint.to_owned()).margin(egui::Margin::symmetric(6, 4));
        ui.add(field.desired_width(ui.available_width())).accessible_name(label)
    });
    response.changed().then_some(text)
}

/// One or more colours side by side. Returns whether any changed.
pub fn colours(ui: &mut Ui, label: &str, help: &str, colours: &mut [Colour]) -> bool {
    row(ui, label, help, |ui| {
        ui.spacing_mut().interact_size.x = 40.0;
        let changes = colours.iter_mut().map(|colour| ui.color_edit_button_srgb(&mut colour.0).accessible_name(label));
        changes.filter(egui::Response::changed).count() > 0
    })
}

/// A new value for one field of a `T`.
pub struct Change<T: 'static> {
    pub field: &'static Field<T>,
    pub value: f64,
}

impl<T> Change<T> {
    pub fn apply(&self, owner: &mut T) {
        (self.field.write)(owner, self.value);
    }

    /// Its name in the history.
    pub fn label(&self) -> String {
        set_label(self.field.label)
    }
}

/// The history's name for a change to the row called `label`.
pub fn set_label(label: &str) -> String {
    format!("Set {}", if label.len() > 1 { label.to_lowercase() } else { label.to_owned() })
}

/// A row for each tunable figure of `owners`.
pub fn tunables<T: Tunable>(ui: &mut Ui, owners: &[&T]) -> Option<Change<T>> {
    let changes = T::FIELDS.iter().filter_map(|field| {
        let values: Vec<f64> = owners.iter().map(|owner| (field.read)(owner)).collect();
        let Field { label, unit, help, .. } = *field;
        let value = match field.kind {
            FieldKind::Flag => {
                let flags: Vec<bool> = values.iter().map(|&value| value != 0.0).collect();
                flag(ui, label, help, &flags).map(|on| u8::from(on).into())
            }
            kind => Number { label, unit, help, range: field.range.clone(), whole: kind == FieldKind::Whole }
                .show(ui, &values),
        };
        Some(Change { field, value: value? })
    });
    changes.last()
}

#[cfg(test)]
mod tests {
    use super::parse_number;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        assert_eq!(parse_number(" 12,5 m", "m"), Some(12.5));
        assert_eq!(parse_number("0,125", ""), Some(0.125));
        assert_eq!(parse_number("-3°", "°"), Some(-3.0));
    }

    #[test]
    fn ambiguous_and_non_finite_numbers_are_refused() {
        for text in ["1,200", "NaN", "inf", "1e999", ""] {
            assert_eq!(parse_number(text, "m"), None, "{text}");
        }
    }
}
