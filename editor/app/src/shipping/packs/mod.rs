//! Editing, exporting and playing a pack.

mod card;
mod export;
mod open_pack;
mod pane;
mod summaries;

use std::path::{Path, PathBuf};
use std::process::Command;

use chicane_core::context::{Home, Menu, PathRequest, Question, twice};
use chicane_core::document::Document;
use chicane_core::names::{file_name, title_of};
use chicane_core::subject::{Action, Pane};
use chicane_core::{Context, Subject};
use chicane_formats::io::FileError;
use chicane_formats::pack::{PACK_ENDING, PACK_SOURCE_ENDING, PackSource};
use chicane_formats::{IdSource, Level, Mode, paths};
use egui::Ui;
use lucide_icons::Icon;

use self::export::{Export, Job};
use self::open_pack::OpenPack;
use self::summaries::Summaries;
use super::builds;

const KINDS: &[(&str, &str)] = &[("Pack source", PACK_SOURCE_ENDING)];
const NEW_PACK: &str = "pack.new";
const OPEN_PACK: &str = "pack.open";
const PANE_ID: &str = "pack";

/// The open pack, which stays open from one level to the next.
#[derive(Default)]
pub struct Packs {
    pack: Option<OpenPack>,
    summaries: Summaries,
    export: Export,
}

impl Subject for Packs {
    const ACTIONS: &'static [Action<Self>] = &[
        Action::new(NEW_PACK, "New pack…", Icon::PackagePlus, Self::ask_for_new).menu(Menu::File, Menu::EXPORT_GROUP),
        Action::new(OPEN_PACK, "Open a pack…", Icon::PackageOpen, Self::ask_to_open)
            .menu(Menu::File, Menu::EXPORT_GROUP)
            .without_level(),
    ];

    const PANES: &'static [Pane<Self>] =
        &[Pane::new(PANE_ID, "Pack", Icon::Package, Home::Preview, pane::show).closed_at_first()];

    fn update(&mut self, cx: &mut Context) {
        self.export.update(&mut cx.notices);
        let Some(pack) = &mut self.pack else { return };
        if let Err(error) = pack.follow_disk() {
            cx.notices.error(format!("The pack changed on disk and can't be read.\n{error}"));
        }
        self.summaries.update(&cx.egui, pack);
    }

    fn open_file(&mut self, cx: &mut Context, path: &Path) -> bool {
        if paths::has_ending(path, PACK_ENDING) {
            offer_to_play(cx, path.to_owned());
        } else if paths::has_ending(path, PACK_SOURCE_ENDING) {
            self.open(cx, path);
        } else {
            return false;
        }
        true
    }

    fn is_busy(&self, _: &Context) -> bool {
        self.export.is_busy() || self.summaries.is_busy()
    }

    fn status(&mut self, ui: &mut Ui, _: &mut Context) {
        self.export.status(ui);
    }
}

impl Packs {
    fn ask_for_new(&mut self, cx: &mut Context) {
        let create = self.address().with_path(|packs, cx, file| packs.create(cx, &file));
        PathRequest::save("New pack", KINDS, "levels").ask(cx, create);
    }

    /// Makes a pack that lists the open level, if that has a file.
    fn create(&mut self, cx: &mut Context, file: &Path) {
        let mut source = PackSource { title: title_of(file, PACK_SOURCE_ENDING), levels: Vec::new() };
        if let Some(level) = cx.document.path() {
            source.levels.push(paths::relative(Some(paths::folder_of(file)), level));
        }
        match source.save(file) {
            Ok(()) => self.open(cx, file),
            Err(error) => cx.notices.error(format!("The pack wasn't made.\n{error}")),
        }
    }

    fn ask_to_open(&mut self, cx: &mut Context) {
        let open = self.address().with_path(|packs, cx, file| packs.open(cx, &file));
        PathRequest::open("Open a pack", KINDS).ask(cx, open);
    }

    fn open(&mut self, cx: &mut Context, file: &Path) {
        let pack = match OpenPack::load(&cx.egui, file) {
            Ok(pack) => pack,
            Err(error) => return cx.notices.error(format!("That pack can't be opened.\n{error}")),
        };
        cx.preferences.remember_file(file);
        // The panes need a level to be about.
        if !cx.is_editing() {
            let (level, path) = first_level(&pack);
            cx.unless_unsaved(move |cx| cx.open(Document::new(level, path)));
        }
        // An export that is under way carries on.
        self.pack = Some(pack);
        self.summaries = Summaries::default();
        cx.reveal(PANE_ID);
    }

