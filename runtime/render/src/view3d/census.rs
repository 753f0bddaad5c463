//! Counts what a picture would draw, with no graphics device.

use std::collections::BTreeMap;

use chicane_assets::{Asset, AssetIndex, Model};
use chicane_game::Scene;
use chicane_world::World;
use glam::{Affine3, DVec3, Vec3};

use super::director::Director;
use super::frustum::{Frustum, box_round};
use super::{CameraMode, Composer};
use crate::Quality;

const ASPECT: f64 = 16.0 / 9.0;

/// Counts triangles at places along one world's road. It is quickest when asked in order of distance.
pub struct Census<'world> {
    world: &'world World,
    composer: Composer,
    meshes: BTreeMap<u64, Bulk>,
    assets: BTreeMap<AssetIndex, Bulk>,
}

impl<'world> Census<'world> {
    /// One that has meshed nothing yet.
    pub fn of(world: &'world World) -> Self {
        Self { world, composer: Composer::waiting(), meshes: BTreeMap::new(), assets: BTreeMap::new() }
    }

    /// Those that the chase camera draws in a 16:9 picture of the highest quality, without shadows or other cars.
    pub fn triangles_at(&mut self, distance_m: f64) -> usize {
        let scene = Scene::at_distance(self.world, distance_m);
        let camera = Director::default().camera(CameraMode::Chase, self.world, &scene);
        let frame = self.composer.frame(self.world, &scene, camera, Quality::High);
        let frustum = Frustum::new(camera.clip_from_local(camera.eye, ASPECT));
        let from_eye = |position: DVec3| (position - camera.eye).as_vec3();

        let mut triangles = 0;
        for placed in &frame.meshes {
            let bulk = self.meshes.entry(placed.key).or_insert_with(|| Bulk::of_model(&placed.mesh.model));
            let transform = Affine3::from_translation(from_eye(placed.mesh.origin + placed.shift));
            triangles += bulk.triangles_in(&frustum, &transform);
        }
        for instance in &frame.instances {
            let bulk =
                self.assets.entry(instance.asset).or_insert_with(|| Bulk::of_asset(&frame.catalog[instance.asset]));
            let position = from_eye(instance.position);
            let transform = Affine3::from_scale_rotation_translation(instance.scale, instance.rotation, position);
            triangles += bulk.triangles_in(&frustum, &transform);
        }
        triangles
    }
}

/// A mesh's triangles, and the box round them.
struct Bulk {
    triangles: usize,
    centre: Vec3,
    half_size: Vec3,
}

impl Bulk {
    fn of_model(model: &Model) -> Self {
        let (centre, half_size) = box_round(model);
        Self { triangles: model.indices.len() / 3, centre, half_size }
    }

    /// A sprite is one card, which turns to the camera.
    fn of_asset(asset: &Asset) -> Self {
        let half_size = DVec3::new(asset.width_m, asset.height_m, asset.width_m).as_vec3() / 2.0;
        asset.model().map_or(Self { triangles: 2, centre: Vec3::Y * half_size.y, half_size }, Self::of_model)
    }

    fn triangles_in(&self, frustum: &Frustum, transform: &Affine3) -> usize {
        let is_seen =
            frustum.touches(transform.transform_point3(self.centre), transform.matrix3.abs() * self.half_size);
        if is_seen { self.triangles } else { 0 }
    }
}
