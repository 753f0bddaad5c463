//! A level's roads, and how they meet.
//!
//! Each road is a [`Road`]. So is any [`Way`] through them, once it is [flattened](Network::flatten), which lets code
//! that knows one road work on a network.

mod build;
mod closures;
mod contact;
pub mod edit;
mod fit;
mod layout;
mod mouth;
mod outline;
mod pit;
mod polygon;
mod progress;
mod surface;
mod way;

use std::sync::Arc;

use chicane_formats::network::{End, Role};
use chicane_formats::{Anchor, Id, Level};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

pub(crate) use self::build::NetworkCache;
use self::contact::Contact;
pub use self::layout::LayoutError;
pub use self::mouth::Mouth;
pub(crate) use self::pit::PIT_LIMIT_MPS;
pub use self::pit::PitBox;
pub use self::progress::Bypass;
pub(crate) use self::surface::{Overlap, border_m};
pub use self::way::{Leg, Way};
use crate::Road;
use crate::maths::{boxes_overlap, enclosing, gap_to_box};
use crate::road::{Frame, Piece, RoadPosition};

/// A place on the network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RoadPlace {
    /// The road's id.
    pub road: Id,
    /// From that road's start.
    pub distance_m: f64,
}

impl RoadPlace {
    /// The place `distance_m` along a road.
    pub fn new(road: Id, distance_m: f64) -> Self {
        Self { road, distance_m }
    }
}

/// One road of a network.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NetworkRoad {
    /// The id of its plan, by which the level gives its name and its rules.
    pub id: Id,
    /// Its segments. A side road's start and end on its parents' centre lines.
    pub road: Arc<Road>,
    /// `None` for the main road.
    pub role: Option<Role>,
    /// The junction at its start, unless it has none or the parent's piece is gone.
    pub leaves: Option<Mouth>,
    /// The same for its end.
    pub joins: Option<Mouth>,
    /// `None` if it doesn't lead from the main road on to a later part of it, or to a finish of its own.
    pub bypass: Option<Bypass>,
    /// The distances along it between which it is clear of its parents: from one nose to the other.
    pub apart_m: [f64; 2],
    bounds: Option<[DVec2; 2]>,
    /// Where it shares its surface with other roads. Only the [built](Network::built) network has these.
    contacts: Vec<Contact>,
}

impl NetworkRoad {
    /// The junction at one end.
    pub fn mouth(&self, end: End) -> Option<&Mouth> {
        if end == End::Leaves { self.leaves.as_ref() } else { self.joins.as_ref() }
    }

    /// Whether it is a side road that a race can take.
    pub fn is_raced(&self) -> bool {
        self.bypass.is_some() && self.role != Some(Role::Scenery)
    }
}

/// The roads of a world, as they are driven.
///
/// In the world of a layout or a way, the main road is that lap, and the side roads are those that are open off it.
/// [`Self::built`] always has the level's own roads.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// The main road, which may be empty, and then each side road after its parents.
    roads: Vec<NetworkRoad>,
    built: Option<Arc<Network>>,
    closures: Arc<Vec<[DVec3; 2]>>,
    layout_fault: Option<LayoutError>,
}

impl Default for Network {
    fn default() -> Self {
        Self::of_main_road(Arc::default())
    }
}

impl Network {
    fn of_main_road(road: Arc<Road>) -> Self {
        let main = NetworkRoad {
            id: road.id(),
            apart_m: [0.0, road.length_m()],
            bounds: road.bounds(),
            road,
            ..NetworkRoad::default()
        };
        Self { roads: vec![main], built: None, closures: Arc::default(), layout_fault: None }
    }

    /// The main road, and then the side roads. A level with no road has an empty main one.
    pub fn roads(&self) -> &[NetworkRoad] {
        &self.roads
    }

    /// The road that is also [`World::road`](crate::World::road).
    pub fn main(&self) -> &NetworkRoad {
        &self.roads[0]
    }

    /// Every road but the main one, each after its parents.
    pub fn side_roads(&self) -> &[NetworkRoad] {
        &self.roads[1..]
    }

    /// The road with this id.
    pub fn get(&self, road: Id) -> Option<&NetworkRoad> {
        self.roads.iter().find(|member| member.id == road)
    }

    /// The segments of the road with this id.
    pub fn road(&self, road: Id) -> Option<&Arc<Road>> {
        self.get(road).map(|member| &member.road)
    }

    /// The roads as the level has them, whatever layout or way is driven. These are what is drawn and collided with.
    pub fn built(&self) -> &Self {
        self.built.as_deref().unwrap_or(self)
    }

