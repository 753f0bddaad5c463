//! The way that the view follows through a level's roads.
//!
//! The view knows one road. Where the car is on a side road, that is the way which takes it, flattened. Every actor
//! is measured from there, and the other roads are drawn by where they lie beside it.

use std::borrow::Cow;
use std::sync::Arc;

use chicane_formats::{Id, Passage};
use chicane_game::arcade::Junction;
use chicane_game::{Actor, Scene};
use chicane_world::maths::{on_map, smoothstep, wrap_angle};
use chicane_world::network::{NetworkRoad, RoadPlace, Way};
use chicane_world::{Network, World};

use super::projection::Swing;
use super::view::SIDEWAYS_SIGHT_M;

/// A car at a fork of a fork weaves between this many ways at the most.
const KEPT_WAYS: usize = 3;
/// An actor's distance and offset are a road's if they agree with its pose to within this, across the road and along.
const AGREEMENT_M: [f64; 2] = [0.5, 8.0];
/// The view begins to change for a junction this far from it.
const EASING_M: f64 = 150.0;
/// The view faces along a road once the car's offset on it is less than on the other by this much.
const DECIDED_BY: f64 = 1.0;

/// Flattens ways as they are needed, and keeps the last few.
#[derive(Default)]
pub(super) struct Ways {
    /// The parts of the world that they were made from, which a builder replaces with every edit.
    source: Option<(Arc<chicane_formats::Level>, Arc<chicane_world::Scenery>)>,
    flattened: Vec<(Id, Arc<World>)>,
}

/// A world and a scene, as the view takes them.
pub(super) struct Followed<'a> {
    /// The world that the game is played in.
    pub driven: &'a World,
    pub way: Way,
    flattened: Option<Arc<World>>,
    /// With distances and offsets on the way.
    pub scene: Cow<'a, Scene>,
    pub swing: Swing,
}

/// Where an actor is on its own road.
#[derive(Clone, Copy)]
struct Seat {
    place: RoadPlace,
    offset: f64,
}

impl Ways {
    pub fn follow<'a>(&mut self, driven: &'a World, scene: &'a Scene) -> Followed<'a> {
        let network = driven.network();
        let (way, swing) = (network.main_way(), Swing::default());
        let mut followed = Followed { driven, way, flattened: None, scene: Cow::Borrowed(scene), swing };
        let Some(focus) = scene.actors.get(scene.focus).filter(|_| !network.side_roads().is_empty()) else {
            return followed;
        };
        let seat = seat_of(network, focus);
        if seat.place.road != network.main().id
            && let Some(way) = network.way_via(&[seat.place.road])
        {
            followed.flattened = Some(self.flattened(driven, seat.place.road, &way));
            followed.way = way;
        }
        followed.swing = swing_at(network, seat);
        followed.scene = Cow::Owned(followed.measured(scene, focus));
        followed
    }

    fn flattened(&mut self, driven: &World, road: Id, way: &Way) -> Arc<World> {
        let is_current = self
            .source
            .as_ref()
            .is_some_and(|(level, scenery)| Arc::ptr_eq(level, &driven.level) && Arc::ptr_eq(scenery, &driven.scenery));
        if !is_current {
            *self = Self { source: Some((driven.level.clone(), driven.scenery.clone())), flattened: Vec::new() };
        }
        if let Some((_, world)) = self.flattened.iter().find(|(kept, _)| *kept == road) {
            return world.clone();
        }
        let world = driven.along(way);
        self.flattened.insert(0, (road, world.clone()));
        self.flattened.truncate(KEPT_WAYS);
        world
    }
}

