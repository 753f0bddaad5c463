use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Id;
use crate::tunable::{COORDINATE, FLAG, tunable};

/// A road as it was authored.
#[derive(Clone, Debug, PartialEq)]
pub struct RoadPlan {
    /// What its details name it by.
    pub id: Id,
    /// Whether its end joins its start.
    pub closed: bool,
    /// How it is built wherever no span says otherwise.
    pub style: RoadStyle,
    /// Its pieces.
    pub form: RoadForm,
}

/// The pieces of a road, in driving order.
#[derive(Clone, Debug, PartialEq)]
pub enum RoadForm {
    /// Each section starts where the one before it ends.
    Sections(Arc<Vec<Section>>),
    /// Each point's piece runs to the next point.
    Spline(Arc<Vec<SplinePoint>>),
}

impl RoadPlan {
    /// An open road in the usual style.
    pub fn from_sections(id: Id, sections: Vec<Section>) -> Self {
        Self { id, closed: false, style: RoadStyle::default(), form: RoadForm::Sections(Arc::new(sections)) }
    }

    /// A spline in the usual style.
    pub fn from_points(id: Id, points: Vec<SplinePoint>, closed: bool) -> Self {
        Self { id, closed, style: RoadStyle::default(), form: RoadForm::Spline(Arc::new(points)) }
    }

    /// Its sections: none if it is a spline.
    pub fn sections(&self) -> &[Section] {
        match &self.form {
            RoadForm::Sections(sections) => sections,
            RoadForm::Spline(_) => &[],
        }
    }

    /// Its points: none if it is made of sections.
    pub fn points(&self) -> &[SplinePoint] {
        match &self.form {
            RoadForm::Sections(_) => &[],
            RoadForm::Spline(points) => points,
        }
    }

    /// Its sections, copied first if another clone shares them. `None` if it is a spline.
    pub fn sections_mut(&mut self) -> Option<&mut Vec<Section>> {
        match &mut self.form {
            RoadForm::Sections(sections) => Some(Arc::make_mut(sections)),
            RoadForm::Spline(_) => None,
        }
    }

    /// Its points, copied first if another clone shares them. `None` if it is made of sections.
    pub fn points_mut(&mut self) -> Option<&mut Vec<SplinePoint>> {
        match &mut self.form {
            RoadForm::Sections(_) => None,
            RoadForm::Spline(points) => Some(Arc::make_mut(points)),
        }
    }

    /// The ids of its sections or points, in driving order.
    pub fn piece_ids(&self) -> impl Iterator<Item = Id> + '_ {
        self.sections().iter().map(|section| section.id).chain(self.points().iter().map(|point| point.id))
    }
}

/// What a road is paved with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Surface {
    /// Full grip.
    #[default]
    Asphalt,
    /// Less grip, and less speed.
    Dirt,
    /// Very little grip.
    Ice,
    /// Pushes a car past its top speed.
    Boost,
}

/// How a road meets the land.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Passage {
    /// The ground is cut and filled to meet it.
    #[default]
    Ground,
    /// It stands on piers, and leaves the ground as it is.
    Bridge,
    /// It runs between walls, under the ground.
    Tunnel,
}

/// A place along the road that stays put when other pieces change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Anchor {
    /// The id of a section or a spline point.
    pub piece: Id,
    /// From 0 at the piece's start to 1 at its end.
    pub along: f64,
}

