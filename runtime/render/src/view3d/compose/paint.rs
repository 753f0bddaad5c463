//! The pictures that lie on the road: its own, its kerbs' and decals.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Weak};

use chicane_formats::{Id, Level};
use chicane_world::World;
use chicane_world::mesh::{decal_mesh, road_pictures, road_pictures_key};

use super::Sight;
use super::cast::growth;
use super::works::road_chunks;
use crate::view3d::PlacedMesh;

#[derive(Default)]
pub(super) struct Paint {
    /// The road's pictures in the last frame, by key.
    road: BTreeMap<u64, Vec<PlacedMesh>>,
    /// The decals of the last frame, by their chunk's key and their place in it.
    decals: BTreeMap<(u64, usize), PlacedMesh>,
    /// What the decals were made for. Any edit may move the ground under them.
    level: Weak<Level>,
}

impl Paint {
    /// Those in sight, from the lowest to the uppermost.
    pub fn meshes(&mut self, world: &World, sight: &Sight, hidden: &BTreeSet<Id>) -> Vec<PlacedMesh> {
        let mut meshes = Vec::new();
        self.add_road(&mut meshes, world, sight);
        self.add_decals(&mut meshes, world, sight, hidden);
        meshes
    }

    fn add_road(&mut self, meshes: &mut Vec<PlacedMesh>, world: &World, sight: &Sight) {
        let mut known = std::mem::take(&mut self.road);
        if world.roadsides().is_empty() {
            return;
        }
        for (road, chunk) in road_chunks(world, sight) {
            let Some(key) = road_pictures_key(world, road.id(), chunk.clone()) else { continue };
            let make = || road_pictures(world, road.id(), chunk).into_iter().map(PlacedMesh::pictured).collect();
            let pictures = known.remove(&key).unwrap_or_else(make);
            meshes.extend_from_slice(&pictures);
            self.road.insert(key, pictures);
        }
    }

    fn add_decals(&mut self, meshes: &mut Vec<PlacedMesh>, world: &World, sight: &Sight, hidden: &BTreeSet<Id>) {
        let mut known = std::mem::take(&mut self.decals);
        if self.level.as_ptr() != Arc::as_ptr(&world.level) {
            self.level = Arc::downgrade(&world.level);
            known.clear();
        }
        for chunk in world.scenery.decals().chunks().filter(|chunk| sight.reaches(chunk.bounds)) {
            for (index, decal) in chunk.props.iter().enumerate().filter(|(_, decal)| !hidden.contains(&decal.source)) {
                let asset = &world.catalog[decal.asset];
                let size_m = asset.width_m.max(asset.height_m) * f64::from(decal.scale);
                let Some(opacity) = growth(sight, decal.map, size_m) else { continue };
                let mesh =
                    known.remove(&(chunk.key, index)).unwrap_or_else(|| PlacedMesh::pictured(decal_mesh(world, decal)));
                meshes.push(PlacedMesh { opacity, ..mesh.clone() });
                self.decals.insert((chunk.key, index), mesh);
            }
        }
    }
}
