//! Where passes happen, from races that are run when the designer asks.

use std::sync::{Arc, Weak};

use chicane_core::Context;
use chicane_core::ui::{table, text, theme, widgets};
use chicane_core::worker::Worker;
use chicane_game::StartError;
use chicane_pipeline::report::{Racing, Report};
use chicane_pipeline::stress::{self, Plan};
use chicane_world::World;
use egui::Ui;
use lucide_icons::Icon;

use super::go_to;

type Raced = Result<Option<Racing>, StartError>;

#[derive(Default)]
pub(super) struct Races {
    worker: Worker<(Weak<World>, Raced)>,
    /// With what was raced on.
    last: Option<(Weak<World>, Racing)>,
}

impl Races {
    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// Those that were run on the same edit as a report.
    pub fn of(&self, report: &Report) -> Option<&Racing> {
        self.last
            .as_ref()
            .filter(|(world, _)| world.as_ptr() == Arc::as_ptr(&report.venue.world))
            .map(|(_, racing)| racing)
    }

    pub fn update(&mut self, cx: &mut Context) {
        match self.worker.poll() {
            Some(Ok((world, Ok(Some(racing))))) => self.last = Some((world, racing)),
            Some(Ok((_, Err(StartError(cause)))) | Err(cause)) => {
                cx.notices.error(format!("The races failed: {cause}"))
            }
            Some(Ok((_, Ok(None)))) | None => {}
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context, report: &Report) {
        ui.horizontal(|ui| {
            if self.is_busy() {
                ui.spinner();
                ui.weak("Racing…");
            } else if widgets::button(ui, Icon::Flag, "Run the races").clicked() {
                let venue = report.venue.clone();
                self.worker.request(&cx.egui, move |(), cancel| {
                    let test = stress::run(&venue, Plan::default(), cancel, &|_| {});
                    (Arc::downgrade(&venue.world), test.map(|test| test.as_ref().map(Racing::of)))
                });
            }
            let Some((_, racing)) = &self.last else {
                return widgets::note(ui, "They are the stress test's: bots of mixed skill.");
            };
            let spread =
                racing.spread_s.map(|spread_s| format!(", and {spread_s:.1} s from first to last")).unwrap_or_default();
            ui.label(format!(
                "{:.0} changes of place in a race of {}{spread}",
                racing.passes,
                text::counted(racing.laps as usize, "lap")
            ));
            if self.of(report).is_none() {
                ui.colored_label(theme::WARNING, "The level has changed since");
            }
        });
        let Some((_, Racing { places, .. })) = &self.last else { return };
        let clicked = table::show(ui, ["Where they pass", "At", "Share"], places.len(), |row| {
            let place = &places[row];
            [place.place.clone(), text::metres(place.at_m), format!("{:.0}%", place.share * 100.0)]
                .map(|cell| (cell, theme::TEXT))
        });
        if let Some(row) = clicked {
            go_to(cx, places[row].at_m);
        }
    }
}
