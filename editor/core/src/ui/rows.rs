//! Property rows: a label in one column and its field in the other.
//!
//! A row shows a value and returns the new one when the user changes it. Rows that take several values
//! edit several objects at once, and say when those differ.

use std::ops::RangeInclusive;

use chicane_formats::{Colour, Field, FieldKind, Tunable};
use chicane_player::SpeedUnit;
use chicane_world::maths::rounded;
use egui::color_picker::{Alpha, color_picker_color32};
use egui::{
    Align, Button, Checkbox, ComboBox, DragValue, Label, Layout, Popup, PopupCloseBehavior, RichText, TextEdit,
    TextStyle, TextWrapMode, Ui, UiBuilder, WidgetText, vec2,
};

use super::theme;

const MIXED: &str = "Mixed";

/// The frame of every row. `field` gets the rest of its width.
pub fn row<R>(ui: &mut Ui, label: &str, help: &str, field: impl FnOnce(&mut Ui) -> R) -> R {
    let label_width = (ui.available_width() * 0.44).clamp(64.0, 160.0);
    let height = theme::ROW_HEIGHT - 2.0;
    let mut room = ui.available_rect_before_wrap();
    room.set_height(height);
    // One `Ui` serves for the whole row, because each costs as much as a widget.
    let builder = UiBuilder::new().id_salt(label).max_rect(room).layout(Layout::left_to_right(Align::Center));
    let shown = ui.scope_builder(builder, |ui| {
        ui.set_min_height(height);
        let words = WidgetText::from(RichText::new(label).weak());
        let label = ui.label(words.into_galley(ui, Some(TextWrapMode::Truncate), label_width, TextStyle::Body));
        ui.add_space(label_width - label.rect.width());
        if !help.is_empty() {
            label.on_hover_text(help);
        }
        field(ui)
    });
    shown.inner
}

/// Sets the unit of every row that holds a speed.
pub fn show_speeds_in(egui: &egui::Context, unit: SpeedUnit) {
    egui.data_mut(|data| data.insert_temp(egui::Id::NULL, unit));
}

/// A figure that can't be edited.
pub fn fact(ui: &mut Ui, label: &str, value: impl Into<String>) {
    row(ui, label, "", |ui| ui.add(Label::new(value.into()).truncate()));
}

/// The value that all of `values` have, if they have the same.
pub fn shared<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values = values.into_iter();
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}

/// How a number is labelled and limited.
pub struct Number<'a> {
    /// The words to the left of the field, which are its accessible name too.
    pub label: &'a str,
    /// Shown after the figure, and allowed after a typed one. It may be empty.
    pub unit: &'a str,
    /// The label's tooltip. An empty one shows none.
    pub help: &'a str,
    /// What dragging and typing are held within. A wider one also drags faster.
    pub range: RangeInclusive<f64>,
    /// Whether it is rounded to whole numbers, instead of to three decimals.
    pub whole: bool,
}

impl<'a> Number<'a> {
    /// A number that may have decimals.
    pub fn new(label: &'a str, unit: &'a str, range: RangeInclusive<f64>, help: &'a str) -> Self {
        Self { label, unit, help, range, whole: false }
    }

    /// Shows the row, for one value or for several, and returns the new value for them all. With none it shows nothing.
    ///
    /// A speed in m/s is shown and typed in the unit that the user reads speeds in.
    pub fn show(&self, ui: &mut Ui, values: &[f64]) -> Option<f64> {
        let Some(unit) = ui.data(|data| data.get_temp::<SpeedUnit>(egui::Id::NULL)).filter(|_| self.unit == "m/s")
        else {
            return self.show_as_stored(ui, values);
        };
        let shown = |speed_mps: &f64| rounded(unit.of_mps(*speed_mps), 1);
        let number = Self { unit: unit.label(), range: shown(self.range.start())..=shown(self.range.end()), ..*self };
        let entered = number.show_as_stored(ui, &values.iter().map(shown).collect::<Vec<_>>())?;
        Some(rounded(entered / unit.of_mps(1.0), 3).clamp(*self.range.start(), *self.range.end()))
    }

    fn show_as_stored(&self, ui: &mut Ui, values: &[f64]) -> Option<f64> {
        let mut value = *values.first()?;
        let is_mixed = shared(values).is_none();
        let decimals: u32 = if self.whole { 0 } else { 3 };
        let speed = self.drag_speed(value);
        let suffix = if is_mixed { String::new() } else { self.suffix() };
        let text_of = |value: f64| if is_mixed { MIXED.to_owned() } else { rounded(value, decimals).to_string() };
        let field = DragValue::new(&mut value)
            .range(self.range.clone())
            .speed(speed)
            .max_decimals(decimals as usize)
            .update_while_editing(false)
            .custom_formatter(|value, _| text_of(value))
            .custom_parser(|text| parse_number(text, self.unit))
            .suffix(suffix);
        let response = row(ui, self.label, self.help, |ui| {
            ui.add(field.min_size(vec2(ui.available_width(), theme::ROW_HEIGHT - 2.0))).accessible_name(self.label)
        });
        response.changed().then(|| rounded(value, decimals))
    }

    /// How much one point of dragging changes it: more for a large value, or in a wide range.
    fn drag_speed(&self, value: f64) -> f64 {
        let span = self.range.end() - self.range.start();
        let slowest = if self.whole { 0.1 } else { 0.005 };
        (value.abs() / 200.0).max(span / 4000.0).clamp(slowest, 0.25)
    }

