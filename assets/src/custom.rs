//! Turns a level's own files into assets.

use std::sync::Arc;

use chicane_formats::{AssetUse, CustomAsset};

use crate::ReadFile;
use crate::asset::{Asset, Mesh, Role};
use crate::error::LoadError;
use crate::model::Model;
use crate::sprite::{Sprite, decode_bitmap, parse_svg};

pub(crate) fn load(settings: &CustomAsset, read: ReadFile) -> Result<Asset, LoadError> {
    let read_file = || read(&settings.path).map_err(LoadError::Read);
    let extension = settings.path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    match (extension.as_str(), settings.used_as) {
        ("png" | "jpg" | "jpeg", _) => Ok(with_sprite(settings, Sprite::Bitmap(decode_bitmap(&read_file()?)?.into()))),
        ("svg", _) => Ok(with_sprite(settings, Sprite::Vector(parse_svg(&read_file()?)?.into()))),
        ("gltf" | "glb", AssetUse::Backdrop | AssetUse::Matcap) => Err(LoadError::NotAnImage),
        ("gltf" | "glb", _) => Ok(with_model(settings, Model::from_gltf(&read_file()?, &settings.path, read)?)),
        _ => Err(LoadError::UnknownFormat),
    }
}

/// What shows in place of an asset that failed. It collides as the real one would, so the level plays the same.
pub(crate) fn stand_in(settings: &CustomAsset, placeholder: &Asset) -> Asset {
    Asset { sprite: placeholder.sprite.clone(), ..without_art(settings, placeholder.height_m / placeholder.width_m) }
}

fn with_sprite(settings: &CustomAsset, sprite: Sprite) -> Asset {
    let asset = without_art(settings, sprite.height_per_width());
    Asset { sprite: Some(sprite), anchor: [settings.anchor_x as f32, settings.anchor_y as f32], ..asset }
}

fn with_model(settings: &CustomAsset, model: Model) -> Asset {
    let (low, high) = model.bounds();
    let asset = without_art(settings, f64::from((high.y - low.y) / (high.x - low.x)).max(1e-3));
    let model = model.fitted(asset.width_m as f32, asset.height_m as f32);
    Asset { mesh: Some(Mesh::Imported(Arc::new(model))), ..asset }
}

fn without_art(settings: &CustomAsset, height_per_width: f64) -> Asset {
    Asset {
        id: settings.id.clone(),
        name: settings.id.clone(),
        role: match settings.used_as {
            AssetUse::Prop => Role::Prop,
            AssetUse::Vehicle => Role::Vehicle,
            AssetUse::Backdrop => Role::Backdrop,
            AssetUse::Matcap => Role::Matcap,
        },
        group: "Custom".to_owned(),
        width_m: settings.width_m,
        height_m: settings.width_m * height_per_width,
        radius_m: settings.radius_m,
        anchor: [0.5, 1.0],
        heavy: false,
        faces_road: false,
        is_decal: false,
        joins_end_to_end: false,
        is_pictured_head_on: false,
        start_lamps: None,
        lamp: None,
        extent_m: Default::default(),
        sprite: None,
        mesh: None,
    }
}
