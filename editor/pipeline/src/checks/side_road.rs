//! What the checks of side roads share.

use chicane_formats::network::{End, Role};
use chicane_formats::{Id, IdSource, Level, SplinePoint, details};
use chicane_world::network::NetworkRoad;
use chicane_world::{Road, World};

use super::Remedy;

/// The level's own roads, whatever layout is driven.
pub(super) fn built_roads(world: &World) -> &[NetworkRoad] {
    world.network().built().roads()
}

/// The level's own road that has a piece.
pub(super) fn road_with(world: &World, piece: Id) -> Option<&Road> {
    world.network().built().road_of_piece(piece).map(|member| &*member.road)
}

pub(super) fn points_of(level: &mut Level, road: Id) -> Option<&mut Vec<SplinePoint>> {
    level.road_by_id_mut(road)?.points_mut()
}

/// What a sentence starts with: "The road" for the main one, and a side road's own name.
pub(super) fn title(level: &Level, road: Id) -> String {
    if is_main(level, road) { "The road".to_owned() } else { level.road_label(road) }
}

/// A place as a designer would say it: "120 m", or "120 m along Joker".
pub(super) fn metres_along(level: &Level, road: Id, distance_m: f64) -> String {
    let along = if is_main(level, road) { String::new() } else { format!(" along {}", level.road_label(road)) };
    format!("{distance_m:.0} m{along}")
}

fn is_main(level: &Level, road: Id) -> bool {
    level.road().is_some_and(|main| main.id == road)
}

/// Whether a side road is there only to be the lap of some layouts. No driver is then meant to choose it.
pub fn only_serves_layouts(level: &Level, road: Id) -> bool {
    let layouts = level.layouts();
    layouts.iter().any(|layout| layout.via.contains(&road)) && layouts.iter().all(|layout| !layout.open.contains(&road))
}

/// How far along a side road its edge parts from its parent's, at one end.
pub(super) fn nose_m(side: &NetworkRoad, end: End) -> f64 {
    side.apart_m[usize::from(end == End::Joins)]
}

/// Takes a side road out of every race.
#[derive(Debug)]
pub(super) struct MakeScenery(pub Id);

impl Remedy for MakeScenery {
    fn label(&self) -> String {
        "Make it scenery".into()
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        if level.road_by_id(self.0).is_some() {
            level.set_detail(&details::ROLE, self.0, Role::Scenery);
        }
    }
}
