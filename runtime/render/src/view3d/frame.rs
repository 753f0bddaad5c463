//! All that one picture shows, as plain data.

use std::sync::Arc;

use chicane_assets::{AssetIndex, Catalog, Model};
use chicane_formats::{Colour, Theme};
use chicane_game::Particle;
use chicane_world::World;
use chicane_world::maths::smoothstep;
use chicane_world::mesh::{Mesh, PicturedMesh};
use chicane_world::terrain::Swatches;
use glam::{DVec3, Quat, Vec2, Vec3};

use super::Camera;

/// One picture for [`Renderer3d`](super::Renderer3d) to draw. The renderer culls what is out of sight.
#[derive(Clone)]
pub struct Frame {
    /// Where it is seen from.
    pub camera: Camera,
    /// It moves water and mist.
    pub time_s: f64,
    /// The assets that the instances and the matcap index.
    pub catalog: Arc<Catalog>,
    /// The palette that colours every mesh.
    pub swatches: Arc<Swatches>,
    /// Without one, colours are the palette's own.
    pub matcap: Option<AssetIndex>,
    /// What shows behind everything, and what fog fades into.
    pub sky: Sky,
    /// Without it, the furthest things are as clear as the nearest.
    pub fog: Option<Fog>,
    /// Without it, nothing casts a shadow. Nor does anything at the lowest quality.
    pub shadows: Option<ShadowArea>,
    /// Without it, the world is drawn flat.
    pub bend: Option<Bend>,
    /// Without it, the lens is clear.
    pub mist: Option<Mist>,
    /// Land, road and structures: shapes that were made for this level.
    pub meshes: Vec<PlacedMesh>,
    /// Props, vehicles and markers: copies of the catalog's assets.
    pub instances: Vec<Instance>,
    /// The game's short-lived effects, such as sparks.
    pub particles: Vec<Particle>,
}

impl Frame {
    /// An empty sky, in a world's own palette, matcap and theme.
    pub fn new(world: &World, camera: Camera) -> Self {
        let settings = &world.level.settings;
        Self {
            camera,
            time_s: 0.0,
            catalog: world.catalog.clone(),
            swatches: world.terrain.swatches().clone(),
            matcap: world.catalog.find(&settings.terrain.matcap).or_else(|| world.catalog.find("daylight")),
            sky: Sky::of(world.theme(&settings.theme)),
            fog: None,
            shadows: None,
            bend: None,
            mist: None,
            meshes: Vec::new(),
            instances: Vec::new(),
            particles: Vec::new(),
        }
    }
}

/// A gradient. Below the horizon it keeps the horizon's colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    /// The colour overhead.
    pub zenith: Colour,
    /// The colour at the horizon and below it.
    pub horizon: Colour,
    /// The sine of the angle by which the horizon lies below level.
    pub dip: f32,
}

impl Sky {
    pub(super) fn of(theme: &Theme) -> Self {
        Self { zenith: theme.sky, horizon: theme.fog, dip: 0.0 }
    }

    pub(super) fn mix(self, other: Self, share: f32) -> Self {
        Self { zenith: self.zenith.mix(other.zenith, share), horizon: self.horizon.mix(other.horizon, share), ..self }
    }
}

/// Fades things into the sky behind them. From `end_m` they are exactly its colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// The distance up to which things are clear.
    pub start_m: f64,
    /// The distance from which things are hidden.
    pub end_m: f64,
    /// How those two distances are taken.
    pub measure: FogMeasure,
}

/// What fog takes for distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FogMeasure {
    /// In a straight line from the camera.
    FromEye,
    /// Northward from z = 0, before any bend.
    Ahead,
}

/// The ball within which things cast and receive shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShadowArea {
    /// Its middle, in the world.
    pub centre: DVec3,
    /// The shadow map is spread over this, so a smaller ball has sharper shadows.
    pub radius_m: f64,
}

/// Curves the world down and away, northward from z = 0. Land, objects and shadows all follow it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bend {
    /// How far north the curve begins.
    pub start_m: f64,
    /// How far north it has its whole amount.
    pub end_m: f64,
    /// How far a point from `end_m` on is moved down, and also north.
    pub amount_m: f64,
}

