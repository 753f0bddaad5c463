use std::collections::BTreeMap;

use chicane_formats::Palette;
use chicane_world::World;
use schemars::JsonSchema;
use serde::Serialize;

use super::values::{number, variant_name};
use crate::export::pack_art::Art;
use crate::usage::{as_shipped, assets_seen, themes_in_use};

/// A sprite, a model or a backdrop, at a scale of 1.
#[derive(Serialize, JsonSchema)]
pub(super) struct AssetData {
    /// `prop`, `vehicle`, `player`, `marker`, `backdrop` or `matcap`.
    role: String,
    width_m: f64,
    height_m: f64,
    /// The disc that cars hit. 0 lets them through.
    radius_m: f64,
    /// Where its picture meets the ground, from (0, 0) at the top left to (1, 1) at the bottom right.
    anchor: [f32; 2],
    /// Its picture in the atlas: x, y, width and height, in pixels from the top left.
    atlas_rect: Option<[u32; 4]>,
    /// The pack entry with its picture, for a backdrop or a matcap.
    picture: Option<String>,
}

/// The look of a stretch of road. Colours are `#rrggbb`, and a pair is the light band and the dark one.
#[derive(Serialize, JsonSchema)]
pub(super) struct ThemeData {
    id: String,
    /// Keys of `assets`: sky, far and near.
    backdrops: [String; 3],
    sky: String,
    fog: String,
    ground: [String; 2],
    road: [String; 2],
    kerb: [String; 2],
    lane: String,
}

/// The gradients that the ground is painted with.
#[derive(Serialize, JsonSchema)]
pub(super) struct PaletteData {
    name: String,
    swatches: Vec<SwatchData>,
}

#[derive(Serialize, JsonSchema)]
struct SwatchData {
    id: u8,
    name: String,
    /// Each a shade from 0 to 1, and its colour.
    stops: Vec<(f32, String)>,
    water: bool,
    drivable: bool,
}

pub(super) fn assets(world: &World, art: Option<&Art>) -> BTreeMap<String, AssetData> {
    let assets = assets_seen(&as_shipped(&world.level), &world.catalog).into_iter().filter_map(|id| {
        let asset = &world.catalog[world.catalog.find(&id)?];
        let data = AssetData {
            role: variant_name(asset.role),
            width_m: number(asset.width_m),
            height_m: number(asset.height_m),
            radius_m: number(asset.radius_m),
            anchor: asset.anchor,
            atlas_rect: art.and_then(|art| art.rects.get(&id)).map(|rect| [rect.x, rect.y, rect.width, rect.height]),
            picture: art.and_then(|art| art.pictures.get(&id)).cloned(),
        };
        Some((id, data))
    });
    assets.collect()
}

pub(super) fn themes(world: &World) -> Vec<ThemeData> {
    let themes = themes_in_use(&world.level).into_iter().map(|id| world.theme(id)).map(|theme| ThemeData {
        id: theme.id.clone(),
        backdrops: theme.backdrops.clone(),
        sky: theme.sky.into(),
        fog: theme.fog.into(),
        ground: theme.ground.map(String::from),
        road: theme.road.map(String::from),
        kerb: theme.kerb.map(String::from),
        lane: theme.lane.into(),
    });
    themes.collect()
}

impl PaletteData {
    pub fn new(palette: &Palette) -> Self {
        let swatches = palette.swatches.iter().map(|swatch| SwatchData {
            id: swatch.id.0,
            name: swatch.name.clone(),
            stops: swatch.stops.iter().map(|&(shade, colour)| (shade, colour.into())).collect(),
            water: swatch.water,
            drivable: swatch.drivable,
        });
        Self { name: palette.name.clone(), swatches: swatches.collect() }
    }
}
