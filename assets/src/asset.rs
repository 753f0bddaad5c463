use std::sync::{Arc, OnceLock};

use chicane_formats::limits::IMAGE_SIDE_PX;
use glam::Vec3;
use image::RgbaImage;
use serde::{Deserialize, Serialize};

use crate::model::Model;
use crate::sprite::{Sprite, demultiply};

/// An asset's place in a [`Catalog`](crate::Catalog). A level's own assets, and the built-in ones of release 1, keep
/// theirs in every release. Later built-in ones come after them all.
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
    pub(crate) faces_road: bool,
    pub(crate) is_decal: bool,
    pub(crate) joins_end_to_end: bool,
    /// From an angle, a very long or wide model would fill little of its picture.
    pub(crate) is_pictured_head_on: bool,
    pub(crate) start_lamps: Option<StartLamps>,
    pub(crate) lamp: Option<Lamp>,
    /// Measured from the model when it is first asked for.
    pub(crate) extent_m: OnceLock<Option<[f64; 2]>>,
}

/// The light that a model gives after dark, at a scale of 1.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Lamp {
    /// Of the bulb.
    pub height_m: f64,
    /// How far ahead of the model the middle of its pool of light is.
    pub throw_m: f64,
    /// The radius of that pool.
    pub reach_m: f64,
    /// Of the light.
    pub colour: chicane_formats::Colour,
}

/// The row of five lamps that counts a race down. They face +Z, towards cars that come along the model's heading.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StartLamps {
    middle: Vec3,
    step_m: f32,
    radius_m: f32,
}

impl StartLamps {
    /// The middle of each on the model, from the drivers' left to their right.
    pub fn centres(&self) -> [Vec3; 5] {
        [-2.0, -1.0, 0.0, 1.0, 2.0].map(|steps| self.middle + Vec3::X * steps * self.step_m)
    }

    /// The radius of each.
    pub fn radius_m(&self) -> f32 {
        self.radius_m
    }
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

    /// Whether it has a front that belongs towards the road, as a stand or a house has.
    pub fn faces_road(&self) -> bool {
        self.faces_road
    }

    /// Whether copies that stand its width apart make one long thing, as a fence's panels do.
    pub fn joins_end_to_end(&self) -> bool {
        self.joins_end_to_end
    }

    /// Whether it is paint, which lies flat with the top of its picture ahead.
    pub fn is_decal(&self) -> bool {
        self.is_decal
    }

    /// The light that it gives after dark, if any.
    pub fn lamp(&self) -> Option<Lamp> {
        self.lamp
    }

    /// Its start lights, if it has any.
    pub fn start_lamps(&self) -> Option<StartLamps> {
        self.start_lamps
    }

    /// The width and the depth of the ground that it covers, round its place and at a scale of 1.
    ///
    /// A sprite turns to the camera, so it is as deep as it is wide.
    pub fn footprint_m(&self) -> [f64; 2] {
        [self.width_m, self.plan_size_m(false).map_or(self.width_m, |[_, depth_m]| depth_m)]
    }

    /// The width and the depth that it has from above, round its place. `None` for a sprite that stands upright.
    pub fn plan_size_m(&self, as_decal: bool) -> Option<[f64; 2]> {
        if as_decal || self.is_decal {
            return Some([self.width_m, self.height_m]);
        }
        *self.extent_m.get_or_init(|| {
            let (low, high) = self.model()?.bounds();
            let reach = high.max(-low);
            Some([reach.x, reach.z].map(|reach_m| 2.0 * f64::from(reach_m)))
        })
    }

    /// Its model from above with its front at the top, filling [`Self::plan_size_m`]. It has straight alpha.
    pub fn plan(&self, max_side_px: u32) -> Option<RgbaImage> {
        let (model, size_m) = (self.model()?, self.plan_size_m(false)?);
        let px_per_m = f64::from(max_side_px) / size_m[0].max(size_m[1]);
        let size_px = size_m.map(|side_m| ((side_m * px_per_m).round() as u32).max(1));
        Some(demultiply(model.plan(size_px, size_m.map(|side_m| side_m as f32))))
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

    /// The same with premultiplied alpha, which can be filtered and blended without a fringe.
    pub fn texture(&self, max_side_px: u32) -> RgbaImage {
        self.premultiplied_picture(self.picture_size_px(max_side_px))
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
        let (yaw_deg, pitch_deg) = if self.is_pictured_head_on { (180.0, 0.0) } else { (yaw_deg, pitch_deg) };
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
