//! A spline's point, with its neighbours.

use chicane_core::document::Document;
use chicane_core::roads;
use chicane_formats::{Anchor, Id, SplinePoint};
use chicane_world::World;
use chicane_world::maths::{heading_of, on_map, wrap_angle};
use chicane_world::network::NetworkRoad;
use chicane_world::road::{Corner, Frame};
use glam::DVec3;

#[derive(Clone, Copy)]
pub(super) struct Point<'world> {
    pub member: &'world NetworkRoad,
    points: &'world [SplinePoint],
    index: usize,
}

impl<'world> Point<'world> {
    pub fn with_id(world: &'world World, id: Id) -> Option<Self> {
        let member = world.network().road_of_piece(id)?;
        let (points, index) = (world.level.road_by_id(member.id)?.points(), member.road.piece_index(id)?);
        (index < points.len()).then_some(Self { member, points, index })
    }

    /// The selected point, if nothing else is selected.
    pub fn selected_alone(document: &'world Document) -> Option<Self> {
        Self::with_id(document.world(), *document.selection.first().filter(|_| document.selection.len() == 1)?)
    }

    pub fn id(self) -> Id {
        self.points[self.index].id
    }

    /// For a corner this is off the road.
    pub fn position(self) -> DVec3 {
        roads::position_of(self.member, &self.points[self.index])
    }

    /// The cross-section at which its piece starts.
    pub fn frame(self) -> Frame {
        self.member.road.frame_of(Anchor { piece: self.id(), along: 0.0 }).unwrap_or_default()
    }

    pub fn corner(self) -> Option<&'world Corner> {
        self.member.road.corner(self.id())
    }

    pub fn previous(self) -> Option<Self> {
        let index = (self.index + self.points.len() - 1) % self.points.len();
        (self.index > 0 || self.member.road.is_closed()).then_some(Self { index, ..self })
    }

    pub fn next(self) -> Option<Self> {
        let index = (self.index + 1) % self.points.len();
        (index > 0 || self.member.road.is_closed()).then_some(Self { index, ..self })
    }

    /// Between the line from the last point and the line to the next. Positive is to the right.
    pub fn turn_rad(self) -> Option<f64> {
        let heading_rad = |from: Self, to: Self| heading_of(on_map(to.position() - from.position()));
        Some(wrap_angle(heading_rad(self, self.next()?) - heading_rad(self.previous()?, self)))
    }
}
