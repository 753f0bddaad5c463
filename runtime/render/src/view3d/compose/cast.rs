//! Everything that is drawn as an instance: props, gantries, cars and clouds.

use std::collections::BTreeSet;

use chicane_formats::{Colour, Id, Kind, Mode};
use chicane_game::{Actor, Scene};
use chicane_world::course::Gate;
use chicane_world::maths::{at_height, on_map};
use chicane_world::mesh::start_distance_m;
use chicane_world::road::Frame;
use chicane_world::scenery::{Footing, PlacedProp};
use chicane_world::{Pose, Random, World};
use glam::{DVec2, EulerRot, Quat};

use super::Sight;
use super::land::Land;
use crate::finish::{finish_distance_m, lines_on_branches};
use crate::view3d::{Instance, PROP_SINKING, Sky};

/// A thing is left out beyond this many times its own size, before the quality scales it.
const SEEN_FROM_SIZES: f64 = 90.0;
/// Things grow out of the ground over this share of that distance, so that none pops into sight.
const GROWING_SHARE: f64 = 0.15;
/// A gantry is this much wider than what it spans.
const GANTRY_POSTS_M: f64 = 5.0;
/// No gantry is added this close to one that the designer placed.
pub(super) const GANTRY_GAP_M: f64 = 20.0;
/// The colour of a car that has no team.
const PLAIN_LIVERY: Colour = Colour([250, 68, 56]);
const CLOUD_SPACING_M: f64 = 210.0;
/// How much of the horizon's colour clouds take.
const CLOUD_DYE: f32 = 0.6;

pub(super) fn add_props(
    instances: &mut Vec<Instance>,
    world: &World,
    sight: &Sight,
    land: &Land,
    hidden: &BTreeSet<Id>,
) {
    let chunks = world.scenery.chunks().filter(|chunk| sight.reaches(chunk.bounds));
    let instance = |prop: &PlacedProp| {
        let (asset, scale) = (&world.catalog[prop.asset], f64::from(prop.scale));
        let growth = growth(sight, prop.map, asset.width_m.max(asset.height_m) * scale)?;
        let foot_m = match prop.footing {
            Footing::Road { height_m } => height_m,
            Footing::Ground => land.height_at(prop.map)? - asset.width_m * scale * PROP_SINKING,
        };
        let position = at_height(prop.map, foot_m + f64::from(prop.lift_m));
        Some(Instance::new(prop.asset, position, prop.heading_rad, prop.scale * growth))
    };
    instances.extend(
        chunks.flat_map(|chunk| &chunk.props).filter(|prop| !hidden.contains(&prop.source)).filter_map(instance),
    );
}

/// The share of its size that a thing is drawn at, if it is drawn.
pub(super) fn growth(sight: &Sight, map: DVec2, size_m: f64) -> Option<f32> {
    let distance_m = map.distance(on_map(sight.camera.eye));
    let left = 1.0 - distance_m / (size_m * SEEN_FROM_SIZES * sight.detail_reach);
    (left > 0.0 && distance_m < sight.reach_m + size_m).then(|| (left / GROWING_SHARE).min(1.0) as f32)
}

