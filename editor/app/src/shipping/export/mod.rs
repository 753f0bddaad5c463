//! Exports the open level by itself, in the chosen layout.

use std::path::{Path, PathBuf};

use chicane_core::context::{Menu, PathRequest};
use chicane_core::names::{file_name, file_stem, slug};
use chicane_core::subject::{Action, CTRL, with};
use chicane_core::worker::Worker;
use chicane_core::{Context, Subject};
use chicane_formats::io::FileError;
use chicane_pipeline::export::{Watch, export_level, export_lines, export_playable};
use chicane_pipeline::{LevelSource, Playlist};
use egui::{Key, Ui};
use lucide_icons::Icon;

use super::builds;

const KINDS: &[(&str, &str)] =
    &[("Level pack", ".chpack"), ("glTF", ".glb"), ("JSON", ".json"), ("Segment table", ".csv"), ("Heightmap", ".png")];

#[derive(Default)]
pub struct Export {
    /// Answers with what to tell the user.
    worker: Worker<Result<String, String>>,
}

impl Subject for Export {
    const ACTIONS: &'static [Action<Self>] = &[
        Action::new("file.export", "Export…", Icon::Package, Self::ask)
            .menu(Menu::File, Menu::EXPORT_GROUP)
            .keys(&[with(CTRL, Key::E)])
            .enabled(|export, _| !export.worker.is_busy()),
        Action::new("file.export-lines", "Export centre and racing lines…", Icon::Spline, Self::ask_for_lines)
            .menu(Menu::File, Menu::EXPORT_GROUP)
            .enabled(|export, cx| !export.worker.is_busy() && !cx.world().road.is_empty()),
        Action::new("file.export-build", "Export a playable build…", Icon::Gamepad2, Self::ask_for_build)
            .menu(Menu::File, Menu::EXPORT_GROUP)
            .enabled(|export, _| !export.worker.is_busy()),
    ];

    fn update(&mut self, cx: &mut Context) {
        match self.worker.poll().map(Result::flatten) {
            Some(Ok(report)) => cx.notices.done(report),
            Some(Err(cause)) => cx.notices.error(format!("Nothing was exported.\n{cause}")),
            None => {}
        }
    }

    fn is_busy(&self, _: &Context) -> bool {
        self.worker.is_busy()
    }

    fn status(&mut self, ui: &mut Ui, _: &mut Context) {
        if self.worker.is_busy() {
            ui.weak("Exporting…");
        }
    }
}

impl Export {
    fn ask(&mut self, cx: &mut Context) {
        if let Some(fault) = cx.document.layout_fault() {
            return cx.notices.error(format!("Nothing was exported, because {fault}."));
        }
        let (title, stem) = match cx.document.layout() {
            Some((_, layout)) => ("Export this layout", format!("{}-{}", file_stem(&cx.document), slug(&layout.name))),
            None => ("Export", file_stem(&cx.document)),
        };
        let request = PathRequest::save(title, KINDS, &stem);
        request.ask(cx, self.address().with_path(Self::write));
    }

    fn ask_for_lines(&mut self, cx: &mut Context) {
        let write = self.address().with_path(|export, cx, out| {
            let playlist = playlist_of(cx);
            export.worker.request(&cx.egui, move |(), cancel| {
                // The dialog asked about none of these names, and one may be the file that the track came from.
                let if_new = |file: &Path| match file.exists() {
                    true => Err(FileError::new(file, "is there already: choose another name, or delete it")),
                    false => Ok(()),
                };
                let files = export_lines(&playlist, &out, cancel, &if_new).map_err(|error| error.to_string())?;
                Ok(format!("Exported {}", files.iter().map(|file| file_name(file)).collect::<Vec<_>>().join(", ")))
            });
        });
        PathRequest::save("Export lines, to files named after this one", &[("CSV", ".csv")], &file_stem(&cx.document))
            .ask(cx, write);
    }

    fn ask_for_build(&mut self, cx: &mut Context) {
        let address = self.address();
        builds::ask(cx, file_stem(&cx.document), move |cx, build| {
            address.visit(cx, move |export, cx| {
                let playlist = playlist_of(cx);
                export.worker.request(&cx.egui, move |(), cancel| {
                    let watch = Watch { cancel, level_done: &|| () };
                    let report = export_playable(&playlist, build.system, &build.player, &build.out, watch)
                        .map_err(|error| error.to_string())?;
                    Ok(format!("Exported {}\n{report}", file_name(&build.out)))
                });
            });
        });
    }

    fn write(&mut self, cx: &mut Context, out: PathBuf) {
        let world = cx.raced().clone();
        let source = cx.document.path().map(Path::to_owned);
        self.worker.request(&cx.egui, move |(), _| {
            let report = export_level(&world, source.as_deref(), &out).map_err(|error| error.to_string())?;
            Ok(format!("Exported {}\n{report}", file_name(&out)).trim_end().to_owned())
        });
    }
}

fn playlist_of(cx: &Context) -> Playlist {
    let level = LevelSource::Open { world: cx.raced().clone(), file: cx.document.path().map(Path::to_owned) };
    Playlist { title: cx.level().name.clone(), levels: vec![level] }
}
