//! The bot's verdict on the level: in the top bar, on the road, in the profile, and as medals.

mod charts;
mod medals;
mod overlay;
mod provisional;
mod toolbar;
mod ways;

use chicane_core::context::Menu;
use chicane_core::preferences::SPEEDS_OVERLAY;
use chicane_core::subject::{Action, Trace};
use chicane_core::view::Overlay;
use chicane_core::{Context, Subject};
use chicane_pipeline::verdict::Failure;
use egui::Ui;
use lucide_icons::Icon;

use self::charts::Charts;
pub use self::overlay::shows_speeds;
use self::provisional::Provisional;
use self::ways::Ways;

/// How strongly a verdict for an older edit shows.
const STALE_OPACITY: f32 = 0.3;

/// Shows what the judge in [`Context::derived`] has found.
#[derive(Default)]
pub struct Verdict {
    charts: Charts,
    provisional: Provisional,
    ways: Ways,
}

impl Subject for Verdict {
    const ACTIONS: &'static [Action<Self>] = &[
        Action::<Self>::new("level.medals", "Set medals from the bot's lap", Icon::Medal, |_, cx| medals::set(cx))
            .menu(Menu::Level, Menu::BOTS_GROUP)
            .enabled(|_, cx| medals::bot_lap_s(cx).is_some()),
        Action::overlay(SPEEDS_OVERLAY, "Bot's speed", Icon::Gauge, 1),
    ];

    fn update(&mut self, cx: &mut Context) {
        self.charts.follow(&cx.derived.judge, cx.document.in_gesture());
        self.provisional.update(cx);
        self.ways.update(cx);
    }

    fn after_edit(&mut self, cx: &mut Context) {
        self.provisional.update(cx);
    }

    fn is_busy(&self, _: &Context) -> bool {
        self.provisional.is_busy() || self.ways.is_busy()
    }

    fn level_opened(&mut self, _cx: &mut Context) {
        *self = Self::default();
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay<'_>) {
        if let Some(range_mps) = self.charts.latest_range_mps()
            && shows_speeds(cx)
        {
            overlay::show_speeds(cx, range_mps, overlay);
        }
        overlay::show_failure(cx, overlay);
    }

    fn traces(&self, cx: &Context, traces: &mut Vec<Trace>) {
        let is_current = cx.derived.judge.current(cx.raced()).is_some();
        self.charts.add_traces(is_current, traces);
    }

    fn toolbar(&mut self, ui: &mut Ui, cx: &mut Context) {
        toolbar::show(ui, cx, self.provisional.lap_s());
        self.ways.show(ui, cx);
    }

    fn inspect_level(&mut self, ui: &mut Ui, cx: &mut Context) {
        if cx.mode().has_road() {
            medals::section(ui, cx);
        }
    }
}

fn failure_label(cause: Failure) -> &'static str {
    match cause {
        Failure::Stuck => "The bot gets stuck",
        Failure::OutOfTime => "The bot runs out of time",
    }
}
