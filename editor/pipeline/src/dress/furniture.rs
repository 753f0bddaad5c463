//! Brake boards, marshal posts, floodlights, advertising, a footbridge and the grid's paint.

use chicane_formats::circuit::Barrier;
use chicane_formats::{Kind, Object, Place, details};
use chicane_world::course::Gate;
use chicane_world::maths::{heading_of, on_map, rounded};
use chicane_world::road::Turn;
use chicane_world::{Road, World};
use glam::DVec2;

use super::Style;
use super::buildings::speed_lost_mps;
use super::site::{Plot, Site, reach_m, size_of};
use super::works::{Stretch, Works, sign_of};
use crate::run_off::Pass;

/// A stop that loses more speed than this gets brake boards.
const HEAVY_STOP_MPS: f64 = 16.0;
const BRAKE_BOARDS: [(f64, &str); 3] =
    [(50.0, "brake-board-50"), (100.0, "brake-board-100"), (150.0, "brake-board-150")];
/// From the road's edge to a brake board's.
const BOARD_GAP_M: f64 = 2.5;
/// Marshals stand no closer together than this.
const POST_GAP_M: f64 = 220.0;
const FLOODLIGHT_GAP_M: f64 = 70.0;
/// A straight that is longer than this carries advertising, over this much of it.
const LONG_STRAIGHT_M: f64 = 260.0;
const ADVERTISING_M: f64 = 150.0;

pub(super) fn add(works: &mut Works, world: &World, site: &mut Site, lap: &[Pass]) {
    let (road, turns) = (&world.road, world.road.turns());
    let mut last_post_m = f64::NEG_INFINITY;
    for turn in &turns {
        let inside = usize::from(turn.turn_deg > 0.0);
        let mut places = [inside, 1 - inside].into_iter().map(|side| (turn.start_m - 30.0, side));
        if turn.start_m - last_post_m > POST_GAP_M
            && places.any(|place| add_behind(works, world, site, ("marshal posts", "marshal-post"), place))
        {
            last_post_m = turn.start_m;
        }
    }
    if works.style == Style::Rally {
        return;
    }

    let straights = straights(road, &turns);
    for (turn, straight) in turns.iter().zip(&straights) {
        if speed_lost_mps(road, lap, turn, BRAKE_BOARDS[2].0) > HEAVY_STOP_MPS {
            add_brake_boards(works, world, site, turn, straight.end - straight.start);
        }
    }
    let start_m = Gate::start_line(world).map_or(0.0, |start| start.road_distance_m);
    for step in -3..=3 {
        for side in 0..2 {
            add_behind(
                works,
                world,
                site,
                ("floodlights", "floodlight"),
                (start_m + f64::from(step) * FLOODLIGHT_GAP_M, side),
            );
        }
    }
    let mut long: Vec<&Stretch> =
        straights.iter().filter(|straight| straight.end - straight.start > LONG_STRAIGHT_M).collect();
    long.sort_by(|a, b| (b.end - b.start).total_cmp(&(a.end - a.start)));
    let is_far_from_start = |straight: &&&Stretch| {
        road.frame_at(middle_m(straight)).map().distance(road.frame_at(start_m).map()) > LONG_STRAIGHT_M
    };
    long.iter().filter(is_far_from_start).any(|straight| add_footbridge(works, world, site, middle_m(straight)));
    for (index, straight) in long.into_iter().enumerate() {
        advertise(works, world, middle_m(straight), index % 2);
    }
}

pub(super) fn mark_the_grid(works: &mut Works) {
    for grid in works.level.objects.ids_where(|object| matches!(object.kind, Kind::StartGrid(_))) {
        works.level.set_detail(&details::GRID_BOXES, grid, works.style != Style::Rally);
    }
}

/// The road before each turn, from the end of the last.
fn straights(road: &Road, turns: &[Turn]) -> Vec<Stretch> {
    let end_m = |turn: &Turn| turn.start_m + turn.length_m;
    let first_m = turns.last().filter(|_| road.is_closed()).map_or(0.0, |last| end_m(last) - road.length_m());
    [first_m].into_iter().chain(turns.iter().map(end_m)).zip(turns).map(|(from_m, turn)| from_m..turn.start_m).collect()
}

fn middle_m(stretch: &Stretch) -> f64 {
    stretch.start.midpoint(stretch.end)
}

