//! Bots: training them, correcting them, and seeing them think.

mod arrows;
mod arrows_overlay;
mod offset_tool;
mod readings;
mod readings_pane;
mod thoughts;
mod training;
mod training_pane;
mod trial;
mod watch;

use chicane_core::context::{Home, Menu, ToolGroup, Unkept};
use chicane_core::inspect::settings_section;
use chicane_core::preferences::{SPEEDS_OVERLAY, Switch};
use chicane_core::subject::{Action, Pane, ToolKind, plain};
use chicane_core::view::Overlay;
use chicane_core::{Context, Subject};
use egui::{Key, Ui};
use lucide_icons::Icon;

use self::arrows::Arrows;
use self::offset_tool::OffsetTool;
use self::readings::Readings;
use self::training::Trainer;
use self::trial::Trial;
use self::watch::{WatchTool, Watched, Watching};

const TRAIN: &str = "bots.train";
const KEEP: &str = "bots.keep-training";
const CLEAR: &str = "bots.clear-offsets";
const CLEAR_STALE: &str = "bots.clear-stale-offsets";
const WATCH_TOOL: &str = "tool.watch-bot";
const OFFSET_TOOL: &str = "tool.bot-offsets";
const READINGS_PANE: &str = "bot";
const TRAINING_PANE: &str = "training";

const OVERLAY_GROUP: u8 = 6;
const OFFSETS_OVERLAY: Switch = Switch::off("overlay.offsets");
const THOUGHTS_OVERLAY: Switch = Switch::off("overlay.thoughts");
const LINE_OVERLAY: Switch = Switch::off("overlay.racing-line");

/// The learner's training and offsets, and what is shown of the bot that is watched.
#[derive(Default)]
pub struct Bots {
    /// The training that is under way, or else the last.
    pub trainer: Trainer,
    arrows: Arrows,
    readings: Readings,
    trial: Trial,
    watching: Watching,
}

impl Subject for Bots {
    const ACTIONS: &'static [Action<Self>] = &[
        Action::<Self>::new(TRAIN, "Train the learner", Icon::GraduationCap, |bots, cx| bots.trainer.start(cx))
            .menu(Menu::Level, Menu::BOTS_GROUP)
            .enabled(|bots, cx| bots.trainer.can_start(cx)),
        Action::<Self>::new(KEEP, "Keep what was learnt", Icon::Check, |bots, cx| bots.trainer.keep(&mut cx.document))
            .menu(Menu::Level, Menu::BOTS_GROUP)
            .enabled(|bots, _| bots.trainer.unkept().is_some()),
        Action::<Self>::new(CLEAR, "Clear unlocked offsets", Icon::Eraser, |_, cx| {
            arrows::clear_unlocked(&mut cx.document)
        })
        .menu(Menu::Level, Menu::BOTS_GROUP)
        .enabled(|bots, _| bots.arrows.has_unlocked()),
        Action::<Self>::new(CLEAR_STALE, "Clear stale offsets", Icon::Eraser, |bots, cx| {
            bots.arrows.clear_stale(&mut cx.document)
        })
        .menu(Menu::Level, Menu::BOTS_GROUP)
        .enabled(|bots, _| bots.arrows.has_stale_to_clear()),
        overlay_switch(OFFSETS_OVERLAY, "Bot offsets", Icon::MoveUpRight),
        overlay_switch(THOUGHTS_OVERLAY, "Bot's thoughts", Icon::Brain),
        overlay_switch(LINE_OVERLAY, "Ace's planned line", Icon::Spline),
    ];

    const PANES: &'static [Pane<Self>] = &[
        Pane::<Self>::new(READINGS_PANE, "Bot", Icon::Brain, Home::Bottom, |bots, ui, cx| {
            readings_pane::show(&mut bots.readings, ui, cx);
        })
        .closed_at_first()
        .available(has_bots),
        Pane::<Self>::new(TRAINING_PANE, "Training", Icon::GraduationCap, Home::Bottom, |bots, ui, cx| {
            training_pane::show(&mut bots.trainer, ui, cx);
        })
        .closed_at_first()
        .available(has_bots),
    ];

    const TOOLS: &'static [ToolKind<Self>] = &[
        ToolKind {
            id: WATCH_TOOL,
            label: "Watch a bot",
            icon: Icon::Brain,
            group: ToolGroup::Bots,
            keys: &[plain(Key::C)],
            available: has_bots,
            make: || Box::new(WatchTool::default()),
            settings: Some(|bots, ui, cx| bots.watching.settings(ui, cx)),
        },
        ToolKind {
            id: OFFSET_TOOL,
            label: "Bot offsets",
            icon: Icon::MoveUpRight,
            group: ToolGroup::Bots,
            keys: &[plain(Key::X)],
            available: has_bots,
            make: || Box::new(OffsetTool::default()),
            settings: Some(|bots, ui, cx| bots.arrows.settings(ui, cx)),
        },
    ];

    fn update(&mut self, cx: &mut Context) {
        self.watching.update(cx);
        self.arrows.update(cx);
        self.trainer.update(&mut cx.notices);
        self.trial.update(cx, shows_offsets(cx));
    }

    fn level_opened(&mut self, _: &mut Context) {
        *self = Self::default();
    }

    fn is_busy(&self, _: &Context) -> bool {
        self.trainer.is_busy() || self.readings.is_busy() || self.trial.is_busy()
    }

    fn unkept_work(&self) -> Option<Unkept> {
        self.trainer.unkept().map(|_| Unkept { what: "a training result", keep: KEEP })
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay<'_>) {
        if !has_bots(cx) {
            return;
        }
        let tool = cx.tools.kind().id;
        let shows_thoughts = cx.preferences.is_on(THOUGHTS_OVERLAY) || tool == WATCH_TOOL;
        let watched = if shows_thoughts { Watched::on_show(cx) } else { None };

        // The verdict's line is the ace's too, as it was driven.
        let watches_ace = watched.as_ref().is_some_and(|watched| !watched.is_learner());
        if cx.preferences.is_on(LINE_OVERLAY) || (watches_ace && !cx.preferences.is_on(SPEEDS_OVERLAY)) {
            thoughts::paint_line(cx, overlay);
        }
        self.trial.paint(overlay);
        arrows_overlay::paint(self, cx, overlay, shows_offsets(cx));
        if let Some(watched) = watched {
            thoughts::paint(&watched, overlay);
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, _: &mut Context) {
        self.trial.show(ui);
    }

    fn colours_road(&self, cx: &Context) -> bool {
        has_bots(cx) && cx.preferences.is_on(LINE_OVERLAY)
    }

    fn inspect_selection(&mut self, ui: &mut Ui, cx: &mut Context) {
        self.arrows.inspect(ui, &mut cx.document);
    }

    fn inspect_level(&mut self, ui: &mut Ui, cx: &mut Context) {
        if has_bots(cx) {
            settings_section(ui, cx, "Race", |settings| &mut settings.race);
            settings_section(ui, cx, "Race car", |settings| &mut settings.car);
        }
    }
}

const fn overlay_switch(switch: Switch, label: &'static str, icon: Icon) -> Action<Bots> {
    Action::overlay(switch, label, icon, OVERLAY_GROUP).enabled(|_, cx| has_bots(cx))
}

fn shows_offsets(cx: &Context) -> bool {
    has_bots(cx) && (cx.preferences.is_on(OFFSETS_OVERLAY) || cx.tools.kind().id == OFFSET_TOOL)
}

fn has_bots(cx: &Context) -> bool {
    cx.mode().has_bots()
}
