//! The stress test's controls and its hot spots, beside its table of corners.

use std::sync::atomic::Ordering;

use chicane_core::Context;
use chicane_core::ui::{text, theme, widgets};
use chicane_pipeline::stress::Plan;
use egui::{Align, ComboBox, DragValue, Layout, ScrollArea, Ui};
use lucide_icons::Icon;

use super::{HEAT_OVERLAY, LAYERS, RUN, Stress, corners, letter_of};

const MOST_RACES: usize = 1_000;
const MOST_LAPS: u32 = 20;
const SPOTS_WIDTH: f32 = 220.0;

pub(super) fn show(stress: &mut Stress, ui: &mut Ui, cx: &mut Context) {
    widgets::padded(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            controls(stress, ui, cx);
            summary(stress, ui, cx);
        });
        let Some(report) = stress.report.clone() else {
            let title = if stress.runner.is_busy() { "Racing…" } else { "No races run yet" };
            let advice = "Bots of mixed skill race the level many times over, \
                to find where cars crash, leave the road and overtake.";
            return widgets::empty_state(ui, Icon::FlaskConical, title, advice);
        };
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            let size = egui::vec2(SPOTS_WIDTH.min(ui.available_width() / 3.0), ui.available_height());
            ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| hot_spots(stress, ui));
            ui.separator();
            ui.vertical(|ui| corners::show(stress, ui, cx, &report));
        });
    });
}

fn controls(stress: &mut Stress, ui: &mut Ui, cx: &mut Context) {
    if stress.runner.is_busy() {
        let done = stress.races_done.load(Ordering::Relaxed);
        if widgets::progress(ui, "Cancel the stress test", done, stress.plan.races, "race") {
            stress.runner.cancel();
        }
    } else {
        cx.command(RUN).button(ui, cx);
        plan_fields(&mut stress.plan, ui);
    }
}

fn plan_fields(plan: &mut Plan, ui: &mut Ui) {
    let races = DragValue::new(&mut plan.races).range(1..=MOST_RACES).prefix("Races ");
    ui.add(races).accessible_name("Races to run");
    let laps = DragValue::new(&mut plan.laps).range(1..=MOST_LAPS).prefix("Laps ");
    ui.add(laps).accessible_name("Laps of each race");
    let seed = DragValue::new(&mut plan.seed).range(0..=u32::MAX).prefix("Seed ");
    let help = "The same seed gives the same races, so that two versions of a level can be compared.";
    ui.add(seed).accessible_name("Seed of the races").on_hover_text(help);
}

fn summary(stress: &mut Stress, ui: &mut Ui, cx: &mut Context) {
    let Some(report) = stress.report.clone() else { return };
    ui.separator();
    cx.command(HEAT_OVERLAY.id()).icon_button(ui, cx);
    let list = ComboBox::from_id_salt("layer").selected_text(LAYERS[stress.layer].name).show_ui(ui, |ui| {
        for (index, layer) in LAYERS.iter().enumerate() {
            if ui.selectable_label(index == stress.layer, layer.name).clicked() {
                stress.show_layer(&mut cx.preferences, index);
            }
        }
    });
    list.response.accessible_name("Incidents to show");
    if stress.finder.is_busy() {
        ui.weak("Finding that moment…");
    } else if stress.is_stale {
        ui.colored_label(theme::WARNING, "The level has changed since");
    } else {
        ui.weak(format!("{} of {} cars finished", report.finishers, report.starters));
    }
}

fn hot_spots(stress: &mut Stress, ui: &mut Ui) {
    if stress.heat.spots.is_empty() {
        ui.set_min_width(ui.available_width());
        return widgets::note(ui, "None in any race.");
    }
    let mut clicked = None;
    ScrollArea::vertical().id_salt("spots").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, spot) in stress.heat.spots.iter().enumerate() {
            let label = format!("Hot spot {}", letter_of(index));
            let detail = format!("{} at {}", spot.incidents.len(), text::metres(spot.typical().distance_m));
            let is_watched = stress.watched.is_some_and(|watched| spot.incidents.contains(&watched));
            let help = "Watch it happen in the preview. Click again for the next time that it did.";
            if widgets::list_row(ui, Icon::Play, &label, &detail, is_watched).on_hover_text(help).clicked() {
                clicked = Some(index);
            }
        }
    });
    if let Some(index) = clicked {
        stress.watch_spot(ui.ctx(), index);
    }
}