    /// Whether these are the level's own roads, and not a layout's or a way's.
    pub fn is_as_built(&self) -> bool {
        self.built.is_none()
    }

    /// The road that has a piece.
    pub fn road_of_piece(&self, piece: Id) -> Option<&NetworkRoad> {
        self.roads.iter().find(|member| member.road.piece_index(piece).is_some())
    }

    /// Where an anchor is. `None` if its piece is gone, or is closed in this layout.
    pub fn place_of(&self, anchor: Anchor) -> Option<RoadPlace> {
        self.roads.iter().find_map(|member| Some(RoadPlace::new(member.id, member.road.distance_of(anchor)?)))
    }

    /// The anchor at a place. `None` on an empty or unknown road.
    pub fn anchor_at(&self, place: RoadPlace) -> Option<Anchor> {
        let road = self.road(place.road)?;
        road.anchor_at(road.confine(place.distance_m))
    }

    /// The same place on the [built](Self::built) roads.
    pub fn built_place(&self, place: RoadPlace) -> Option<RoadPlace> {
        match &self.built {
            Some(built) => built.place_of(self.anchor_at(place)?),
            None => Some(place),
        }
    }

    /// The cross-section at an anchor on any road.
    pub fn frame_of(&self, anchor: Anchor) -> Option<Frame> {
        self.roads.iter().find_map(|member| member.road.frame_of(anchor))
    }

    /// The cross-section at a place.
    pub fn frame_at(&self, place: RoadPlace) -> Option<Frame> {
        Some(self.road(place.road)?.frame_at(place.distance_m))
    }

    /// The road whose surface is nearest on the map, and the closest place on its centre line. Where roads overlap it
    /// is the earlier. A car should ask [`Course::place_of`](crate::course::Course::place_of), which knows heights.
    pub fn nearest(&self, map: DVec2) -> Option<(Id, RoadPosition)> {
        let mut best: Option<(f64, Id, RoadPosition)> = None;
        for member in &self.roads {
            let best_gap_m = best.map_or(f64::INFINITY, |(gap_m, ..)| gap_m);
            if best.is_some() && member.bounds.is_none_or(|bounds| gap_to_box(map, bounds) >= best_gap_m) {
                continue;
            }
            let Some(near) = member.road.nearest(map) else { continue };
            let gap_m = member.road.beside_segment(map, near.segment).gap_m();
            if best.is_none() || gap_m < best_gap_m {
                best = Some((gap_m, member.id, near));
            }
        }
        best.map(|(_, road, near)| (road, near))
    }

    /// The corners of a map box that holds every road.
    pub fn bounds(&self) -> Option<[DVec2; 2]> {
        enclosing(self.roads.iter().filter_map(|member| member.bounds))
    }

    /// The feet of the barriers that shut a layout's closed mouths, as short lines.
    pub fn closures(&self) -> &[[DVec3; 2]] {
        &self.closures
    }

    /// Why the level's chosen layout can't be driven. The network is then as built.
    pub fn layout_fault(&self) -> Option<&LayoutError> {
        self.layout_fault.as_ref()
    }

    /// The junctions that `level` has, but that hold nothing: the parent's piece is gone, or has moved out of reach.
    pub fn lost_junctions(&self, level: &Level) -> Vec<(Id, End)> {
        let ends = self.built().side_roads().iter().flat_map(|side| End::BOTH.map(|end| (side, end)));
        let lost = ends.filter(|(side, end)| side.mouth(*end).is_none() && level.junction(side.id, *end).is_some());
        lost.map(|(side, end)| (side.id, end)).collect()
    }

    /// Each road that may reach into a map box, by its index, with those of its pieces that may.
    pub(crate) fn pieces_within(&self, bounds: [DVec2; 2]) -> impl Iterator<Item = (usize, Vec<&Piece>)> {
        let is_near = move |member: &NetworkRoad| member.bounds.is_some_and(|own| boxes_overlap(own, bounds));
        let near = self.roads.iter().enumerate().filter(move |(_, member)| is_near(member));
        let pieces = near.map(move |(index, member)| (index, member.road.pieces_within(bounds).collect::<Vec<_>>()));
        pieces.filter(|(_, pieces)| !pieces.is_empty())
    }

    pub(crate) fn index_of(&self, road: Id) -> Option<usize> {
        self.roads.iter().position(|member| member.id == road)
    }

    /// Adds a side road whose parents are here already.
    fn push(&mut self, mut side: NetworkRoad) {
        side.bypass = self.bypass_of(&side);
        side.bounds = side.road.bounds();
        self.roads.push(side);
    }
}
