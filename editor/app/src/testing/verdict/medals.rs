//! Medal times from the bot's lap.

use chicane_core::ui::text::lap_time;
use chicane_core::ui::{rows, widgets};
use chicane_core::{Context, inspect};
use chicane_pipeline::verdict::medals_for;
use egui::Ui;

/// On the level as it now is.
pub(super) fn bot_lap_s(cx: &Context) -> Option<f64> {
    cx.derived.judge.current(cx.raced())?.outcome.lap_s()
}

pub(super) fn set(cx: &mut Context) {
    let Some(lap_s) = bot_lap_s(cx) else { return };
    let medals = medals_for(lap_s);
    if cx.document.layout().is_some() {
        cx.document.edit("Set medals", |edit| edit.change_layout(|layout| layout.medals = medals));
    } else {
        cx.document.edit("Set medals", |edit| edit.level.settings_mut().medals = medals);
    }
    let [gold, silver, bronze] = [medals.gold_s, medals.silver_s, medals.bronze_s].map(lap_time);
    cx.notices.done(format!("Gold {gold}, silver {silver}, bronze {bronze}"));
}

/// The inspector's section: the chosen layout's medals, or else the level's.
pub(super) fn section(ui: &mut Ui, cx: &mut Context) {
    let Some((_, layout)) = cx.document.layout() else {
        return inspect::settings_section(ui, cx, "Medals", |settings| &mut settings.medals);
    };
    let (title, medals) = (format!("Medals · {}", layout.name), layout.medals);
    widgets::section(ui, &title, false, |ui| {
        if let Some(change) = rows::tunables(ui, &[&medals]) {
            cx.document.tweak(change.label(), |edit| edit.change_layout(|layout| change.apply(&mut layout.medals)));
        }
    });
}
