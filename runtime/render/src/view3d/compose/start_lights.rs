//! The lamps that count a race down.

use std::f32::consts::TAU;
use std::sync::Arc;

use chicane_assets::material_uv;
use chicane_formats::Mode;
use chicane_game::Scene;
use chicane_world::World;
use chicane_world::course::Gate;
use chicane_world::mesh::Mesh;
use glam::{Vec2, Vec3};

use super::cast::GANTRY_GAP_M;
use crate::view3d::{Instance, PlacedMesh};

const LAMPS: usize = 5;
const SIDES: u32 = 12;
/// A lamp covers the one that its model has: it is this much larger, and this far in front.
const COVERING: f32 = 1.15;
const PROUD_M: f32 = 0.04;
/// A car that is slower than this is still waiting on the grid.
const WAITING_MPS: f64 = 0.5;

/// The lamps of a race's start gantry, and of every set of start lights among `instances`.
pub(super) fn mesh(world: &World, scene: &Scene, instances: &[Instance]) -> Option<PlacedMesh> {
    if world.level.mode != Mode::Race {
        return None;
    }
    let (line, gantry) = (Gate::start_line(world)?.position, world.catalog.resolve("gantry"));
    let lit = lamps_lit(world, scene);
    let mut mesh = Mesh::at(line);
    for instance in instances {
        let Some(lamps) = world.catalog[instance.asset].start_lamps() else { continue };
        if instance.asset == gantry && instance.position.distance(line) >= GANTRY_GAP_M {
            continue;
        }
        for (count, centre) in lamps.centres().into_iter().enumerate() {
            let corner = |side: u32| {
                let out = Vec2::from_angle(TAU * side as f32 / SIDES as f32) * lamps.radius_m() * COVERING;
                let on_model: Vec3 = centre + out.extend(PROUD_M);
                instance.position + (instance.rotation * (on_model * instance.scale)).as_dvec3()
            };
            let uv = if count < lit { material_uv("tail-light", 0.2) } else { material_uv("tyre", 1.0) };
            mesh.polygon(&(0..SIDES).map(corner).collect::<Vec<_>>(), uv);
        }
    }
    let is_empty = mesh.model.indices.is_empty();
    (!is_empty).then(|| PlacedMesh { casts_shadow: false, ..PlacedMesh::new(mesh.key(), Arc::new(mesh)) })
}

/// The countdown is in six even parts, and a lamp lights at the end of each but the last.
fn lamps_lit(world: &World, scene: &Scene) -> usize {
    let countdown_s = world.level.settings.race.countdown_s;
    // A race that begins under way has no countdown.
    let is_waiting = scene.actors.first().is_some_and(|car| car.speed_mps.abs() < WAITING_MPS);
    if is_waiting && scene.time_s < countdown_s {
        (scene.time_s / countdown_s * (LAMPS + 1) as f64) as usize
    } else {
        0
    }
}
