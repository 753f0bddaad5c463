//! The rows of [details](chicane_formats::details). They are made from the declarations, so a new one needs no code here.

use chicane_core::document::Document;
use chicane_core::ui::rows::{self, Number};
use chicane_formats::details::{DetailRow, Owner, RowValue};
use egui::Ui;

/// A row for each detail that the first of `owners` can have. A change goes to all of them.
pub(super) fn show(ui: &mut Ui, document: &mut Document, owners: &[Owner]) {
    show_some(ui, document, owners, |_| true);
}

/// The same for those details whose name in files `is_shown` accepts.
pub(super) fn show_some(ui: &mut Ui, document: &mut Document, owners: &[Owner], is_shown: impl Fn(&str) -> bool) {
    let Some(&first) = owners.first() else { return };
    let level = document.level().clone();
    for mut row in level.detail_rows(first).into_iter().filter(|row| is_shown(row.field)) {
        let is_mixed = owners.iter().any(|&owner| !level.has_row_value(owner, &row));
        let Some(value) = field(ui, &row, is_mixed) else { continue };
        row.value = value;
        document.tweak(rows::set_label(row.label), |edit| {
            for &owner in owners {
                edit.level.set_detail_row(owner, &row);
            }
        });
    }
}

/// Returns the value that the user entered. A second value that differs is what makes a field say "Mixed".
fn field(ui: &mut Ui, row: &DetailRow, is_mixed: bool) -> Option<RowValue> {
    let DetailRow { label, unit, help, .. } = *row;
    let number_field = |ui: &mut Ui, number: f64, whole: bool| {
        let second = if is_mixed { f64::NAN } else { number };
        Number { label, unit, help, range: row.range.clone(), whole }.show(ui, &[number, second])
    };
    match &row.value {
        RowValue::Text(_) if is_mixed => rows::text(ui, label, "Mixed", "").map(RowValue::Text),
        RowValue::Text(text) => rows::text(ui, label, "None", text).map(RowValue::Text),
        RowValue::Number(number) => number_field(ui, *number, false).map(RowValue::Number),
        RowValue::Whole(count) => number_field(ui, f64::from(*count), true).map(|count| RowValue::Whole(count as u32)),
        RowValue::Flag(on) => rows::flag(ui, label, help, &[*on, *on != is_mixed]).map(RowValue::Flag),
        RowValue::Colour(colour) => {
            let mut colours = [*colour];
            let is_changed = rows::colours(ui, label, help, &mut colours);
            is_changed.then_some(RowValue::Colour(colours[0]))
        }
        RowValue::Choice { chosen, labels } => {
            let options: Vec<(usize, &str)> = labels.iter().copied().enumerate().collect();
            let chosen = rows::choice(ui, label, help, (!is_mixed).then_some(chosen), &options)?;
            Some(RowValue::Choice { chosen, labels })
        }
        _ => None,
    }
}
