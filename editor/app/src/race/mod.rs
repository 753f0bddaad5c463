//! Bots: training them, correcting them, and seeing them think.

mod arrows;
mod offset_tool;
mod plot;
mod readings;
mod thoughts;
mod training;
mod watch;

use chicane_formats::Mode;
use egui::Key;
use lucide_icons::Icon;

use crate::Editor;
use crate::feature::Feature;
use crate::inspector::settings_section;
use crate::shell::command::{Action, Menu, plain};
use crate::shell::dock;
use crate::viewport::{Overlay, ToolGroup, ToolKind};

const WATCH_TOOL: &str = "tool.watch-bot";
const OFFSET_TOOL: &str = "tool.bot-offsets";
const OVERLAY_GROUP: u8 = 6;
/// The Level menu's group of commands about bots.
pub const MENU_GROUP: u8 = 7;

pub static FEATURE: Feature = Feature {
    actions: &[
        Action::new(training::TRAIN, "Train the learner", Icon::GraduationCap, training::start)
            .menu(Menu::Level, MENU_GROUP)
            .enabled(training::can_start),
        Action::new(arrows::CLEAR, "Clear unlocked offsets", Icon::Eraser, arrows::clear_unlocked)
            .menu(Menu::Level, MENU_GROUP)
            .enabled(|editor| editor.race.arrows.all().iter().any(|arrow| !arrow.placed.offset.locked)),
        Action::new(arrows::CLEAR_STALE, "Clear stale offsets", Icon::Eraser, arrows::clear_stale)
            .menu(Menu::Level, MENU_GROUP)
            .enabled(|editor| editor.race.arrows.all().iter().any(arrows::Arrow::is_clearable_as_stale)),
        Action::new("overlay.offsets", "Bot offsets", Icon::MoveUpRight, |editor| editor.race.shown.offsets ^= true)
            .menu(Menu::Overlays, OVERLAY_GROUP)
            .enabled(is_race)
            .checked(|editor| editor.race.shown.offsets),
        Action::new("overlay.thoughts", "Bot's thoughts", Icon::Brain, |editor| editor.race.shown.thoughts ^= true)
            .menu(Menu::Overlays, OVERLAY_GROUP)
            .enabled(is_race)
            .checked(|editor| editor.race.shown.thoughts),
        Action::new("overlay.racing-line", "Ace's planned line", Icon::Spline, |editor| editor.race.shown.line ^= true)
            .menu(Menu::Overlays, OVERLAY_GROUP)
            .enabled(is_race)
            .checked(|editor| editor.race.shown.line),
    ],
    panes: &[readings::PANE, training::PANE],
    tools: &[
        ToolKind {
            id: WATCH_TOOL,
            label: "Watch a bot",
            icon: Icon::Brain,
            group: ToolGroup::Bots,
            keys: &[plain(Key::C)],
            available: is_race,
            make: || Box::new(watch::WatchTool::default()),
            settings: Some(watch::settings),
        },
        ToolKind {
            id: OFFSET_TOOL,
            label: "Bot offsets",
            icon: Icon::MoveUpRight,
            group: ToolGroup::Bots,
            keys: &[plain(Key::X)],
            available: is_race,
            make: || Box::new(offset_tool::OffsetTool::default()),
            settings: Some(arrows::settings),
        },
    ],
    update,
    level_opened: |editor| editor.race = State { shown: editor.race.shown, ..State::default() },
    is_busy: |editor| {
        editor.race.trainer.is_busy() || editor.race.readings.as_ref().is_some_and(readings::Readings::is_busy)
    },
    overlay,
    inspect_selection: arrows::inspect,
    inspect_level: |ui, editor| {
        if is_race(editor) {
            settings_section(ui, editor, "Race", |settings| &mut settings.race);
            settings_section(ui, editor, "Race car", |settings| &mut settings.car);
        }
    },
    ..Feature::NONE
};

#[derive(Default)]
pub struct State {
    pub trainer: training::Trainer,
    arrows: arrows::Arrows,
    /// Made when its pane first shows.
    readings: Option<readings::Readings>,
    shown: Shown,
    /// Whether the map keeps the watched car in its middle.
    map_follows: bool,
    /// Whether the watching tool was in use in the last frame.
    was_watching: bool,
}

/// The overlays that stay on whatever tool is in use.
#[derive(Clone, Copy, Default)]
struct Shown {
    offsets: bool,
    thoughts: bool,
    line: bool,
}

pub fn is_race(editor: &Editor) -> bool {
    editor.level().mode == Mode::Race
}

/// Whether the ace's planned line is switched on.
pub fn shows_plan(editor: &Editor) -> bool {
    is_race(editor) && editor.race.shown.line
}

fn uses(editor: &Editor, tool: &str) -> bool {
    editor.tools.kind().id == tool
}

fn update(editor: &mut Editor) {
    let is_watching = uses(editor, WATCH_TOOL);
    if !std::mem::replace(&mut editor.race.was_watching, is_watching) && is_watching {
        dock::reveal(editor, readings::PANE.id);
    }
    if is_watching && editor.race.map_follows {
        watch::follow(editor);
    }
    arrows::update(editor);
    training::update(editor);
}

fn overlay(editor: &Editor, overlay: &mut Overlay<'_>) {
    if !is_race(editor) {
        return;
    }
    let shown = editor.race.shown;
    let watched = watch::watched(editor).filter(|_| shown.thoughts || uses(editor, WATCH_TOOL));
    // The verdict's line is the ace's too, as it was driven.
    let watches_ace = watched.as_ref().is_some_and(|watched| watched.race.learnt(watched.index).is_none());
    if shown.line || (watches_ace && !editor.preferences.preview.show_speeds) {
        thoughts::paint_line(editor, overlay);
    }
    arrows::paint(editor, overlay, shown.offsets || uses(editor, OFFSET_TOOL));
    if let Some(watched) = watched {
        thoughts::paint(&watched, overlay);
    }
}
