//! Editing, exporting and playing a pack.

mod export;
mod open_pack;
mod pane;
mod summaries;

use std::path::Path;

use chicane_formats::pack::{PACK_ENDING, PACK_SOURCE_ENDING, PackSource};
use chicane_formats::{IdSource, Level, Mode, paths};
use lucide_icons::Icon;

use self::open_pack::OpenPack;
use crate::Editor;
use crate::document::Document;
use crate::feature::Feature;
use crate::files::{self, PathRequest, file_name};
use crate::shell::command::{Action, Menu};
use crate::shell::dock;
use crate::shell::question::Question;

const KINDS: &[(&str, &str)] = &[("Pack source", PACK_SOURCE_ENDING)];
const NEW_PACK: &str = "pack.new";
const OPEN_PACK: &str = "pack.open";

pub static FEATURE: Feature = Feature {
    actions: &[
        Action::new(NEW_PACK, "New pack…", Icon::PackagePlus, ask_for_new).menu(Menu::File, files::EXPORT_GROUP),
        Action::new(OPEN_PACK, "Open a pack…", Icon::PackageOpen, ask_to_open)
            .menu(Menu::File, files::EXPORT_GROUP)
            .without_level(),
    ],
    panes: &[pane::PANE],
    update,
    is_busy: |editor| editor.packs.export.is_busy() || editor.packs.summaries.is_busy(),
    open_file,
    status: export::status,
    ..Feature::NONE
};

#[derive(Default)]
pub struct State {
    pack: Option<OpenPack>,
    summaries: summaries::Summaries,
    export: export::Export,
}

fn update(editor: &mut Editor) {
    export::update(editor);
    let Some(pack) = &mut editor.packs.pack else { return };
    if let Err(error) = pack.follow_disk() {
        editor.notices.error(format!("The pack changed on disk and can't be read.\n{error}"));
    }
    editor.packs.summaries.update(&editor.ctx, pack);
}

fn ask_for_new(editor: &mut Editor) {
    PathRequest::save("New pack", KINDS, "levels").ask(editor, |editor, file| {
        let title = files::title_of(&file, PACK_SOURCE_ENDING);
        let open_level = editor.document.path().map(|level| paths::relative(Some(paths::folder_of(&file)), level));
        match (PackSource { title, levels: open_level.into_iter().collect() }).save(&file) {
            Ok(()) => open(editor, &file),
            Err(error) => editor.notices.error(format!("The pack wasn't made.\n{error}")),
        }
    });
}

fn ask_to_open(editor: &mut Editor) {
    PathRequest::open("Open a pack", KINDS).ask(editor, |editor, file| open(editor, &file));
}

fn open_file(editor: &mut Editor, file: &Path) -> bool {
    if paths::has_ending(file, PACK_ENDING) {
        let text =
            format!("{} is a built pack. To change it, open the .pack.ron that it was built from.", file_name(file));
        let file = file.to_owned();
        Question::new("Play this pack?", text).answer("Play", move |editor| play(editor, &file)).ask(editor);
    } else if paths::has_ending(file, PACK_SOURCE_ENDING) {
        open(editor, file);
    } else {
        return false;
    }
    true
}

fn open(editor: &mut Editor, file: &Path) {
    let pack = match OpenPack::load(&editor.ctx, file) {
        Ok(pack) => pack,
        Err(error) => return editor.notices.error(format!("That pack can't be opened.\n{error}")),
    };
    editor.preferences.remember_file(file);
    // The panes need a level to be about.
    if !editor.shell.is_editing() {
        let first = pack.files().find_map(|file| Some((Level::load(&file).ok()?, Some(file))));
        let (level, path) =
            first.unwrap_or_else(|| (Level::new("Untitled", Mode::Arcade, &mut IdSource::random()), None));
        files::unless_unsaved(editor, move |editor| editor.open(Document::new(level, path)));
    }
    // An export that is under way carries on.
    (editor.packs.pack, editor.packs.summaries) = (Some(pack), Default::default());
    dock::reveal(editor, pane::PANE.id);
}

/// Runs `chicane play` as a tester would, under the present player's name so that the runs are theirs.
fn play(editor: &mut Editor, file: &Path) {
    let name = crate::results::player_name(editor).map(|name| format!("--name={name}"));
    let start = |program| std::process::Command::new(program).arg("play").args(name).arg(file).spawn();
    match std::env::current_exe().and_then(start) {
        // Waited for, so that the system can forget it when it ends.
        Ok(mut player) => drop(std::thread::spawn(move || player.wait())),
        Err(error) => editor.notices.error(format!("The player couldn't be started: {error}")),
    }
}

/// A pack is built from files. Runs `then` once the open level, if it is one of them, is saved or is to be left out.
fn with_saved_level(editor: &mut Editor, then: impl FnOnce(&mut Editor) + Clone + 'static) {
    let is_listed =
        editor.packs.pack.as_ref().zip(editor.document.path()).is_some_and(|(pack, level)| pack.lists(level));
    if !is_listed || !editor.document.is_unsaved() {
        return then(editor);
    }
    let after_saving = Box::new(then.clone());
    Question::new(
        "Save the level first?",
        format!("“{}” is in the pack, and has changes that aren't saved.", editor.level().name),
    )
    .answer("Save", |editor| files::save(editor, after_saving))
    .answer("Use the saved one", then)
    .ask(editor);
}
