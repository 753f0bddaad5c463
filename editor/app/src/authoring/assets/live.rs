//! Reads a level's own art again when its files change.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_core::document::Document;
use chicane_core::file_watch::FileWatch;
use chicane_core::worker::Worker;
use chicane_formats::CustomAsset;
use chicane_pipeline::{catalog_for, files_read_by};

#[derive(Default)]
pub(super) struct Live {
    /// The assets whose files are watched.
    assets: Vec<CustomAsset>,
    /// The folder that they are named from.
    folder: Option<PathBuf>,
    watch: FileWatch,
    reader: Worker<Reading>,
}

/// What was found on disk.
struct Reading {
    /// `None` unless a new one was asked for.
    catalog: Option<Arc<Catalog>>,
    /// The files to watch. Only reading a model tells which those are.
    paths: BTreeSet<String>,
}

impl Live {
    pub fn is_busy(&self) -> bool {
        self.reader.is_busy()
    }

    pub fn update(&mut self, egui: &egui::Context, document: &mut Document) {
        // A gesture would put its own catalog back, so everything waits for it to end.
        // A recorded copy's art is in its replay, and never changes.
        if document.in_gesture() || document.source_replay().is_some() {
            return;
        }
        let is_other_art = self.assets != document.level().assets || self.folder.as_deref() != document.folder();
        let has_changed = self.watch.take_change();
        if is_other_art || has_changed {
            // The reading that this cancels may have been for a change.
            let wants_catalog = has_changed || self.reader.is_busy();
            self.start_reading(egui, document, wants_catalog);
        } else if let Some(Ok(reading)) = self.reader.poll() {
            self.take_in(egui, document, reading);
        }
    }

    fn start_reading(&mut self, egui: &egui::Context, document: &Document, wants_catalog: bool) {
        let level = document.level().clone();
        let folder = document.folder().map(Path::to_owned);
        self.assets.clone_from(&level.assets);
        self.folder.clone_from(&folder);
        self.reader.request(egui, move |(), _| Reading {
            catalog: wants_catalog.then(|| catalog_for(&level, folder.as_deref())),
            paths: files_read_by(&level.assets, folder.as_deref()),
        });
    }

    fn take_in(&mut self, egui: &egui::Context, document: &mut Document, reading: Reading) {
        let folder = self.folder.clone().unwrap_or_default();
        self.watch.watch(egui, reading.paths.iter().map(|path| folder.join(path)));
        if let Some(catalog) = reading.catalog
            && catalog.key() != document.world().catalog.key()
        {
            document.use_catalog(catalog);
        }
    }
}
