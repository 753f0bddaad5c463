//! The report's tabs.

use chicane_core::Context;
use chicane_core::problem_list;
use chicane_core::ui::{theme, widgets};
use chicane_pipeline::report::Report;
use egui::{Align, Layout, Ui};
use lucide_icons::Icon;

use super::{DesignReport, OVERLAY, SAVE, corners, lap};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Tab {
    #[default]
    Findings,
    Corners,
    Lap,
    Racing,
    Compare,
}

const TABS: [(Tab, &str); 5] = [
    (Tab::Findings, "To change"),
    (Tab::Corners, "Corners"),
    (Tab::Lap, "The lap"),
    (Tab::Racing, "Racing"),
    (Tab::Compare, "Compare"),
];

pub(super) fn show(subject: &mut DesignReport, ui: &mut Ui, cx: &mut Context) {
    subject.catch_up(cx);
    let report = match subject.stage.last() {
        Some(Ok(report)) => report.clone(),
        Some(Err(cause)) => {
            return widgets::empty_state(
                ui,
                Icon::ClipboardCheck,
                "No report",
                &format!("There is none, because {cause}."),
            );
        }
        None => {
            return widgets::empty_state(
                ui,
                Icon::ClipboardCheck,
                "Driving…",
                "The report is read from the ace's lap.",
            );
        }
    };
    let is_current = subject.current(cx).is_some();
    widgets::padded(ui, |ui| {
        ui.horizontal(|ui| {
            for (tab, label) in TABS {
                ui.selectable_value(&mut subject.tab, tab, label);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                cx.command(SAVE).icon_button(ui, cx);
                cx.command(OVERLAY.id()).icon_button(ui, cx);
                if !is_current {
                    ui.colored_label(theme::SUBDUED, "Catching up…");
                }
            });
        });
        match subject.tab {
            // A fix is made for the level that it was found in.
            Tab::Findings => ui.add_enabled_ui(is_current, |ui| findings(ui, cx, &report)).inner,
            Tab::Corners => corners::show(ui, cx, &report),
            Tab::Lap => lap::show(ui, cx, &report),
            Tab::Racing => subject.races.show(ui, cx, &report),
            Tab::Compare => subject.comparing.show(ui, cx),
        }
    });
}

fn findings(ui: &mut Ui, cx: &mut Context, report: &Report) {
    if report.findings.is_empty() {
        let advice = "No cut gains time, every corner can be seen in time, and each has its run-off.";
        return widgets::empty_state(ui, Icon::CircleCheck, "Nothing to change", advice);
    }
    if let Some(choice) = problem_list::show(ui, &report.findings.iter().collect::<Vec<_>>()) {
        choice.carry_out(cx);
    }
}
