//! Exports that write several files, named after the one that was asked for.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use chicane_formats::io;
use chicane_formats::paths::slug;
use chicane_world::Cancel;

use super::{ExportError, Watch, build, lines};
use crate::Playlist;

/// Asked about each file before any is written. Its error stops the export.
type MayWrite<'caller> = &'caller dyn Fn(&Path) -> Result<(), io::FileError>;

/// Writes a file for each level, such as `tour-01-sunset-run.glb` for `tour.glb`, or none if any level has an error.
pub fn export_each(
    playlist: &Playlist,
    out: &Path,
    watch: Watch<'_>,
    may_write: MayWrite<'_>,
) -> Result<Vec<PathBuf>, ExportError> {
    let mut files = Vec::new();
    for (index, source) in playlist.levels.iter().enumerate() {
        let name = source.level()?.name.clone();
        let alone = Playlist { title: name.clone(), levels: vec![source.clone()] };
        files.push((format!("{:02} {name}", index + 1), build(&alone, out, watch)?.bytes));
    }
    write_all(files, out, may_write)
}

/// Writes each way's centre line, and in a race its racing line, such as `spa-centre.csv` for `spa.csv`.
pub fn export_lines(
    playlist: &Playlist,
    out: &Path,
    cancel: &Cancel,
    may_write: MayWrite<'_>,
) -> Result<Vec<PathBuf>, ExportError> {
    let tables = lines::build(playlist, cancel)?;
    write_all(tables.into_iter().map(|(tag, text)| (tag, text.into_bytes())).collect(), out, may_write)
}

fn write_all(files: Vec<(String, Vec<u8>)>, out: &Path, may_write: MayWrite<'_>) -> Result<Vec<PathBuf>, ExportError> {
    let (stem, ending) = (out.file_stem().unwrap_or_default(), out.extension().unwrap_or_default());
    let (mut paths, mut taken) = (Vec::new(), BTreeSet::new());
    for (tag, _) in &files {
        let plain = slug(tag);
        let mut numbered = (1..).map(|number| if number == 1 { plain.clone() } else { format!("{plain}-{number}") });
        let tag = numbered.find(|tag| taken.insert(tag.clone())).unwrap_or_default();
        let path = out.with_file_name(format!("{}-{tag}.{}", stem.display(), ending.display()));
        may_write(&path)?;
        paths.push(path);
    }
    for (path, (_, bytes)) in paths.iter().zip(&files) {
        io::write_atomically(path, bytes)?;
    }
    Ok(paths)
}
