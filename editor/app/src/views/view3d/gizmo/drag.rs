//! Turns a pull on a handle into a change to the selection.

use chicane_core::Context;
use chicane_core::document::Document;
use chicane_core::selecting::transform::shift;
use chicane_world::maths::{on_map, rounded};
use egui::{Modifiers, Pos2, vec2};
use glam::DVec3;

use super::super::transform;
use super::{Part, Pivot, SIZE, SpaceView};

const SNAP_TURN_DEG: f64 = 15.0;
const SNAP_BANK_DEG: f64 = 5.0;
const SNAP_SCALE: f64 = 0.25;
const MOST_BANK_DEG: f64 = 45.0;
/// The arrow that points up.
const RISE: Part = Part::Axis(1);
/// A ring is seen edge on when the cosine between its axis and the line of sight is no more than this.
const EDGE_ON: f64 = 0.2;

pub(super) struct Drag {
    pub part: Part,
    pivot: Pivot,
    start: Pos2,
    /// How far it has come, in words.
    pub readout: String,
}

impl Drag {
    pub fn new(part: Part, pivot: Pivot, start: Pos2) -> Self {
        Self { part, pivot, start, readout: String::new() }
    }

    /// Updates the open gesture for a pointer at `screen`.
    pub fn follow(&mut self, cx: &mut Context, view: &SpaceView, screen: Pos2, modifiers: Modifiers) {
        if screen == self.start {
            cx.document.update(|_| {});
            return;
        }
        let snaps = cx.preferences.snap != modifiers.command;
        match self.part {
            Part::Axis(_) | Part::Plane => {
                if let Some(pulled) = self.pull(screen, view) {
                    self.shift(cx, pulled, snaps);
                }
            }
            Part::Turn => self.turn(&mut cx.document, self.angle_deg(screen, view), snaps),
            Part::Bank => self.bank(&mut cx.document, self.angle_deg(screen, view), snaps),
            Part::Scale => self.scale(&mut cx.document, screen, snaps),
        }
    }

    fn shift(&mut self, cx: &mut Context, pulled: DVec3, snaps: bool) {
        let step_m = if snaps { cx.preferences.snap_m } else { 0.01 };
        let centre = self.pivot.position;
        let mut by = DVec3::ZERO;
        for axis in 0..3 {
            if pulled[axis] != 0.0 {
                by[axis] = stepped(centre[axis] + pulled[axis], step_m) - centre[axis];
            }
        }
        let keeps_on_ground = cx.preferences.view3d.snap_to_ground && self.part != RISE;
        cx.document.update(|edit| {
            shift(edit, on_map(by), by.y);
            if keeps_on_ground {
                transform::drop_to_ground(edit);
            }
        });
        let distance_m = if let Part::Axis(axis) = self.part { by[axis] } else { by.length() };
        self.readout = format!("{distance_m:.1} m");
    }

    fn turn(&mut self, document: &mut Document, angle_deg: f64, snaps: bool) {
        let step_deg = if snaps { SNAP_TURN_DEG } else { 1.0 };
        let angle_deg = stepped(angle_deg, step_deg);
        document.update(|edit| transform::turn(edit, on_map(self.pivot.position), angle_deg));
        self.readout = format!("Turn {angle_deg:+}°");
    }

    fn bank(&mut self, document: &mut Document, angle_deg: f64, snaps: bool) {
        let step_deg = if snaps { SNAP_BANK_DEG } else { 0.5 };
        let before_deg = self.pivot.road.unwrap_or_default().bank_rad.to_degrees();
        let bank_deg = stepped(before_deg + angle_deg, step_deg).clamp(-MOST_BANK_DEG, MOST_BANK_DEG);
        document.update(|edit| transform::bank(edit, bank_deg - before_deg));
        self.readout = format!("Bank {bank_deg}°");
    }

    /// A pull of the gizmo's radius along the handle doubles the size.
    fn scale(&mut self, document: &mut Document, screen: Pos2, snaps: bool) {
        let step = if snaps { SNAP_SCALE } else { 0.01 };
        let least = if snaps { SNAP_SCALE } else { 0.05 };
        let outwards = vec2(1.0, -1.0).normalized();
        let doublings = f64::from((screen - self.start).dot(outwards)) / SIZE;
        let factor = stepped(doublings.exp2(), step).max(least);
        document.update(|edit| transform::scale(edit, factor));
        self.readout = format!("×{factor}");
    }

    /// How far the pointer has pulled along the handle's axis or plane.
    fn pull(&self, screen: Pos2, view: &SpaceView) -> Option<DVec3> {
        let centre = self.pivot.position;
        let pull_on_plane = |normal| Some(view.meet(screen, centre, normal)? - view.meet(self.start, centre, normal)?);
        if let Part::Axis(axis) = self.part {
            let way = DVec3::AXES[axis];
            // The plane through the axis that best faces the camera.
            let normal = (view.camera.eye - centre).reject_from(way);
            Some(pull_on_plane(normal)? * way)
        } else {
            Some(pull_on_plane(DVec3::Y)?.with_y(0.0))
        }
    }

    /// How far the pointer has gone round the ring. Seen edge on, the ring turns by the distance dragged.
    fn angle_deg(&self, screen: Pos2, view: &SpaceView) -> f64 {
        let centre = self.pivot.position;
        let [first, second] = self.part.ring_axes(&self.pivot);
        let normal = first.cross(second);
        let to_eye = (view.camera.eye - centre).normalize();
        let arm_to = |screen: Pos2| Some(view.meet(screen, centre, normal)? - centre);
        if normal.dot(to_eye).abs() > EDGE_ON
            && let Some(from) = arm_to(self.start)
            && let Some(to) = arm_to(screen)
        {
            let sine = from.cross(to).dot(normal);
            let cosine = from.dot(to);
            return sine.atan2(cosine).to_degrees();
        }
        let [right, up, _] = view.camera.axes();
        let on_screen = screen - self.start;
        let pulled = right * f64::from(on_screen.x) - up * f64::from(on_screen.y);
        let near_side_goes = normal.cross(to_eye);
        (pulled.dot(near_side_goes) / SIZE).to_degrees()
    }
}

/// The multiple of `step` that is nearest to `value`.
fn stepped(value: f64, step: f64) -> f64 {
    rounded((value / step).round() * step, 2)
}
