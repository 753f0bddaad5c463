//! The shape and the look of each handle of a gizmo.

use std::f64::consts::TAU;

use chicane_core::ui::theme;
use chicane_core::view::{View, paint_tag};
use chicane_world::maths::at_height;
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};
use glam::DVec3;

use super::{AXIS_COLOURS, Mode, Pivot, SIZE, SpaceView};

const AXIS_LETTERS: [&str; 3] = ["X", "Y", "Z"];
/// Arrows start this share of the way out, which leaves the thing itself free to be dragged.
const ARROW_START: f64 = 0.25;
/// The closed line round the square that moves things over the map, in shares of the gizmo's radius.
const PLANE_CORNERS: [DVec3; 5] = [
    DVec3::new(0.3, 0.0, 0.3),
    DVec3::new(0.55, 0.0, 0.3),
    DVec3::new(0.55, 0.0, 0.55),
    DVec3::new(0.3, 0.0, 0.55),
    DVec3::new(0.3, 0.0, 0.3),
];
/// How close to a handle the pointer must be.
const REACH: f32 = 7.0;
const RING_STEPS: u32 = 48;

/// One handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// The arrow along X, Y or Z, counted from 0.
    Axis(usize),
    Plane,
    Turn,
    Bank,
    Scale,
}

impl Part {
    /// The handles of a gizmo that have something to work on.
    pub fn all(mode: Mode, pivot: &Pivot) -> Vec<Self> {
        match mode {
            Mode::Move if pivot.moves => vec![Self::Plane, Self::Axis(0), Self::Axis(1), Self::Axis(2)],
            Mode::Move => Vec::new(),
            Mode::Rotate => {
                let mut rings = Vec::new();
                if pivot.turns {
                    rings.push(Self::Turn);
                }
                if pivot.road.is_some() {
                    rings.push(Self::Bank);
                }
                rings
            }
            Mode::Scale => vec![Self::Scale],
        }
    }

    /// The nearest one within reach of a place on the screen.
    pub fn at(screen: Pos2, mode: Mode, pivot: &Pivot, view: &SpaceView) -> Option<Self> {
        let mut nearest = None;
        let mut least_gap = f32::INFINITY;
        for part in Self::all(mode, pivot) {
            let gap = gap_to_line(screen, &part.outline(pivot, view));
            if gap <= REACH && gap < least_gap {
                nearest = Some(part);
                least_gap = gap;
            }
        }
        nearest
    }

    /// The name of its drag in the history.
    pub fn label(self) -> &'static str {
        match self {
            Self::Axis(_) | Self::Plane => "Move",
            Self::Turn => "Turn",
            Self::Bank => "Bank",
            Self::Scale => "Scale",
        }
    }

    fn colour(self) -> Color32 {
        match self {
            Self::Axis(axis) => AXIS_COLOURS[axis],
            Self::Turn => AXIS_COLOURS[1],
            Self::Bank => AXIS_COLOURS[0],
            Self::Plane | Self::Scale => theme::WARNING,
        }
    }

    /// The two directions of a ring's plane. A positive angle goes from the first to the second.
    pub fn ring_axes(self, pivot: &Pivot) -> [DVec3; 2] {
        match (self, pivot.road) {
            (Self::Bank, Some(frame)) => [DVec3::Y, at_height(frame.right(), 0.0)],
            _ => [DVec3::X, DVec3::Z],
        }
    }

    /// Its line round the pivot, in shares of the gizmo's radius.
    fn shape(self, pivot: &Pivot, view: &SpaceView) -> Vec<DVec3> {
        let arrow = |way: DVec3| vec![way * ARROW_START, way];
        match self {
            Self::Axis(axis) => arrow(DVec3::AXES[axis]),
            Self::Plane => PLANE_CORNERS.to_vec(),
            Self::Scale => {
                let [right, up, _] = view.camera.axes();
                arrow((right + up).normalize())
            }
            Self::Turn | Self::Bank => {
                let [first, second] = self.ring_axes(pivot);
                let angles_rad = (0..=RING_STEPS).map(|step| TAU * f64::from(step) / f64::from(RING_STEPS));
                angles_rad.map(|angle_rad| first * angle_rad.cos() + second * angle_rad.sin()).collect()
            }
        }
    }

    /// Its line on the screen.
    fn outline(self, pivot: &Pivot, view: &SpaceView) -> Vec<Pos2> {
        let size_m = SIZE * view.metres_per_point(pivot.position);
        let offsets = self.shape(pivot, view);
        offsets.into_iter().filter_map(|offset| view.project(pivot.position + offset * size_m)).collect()
    }

    pub fn paint(self, painter: &Painter, pivot: &Pivot, view: &SpaceView, is_hot: bool) {
        let line = self.outline(pivot, view);
        let colour = if is_hot { theme::STRONG } else { self.colour() };
        let rim = Stroke::new(1.0, theme::HALO);
        painter.line(line.clone(), Stroke::new(4.5, theme::HALO));
        painter.line(line.clone(), Stroke::new(2.5, colour));
        match (self, &line[..]) {
            (Self::Axis(axis), &[tail, tip]) => {
                let way = (tip - tail).normalized();
                let base = tip - way * 6.0;
                let barb = way.rot90() * 5.5;
                painter.add(Shape::convex_polygon(vec![tip + way * 7.0, base - barb, base + barb], colour, rim));
                paint_tag(painter, tip + way * 18.0, AXIS_LETTERS[axis], colour);
            }
            (Self::Plane, [corners @ .., _]) => {
                painter.add(Shape::convex_polygon(corners.to_vec(), colour.gamma_multiply(0.5), Stroke::NONE));
            }
            (Self::Scale, &[_, tip]) => {
                painter.rect(Rect::from_center_size(tip, Vec2::splat(11.0)), 2, colour, rim, StrokeKind::Outside);
            }
            (Self::Turn | Self::Bank, &[first, ..]) => paint_tag(painter, first, self.label(), colour),
            _ => {}
        }
    }
}

fn gap_to_line(point: Pos2, line: &[Pos2]) -> f32 {
    let mut gap = f32::INFINITY;
    for ends in line.windows(2) {
        let along = ends[1] - ends[0];
        let share = (point - ends[0]).dot(along) / along.length_sq().max(f32::EPSILON);
        let nearest = ends[0].lerp(ends[1], share.clamp(0.0, 1.0));
        gap = gap.min(point.distance(nearest));
    }
    gap
}