impl Bend {
    /// Where a point is drawn. The vertex shader does the same.
    pub fn applied_to(&self, point: DVec3) -> DVec3 {
        point - DVec3::new(0.0, 1.0, 1.0) * self.amount_m * smoothstep(self.start_m, self.end_m, -point.z)
    }
}

/// Condensation on the lens.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mist {
    /// From 0 for none to 1.
    pub amount: f32,
    /// The strokes that have cleared parts of it.
    pub trail: Vec<Wipe>,
}

/// One straight stroke through the mist. Its ends are places in the picture, from (0, 0) at the top left to (1, 1).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wipe {
    /// Where the stroke began.
    pub from: Vec2,
    /// Where the stroke ended.
    pub to: Vec2,
    /// As a share of the picture's height.
    pub radius: f32,
    /// 1 clears the mist fully.
    pub strength: f32,
}

/// Pictures lie side by side in UV space, this far apart, after the palette.
const PICTURE_STEP_U: f32 = 2.0;

/// A mesh on the palette, or on [an asset's picture](Self::pictured). It is sent to the device once, and then known by
/// its key.
#[derive(Clone)]
pub struct PlacedMesh {
    /// A hash of the mesh's content.
    pub key: u64,
    /// Its triangles, which are read only when the key is new to the renderer.
    pub mesh: Arc<Mesh>,
    /// Added to every position, after any mirroring.
    pub shift: DVec3,
    /// Turns each x of the world into -x.
    pub mirrored: bool,
    /// Takes the place of the kerbs' red.
    pub kerb: Option<Colour>,
    /// From 0 for unseen to 1 for solid.
    pub opacity: f32,
    /// Whether it darkens other things, within the frame's [`ShadowArea`].
    pub casts_shadow: bool,
}

impl PlacedMesh {
    /// A solid mesh, where it was made.
    pub fn new(key: u64, mesh: Arc<Mesh>) -> Self {
        Self { key, mesh, shift: DVec3::ZERO, mirrored: false, kerb: None, opacity: 1.0, casts_shadow: true }
    }

    /// A picture that lies on other meshes, and is lit as they are. Its UVs are moved to tell which picture.
    pub fn pictured(pictured: PicturedMesh) -> Self {
        let mut mesh = pictured.mesh;
        for [u, _] in &mut mesh.model.uvs {
            *u += PICTURE_STEP_U * (f32::from(pictured.picture.0) + 1.0);
        }
        Self { casts_shadow: false, ..Self::new(mesh.key(), Arc::new(mesh)) }
    }

    /// The picture that it shows, and its model with UVs into that. `None` for a mesh on the palette.
    pub(super) fn on_picture(&self) -> Option<(AssetIndex, Model)> {
        let steps = (self.mesh.model.uvs.first()?[0] / PICTURE_STEP_U) as u16;
        let picture = AssetIndex(steps.checked_sub(1)?);
        let mut model = self.mesh.model.clone();
        for [u, _] in &mut model.uvs {
            *u -= PICTURE_STEP_U * f32::from(steps);
        }
        Some((picture, model))
    }
}

/// An asset's model, or its sprite turned to the camera if it has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instance {
    /// Its place in the frame's catalog.
    pub asset: AssetIndex,
    /// The middle of its base.
    pub position: DVec3,
    /// About its base. Unturned, a model faces north.
    pub rotation: Quat,
    /// A negative x mirrors it.
    pub scale: Vec3,
    /// Colours the parts that are made of the `team` and `cloud` materials.
    pub tint: Option<Colour>,
    /// From 0 for unseen to 1 for solid.
    pub opacity: f32,
    /// From 0 to 1: how much it shines by itself, free of the matcap and of shadows.
    pub glow: f32,
    /// Whether it darkens other things, within the frame's [`ShadowArea`].
    pub casts_shadow: bool,
}

impl Instance {
    /// Upright and solid, facing `heading_rad` clockwise from north.
    pub fn new(asset: AssetIndex, position: DVec3, heading_rad: f32, scale: f32) -> Self {
        let (rotation, scale) = (Quat::from_rotation_y(-heading_rad), Vec3::splat(scale));
        Self { asset, position, rotation, scale, tint: None, opacity: 1.0, glow: 0.0, casts_shadow: true }
    }
}