/// Over the start line, the finish and each checkpoint, but for those of a circuit with barriers of its own.
pub(super) fn add_gantries(instances: &mut Vec<Instance>, world: &World, sight: &Sight) {
    let gantry = world.catalog.resolve("gantry");
    let over_frame = |frame: Frame| {
        let [left, right] = frame.edges();
        let position = left.midpoint(right).with_y(left.y.min(right.y));
        (Pose { position, heading_rad: frame.heading_rad }, frame.left_m + frame.right_m)
    };
    let over_road = |distance_m: f64| over_frame(world.road.frame_at(distance_m));
    let over_gate = |gate: Gate| match gate.spans_road {
        true => over_road(gate.road_distance_m),
        false => (Pose { position: gate.position, heading_rad: gate.heading_rad }, 2.0 * gate.half_width_m),
    };
    let is_on_a_circuit = |gate: &Gate| {
        let segment = world.road.segments().get(world.road.index_at(gate.road_distance_m));
        let has_sides =
            segment.is_some_and(|it| world.roadsides().most_reach_m(world.road.id(), it.piece as usize) > 0.0);
        world.level.mode == Mode::Race && gate.spans_road && has_sides
    };
    let checkpoints = world.objects.markers().filter_map(|object| Gate::of_checkpoint(world, object));
    let checkpoints = checkpoints.filter(|gate| !is_on_a_circuit(gate)).map(over_gate);
    let start = match world.level.mode {
        Mode::Race => Gate::start_line(world).map(over_gate),
        _ => (!world.road.is_empty()).then(|| over_road(start_distance_m(world))),
    };
    let finishes =
        finish_distance_m(world).map(over_road).into_iter().chain(lines_on_branches(world).into_iter().map(over_frame));
    for (pose, span_m) in start.into_iter().chain(finishes).chain(checkpoints) {
        let is_there =
            |other: &Instance| other.asset == gantry && other.position.distance(pose.position) < GANTRY_GAP_M;
        if pose.position.distance(sight.camera.eye) < sight.reach_m && !instances.iter().any(is_there) {
            let across = ((span_m + GANTRY_POSTS_M) / world.catalog[gantry].width_m) as f32;
            let mut instance = Instance::new(gantry, pose.position, pose.heading_rad as f32, across.clamp(0.85, 1.3));
            instance.scale.x = across;
            instances.push(instance);
        }
    }
}

pub(super) fn add_actors(instances: &mut Vec<Instance>, world: &World, sight: &Sight, scene: &Scene) {
    let instance = |actor: &Actor| {
        // Cars matter more than props of their size, so they are seen from farther.
        let growth = growth(sight, on_map(actor.pose.position), 3.0 * actor.width_m)?;
        let instance = instance_of(actor, world);
        Some(Instance { scale: instance.scale * growth, ..instance })
    };
    instances.extend(scene.actors.iter().filter_map(instance));
}

pub(in crate::view3d) fn instance_of(actor: &Actor, world: &World) -> Instance {
    let [heading, pitch, roll] = [actor.pose.heading_rad, actor.pitch_rad, actor.roll_rad].map(|rad| rad as f32);
    let scale = (actor.width_m / world.catalog[actor.asset].width_m) as f32;
    Instance {
        rotation: Quat::from_euler(EulerRot::YXZ, -heading, pitch, -roll),
        tint: actor.tint.or(Some(PLAIN_LIVERY)),
        opacity: actor.opacity,
        ..Instance::new(actor.asset, actor.pose.position, 0.0, scale)
    }
}

/// Blocks where the level puts them. In a run they are actors instead.
pub(super) fn add_blocks(instances: &mut Vec<Instance>, world: &World) {
    let blocks = world.objects.markers().filter(|object| object.kind == Kind::Block);
    let poses = blocks.filter_map(|block| world.pose_of(block));
    instances.extend(
        poses.map(|pose| Instance::new(world.catalog.resolve("block"), pose.position, pose.heading_rad as f32, 1.0)),
    );
}

/// Clouds stand on a jittered grid, and keep their height over the eye so that no hill reaches them.
pub(super) fn add_clouds(instances: &mut Vec<Instance>, world: &World, sight: &Sight, sky: Sky) {
    let tint = Some(Colour([u8::MAX; 3]).mix(sky.horizon, CLOUD_DYE));
    let cloud = world.catalog.resolve("cloud");
    let [first, last] = sight.bounds().map(|corner| (corner / CLOUD_SPACING_M).floor().as_i64vec2());
    for (x, z) in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| (x, z))) {
        let mut random = Random::new(&[world.level.settings.terrain.seed.into(), x as u64, z as u64]);
        let map = DVec2::new(x as f64 + random.unit(), z as f64 + random.unit()) * CLOUD_SPACING_M;
        let position = at_height(map, sight.camera.eye.y + random.between(85.0, 150.0));
        let scale = random.between(45.0, 95.0) / world.catalog[cloud].width_m;
        let mut instance =
            Instance::new(cloud, position, random.between(0.0, std::f64::consts::TAU) as f32, scale as f32);
        instance.scale.y *= 0.6;
        if random.unit() < 0.6 && position.distance(sight.camera.eye) < sight.reach_m {
            instances.push(Instance { tint, glow: 0.85, casts_shadow: false, ..instance });
        }
    }
}
