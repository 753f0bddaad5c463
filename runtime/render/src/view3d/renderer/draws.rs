//! Culls a frame, and gathers what is left into instanced batches.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use chicane_formats::Colour;
use chicane_game::Particle;
use glam::{Affine3, Mat3, Vec3};

use super::globals::Views;
use super::pipelines::Technique;
use super::resources::{DeviceMesh, Resources, Shape};
use crate::Gpu;
use crate::view3d::atmosphere::Drop;
use crate::view3d::frustum::Frustum;
use crate::view3d::{Frame, Instance, PlacedMesh};

const WHITE: Colour = Colour([u8::MAX; 3]);
/// Without a shadow map, a soft spot under each nearby vehicle sets it on the road.
const SPOT_SHADOW: (Colour, f32) = (Colour([10, 12, 36]), 0.5);
const SPOT_LIFT_M: f32 = 0.12;
const SPOT_SPREAD: f32 = 2.7;

/// The per-instance part of `Vertex` in `scene.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Placement {
    rows: [[f32; 4]; 3],
    tint: [u8; 4],
    glow: f32,
}

impl Placement {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 5] =
        wgpu::vertex_attr_array![2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Unorm8x4, 6 => Float32];

    fn new(local_from_mesh: &Affine3, Colour([red, green, blue]): Colour, opacity: f32, glow: f32) -> Self {
        let (Mat3 { x_axis: x, y_axis: y, z_axis: z }, at) = (local_from_mesh.matrix3, local_from_mesh.translation);
        let rows = [[x.x, y.x, z.x, at.x], [x.y, y.y, z.y, at.y], [x.z, y.z, z.z, at.z]];
        Self { rows, tint: [red, green, blue, (opacity * 255.0) as u8], glow }
    }
}

/// Instances of one mesh.
pub(super) struct Batch {
    pub technique: Technique,
    pub shape: Shape,
    pub placements: Range<u32>,
}

/// All of a frame's batches, in order of technique.
pub(super) struct Draws {
    pub placements: Vec<Placement>,
    pub batches: Vec<Batch>,
}

impl Draws {
    pub fn new(gpu: &Gpu, frame: &Frame, drops: &[Drop], views: &Views, resources: &mut Resources) -> Self {
        let (camera, sun) = (Frustum::new(views.camera), views.sun.map(Frustum::new));
        let eye = (frame.camera.eye - views.origin).as_vec3();
        let axes = frame.camera.axes().map(|axis| axis.as_vec3());
        let mut gatherer = Gatherer { frame, views, camera, sun, eye, axes, items: Vec::new() };
        for placed in frame.meshes.iter().filter(|placed| !placed.mesh.model.indices.is_empty()) {
            gatherer.add_mesh(placed, resources.keyed(gpu, &frame.catalog, placed));
        }
        for instance in &frame.instances {
            gatherer.add_instance(instance, resources.asset(gpu, &frame.catalog, instance.asset));
        }
        resources.square(gpu);
        frame.particles.iter().for_each(|particle| gatherer.add_particle(particle));
        drops.iter().for_each(|drop| gatherer.add_drop(drop));
        gatherer.into_draws()
    }
}

struct Item {
    technique: Technique,
    /// Sorts items of one technique.
    order: i32,
    shape: Shape,
    placement: Placement,
}

struct Gatherer<'a> {
    frame: &'a Frame,
    views: &'a Views,
    camera: Frustum,
    sun: Option<Frustum>,
    eye: Vec3,
    axes: [Vec3; 3],
    items: Vec<Item>,
}

/// What a mesh does to others.
#[derive(Clone, Copy)]
struct Duties {
    casts_shadow: bool,
    covers_land: bool,
}