/// Stands one thing just behind the barrier, facing the road. Says whether there was room.
fn add_behind(
    works: &mut Works,
    world: &World,
    site: &mut Site,
    (what, asset): (&'static str, &str),
    (distance_m, side): (f64, usize),
) -> bool {
    /// With no barrier, a car that runs a little wide must still miss it.
    const LEAST_CLEAR_M: f64 = 7.0;
    let (frame, size_m) = (world.road.frame_at(distance_m), size_of(&world.catalog[world.catalog.resolve(asset)]));
    let edge_m = frame.lateral_m(sign_of(side)).abs();
    let reach_m = reach_m(world, &world.road, distance_m, side);
    let clear_m = if reach_m > edge_m { reach_m + 1.5 } else { edge_m + LEAST_CLEAR_M };
    let map = on_map(frame.point(sign_of(side) * (clear_m + size_m.y / 2.0)));
    let facing_rad = heading_of(-frame.right() * sign_of(side));
    let has_room = site.claim(world, Plot::new(map, facing_rad, size_m));
    if has_room {
        works.add_prop(what, asset, map, facing_rad, 1.0);
    }
    has_room
}

/// They stand on the verge on the outside of the turn, where the driver is, or else just behind a close wall.
fn add_brake_boards(works: &mut Works, world: &World, site: &mut Site, turn: &Turn, straight_m: f64) {
    let (road, side) = (&world.road, usize::from(turn.turn_deg < 0.0));
    for (before_m, asset) in BRAKE_BOARDS.into_iter().filter(|(before_m, _)| *before_m < straight_m) {
        let distance_m = road.confine(turn.start_m - before_m);
        let (frame, size_m) = (road.frame_at(distance_m), size_of(&world.catalog[world.catalog.resolve(asset)]));
        let Some(slab) = world.roadsides().slab_at(road.id(), road.index_at(distance_m)) else { continue };
        let flank = slab.ends[0].flanks[side];
        let fits_in_front = flank.barrier_m > BOARD_GAP_M + size_m.x + 0.5;
        let out_m = if fits_in_front { BOARD_GAP_M } else { flank.reach_m + 1.0 };
        let lateral_m = frame.lateral_m(sign_of(side)) + sign_of(side) * out_m;
        let middle = on_map(frame.point(lateral_m + sign_of(side) * size_m.x / 2.0));
        if let Some(anchor) = road.anchor_at(distance_m)
            && (fits_in_front || site.claim(world, Plot::new(middle, frame.heading_rad, size_m)))
        {
            works.add(Object::prop(asset, Place::by_road(anchor, rounded(frame.offset(lateral_m), 3))));
            works.count("brake boards");
        }
    }
}

/// Its two towers stand behind the barriers. Says whether there was room.
fn add_footbridge(works: &mut Works, world: &World, site: &mut Site, distance_m: f64) -> bool {
    /// The share of its width that each tower takes, and the scales at which it still looks right.
    const TOWER_SHARE: f64 = 0.13;
    const SCALES: [f64; 2] = [0.9, 1.4];
    let (frame, size_m) =
        (world.road.frame_at(distance_m), size_of(&world.catalog[world.catalog.resolve("footbridge")]));
    let [left_m, right_m] = [0, 1].map(|side| reach_m(world, &world.road, distance_m, side) + 1.0);
    let scale = ((left_m + right_m) / (size_m.x * (1.0 - 2.0 * TOWER_SHARE))).max(SCALES[0]);
    let middle = on_map(frame.point((right_m - left_m) / 2.0));
    let towers = [-1.0, 1.0].map(|sign| {
        let map = middle + frame.right() * sign * size_m.x * scale * (1.0 - TOWER_SHARE) / 2.0;
        Plot::new(map, frame.heading_rad, DVec2::new(size_m.x * TOWER_SHARE, size_m.y) * scale)
    });
    let has_room = scale <= SCALES[1] && towers.iter().all(|tower| site.is_free(tower));
    if has_room {
        towers.into_iter().for_each(|tower| site.take(tower));
        works.add_prop("footbridges", "footbridge", middle, frame.heading_rad, scale);
    }
    has_room
}

fn advertise(works: &mut Works, world: &World, middle_m: f64, side: usize) {
    let (road, stretch) = (&world.road, middle_m - ADVERTISING_M / 2.0..middle_m + ADVERTISING_M / 2.0);
    let is_plain_rail = |metre: usize| {
        let slab = world.roadsides().slab_at(road.id(), road.index_at(road.confine(stretch.start + metre as f64)));
        slab.and_then(|slab| slab.barrier(side)).is_some_and(|(fencing, _)| fencing.profile == Barrier::GuardRail)
    };
    if (0..ADVERTISING_M as usize).all(is_plain_rail)
        && !works.is_taken(road, (&stretch, side), |roadside| roadside.barrier.is_some())
    {
        works.add_side("Advertising", road, (&stretch, side), 0.0, |roadside| roadside.barrier = Some(Barrier::Boards));
    }
}
