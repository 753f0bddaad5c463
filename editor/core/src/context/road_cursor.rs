//! The place that the views share, on the level's own roads and on the lap that is raced.

use chicane_formats::Id;
use chicane_world::Road;
use chicane_world::network::RoadPlace;

use super::Context;
use crate::roads;

/// The place on a road that the map, the 3D view, the profile and the preview share.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RoadCursor {
    /// The road that it is on. With none, or one that is gone, it is on the main road.
    pub road: Option<Id>,
    /// How far along that road it is.
    pub distance_m: f64,
    /// Rises each time that the user moves the cursor, so that a view can tell when to follow it.
    pub moves: u64,
}

impl RoadCursor {
    /// Puts it at a place, and moves no view.
    pub fn put_at(&mut self, place: RoadPlace) {
        self.road = Some(place.road);
        self.distance_m = place.distance_m;
    }

    /// Moves it to a place, and has the views follow.
    pub fn move_to_place(&mut self, place: RoadPlace) {
        self.put_at(place);
        self.moves += 1;
    }

    /// The same for a distance along the main road.
    pub fn move_to(&mut self, distance_m: f64) {
        *self = Self { road: None, distance_m, moves: self.moves + 1 };
    }
}

impl Context {
    /// The road that the cursor is on.
    pub fn cursor_road(&self) -> &Road {
        self.cursor.road.map_or(&*self.world().road, |id| roads::with_id(self.world(), id))
    }

    /// The road that is being worked on: the first that is selected in any part, or else the cursor's.
    pub fn road_in_hand(&self) -> &Road {
        if self.world().network().side_roads().is_empty() {
            return &self.world().road;
        }
        self.document.selected_roads().next().map_or_else(|| self.cursor_road(), |member| &*member.road)
    }

    /// How far along the raced lap the cursor is. Off that lap, it is level with the cursor or else nearest to it.
    pub fn cursor_on_lap_m(&self) -> f64 {
        let (road, raced) = (self.cursor_road(), self.raced());
        if std::ptr::eq(road, &*raced.road) {
            return self.cursor.distance_m;
        }
        let anchor = road.anchor_at(road.confine(self.cursor.distance_m));
        let level_m = anchor.and_then(|anchor| raced.network().progress_m(raced.network().place_of(anchor)?));
        let nearest_m = || Some(raced.road.nearest(road.frame_at(self.cursor.distance_m).map())?.distance_m);
        level_m.or_else(nearest_m).unwrap_or(0.0)
    }

    /// Moves the cursor to a distance along the raced lap, and has the views follow.
    pub fn move_cursor_on_lap(&mut self, distance_m: f64) {
        let raced = self.raced();
        if let Some(place) = raced.network().built_place(RoadPlace::new(raced.road.id(), distance_m)) {
            self.cursor.move_to_place(place);
        }
    }
}
