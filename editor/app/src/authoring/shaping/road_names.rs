//! The names of side roads, on the map.

use chicane_core::ui::theme;
use chicane_core::view::Overlay;
use chicane_formats::Side;
use chicane_world::World;

use super::tags::Tags;

/// A road that is shorter than this on the screen has no name.
const LEAST_NAMED_POINTS: f64 = 48.0;

/// Each is on the side away from its parent.
pub(super) fn paint(world: &World, overlay: &Overlay<'_>, tags: &mut Tags) {
    for side in world.network().side_roads() {
        let middle = side.road.frame_at(side.road.length_m() / 2.0);
        if side.road.length_m() >= LEAST_NAMED_POINTS * overlay.view.metres_per_point(middle.position) {
            let is_on_left = side.leaves.or(side.joins).is_some_and(|mouth| mouth.side == Side::Left);
            let outside = if is_on_left { -1.0 } else { 1.0 };
            tags.beside(overlay, &middle, outside, &world.level.road_label(side.id), theme::INFO);
        }
    }
}
