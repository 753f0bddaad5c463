//! The stress test's controls, its hot spots and its table of corners.

use std::sync::atomic::Ordering;

use chicane_pipeline::stress::{Corner, Report};
use chicane_world::maths::on_map;
use egui::{Align, ComboBox, DragValue, Layout, RichText, ScrollArea, Sense, Ui};
use egui_extras::{Column, TableBuilder};
use lucide_icons::Icon;

use super::{LAYERS, RUN, SHOW_HEAT, watch_next};
use crate::Editor;
use crate::race::is_race;
use crate::shell::command::Command;
use crate::shell::dock::{Home, Pane};
use crate::ui::{text, theme, widgets};

pub(super) const PANE: Pane = Pane {
    id: "stress",
    title: "Stress test",
    icon: Icon::FlaskConical,
    home: Home::Bottom,
    open_at_first: true,
    available: is_race,
    show,
};

const MOST_RACES: usize = 1_000;
const MOST_LAPS: u32 = 20;
const SPOTS_WIDTH: f32 = 220.0;
/// How much of the map is shown round a corner that is clicked.
const CORNER_VIEW_M: f64 = 120.0;
const HEADINGS: [&str; 6] = ["Corner", "At", "Radius", "Entry speed", "Incidents", "Per 100 cars"];

fn show(ui: &mut Ui, editor: &mut Editor) {
    widgets::padded(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            controls(ui, editor);
            summary(ui, editor);
        });
        let Some(report) = editor.stress.report.clone() else {
            let advice = "Bots of mixed skill race the level many times over, to find where cars crash, leave the road and overtake.";
            let title = if editor.stress.runner.is_busy() { "Racing…" } else { "No races run yet" };
            return widgets::empty_state(ui, Icon::FlaskConical, title, advice);
        };
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            let size = egui::vec2(SPOTS_WIDTH.min(ui.available_width() / 3.0), ui.available_height());
            ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| hot_spots(ui, editor));
            ui.separator();
            ui.vertical(|ui| corners(ui, editor, &report));
        });
    });
}

fn controls(ui: &mut Ui, editor: &mut Editor) {
    let state = &mut editor.stress;
    if state.runner.is_busy() {
        let done = state.races_done.load(Ordering::Relaxed);
        if widgets::progress(ui, "Cancel the stress test", done, state.plan.races, "race") {
            state.runner.cancel();
        }
        return;
    }
    Command::named(RUN).button(ui, editor);
    let plan = &mut editor.stress.plan;
    ui.add(DragValue::new(&mut plan.races).range(1..=MOST_RACES).prefix("Races ")).accessible_name("Races to run");
    ui.add(DragValue::new(&mut plan.laps).range(1..=MOST_LAPS).prefix("Laps ")).accessible_name("Laps of each race");
    let seed =
        ui.add(DragValue::new(&mut plan.seed).range(0..=u32::MAX).prefix("Seed ")).accessible_name("Seed of the races");
    seed.on_hover_text("The same seed gives the same races, so that two versions of a level can be compared.");
}

fn summary(ui: &mut Ui, editor: &mut Editor) {
    let Some(report) = editor.stress.report.clone() else { return };
    ui.separator();
    Command::named(SHOW_HEAT).icon_button(ui, editor);
    let list = ComboBox::from_id_salt("layer").selected_text(LAYERS[editor.stress.layer].name).show_ui(ui, |ui| {
        for (index, layer) in LAYERS.iter().enumerate() {
            if ui.selectable_label(index == editor.stress.layer, layer.name).clicked() {
                editor.stress.show_layer(index);
            }
        }
    });
    list.response.accessible_name("Incidents to show");
    if editor.stress.finder.is_busy() {
        ui.weak("Finding that moment…");
    } else if editor.stress.is_stale {
        ui.colored_label(theme::WARNING, "The level has changed since");
    } else {
        ui.weak(format!("{} of {} cars finished", report.finishers, report.starters));
    }
}

fn hot_spots(ui: &mut Ui, editor: &mut Editor) {
    let state = &editor.stress;
    if state.heat.spots.is_empty() {
        ui.set_min_width(ui.available_width());
        return widgets::note(ui, "None in any race.");
    }
    let mut clicked = None;
    ScrollArea::vertical().id_salt("spots").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (number, spot) in (1..).zip(&state.heat.spots) {
            let detail = format!("{} at {}", spot.incidents.len(), text::metres(spot.typical().distance_m));
            let is_watched = state.watched.is_some_and(|watched| spot.incidents.contains(&watched));
            let row = widgets::list_row(ui, Icon::Play, &format!("Hot spot {number}"), &detail, is_watched);
            if row.on_hover_text("Watch it happen in the preview. Click again for the next time that it did.").clicked()
            {
                clicked = Some(spot.incidents.clone());
            }
        }
    });
    clicked.into_iter().for_each(|incidents| watch_next(editor, &incidents));
}

/// The worst corners come first.
fn corners(ui: &mut Ui, editor: &mut Editor, report: &Report) {
    if report.corners.is_empty() {
        return widgets::note(ui, "This road has no corners.");
    }
    let mut rows: Vec<(usize, &Corner)> = (1..).zip(&report.corners).collect();
    rows.sort_by(|a, b| b.1.incident_rate().total_cmp(&a.1.incident_rate()));
    let mut clicked = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    let table = TableBuilder::new(ui).sense(Sense::click()).striped(true).auto_shrink(false).min_scrolled_height(0.0);
    let table =
        table.cell_layout(Layout::left_to_right(Align::Center)).columns(Column::remainder().clip(true), HEADINGS.len());
    let table = table.header(theme::ROW_HEIGHT, |mut header| {
        HEADINGS.into_iter().for_each(|heading| drop(header.col(|ui| drop(ui.weak(heading)))));
    });
    table.body(|body| {
        body.rows(theme::ROW_HEIGHT, rows.len(), |mut row| {
            let (number, corner) = rows[row.index()];
            let colour = if corner.trouble.is_empty() { theme::TEXT } else { theme::STRONG };
            for cell in cells(editor, number, corner) {
                row.col(|ui| drop(ui.label(RichText::new(cell).color(colour))));
            }
            clicked = clicked.or(row.response().clicked().then_some(corner));
        });
    });
    if let Some(corner) = clicked {
        let middle = on_map(report.venue.world.road.frame_at(corner.start_m + corner.length_m / 2.0).position);
        editor.frame([middle - CORNER_VIEW_M, middle + CORNER_VIEW_M]);
        watch_next(editor, &corner.trouble);
    }
}

fn cells(editor: &Editor, number: usize, corner: &Corner) -> [String; HEADINGS.len()] {
    let (unit, side) = (editor.preferences.preview.unit, if corner.turn_deg < 0.0 { "left" } else { "right" });
    let if_driven = |figure: String| if corner.passes > 0 { figure } else { "–".to_owned() };
    [
        format!("{number}: {:.0}° {side}", corner.turn_deg.abs()),
        text::metres(corner.start_m),
        text::metres(corner.radius_m),
        if_driven(format!("{:.0} {}", unit.of_mps(corner.entry_mps), unit.label())),
        text::grouped(corner.trouble.len() as u64),
        if_driven(format!("{:.1}", corner.incident_rate() * 100.0)),
    ]
}
