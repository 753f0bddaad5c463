//! The pictures of a pack. Levels with the same art share one atlas, which is drawn once.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use chicane_assets::{Atlas, AtlasRect, Catalog, Role};
use chicane_formats::pack::{FileRecord, PackEntry};
use rayon::prelude::*;

use super::{ExportError, Watch, png};
use crate::usage::{as_shipped, assets_seen};
use crate::{LevelSource, Playlist};

/// The longer side of a backdrop or a matcap, which are too large for the atlas.
const PICTURE_SIDE_PX: u32 = 1280;
const MATCAP_SIDE_PX: u32 = 256;
/// Enough digits of a hash to tell a pack's files apart.
const NAME_DIGITS: usize = 16;

/// Where one level's pictures are in the pack.
#[derive(Default)]
pub(super) struct Art {
    /// The name of the atlas's entry.
    pub atlas: String,
    pub rects: BTreeMap<String, AtlasRect>,
    /// The entry of each backdrop and matcap, by asset id.
    pub pictures: BTreeMap<String, String>,
}

/// An entry that is named after its contents, so that levels which share it store it once.
pub(super) fn shared_entry(folder: &str, ending: &str, bytes: &[u8]) -> Result<PackEntry, ExportError> {
    Ok(PackEntry::new(&format!("{folder}/{}.{ending}", &FileRecord::of(bytes).sha256[..NAME_DIGITS]), bytes)?)
}

/// Each level's art, and the entries that hold it. A level that can't be read has none, and the checks say why.
pub(super) fn build(playlist: &Playlist, watch: Watch<'_>) -> Result<(Vec<Arc<Art>>, Vec<PackEntry>), ExportError> {
    let mut groups: BTreeMap<u64, (Vec<usize>, BTreeSet<String>)> = BTreeMap::new();
    let needs = playlist.levels.par_iter().map(|source| art_of(source).map(|(catalog, seen)| (catalog.key(), seen)));
    for (index, needs) in needs.collect::<Vec<_>>().into_iter().enumerate() {
        if let Some((key, seen)) = needs {
            let (levels, wanted) = groups.entry(key).or_default();
            levels.push(index);
            wanted.extend(seen);
        }
    }
    let (mut by_level, mut entries) = (vec![Arc::default(); playlist.levels.len()], Vec::new());
    for (levels, wanted) in groups.into_values() {
        watch.cancel.check()?;
        // Read again, so that only one group's decoded images are in memory at a time.
        let Some((catalog, _)) = art_of(&playlist.levels[levels[0]]) else { continue };
        let art = Arc::new(draw(&catalog, &wanted, &mut entries)?);
        levels.into_iter().for_each(|index| by_level[index] = art.clone());
    }
    Ok((by_level, entries))
}

fn art_of(source: &LevelSource) -> Option<(Arc<Catalog>, BTreeSet<String>)> {
    let level = as_shipped(source.level().ok()?.as_ref());
    let catalog = Catalog::with_custom(&level.assets, &|path| source.asset_file(path));
    let seen = assets_seen(&level, &catalog);
    Some((catalog, seen))
}

fn draw(catalog: &Catalog, wanted: &BTreeSet<String>, entries: &mut Vec<PackEntry>) -> Result<Art, ExportError> {
    let wanted: Vec<_> = wanted.iter().filter_map(|id| catalog.find(id)).collect();
    let atlas = Atlas::pack_only(catalog, &wanted);
    let atlas_entry = shared_entry("atlases", "png", &png(atlas.image()))?;
    let rects = wanted.iter().filter_map(|&index| Some((catalog[index].id.clone(), atlas.rect(index)?)));
    let mut art = Art { atlas: atlas_entry.name().to_owned(), rects: rects.collect(), ..Art::default() };
    entries.push(atlas_entry);

    let left_out = wanted.par_iter().filter(|&&index| atlas.rect(index).is_none()).map(|&index| {
        let asset = &catalog[index];
        let side_px = if asset.role == Role::Matcap { MATCAP_SIDE_PX } else { PICTURE_SIDE_PX };
        Ok((asset.id.clone(), shared_entry("pictures", "png", &png(&asset.picture(side_px)))?))
    });
    for (id, entry) in left_out.collect::<Result<Vec<_>, ExportError>>()? {
        art.pictures.insert(id, entry.name().to_owned());
        entries.push(entry);
    }
    Ok(art)
}
