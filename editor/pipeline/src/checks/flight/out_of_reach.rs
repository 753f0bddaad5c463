//! Something to collect that lies where the balloon can't go, or off its own tile.

use chicane_formats::{FlightKind, Id, IdSource, Level, Place};
use chicane_world::World;
use chicane_world::flight::{self, Marker, Plane};

use crate::checks::edits::Delete;
use crate::checks::{Problem, Remedy};

pub(super) fn is_in_reach(level: &Level, marker: &Marker) -> bool {
    let rules = &level.settings.balloon;
    marker.centre.x.abs() < rules.reach_m + rules.radius_m + marker.radius_m
}

pub(super) fn check(world: &World) -> Vec<Problem> {
    let level = &world.level;
    let markers = level.flight_tiles.iter().flat_map(|tile| flight::markers(world, tile.id));
    let problems = markers.filter_map(|marker| {
        // Clouds and obstacles out to the side are scenery.
        let is_wanted = !matches!(marker.kind, FlightKind::Cloud | FlightKind::Obstacle);
        let fault = if marker.centre.y.abs() > flight::side_m(level) / 2.0 {
            "lies beyond the end of its tile, over whichever tile comes next"
        } else if is_wanted && !is_in_reach(level, &marker) {
            "lies further to the side than the balloon can go"
        } else {
            return None;
        };
        let problem = Problem::warning("out-of-reach", format!("This {} {fault}", marker.kind.label().to_lowercase()));
        let problem = problem.about(marker.source).at(Plane::of(level).to_world(marker.centre));
        Some(problem.fix(BringIn(marker.source)).fix(Delete(vec![marker.source])))
    });
    problems.collect()
}

#[derive(Debug)]
struct BringIn(Id);

impl Remedy for BringIn {
    fn label(&self) -> String {
        "Move it within reach".into()
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        let (reach_m, half_m) = (level.settings.balloon.reach_m, flight::side_m(level) / 2.0);
        if let Some(Place::Tile { x_m, z_m, .. }) = level.objects.get_mut(self.0).map(|object| &mut object.place) {
            (*x_m, *z_m) = (x_m.clamp(-reach_m, reach_m), z_m.clamp(-half_m, half_m));
        }
    }
}
