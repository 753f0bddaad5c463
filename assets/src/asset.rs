use std::sync::{Arc, OnceLock};

use chicane_formats::limits::IMAGE_SIDE_PX;
use image::RgbaImage;
use serde::{Deserialize, Serialize};

use crate::model::Model;
use crate::sprite::{Sprite, demultiply};

/// An asset's place in a [`Catalog`](crate::Catalog). A built-in asset has the same index in every catalog.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AssetIndex(pub u16);

/// What an asset is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Role {
    /// Scenery.
    Prop,
    /// Traffic.
    Vehicle,
    /// The arcade car's poses, and the race car.
    Player,
    /// An object that a game's rules place or move.
    Marker,
    /// A layer behind the retro view.
    Backdrop,
    /// The lighting of the 3D view.
    Matcap,
}

/// One entry of the catalog: a sprite, a model or both.
#[derive(Clone, Debug)]
pub struct Asset {
    /// What levels call it.
    pub id: String,
    /// What people call it.
    pub name: String,
    /// Decides where it is offered, and how large it is pictured.
    pub role: Role,
    /// Its heading in the library.
    pub group: String,
    /// From side to side, at a scale of 1.
    pub width_m: f64,
    /// From its base to its top, at a scale of 1.
    pub height_m: f64,
    /// The disc that cars hit. 0 lets them through.
    pub radius_m: f64,
    /// Where its picture meets the ground, from (0, 0) at the top left to (1, 1) at the bottom right.
    pub anchor: [f32; 2],
    /// Heavy traffic drives slowly.
    pub heavy: bool,
    pub(crate) sprite: Option<Sprite>,
    pub(crate) mesh: Option<Mesh>,
}

/// Where an asset's model comes from.
#[derive(Clone, Debug)]
pub(crate) enum Mesh {
    /// Every catalog shares `built`, so a built-in model is meshed once.
    Parts {
        source: &'static str,
        built: Arc<OnceLock<Model>>,
    },
    Imported(Arc<Model>),
}

impl Asset {
    /// Whether it has drawn art. Without any, its picture is a rendering of its model.
    pub fn has_sprite(&self) -> bool {
        self.sprite.is_some()
    }

    /// Its mesh, at its catalog size.
    pub fn model(&self) -> Option<&Model> {
        Some(match self.mesh.as_ref()? {
            Mesh::Parts { source, built } => built.get_or_init(|| {
                let model = Model::from_parts(source).unwrap_or_else(|error| panic!("models/{}.ron:{error}", self.id));
                model.fitted(self.width_m as f32, self.height_m as f32)
            }),
            Mesh::Imported(model) => model,
        })
    }

    /// Its picture, with straight alpha. The longer side is `max_side_px`, except that bitmaps are never enlarged.
    pub fn picture(&self, max_side_px: u32) -> RgbaImage {
        let size_px = self.picture_size_px(max_side_px);
        match &self.sprite {
            Some(Sprite::Bitmap(image)) if size_px == image.dimensions() => RgbaImage::clone(image),
            _ => demultiply(self.premultiplied_picture(size_px)),
        }
    }

    pub(crate) fn picture_size_px(&self, max_side_px: u32) -> (u32, u32) {
        let (width, height, largest_px) = match &self.sprite {
            Some(Sprite::Bitmap(image)) => {
                (f64::from(image.width()), f64::from(image.height()), image.width().max(image.height()))
            }
            None if self.lies_flat() => (1.0, 1.0, IMAGE_SIDE_PX),
            _ => (self.width_m, self.height_m, IMAGE_SIDE_PX),
        };
        let scale = f64::from(max_side_px.min(largest_px)) / width.max(height);
        let to_px = |side: f64| ((side * scale).round() as u32).max(1);
        (to_px(width), to_px(height))
    }

    pub(crate) fn premultiplied_picture(&self, (width_px, height_px): (u32, u32)) -> RgbaImage {
        if let Some(sprite) = &self.sprite {
            return sprite.premultiplied(width_px, height_px);
        }
        let pitch_deg = if self.lies_flat() { 65.0 } else { 12.0 };
        // Traffic is followed, and everything else is approached.
        let yaw_deg = if self.role == Role::Vehicle { 0.0 } else { 204.0 };
        match self.model() {
            Some(model) => model.portrait(width_px, height_px, yaw_deg, pitch_deg),
            None => RgbaImage::new(width_px, height_px),
        }
    }

    /// A ground marking would be a sliver from the side, so it is pictured from above.
    fn lies_flat(&self) -> bool {
        self.role == Role::Marker && self.height_m < 0.1 * self.width_m
    }
}
