//! What the map and the 3D view share: the pointer, handles and overlays, all in world coordinates.

mod footprint;
mod ground;
mod leg;
mod map_view;
pub mod outline;
mod overlay;
pub mod placement;
mod pointer;
mod speed_line;

use std::rc::Rc;

use chicane_world::World;
use egui::{Color32, Pos2, Rect};
use glam::{DVec2, DVec3};

pub use self::footprint::Footprint;
pub use self::ground::Ground;
pub use self::leg::{Leg, round_length_m};
pub use self::map_view::MapView;
pub use self::overlay::{Overlay, paint_tag};
pub use self::pointer::{Phase, Pointer};
pub use self::speed_line::{SpeedLine, SpeedPoint};
use crate::document::Edit;

/// How a pane shows the world.
pub trait View {
    /// The part of the screen that it fills, in points.
    fn rect(&self) -> Rect;

    /// Where a point lands on the screen, which may be outside the pane. `None` behind the camera.
    fn project(&self, position: DVec3) -> Option<Pos2>;

    /// The road or ground under a place on the screen.
    fn ground_at(&self, screen: Pos2, world: &World) -> Option<DVec3>;

    /// Where the line of sight through a place on the screen meets a level plane.
    fn on_plane(&self, screen: Pos2, height_m: f64) -> Option<DVec2>;

    /// How much of the world one point of the screen covers at `position`.
    fn metres_per_point(&self, position: DVec3) -> f64;

    /// The corners of a map box that holds all that can be seen.
    fn visible(&self) -> [DVec2; 2];

    /// Whether it looks straight down with no perspective, so that heights make no difference.
    fn is_map(&self) -> bool;

    /// Whether a hill stands in front of a point.
    fn is_behind_land(&self, _position: DVec3) -> bool {
        false
    }

    /// Whether any of a map box might be seen.
    fn shows(&self, [low, high]: [DVec2; 2]) -> bool {
        let [left_top, right_bottom] = self.visible();
        low.cmple(right_bottom).all() && high.cmpge(left_top).all()
    }
}

/// What dragging a handle to a place on the map does, starting from the level as it was before the drag.
pub type HandleDrag = Rc<dyn Fn(&mut Edit<'_>, DVec2)>;

/// A spot that the select tool can drag.
#[derive(Clone)]
pub struct Handle {
    /// Where it is drawn and grabbed, in the world.
    pub position: DVec3,
    /// The drag's name, in the status bar and in the history.
    pub label: &'static str,
    /// That of its dot, which tells one kind of handle from another.
    pub colour: Color32,
    /// Called on every frame of the drag, with the place that the handle has been taken to.
    pub drag: HandleDrag,
}
