//! What is built on the land: the roads, their markings and structures.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::{Arc, Weak};

use chicane_formats::{Colour, Id, Level};
use chicane_world::course::structure_bounds;
use chicane_world::maths::{box_around, gap_to_box, on_map};
use chicane_world::mesh::{Fineness, roadside_mesh, roadside_mesh_key};
use chicane_world::mesh::{Mesh, network_fittings, road_mesh_key_of, road_mesh_of, start_line, structure_mesh};
use chicane_world::{Road, World};
use glam::DVec2;

use super::Sight;
use crate::view3d::PlacedMesh;

/// Road is gathered into one mesh for each time that it crosses a map square of this size.
const CHUNK_M: f64 = 128.0;

/// Barriers keep their posts and wires up to this far away, before the quality scales it.
const FINE_M: f64 = 140.0;

#[derive(Default)]
pub(super) struct Works {
    /// The road of the last frame, by key.
    road: BTreeMap<u64, PlacedMesh>,
    /// The structures of the last frame. Those out of sight aren't meshed, since that would make the land under them.
    structures: BTreeMap<Id, PlacedMesh>,
    /// The start line, pit boxes, limit lines and a layout's barriers.
    fittings: Vec<PlacedMesh>,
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
            self.fittings = [start_line(world)].into_iter().chain(network_fittings(world)).map(placed).collect();
            self.level = Arc::downgrade(&world.level);
        }
        self.update_road(world, sight);
        self.update_structures(world, sight);
    }

    pub fn meshes(&self, hidden: &BTreeSet<Id>) -> impl Iterator<Item = PlacedMesh> {
        let structures = self.structures.iter().filter(|(id, _)| !hidden.contains(id)).map(|(_, mesh)| mesh);
        self.road.values().chain(structures).chain(&self.fittings).cloned()
    }

    fn update_road(&mut self, world: &World, sight: &Sight) {
        let mut known = std::mem::take(&mut self.road);
        for (road, chunk) in road_chunks(world, sight) {
            let key = road_mesh_key_of(world, road.id(), chunk.clone());
            let kerb = kerb_colour(world, road, chunk.start + chunk.len() / 2);
            let bounds = box_around(road.segments()[chunk.clone()].iter().step_by(8).map(|segment| segment.near.map()));
            let is_near =
                bounds.is_some_and(|bounds| gap_to_box(on_map(sight.camera.eye), bounds) < FINE_M * sight.detail_reach);
            let fineness = if is_near { Fineness::Near } else { Fineness::Far };
            if let Some(key) = roadside_mesh_key(world, road.id(), chunk.clone(), fineness) {
                let make = || PlacedMesh::new(key, Arc::new(roadside_mesh(world, road.id(), chunk.clone(), fineness)));
                self.road.insert(key, PlacedMesh { kerb: Some(kerb), ..known.remove(&key).unwrap_or_else(make) });
            }
            let make = || PlacedMesh::new(key, Arc::new(road_mesh_of(world, road.id(), chunk)));
            let placed = known.remove(&key).unwrap_or_else(make);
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
fn kerb_colour(world: &World, road: &Road, segment: usize) -> Colour {
    let themes = road.theme_at(road.segments()[segment].distance_m);
    world.theme(themes.from).kerb[1].mix(world.theme(themes.to).kerb[1], themes.share as f32)
}

/// A chunk's ends depend on the road alone, so it keeps its key as the eye moves.
pub(super) fn road_chunks<'world>(world: &'world World, sight: &Sight) -> Vec<(&'world Road, Range<usize>)> {
    let [first, last] = sight.bounds().map(|corner| (corner / CHUNK_M).floor());
    let mut chunks: Vec<(&Road, Range<usize>)> = Vec::new();
    for (road, run) in world.terrain.roads_within([first * CHUNK_M, (last + 1.0) * CHUNK_M]) {
        let square_of = |segment: usize| (road.segments()[segment].near.map() / CHUNK_M).floor();
        let square = square_of(run.start);
        if square.clamp(first, last) != square {
            continue;
        }
        match chunks.last_mut().filter(|(same, _)| same.id() == road.id()) {
            Some((_, chunk)) if chunk.end == run.start && square_of(chunk.start) == square => chunk.end = run.end,
            _ => chunks.push((road, run)),
        }
    }
    chunks
}
