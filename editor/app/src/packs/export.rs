//! Exports the open pack on a worker.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use chicane_formats::pack::PACK_ENDING;
use chicane_pipeline::Playlist;
use chicane_pipeline::export::{ExportError, Report, Watch, export};
use egui::Ui;

use crate::Editor;
use crate::files::{PathRequest, file_name};
use crate::ui::{rows, widgets};
use crate::worker::Worker;

const KINDS: &[(&str, &str)] = &[("Level pack", PACK_ENDING), ("glTF", ".glb"), ("JSON", ".json")];

#[derive(Default)]
pub(super) struct Export {
    worker: Worker<Result<(PathBuf, Report), ExportError>>,
    levels: usize,
    levels_done: Arc<AtomicUsize>,
    last: Option<(PathBuf, Report)>,
}

impl Export {
    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// Its progress while it runs, and afterwards what it wrote.
    pub fn show(&mut self, ui: &mut Ui) {
        if self.is_busy() {
            ui.horizontal(|ui| {
                let done = self.levels_done.load(Ordering::Relaxed);
                if widgets::progress(ui, "Cancel the export", done, self.levels, "level") {
                    self.worker.cancel();
                }
            });
        } else if let Some((file, report)) = &self.last {
            widgets::section(ui, &format!("{}, {}", file_name(file), Report::size_text(report.bytes)), true, |ui| {
                report.parts.iter().for_each(|&(part, bytes)| rows::fact(ui, part, Report::size_text(bytes)));
            });
        }
    }
}

pub(super) fn ask(editor: &mut Editor) {
    let Some(pack) = &editor.packs.pack else { return };
    let stem = pack.file().file_prefix().unwrap_or_default().to_string_lossy().into_owned();
    PathRequest::save("Export the pack", KINDS, &stem).ask(editor, start);
}

fn start(editor: &mut Editor, out: PathBuf) {
    let (Some(pack), state) = (&editor.packs.pack, &mut editor.packs.export) else { return };
    (state.levels, state.levels_done, state.last) = (pack.source().levels.len(), Arc::default(), None);
    let (source, file, done, ctx) =
        (pack.source().clone(), pack.file().to_owned(), state.levels_done.clone(), editor.ctx.clone());
    state.worker.request(&editor.ctx, move |(), cancel| {
        let level_done = || {
            done.fetch_add(1, Ordering::Relaxed);
            ctx.request_repaint();
        };
        let report = export(&Playlist::from_source(&source, &file)?, &out, Watch { cancel, level_done: &level_done })?;
        Ok((out, report))
    });
}

pub(super) fn update(editor: &mut Editor) {
    match editor.packs.export.worker.poll().map(|ended| ended?.map_err(|error| error.to_string())) {
        Some(Ok((file, report))) => {
            editor.notices.done(format!("Exported {}", file_name(&file)));
            editor.packs.export.last = Some((file, report));
        }
        Some(Err(cause)) => editor.notices.error(format!("The pack wasn't exported: {cause}")),
        None => {}
    }
}

pub(super) fn status(ui: &mut Ui, editor: &mut Editor) {
    let export = &editor.packs.export;
    if export.is_busy() {
        ui.weak(format!("Exporting the pack: {} of {}", export.levels_done.load(Ordering::Relaxed), export.levels));
    }
}
