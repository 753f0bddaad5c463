//! Going back to drive a note's place again, on a road that may have changed since.

use chicane_core::{Context, Request};
use chicane_formats::Place;
use chicane_formats::replay::Note;
use chicane_game::StartPlace;
use chicane_world::World;
use glam::DVec2;

/// A place on today's road.
pub(super) struct RoadPlace {
    pub distance_m: f64,
    offset: f64,
}

/// Starts today's level five seconds before a note, at the speed that was recorded there.
pub(super) fn retest(cx: &mut Context, note: &Note) {
    match start_of_run_up(note, cx.raced()) {
        Some(start) => cx.request(Request::PlayFrom(start)),
        None => cx.notices.warning("There is no road to retest that note on."),
    }
}

fn start_of_run_up(note: &Note, world: &World) -> Option<StartPlace> {
    let (place, speed_mps) = note.run_up;
    if let Place::Tile { tile, .. } = place {
        return Some(StartPlace::Tile(tile));
    }
    let RoadPlace { distance_m, offset } = on_road(place, note, world)?;
    Some(StartPlace::OnRoad { distance_m, offset, speed_mps })
}

/// Where one of a note's places now is. If its piece is gone, the nearest to where the note was.
pub(super) fn on_road(place: Place, note: &Note, world: &World) -> Option<RoadPlace> {
    let distance_m = place.anchor().and_then(|anchor| world.road.distance_of(anchor));
    match (place, distance_m) {
        (Place::Road { offset, .. }, Some(distance_m)) => Some(RoadPlace { distance_m, offset }),
        (Place::Tile { .. }, _) => None,
        _ => {
            let nearest = world.road.nearest(DVec2::from(note.map_m))?;
            Some(RoadPlace { distance_m: nearest.distance_m, offset: 0.0 })
        }
    }
}