impl Followed<'_> {
    /// The world whose road is the way.
    pub fn world(&self) -> &World {
        self.flattened.as_deref().unwrap_or(self.driven)
    }

    /// `scene`, without the actors that are on other roads and out of sight.
    fn measured(&self, scene: &Scene, focus: &Actor) -> Scene {
        let mut actors = Vec::new();
        let mut new_focus = 0;
        for (index, actor) in scene.actors.iter().enumerate() {
            let measured = self.on_the_way(actor, focus);
            if index == scene.focus {
                new_focus = actors.len();
                actors.push(measured.unwrap_or(*actor));
            } else {
                actors.extend(measured);
            }
        }
        Scene { actors, focus: new_focus, time_s: scene.time_s, particles: scene.particles.clone(), flight: None }
    }

    fn on_the_way(&self, actor: &Actor, focus: &Actor) -> Option<Actor> {
        let network = self.driven.network();
        let Seat { place, offset } = seat_of(network, actor);
        if let Some(distance_m) = self.way.distance_of(place) {
            return Some(Actor { distance_m, offset, ..*actor });
        }
        let road = network.road(place.road)?;
        let sight_m = f64::from(self.driven.level.settings.camera.draw_distance) + SIDEWAYS_SIGHT_M;
        let is_underground = road.segments().get(road.index_at(place.distance_m))?.style.passage == Passage::Tunnel;
        if is_underground || actor.pose.position.distance(focus.pose.position) > sight_m {
            return None;
        }
        let frame = road.frame_at(place.distance_m);
        let beside = self.world().road.nearest(on_map(frame.point(frame.lateral_m(offset))))?;
        let opacity = actor.opacity * super::view::sideways_opacity(beside.lateral_m) as f32;
        Some(Actor { distance_m: beside.distance_m, offset: beside.offset, opacity, ..*actor })
    }
}

/// An actor's distance is its progress along the main road, so its pose has to tell which road it is on.
fn seat_of(network: &Network, actor: &Actor) -> Seat {
    let mut best =
        (f64::INFINITY, Seat { place: RoadPlace::new(network.main().id, actor.distance_m), offset: actor.offset });
    for member in network.roads() {
        let level_m = match member.role {
            None => Some(actor.distance_m),
            Some(_) => network.distance_at_progress_m(member.id, actor.distance_m),
        };
        if let Some((doubt, seat)) = level_m.map(|level_m| seat_on(member, level_m, actor))
            && doubt < best.0
        {
            best = (doubt, seat);
        }
    }
    best.1
}

/// The actor's seat if it were on one road, near `level_m`, and how doubtful that is.
fn seat_on(member: &NetworkRoad, level_m: f64, actor: &Actor) -> (f64, Seat) {
    let road = &member.road;
    let found = road.follow(on_map(actor.pose.position), road.index_at(level_m));
    let off_road = (found.offset.abs() - 1.0).max(0.0);
    let across_m = (found.lateral_m - road.frame_at(level_m).lateral_m(actor.offset)).abs();
    let along_m = (found.distance_m - level_m).abs();
    let along_m = if road.is_closed() { along_m.min(road.length_m() - along_m) } else { along_m };
    // Being off the road weighs most, and then having figures that don't agree.
    if across_m < AGREEMENT_M[0] && along_m < AGREEMENT_M[1] {
        (off_road * 100.0 + across_m, Seat { place: RoadPlace::new(member.id, level_m), offset: actor.offset })
    } else {
        let doubt = off_road * 100.0 + AGREEMENT_M[0] + found.offset.abs();
        (doubt, Seat { place: RoadPlace::new(member.id, found.distance_m), offset: found.offset })
    }
}

/// Makes the picture the same from either road of a junction, so that it doesn't jump as the car changes road.
fn swing_at(network: &Network, Seat { place, offset }: Seat) -> Swing {
    let mut swing = Swing::default();
    let Some(frame) = network.frame_at(place) else { return swing };
    for junction in Junction::all_on(network, place.road).filter(Junction::is_gentle) {
        let nearness = 1.0 - smoothstep(0.0, EASING_M, junction.outside_m(place));
        if nearness == 0.0 {
            continue;
        }
        let (other_place, lateral_m) = junction.across(place, frame.lateral_m(offset));
        let Some(other) = network.frame_at(other_place) else { continue };
        swing.truth = swing.truth.max(nearness);
        // Before a branch begins, its first cross-section is somewhere else.
        if other.position.distance(frame.position) < (frame.lateral_m(offset) - lateral_m).abs() * 1.5 + 1.0 {
            let share = smoothstep(-DECIDED_BY, DECIDED_BY, offset.abs() - other.offset(lateral_m).abs());
            swing.turn_rad += wrap_angle(other.heading_rad - frame.heading_rad) * share * nearness;
        }
    }
    swing
}
