//! A table of figures whose rows can be clicked.

use egui::{Align, Color32, Label, Layout, RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder};

use super::theme;

/// What it says, and in what colour.
pub type Cell = (String, Color32);

/// Fills the room that there is, and asks only for the rows that show. Returns the row that was clicked.
pub fn show<const COLUMNS: usize>(
    ui: &mut Ui,
    headings: [&str; COLUMNS],
    rows: usize,
    cells_of: impl Fn(usize) -> [Cell; COLUMNS],
) -> Option<usize> {
    ui.spacing_mut().item_spacing.y = 0.0;
    let builder = TableBuilder::new(ui)
        .sense(Sense::click())
        .striped(true)
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .cell_layout(Layout::left_to_right(Align::Center))
        .columns(Column::remainder().clip(true), COLUMNS);
    let table = builder.header(theme::ROW_HEIGHT, |mut header| {
        for heading in headings {
            header.col(|ui| {
                ui.weak(heading);
            });
        }
    });
    let mut clicked = None;
    table.body(|body| {
        body.rows(theme::ROW_HEIGHT, rows, |mut row| {
            for (text, colour) in cells_of(row.index()) {
                row.col(|ui| {
                    ui.add(Label::new(RichText::new(text).color(colour)).selectable(false).truncate());
                });
            }
            if row.response().clicked() {
                clicked = Some(row.index());
            }
        });
    });
    clicked
}
