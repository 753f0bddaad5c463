//! Reads a level's own art again when its files change.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::CustomAsset;
use chicane_pipeline::{catalog_for, files_read_by};

use crate::Editor;
use crate::file_watch::FileWatch;
use crate::worker::Worker;

#[derive(Default)]
pub(super) struct Live {
    /// The assets whose files are watched, and the folder that they are named from.
    watched: (Vec<CustomAsset>, Option<PathBuf>),
    watch: FileWatch,
    /// A new catalog if one was asked for, and the files to watch. Only reading a model tells which those are.
    reader: Worker<(Option<Arc<Catalog>>, BTreeSet<String>)>,
}

impl Live {
    pub fn is_busy(&self) -> bool {
        self.reader.is_busy()
    }
}

pub(super) fn update(editor: &mut Editor) {
    let (live, document) = (&mut editor.assets.live, &mut editor.document);
    // A gesture would put its own catalog back, so everything waits for it to end.
    if document.in_gesture() {
        return;
    }
    let (level, folder) = (document.level().clone(), document.folder().map(Path::to_owned));
    let is_other_art = live.watched.0 != level.assets || live.watched.1 != folder;
    let has_changed = live.watch.take_change();
    if is_other_art || has_changed {
        let read_again = has_changed || live.reader.is_busy();
        live.watched = (level.assets.clone(), folder.clone());
        live.reader.request(&editor.ctx, move |(), _| {
            let catalog = read_again.then(|| catalog_for(&level, folder.as_deref()));
            (catalog, files_read_by(&level.assets, folder.as_deref()))
        });
    } else if let Some(Ok((catalog, paths))) = live.reader.poll() {
        let folder = folder.unwrap_or_default();
        live.watch.watch(&editor.ctx, paths.iter().map(|path| folder.join(path)));
        if let Some(catalog) = catalog.filter(|catalog| catalog.key() != document.world().catalog.key()) {
            document.use_catalog(catalog);
        }
    }
}
