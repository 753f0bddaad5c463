//! The art embedded in the program. It is ours and the tests load all of it, so a fault in it panics.

use crate::asset::Lamp;
use chicane_formats::{Palette, Theme, key_of};
use image::RgbaImage;
use include_dir::{Dir, File, include_dir};
use serde::Deserialize;

use crate::asset::{Asset, Mesh, Role, StartLamps};
use crate::sprite::{Sprite, demultiply};

/// Inter Medium, as OpenType.
pub const FONT_REGULAR: &[u8] = include_bytes!("../fonts/Inter-Medium.otf");
/// Inter SemiBold, as OpenType.
pub const FONT_BOLD: &[u8] = include_bytes!("../fonts/Inter-SemiBold.otf");

const LISTING: &str = include_str!("../catalog.ron");
static SPRITES: Dir = include_dir!("$CARGO_MANIFEST_DIR/sprites");
static BACKDROPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/backdrops");
static MATCAPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/matcaps");
static MODELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/models");
static PALETTES: Dir = include_dir!("$CARGO_MANIFEST_DIR/palettes");

/// The program's icon, with straight alpha.
pub fn app_icon(side_px: u32) -> RgbaImage {
    demultiply(Sprite::Builtin(include_str!("../icon.svg")).premultiplied(side_px.max(1), side_px.max(1)))
}

/// The contents of `catalog.ron`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Listing {
    assets: Vec<Entry>,
    pub themes: Vec<Theme>,
    palettes: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    id: String,
    name: String,
    role: Role,
    group: String,
    size_m: (f64, f64),
    #[serde(default)]
    radius_m: f64,
    #[serde(default = "middle")]
    anchor_x: f32,
    #[serde(default)]
    heavy: bool,
    #[serde(default)]
    faces_road: bool,
    #[serde(default)]
    decal: bool,
    #[serde(default)]
    joins: bool,
    #[serde(default)]
    head_on: bool,
    #[serde(default)]
    start_lamps: Option<StartLamps>,
    #[serde(default)]
    lamp: Option<Lamp>,
}

fn middle() -> f32 {
    0.5
}

impl Listing {
    pub fn load() -> Self {
        ron::from_str(LISTING).unwrap_or_else(|error| panic!("catalog.ron:{error}"))
    }

    pub fn assets(&self) -> Vec<Asset> {
        self.assets.iter().map(Entry::to_asset).collect()
    }

    pub fn palettes(&self) -> Vec<Palette> {
        let load = |id: &String| {
            let source = text(&PALETTES, id, "ron").unwrap_or_default();
            ron::from_str(source).unwrap_or_else(|error| panic!("palettes/{id}.ron:{error}"))
        };
        self.palettes.iter().map(load).collect()
    }

    /// A hash of all the embedded art.
    pub fn key() -> u64 {
        let files = [&SPRITES, &BACKDROPS, &MATCAPS, &MODELS, &PALETTES].into_iter().flat_map(Dir::files);
        let mut sources: Vec<&str> = files.filter_map(File::contents_utf8).collect();
        sources.extend([LISTING, crate::palette::MATERIALS_SOURCE]);
        key_of(&sources)
    }
}

impl Entry {
    fn to_asset(&self) -> Asset {
        let pictures = match self.role {
            Role::Backdrop => &BACKDROPS,
            Role::Matcap => &MATCAPS,
            _ => &SPRITES,
        };
        Asset {
            id: self.id.clone(),
            name: self.name.clone(),
            role: self.role,
            group: self.group.clone(),
            width_m: self.size_m.0,
            height_m: self.size_m.1,
            radius_m: self.radius_m,
            anchor: [self.anchor_x, 1.0],
            heavy: self.heavy,
            faces_road: self.faces_road,
            is_decal: self.decal,
            joins_end_to_end: self.joins,
            is_pictured_head_on: self.head_on,
            start_lamps: self.start_lamps,
            lamp: self.lamp,
            extent_m: Default::default(),
            sprite: text(pictures, &self.id, "svg").map(Sprite::Builtin),
            mesh: text(&MODELS, &self.id, "ron").map(|source| Mesh::Parts { source, built: Default::default() }),
        }
    }
}

fn text(folder: &'static Dir, id: &str, extension: &str) -> Option<&'static str> {
    folder.get_file(format!("{id}.{extension}"))?.contents_utf8()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Catalog;

    #[test]
    fn every_art_file_is_listed_in_the_catalog() {
        for file in [&SPRITES, &BACKDROPS, &MATCAPS, &MODELS].into_iter().flat_map(Dir::files) {
            let id = file.path().file_stem().unwrap().to_str().unwrap();
            assert!(Catalog::builtin().find(id).is_some(), "{id}");
        }
        assert_eq!(Catalog::builtin().palettes().len(), PALETTES.files().count());
    }

    #[test]
    fn catalog_sizes_agree_with_the_art() {
        let mut wrong = Vec::new();
        for asset in Catalog::builtin().assets() {
            if let Some(sprite) = &asset.sprite {
                let height_m = asset.width_m * sprite.height_per_width();
                assert!((height_m - asset.height_m).abs() < 0.011, "{} should be {height_m:.2} m high", asset.id);
            }
            if let Some(Mesh::Parts { source, .. }) = asset.mesh {
                let (low, high) = crate::Model::from_parts(source).unwrap().bounds();
                let drawn = (high - low).as_dvec3();
                let stretch = (drawn.x / asset.width_m - 1.0).abs().max((drawn.y / asset.height_m - 1.0).abs());
                if stretch > if asset.has_sprite() { 0.2 } else { 0.02 } {
                    wrong.push(format!("{} is modelled at {:.2} by {:.2} m", asset.id, drawn.x, drawn.y));
                }
            }
        }
        assert!(wrong.is_empty(), "{wrong:#?}");
    }
}