    fn suffix(&self) -> String {
        let gap = if matches!(self.unit, "" | "°" | "×") { "" } else { " " };
        format!("{gap}{}", self.unit)
    }

    /// Shows the row for a value of the caller's own, and changes it. Returns whether it did.
    pub fn edit(&self, ui: &mut Ui, value: &mut f64) -> bool {
        let Some(new) = self.show(ui, &[*value]) else { return false };
        *value = new;
        true
    }
}

/// Takes a number as people type it: with its unit, or with a decimal comma.
fn parse_number(text: &str, unit: &str) -> Option<f64> {
    let text = text.trim().trim_end_matches(unit).trim().replace('−', "-");
    // "1,200" could be either 1.2 or 1200.
    let ambiguous = text.split_once(',').is_some_and(|(whole, rest)| rest.len() == 3 && !whole.ends_with('0'));
    if ambiguous {
        return None;
    }
    let number: f64 = text.replace(',', ".").parse().ok()?;
    number.is_finite().then_some(number)
}

/// A checkbox for one value or for several, which shows a dash where they differ. With none it shows nothing.
pub fn flag(ui: &mut Ui, label: &str, help: &str, values: &[bool]) -> Option<bool> {
    let mut on = *values.first()?;
    let checkbox = Checkbox::without_text(&mut on).indeterminate(shared(values).is_none());
    let response = row(ui, label, help, |ui| ui.add(checkbox).accessible_name(label));
    response.changed().then_some(on)
}

/// One of a list. `current` is `None` where the values differ.
pub fn choice<T: PartialEq + Clone>(
    ui: &mut Ui,
    label: &str,
    help: &str,
    current: Option<&T>,
    options: &[(T, impl AsRef<str>)],
) -> Option<T> {
    let name_of = |wanted: &T| {
        let option = options.iter().find(|(value, _)| value == wanted);
        option.map_or("Missing", |(_, name)| name.as_ref())
    };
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
        let mut changed = false;
        for colour in colours {
            changed |= colour_button(ui, label, colour);
        }
        changed
    })
}

/// A swatch that opens a picker, with a field for the colour as `#rrggbb`. Returns whether it changed.
pub fn colour_button(ui: &mut Ui, label: &str, colour: &mut Colour) -> bool {
    let before = *colour;
    let button = ui
        .add_sized([40.0, theme::ROW_HEIGHT - 4.0], Button::new("").fill(theme::colour(before)))
        .accessible_name(label);
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.spacing_mut().slider_width = 260.0;
        let mut picked = theme::colour(before);
        if color_picker_color32(ui, &mut picked, Alpha::Opaque) {
            *colour = Colour([picked.r(), picked.g(), picked.b()]);
        }
        // What is being typed is kept, since it is no colour until it is whole.
        let id = button.id.with("hex");
        let typed = ui.data(|data| data.get_temp(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
        let mut hex: String = typed.unwrap_or_else(|| (*colour).into());
        if row(ui, "Hex", "", |ui| ui.add(TextEdit::singleline(&mut hex).id(id)).accessible_name("Hex")).changed() {
            *colour = Colour::try_from(format!("#{}", hex.trim().trim_start_matches('#'))).unwrap_or(*colour);
        }
        ui.data_mut(|data| data.insert_temp(id, hex));
    });
    *colour != before
}

/// A new value for one field of a `T`.
pub struct Change<T: 'static> {
    /// Which of [`Tunable::FIELDS`] the user changed.
    pub field: &'static Field<T>,
    /// In the unit that the row shows. A flag is 0 or 1.
    pub value: f64,
}

impl<T> Change<T> {
    /// Writes the value into one owner, and leaves its other fields alone.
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
    // A single letter is an axis, and keeps its capital.
    let name = if label.len() > 1 { label.to_lowercase() } else { label.to_owned() };
    format!("Set {name}")
}

/// A row for each tunable figure of `owners`.
pub fn tunables<T: Tunable>(ui: &mut Ui, owners: &[&T]) -> Option<Change<T>> {
    some_tunables(ui, owners, |_| true)
}

/// The same for those figures whose name in files `is_shown` accepts.
pub fn some_tunables<T: Tunable>(ui: &mut Ui, owners: &[&T], is_shown: impl Fn(&str) -> bool) -> Option<Change<T>> {
    let mut change = None;
    for field in T::FIELDS.iter().filter(|field| is_shown(field.name)) {
        if let Some(value) = tunable(ui, field, owners) {
            change = Some(Change { field, value });
        }
    }
    change
}

fn tunable<T>(ui: &mut Ui, field: &Field<T>, owners: &[&T]) -> Option<f64> {
    let values: Vec<f64> = owners.iter().map(|owner| (field.read)(owner)).collect();
    let Field { label, unit, help, .. } = *field;
    if field.kind == FieldKind::Flag {
        let flags: Vec<bool> = values.iter().map(|&value| value != 0.0).collect();
        let is_on = flag(ui, label, help, &flags)?;
        return Some(if is_on { 1.0 } else { 0.0 });
    }
    let number = Number { label, unit, help, range: field.range.clone(), whole: field.kind == FieldKind::Whole };
    number.show(ui, &values)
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
