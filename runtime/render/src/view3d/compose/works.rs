//! What is built on the land: the road, its start line and structures.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::{Arc, Weak};

use chicane_formats::{Colour, Id, Level};
use chicane_world::World;
use chicane_world::course::structure_bounds;
use chicane_world::mesh::{Mesh, road_mesh, road_mesh_key, start_line, structure_mesh};
use glam::DVec2;

use super::Sight;
use crate::view3d::PlacedMesh;

/// Road is gathered into one mesh for each time that it crosses a map square of this size.
const CHUNK_M: f64 = 128.0;

#[derive(Default)]
pub(super) struct Works {
    /// The road of the last frame, by key.
    road: BTreeMap<u64, PlacedMesh>,
    /// The structures of the last frame. Those out of sight aren't meshed, since that would make the land under them.
    structures: BTreeMap<Id, PlacedMesh>,
    start_line: Option<PlacedMesh>,
    /// A map box round each structure.
    bounds: Vec<(Id, [DVec2; 2])>,
    /// What all but the road was made for.
    level: Weak<Level>,
}

impl Works {
    pub fn update(&mut self, world: &World, sight: &Sight) {
        if self.level.as_ptr() != Arc::as_ptr(&world.level) {
            let structures = world.objects.structures();
            self.bounds = structures.filter_map(|object| Some((object.id, structure_bounds(world, object)?))).collect();
            self.structures.clear();
            self.start_line = Some(placed(start_line(world)));
            self.level = Arc::downgrade(&world.level);
        }
        self.update_road(world, sight);
        self.update_structures(world, sight);
    }

    pub fn meshes(&self, hidden: &BTreeSet<Id>) -> impl Iterator<Item = PlacedMesh> {
        let structures = self.structures.iter().filter(|(id, _)| !hidden.contains(id)).map(|(_, mesh)| mesh);
        self.road.values().chain(structures).chain(&self.start_line).cloned()
    }

    fn update_road(&mut self, world: &World, sight: &Sight) {
        let mut known = std::mem::take(&mut self.road);
        for chunk in road_chunks(world, sight) {
            let (key, kerb) = (road_mesh_key(world, chunk.clone()), kerb_colour(world, chunk.start + chunk.len() / 2));
            let placed = known.remove(&key).unwrap_or_else(|| PlacedMesh::new(key, Arc::new(road_mesh(world, chunk))));
            self.road.insert(key, PlacedMesh { kerb: Some(kerb), ..placed });
        }
    }

    fn update_structures(&mut self, world: &World, sight: &Sight) {
        let mut known = std::mem::take(&mut self.structures);
        let in_sight = self.bounds.iter().filter(|(_, bounds)| sight.reaches(*bounds));
        for object in in_sight.filter_map(|(id, _)| world.level.objects.get(*id)) {
            let mesh = known.remove(&object.id).unwrap_or_else(|| placed(structure_mesh(world, object)));
            self.structures.insert(object.id, mesh);
        }
    }
}

fn placed(mesh: Mesh) -> PlacedMesh {
    PlacedMesh::new(mesh.key(), Arc::new(mesh))
}

/// The dark stripe of the theme's kerb, as in the retro view.
fn kerb_colour(world: &World, segment: usize) -> Colour {
    let themes = world.road.theme_at(world.road.segments()[segment].distance_m);
    world.theme(themes.from).kerb[1].mix(world.theme(themes.to).kerb[1], themes.share as f32)
}

/// A chunk's ends depend on the road alone, so it keeps its key as the eye moves.
fn road_chunks(world: &World, sight: &Sight) -> Vec<Range<usize>> {
    let square_of = |segment: usize| (world.road.segments()[segment].near.map() / CHUNK_M).floor();
    let [first, last] = sight.bounds().map(|corner| (corner / CHUNK_M).floor());
    let mut chunks: Vec<Range<usize>> = Vec::new();
    for run in world.terrain.road_within([first * CHUNK_M, (last + 1.0) * CHUNK_M]) {
        let square = square_of(run.start);
        match chunks.last_mut() {
            _ if square.clamp(first, last) != square => {}
            Some(chunk) if chunk.end == run.start && square_of(chunk.start) == square => chunk.end = run.end,
            _ => chunks.push(run),
        }
    }
    chunks
}