impl Gatherer<'_> {
    fn add_mesh(&mut self, placed: &PlacedMesh, mesh: &DeviceMesh) {
        let flip = Vec3::new(if placed.mirrored { -1.0 } else { 1.0 }, 1.0, 1.0);
        let at = (placed.mesh.origin * flip.as_dvec3() + placed.shift - self.views.origin).as_vec3();
        let transform = Affine3::from_mat3_translation(Mat3::from_diagonal(flip), at);
        let placement = Placement::new(&transform, placed.kerb.unwrap_or(WHITE), placed.opacity, 0.0);
        // Only roads and their sides are given a kerb's colour.
        let duties = Duties { casts_shadow: placed.casts_shadow, covers_land: placed.kerb.is_some() };
        self.add(Shape::Keyed(placed.key), mesh, &transform, placement, duties);
    }

    fn add_instance(&mut self, instance: &Instance, mesh: &DeviceMesh) {
        let at = (instance.position - self.views.origin).as_vec3();
        let turn = match mesh.sprite {
            Some(_) => self.facing_camera(),
            None => Mat3::from_quat(instance.rotation),
        };
        let scale = if mesh.sprite.is_some() { instance.scale.abs() } else { instance.scale };
        let transform = Affine3::from_mat3_translation(turn.mul_diagonal_scale(scale), at);
        let placement = Placement::new(&transform, instance.tint.unwrap_or(WHITE), instance.opacity, instance.glow);
        let duties = Duties { casts_shadow: instance.casts_shadow, covers_land: false };
        let seen = self.add(Shape::Asset(instance.asset), mesh, &transform, placement, duties);

        let role = self.frame.catalog[instance.asset].role;
        let is_vehicle = matches!(role, chicane_assets::Role::Player | chicane_assets::Role::Vehicle);
        if seen && is_vehicle && instance.casts_shadow && self.sun.is_none() && self.frame.shadows.is_some() {
            let (size, axes) = (mesh.half_size * SPOT_SPREAD, transform.matrix3);
            let flat = Mat3::from_cols(axes.x_axis * size.x, axes.z_axis * size.z, axes.y_axis);
            let transform = Affine3::from_mat3_translation(flat, at + Vec3::Y * SPOT_LIFT_M);
            self.add_speck(&transform, SPOT_SHADOW.0, SPOT_SHADOW.1 * instance.opacity);
        }
    }

    /// Sprites stay upright, until the camera looks so far down that they would vanish.
    fn facing_camera(&self) -> Mat3 {
        const STEEP: f32 = -0.9;
        let [right, up, forward] = self.axes;
        let up = if forward.y < STEEP { up } else { Vec3::Y };
        Mat3::from_cols(right, up, right.cross(up))
    }

    fn add_particle(&mut self, particle: &Particle) {
        let [right, up, forward] = self.axes;
        let axes = Mat3::from_cols(right, up, -forward) * particle.size_m;
        let at = (particle.position - self.views.origin).as_vec3();
        self.add_speck(&Affine3::from_mat3_translation(axes, at), particle.colour, particle.opacity);
    }

    /// A speck that is drawn out along its streak.
    fn add_drop(&mut self, Drop { speck, streak }: &Drop) {
        let at = (speck.position - self.views.origin).as_vec3();
        let (sight, distance_m) = (at - self.eye).normalize_and_length();
        let (along, length_m) = streak.reject_from_normalized(sight).normalize_and_length();
        let axes = Mat3::from_cols(sight.cross(along) * speck.size_m, along * (length_m + speck.size_m), -sight);
        // One at the lens would fill the picture.
        self.add_speck(
            &Affine3::from_mat3_translation(axes, at),
            speck.colour,
            speck.opacity * (distance_m / 2.0 - 1.0).clamp(0.0, 1.0),
        );
    }

    fn add_speck(&mut self, transform: &Affine3, colour: Colour, opacity: f32) {
        let (order, placement) =
            (-self.depth_cm(transform.translation), Placement::new(transform, colour, opacity, 1.0));
        self.items.push(Item { technique: Technique::Speck, order, shape: Shape::Square, placement });
    }

    /// Says whether the camera sees it.
    fn add(
        &mut self,
        shape: Shape,
        mesh: &DeviceMesh,
        transform: &Affine3,
        placement: Placement,
        duties: Duties,
    ) -> bool {
        // A bend moves things down and away, by anything up to its amount.
        let bent = Vec3::new(0.0, 0.5, 0.5) * self.frame.bend.map_or(0.0, |bend| bend.amount_m as f32);
        let centre = transform.transform_point3(mesh.centre) - bent;
        let half = transform.matrix3.abs() * mesh.half_size + bent.abs();
        let (is_sprite, is_opaque) = (mesh.sprite.is_some(), placement.tint[3] == u8::MAX);
        if duties.casts_shadow && is_opaque && self.sun.as_ref().is_some_and(|sun| sun.touches(centre, half)) {
            let technique = if is_sprite { Technique::SpriteShadow } else { Technique::Shadow };
            self.items.push(Item { technique, order: 0, shape, placement });
        }
        if !self.camera.touches(centre, half) {
            return false;
        }
        let mirrored = transform.matrix3.determinant() < 0.0;
        if let Some(technique) = mesh.laid {
            // A later one is painted over an earlier.
            self.items.push(Item { technique, order: self.items.len() as i32, shape, placement });
            return true;
        }
        let (technique, order) = match shape {
            _ if is_sprite => (Technique::Sprite, 0),
            _ if !is_opaque => (Technique::SeeThrough { mirrored }, -self.depth_cm(centre)),
            // Roads first and then near land, so that the depth test spares the shading of what they hide.
            _ if duties.covers_land => (Technique::Solid { mirrored }, i32::MIN + self.depth_cm(centre)),
            Shape::Keyed(_) => (Technique::Solid { mirrored }, self.depth_cm(centre)),
            _ => (Technique::Solid { mirrored }, 0),
        };
        self.items.push(Item { technique, order, shape, placement });
        true
    }

    fn depth_cm(&self, at: Vec3) -> i32 {
        (at.distance(self.eye) * 100.0) as i32
    }

    fn into_draws(mut self) -> Draws {
        self.items.push(Item {
            technique: Technique::Sky,
            order: 0,
            shape: Shape::Square,
            placement: Placement::zeroed(),
        });
        self.items.sort_by_key(|item| (item.technique, item.order, item.shape));
        let mut end = 0;
        let batches = self.items.chunk_by(|a, b| (a.technique, a.shape) == (b.technique, b.shape)).map(|items| {
            let start = end;
            end += items.len() as u32;
            Batch { technique: items[0].technique, shape: items[0].shape, placements: start..end }
        });
        Draws { batches: batches.collect(), placements: self.items.iter().map(|item| item.placement).collect() }
    }
}