    fn lists(&self, level: &Path) -> bool {
        self.pack.as_ref().is_some_and(|pack| pack.lists(level))
    }

    fn add_level(&mut self, cx: &mut Context, level: &Path) {
        if self.lists(level) {
            return cx.notices.warning(format!("{} is in the pack already.", file_name(level)));
        }
        self.change(cx, |pack| pack.add(level));
    }

    /// Changes the open pack, and says why if that can't be done.
    fn change(&mut self, cx: &mut Context, change: impl FnOnce(&mut OpenPack) -> Result<(), FileError>) {
        if let Some(pack) = &mut self.pack
            && let Err(error) = change(pack)
        {
            cx.notices.error(format!("The pack wasn't changed.\n{error}"));
        }
    }

    fn ask_to_export(&mut self, cx: &mut Context) {
        let start = self.address().with_path(|packs, cx, out| packs.start(cx, Job::File(out)));
        PathRequest::save("Export the pack", export::KINDS, &self.stem()).ask(cx, start);
    }

    fn ask_to_export_each(&mut self, cx: &mut Context) {
        let address = self.address();
        let start = move |cx: &mut Context, out: PathBuf| {
            let there = export::files_named_after(&out);
            let start = move |cx: &mut Context| address.visit(cx, |packs, cx| packs.start(cx, Job::Each(out)));
            if there.is_empty() {
                return start(cx);
            }
            let text = format!("The export may write over {}.", there.join(", "));
            Question::new("Replace the files that are there?", text).answer("Replace", start).ask(cx);
        };
        PathRequest::save("Export each level, to files named after this one", &export::KINDS[1..], &self.stem())
            .ask(cx, start);
    }

    fn ask_for_build(&mut self, cx: &mut Context) {
        let address = self.address();
        builds::ask(cx, self.stem(), move |cx, build| {
            address.visit(cx, |packs, cx| packs.start(cx, Job::Build(build)))
        });
    }

    fn stem(&self) -> String {
        self.pack.as_ref().and_then(|pack| pack.file().file_prefix()).unwrap_or_default().to_string_lossy().into_owned()
    }

    fn start(&mut self, cx: &Context, job: Job) {
        if let Some(pack) = &self.pack {
            self.export.start(&cx.egui, pack, job);
        }
    }

    /// A pack is built from files. Runs `then` once the open level, if it is one, is saved or is to be left out.
    fn with_saved_level(&self, cx: &mut Context, then: impl FnOnce(&mut Context) + 'static) {
        let is_listed = cx.document.path().is_some_and(|level| self.lists(level));
        if !is_listed || !cx.document.is_unsaved() {
            return then(cx);
        }
        let [after_saving, without_saving] = twice(then);
        let text = format!("“{}” is in the pack, and has changes that aren't saved.", cx.level().name);
        Question::new("Save the level first?", text)
            .answer("Save", |cx| cx.save(after_saving))
            .answer("Use the saved one", without_saving)
            .ask(cx);
    }
}

/// The first of a pack's levels that can be read, with its file, or else an empty one.
fn first_level(pack: &OpenPack) -> (Level, Option<PathBuf>) {
    for file in pack.files() {
        if let Ok(level) = Level::load(&file) {
            return (level, Some(file));
        }
    }
    (Level::new("Untitled", Mode::Arcade, &mut IdSource::random()), None)
}

fn offer_to_play(cx: &mut Context, file: PathBuf) {
    let text =
        format!("{} is a built pack. To change it, open the .pack.ron that it was built from.", file_name(&file));
    Question::new("Play this pack?", text).answer("Play", move |cx| play(cx, &file)).ask(cx);
}

/// Runs `chicane play` as a tester would, under the present player's name so that the runs are theirs.
fn play(cx: &mut Context, file: &Path) {
    let name = cx.driver.name.as_ref().map(|name| format!("--name={name}"));
    let start = |program| Command::new(program).arg("play").args(name).arg(file).spawn();
    match std::env::current_exe().and_then(start) {
        Ok(mut player) => {
            // Waited for, so that the system can forget it when it ends.
            std::thread::spawn(move || player.wait());
        }
        Err(error) => cx.notices.error(format!("The player couldn't be started: {error}")),
    }
}
