//! Corners that a driver must brake for without seeing, because of the weather, the dark or a low sun.

use chicane_formats::{IdSource, Level, Object, Place, details};
use chicane_world::World;
use chicane_world::climate::{Air, lights};
use chicane_world::maths::on_map;
use glam::DVec3;

use super::sight::EYE_M;
use super::{BlindSpot, Corner, Drive, piece_at};
use crate::checks::{Problem, Remedy};
use crate::stress::ahead_m;

const DARKNESS: &str = "darkness";
/// It is dark from this share of the night's darkness on, and headlights then show this far.
const DARK: f64 = 0.8;
const HEADLIGHTS_M: f64 = 60.0;
/// The outer part of a lamp's pool is too dim to count.
const LIT_SHARE: f64 = 0.8;
const LAMP_SEARCH_M: f64 = 400.0;
/// The sun dazzles while it is lower than this, and this near the line of sight.
const LOW_SUN_DEG: f64 = 15.0;
const DAZZLE_DEG: f64 = 20.0;
/// A new floodlight stands this far beyond the inner edge.
const SETBACK_M: f64 = 14.0;

pub(super) fn all(world: &World, drive: &Drive, corners: &[Corner]) -> Vec<BlindSpot> {
    let spots = corners.iter().filter_map(|corner| {
        let (from, at) = (drive.at(corner.braking_tick?), drive.at(corner.apex_tick));
        let eye = from.position + DVec3::Y * EYE_M;
        let by = cause(world, world.climate().at(on_map(eye)), eye, at.position)?;
        let [from_m, at_m] = [from, at].map(|moment| world.road.confine(moment.distance_m));
        Some(BlindSpot {
            corner: corner.number,
            hidden: "apex",
            by,
            from_m,
            at_m,
            line: [eye, eye.midpoint(at.position), at.position],
            blocker: None,
        })
    });
    spots.collect()
}

fn cause(world: &World, air: Air, eye: DVec3, apex: DVec3) -> Option<&'static str> {
    let (sight, distance_m) = (apex - eye).normalize_and_length();
    let is_lit = || {
        lights(world, on_map(apex), LAMP_SEARCH_M)
            .iter()
            .any(|light| light.pool.distance(on_map(apex)) < LIT_SHARE * light.reach_m)
    };
    let dazzles = |to_sun: DVec3| {
        (0.0..libm::sin(LOW_SUN_DEG.to_radians())).contains(&to_sun.y)
            && to_sun.angle_between(sight) < DAZZLE_DEG.to_radians()
    };
    if distance_m > air.sight_m() {
        [(air.fog, "fog"), (air.snow, "snow"), (air.rain, "rain")]
            .into_iter()
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, name)| name)
    } else if air.darkness() > DARK && distance_m > HEADLIGHTS_M && !is_lit() {
        Some(DARKNESS)
    } else {
        (air.sight_m().is_infinite() && !air.is_sheltered && air.to_sun().is_some_and(dazzles)).then_some("low sun")
    }
}

pub(super) fn finding(spot: &BlindSpot, world: &World, corners: &[Corner]) -> Problem {
    let (corner, road) = (&corners[spot.corner - 1], &world.road);
    let message = format!(
        "{}: the {} hides the apex from a driver who brakes {:.0} m before it",
        corner.title(),
        spot.by,
        ahead_m(road, spot.from_m, spot.at_m)
    );
    let problem = Problem::warning("poor-visibility", message).about(piece_at(road, spot.at_m)).at(spot.line[2]);
    let (frame, inside) = (road.frame_at(spot.at_m), if corner.turn == "left" { -1.0 } else { 1.0 });
    let place = road
        .anchor_at(spot.at_m)
        .map(|anchor| Place::by_road(anchor, frame.offset(frame.lateral_m(inside) + inside * SETBACK_M)));
    place.filter(|_| spot.by == DARKNESS).map(AddFloodlight).into_iter().fold(problem, Problem::fix)
}

#[derive(Debug)]
struct AddFloodlight(Place);

impl Remedy for AddFloodlight {
    fn label(&self) -> String {
        "Add a floodlight".into()
    }

    fn apply(&self, level: &mut Level, _: &World, ids: &mut IdSource) {
        let id = level.add(Object::prop("floodlight", self.0), ids);
        level.set_detail(&details::FACES_ROAD, id, true);
    }
}