tunable! {
    /// A stretch of arcade road, which starts where the one before it ends.
    #[derive(Copy)]
    pub struct Section {
        /// What anchors name it by.
        id: Id = Id::default();
        /// The length over which the curve builds up and the width changes.
        enter: u32 = 0, "Enter", "m", 0.0..=200_000.0;
        /// The length held at the full curve.
        hold: u32 = 0, "Hold", "m", 0.0..=200_000.0;
        /// The length over which the curve eases out.
        leave: u32 = 0, "Leave", "m", 0.0..=200_000.0;
        /// Positive turns right. 2, 4 and 6 are radii of 250, 125 and 83 m.
        curve: f64 = 0.0, "Curve", "", -100.0..=100.0;
        /// How much higher the section ends than it starts.
        hill_m: f64 = 0.0, "Hill", "m", -5_000.0..=5_000.0;
        /// From the centre line to the left edge.
        left_m: f64 = 10.0, "Left width", "m", 0.1..=200.0;
        /// From the centre line to the right edge.
        right_m: f64 = 10.0, "Right width", "m", 0.1..=200.0;
        /// Sideways tilt at the full curve. Positive raises the left edge, for a right turn.
        bank_deg: f64 = 0.0, "Bank", "°", -45.0..=45.0;
    }

    /// A point that a spline road passes through.
    #[derive(Copy)]
    pub struct SplinePoint {
        /// What anchors name the piece that starts here by.
        id: Id = Id::default();
        /// Position to the east.
        x_m: f64 = 0.0, "X", "m", COORDINATE;
        /// Height of the centre line.
        y_m: f64 = 0.0, "Height", "m", COORDINATE;
        /// Position to the south.
        z_m: f64 = 0.0, "Z", "m", COORDINATE;
        /// From the centre line to the left edge.
        left_m: f64 = 10.0, "Left width", "m", 0.1..=200.0;
        /// From the centre line to the right edge.
        right_m: f64 = 10.0, "Right width", "m", 0.1..=200.0;
        /// Sideways tilt. Positive raises the left edge, for a right turn.
        bank_deg: f64 = 0.0, "Bank", "°", -45.0..=45.0;
    }

    /// How a stretch of road is built.
    #[derive(Copy, Eq, Hash)]
    pub struct RoadStyle {
        /// What it is paved with.
        surface: Surface = Surface::Asphalt;
        /// How many lanes are marked.
        lanes: u32 = 3, "Lanes", "", 1.0..=12.0;
        /// Striped kerbs along both edges.
        kerbs: bool = true, "Kerbs", "", FLAG;
        /// A wall along the left edge.
        left_barrier: bool = false, "Left barrier", "", FLAG;
        /// A wall along the right edge.
        right_barrier: bool = false, "Right barrier", "", FLAG;
        /// How it meets the land.
        passage: Passage = Passage::Ground;
    }

    /// Changes the road from its object's anchor to `end`. Where spans overlap, the shorter wins.
    pub struct Span {
        /// Where it stops. Each field below that is `None` leaves the road as it is.
        end: Anchor = Anchor::default();
        /// What the stretch is paved with.
        surface: Option<Surface> = None;
        /// How many lanes are marked, from 1 to 12.
        lanes: Option<u32> = None;
        /// Whether it has striped kerbs along both edges.
        kerbs: Option<bool> = None;
        /// Whether it has a wall along the left edge.
        left_barrier: Option<bool> = None;
        /// Whether it has a wall along the right edge.
        right_barrier: Option<bool> = None;
        /// How it meets the land.
        passage: Option<Passage> = None;
        /// A theme's id. It blends in at the span's start.
        theme: Option<String> = None;
    }
}

impl Section {
    /// Its length, which is also its number of segments.
    pub fn length_m(&self) -> u32 {
        self.enter.saturating_add(self.hold).saturating_add(self.leave)
    }
}

impl Span {
    /// `style` with what this span sets laid over it.
    pub fn applied_to(&self, style: RoadStyle) -> RoadStyle {
        RoadStyle {
            surface: self.surface.unwrap_or(style.surface),
            lanes: self.lanes.unwrap_or(style.lanes),
            kerbs: self.kerbs.unwrap_or(style.kerbs),
            left_barrier: self.left_barrier.unwrap_or(style.left_barrier),
            right_barrier: self.right_barrier.unwrap_or(style.right_barrier),
            passage: self.passage.unwrap_or(style.passage),
        }
    }
}
