//! The level tests itself, and testers rewind, replay and leave notes.

mod judge;
mod notebook;
mod notes_pane;
mod pinning;
mod replays;
mod speed_line;
mod timeline;
mod verdict_views;

use chicane_pipeline::verdict::medals_for;
use egui::Key;
use lucide_icons::Icon;

pub use self::judge::Judge;
pub use self::notebook::Notebook;
pub use self::notebook::follow_file as keep_notes_beside_level;
pub use self::pinning::{NoteField, blank_note};
pub(crate) use self::replays::store_run;
pub use self::speed_line::SpeedLine;
pub use self::verdict_views::shows_speeds;
use crate::Editor;
use crate::feature::Feature;
use crate::shell::command::{Action, Menu, plain};
use crate::ui::text::lap_time;

pub static FEATURE: Feature = Feature {
    actions: &[
        Action::new("play.note", "Pin a note…", Icon::MessageSquarePlus, pinning::begin)
            .menu(Menu::Play, 3)
            .keys(&[plain(Key::T)])
            .enabled(|editor| editor.preview.recording().is_some()),
        Action::new("play.save_replay", "Save replay…", Icon::Save, replays::ask_to_save)
            .menu(Menu::Play, 3)
            .enabled(|editor| editor.preview.run_to_save().is_some()),
        Action::new("play.open_replay", "Open replay…", Icon::Film, |editor| {
            replays::ask_to_open(editor, replays::Purpose::Watch)
        })
        .menu(Menu::Play, 3)
        .without_level(),
        Action::new("play.open_challenge", "Open replay as a challenge…", Icon::Swords, |editor| {
            replays::ask_to_open(editor, replays::Purpose::Challenge);
        })
        .menu(Menu::Play, 3)
        .without_level(),
        Action::new("play.challenge", "Race this run", Icon::Swords, replays::challenge_shown)
            .menu(Menu::Play, 4)
            .enabled(replays::can_challenge),
        Action::new("level.medals", "Set medals from the bot's lap", Icon::Medal, set_medals)
            .menu(Menu::Level, 7)
            .enabled(|editor| bot_lap_s(editor).is_some()),
        Action::new("overlay.speeds", "Bot's speed", Icon::Gauge, |editor| {
            editor.preferences.preview.show_speeds ^= true
        })
        .menu(Menu::Overlays, 1)
        .checked(|editor| editor.preferences.preview.show_speeds),
        Action::new("overlay.notes", "Notes", Icon::MessageSquare, |editor| {
            editor.preferences.preview.show_notes ^= true
        })
        .menu(Menu::Overlays, 1)
        .checked(|editor| editor.preferences.preview.show_notes),
    ],
    panes: &[timeline::PANE, notes_pane::PANE],
    update: |editor| {
        judge::update(editor);
        notebook::follow_file(editor);
        replays::update(editor);
    },
    level_opened: |editor| {
        editor.playtest.judge = Judge::default();
        editor.playtest.charts = [None, None];
        editor.playtest.notebook = Notebook::default();
        editor.playtest.draft = None;
        notebook::follow_file(editor);
    },
    is_busy: |editor| judge::is_busy(editor) || editor.playtest.replays.is_busy(),
    open_file: replays::open_file,
    dialogs: pinning::dialog,
    overlay: |editor, overlay| {
        verdict_views::colour_road(editor, overlay);
        notes_pane::show_on_map(editor, overlay);
    },
    traces: verdict_views::traces,
    toolbar: verdict_views::toolbar,
    inspect_level: |ui, editor| {
        if editor.is_driving_level() {
            crate::inspector::settings_section(ui, editor, "Medals", |settings| &mut settings.medals);
        }
    },
    status: |ui, editor| {
        if editor.playtest.replays.is_opening() {
            ui.weak("Opening the replay…");
        }
    },
    ..Feature::NONE
};

#[derive(Default)]
pub struct State {
    pub judge: Judge,
    /// Of the verdict before the last edit, and of the latest.
    charts: [Option<verdict_views::Chart>; 2],
    pub notebook: Notebook,
    draft: Option<pinning::Draft>,
    replays: replays::Replays,
}

fn bot_lap_s(editor: &Editor) -> Option<f64> {
    editor.playtest.judge.current(editor.world())?.outcome.lap_s()
}

fn set_medals(editor: &mut Editor) {
    let Some(medals) = bot_lap_s(editor).map(medals_for) else { return };
    editor.document.edit("Set medals", |edit| edit.level.settings_mut().medals = medals);
    let [gold, silver, bronze] = [medals.gold_s, medals.silver_s, medals.bronze_s].map(lap_time);
    editor.notices.done(format!("Gold {gold}, silver {silver}, bronze {bronze}"));
}
