//! Playing recorded poses, with no simulation.

use chicane_formats::replay::{POSE_TICKS, RecordedPose, Replay};
use chicane_world::maths::{lerp, on_map, wrap_angle};
use chicane_world::{Pose, World};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::scene::GHOST_OPACITY;
use crate::{Actor, RacerReport, Scene, TICK_S};

const POSE_S: f64 = POSE_TICKS as f64 * TICK_S;
/// Poses farther apart than this are a wrap or a reset, and aren't blended.
const JUMP_M: f32 = 40.0;

/// The part of a report that a replay keeps.
pub fn recorded_pose(racer: &RacerReport<'_>) -> RecordedPose {
    RecordedPose {
        position: racer.pose.position.as_vec3().into(),
        heading_rad: racer.pose.heading_rad as f32,
        distance_m: racer.distance_m as f32,
        offset: racer.offset as f32,
        speed_mps: racer.speed_mps as f32,
        laps: racer.laps.len() as u32,
        lap_time_s: racer.lap_time_s as f32,
    }
}

/// An earlier drive to race against.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ghost {
    poses: Vec<RecordedPose>,
    /// Whether it starts again with each of the player's laps, rather than once with the run.
    is_lap: bool,
}

impl Ghost {
    /// One lap of a racer's poses, counted from 0.
    pub fn of_lap(poses: &[RecordedPose], lap: u32) -> Self {
        let mut poses: Vec<_> = poses.iter().filter(|pose| pose.laps == lap).copied().collect();
        // A lap that didn't count may come before it, under the same number.
        let began = poses.windows(2).rposition(|pair| pair[1].lap_time_s < pair[0].lap_time_s);
        poses.drain(..began.map_or(0, |before| before + 1));
        Self { poses, is_lap: true }
    }

    /// A whole run of a racer's poses, which starts when the player's does.
    pub fn of_run(poses: &[RecordedPose]) -> Self {
        Self { poses: poses.to_vec(), is_lap: false }
    }

    /// Adds it to a scene as a see-through copy of the followed car, whose lap began `lap_time_s` ago.
    pub fn join(&self, scene: &mut Scene, world: &World, lap_time_s: f64) {
        let place = if self.is_lap { self.place_in_lap(lap_time_s) } else { Some(scene.time_s / POSE_S) };
        let pose = place.and_then(|place| pose_between(&self.poses, place));
        if let Some((pose, &car)) = pose.zip(scene.actors.get(scene.focus)) {
            let ghost = if scene.flight.is_some() { flown(car, pose) } else { posed(car, pose, world) };
            scene.actors.push(Actor { opacity: GHOST_OPACITY, tint: None, ..ghost });
        }
    }

    fn place_in_lap(&self, lap_time_s: f64) -> Option<f64> {
        let next = self.poses.partition_point(|pose| f64::from(pose.lap_time_s) < lap_time_s);
        let ahead_s = f64::from(self.poses.get(next).filter(|_| lap_time_s > 0.0)?.lap_time_s) - lap_time_s;
        Some((next as f64 - ahead_s / POSE_S).max(0.0))
    }
}

/// A replay's poses, for watching when it can't be simulated again.
#[derive(Clone, Debug)]
pub struct PoseReel {
    tracks: Vec<Vec<RecordedPose>>,
    first_tick: u64,
}

impl PoseReel {
    /// Every racer's poses, whichever simulation version recorded them.
    pub fn of(replay: &Replay) -> Self {
        Self { tracks: replay.poses.clone(), first_tick: replay.heading.first_tick }
    }

    /// From the first pose to the last.
    pub fn ticks(&self) -> std::ops::RangeInclusive<u64> {
        self.first_tick..=self.first_tick + self.player().len().saturating_sub(1) as u64 * POSE_TICKS
    }

    fn player(&self) -> &[RecordedPose] {
        self.tracks.first().map_or(&[], Vec::as_slice)
    }

    /// The racers at a tick, which need not be whole. Traffic isn't recorded.
    pub fn scene(&self, world: &World, tick: f64) -> Scene {
        let mut scene = Scene { time_s: tick * TICK_S, ..Scene::at_distance(world, 0.0) };
        let (car, place) = (scene.actors[0], (tick - self.first_tick as f64).max(0.0) / POSE_TICKS as f64);
        let poses = self.tracks.iter().filter_map(|track| pose_between(track, place).or(track.last().copied()));
        scene.actors = poses.map(|pose| posed(car, pose, world)).collect();
        scene
    }
}

/// The pose at a fractional index, unless that is past the end.
fn pose_between(poses: &[RecordedPose], place: f64) -> Option<RecordedPose> {
    let &[from, to, ..] = poses.get(place as usize..)? else { return None };
    let (start, end, share) = (Vec3::from(from.position), Vec3::from(to.position), place.fract());
    let blend = |from: f32, to: f32| lerp(from.into(), to.into(), share) as f32;
    let wraps = (to.distance_m - from.distance_m).abs() > JUMP_M;
    Some(RecordedPose {
        position: if start.distance(end) > JUMP_M { from.position } else { start.lerp(end, share as f32).into() },
        heading_rad: from.heading_rad + (wrap_angle((to.heading_rad - from.heading_rad).into()) * share) as f32,
        distance_m: blend(
            from.distance_m,
            if wraps { from.distance_m + from.speed_mps * POSE_S as f32 } else { to.distance_m },
        ),
        offset: blend(from.offset, to.offset),
        ..from
    })
}

fn posed(car: Actor, mut pose: RecordedPose, world: &World) -> Actor {
    if !world.network().side_roads().is_empty() {
        // A pose is measured across whichever road the car was on, and an actor across the lap.
        let map = on_map(Vec3::from(pose.position).as_dvec3());
        let beside = world.road.follow(map, world.road.index_at(world.road.confine(pose.distance_m.into())));
        (pose.distance_m, pose.offset) = (beside.distance_m as f32, beside.offset as f32);
    }
    Actor {
        pose: Pose { position: Vec3::from(pose.position).as_dvec3(), heading_rad: pose.heading_rad.into() },
        offset: pose.offset.into(),
        speed_mps: pose.speed_mps.into(),
        width_m: car.width_m,
        ..Actor::on_road(world, car.asset, pose.distance_m.into(), 0.0)
    }
}

/// A flight's scene is laid out round its balloon, so another is placed by how much farther it has flown.
fn flown(balloon: Actor, pose: RecordedPose) -> Actor {
    let mut ghost = Actor { roll_rad: 0.0, ..balloon };
    ghost.pose.position.x = pose.position[0].into();
    ghost.pose.position.z -= f64::from(pose.distance_m) - balloon.distance_m;
    ghost
}
