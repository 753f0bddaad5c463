//! The handles that move, rotate and scale the selection in the 3D pane.

use std::f64::consts::TAU;

use chicane_world::maths::{at_height, on_map, rounded};
use egui::{
    Color32, CursorIcon, Event, Modifiers, Painter, PointerButton, Pos2, Rect, Response, Shape, Stroke, Ui, Vec2, vec2,
};
use glam::DVec3;

use super::SpaceView;
use super::transform::{self, Pivot};
use crate::Editor;
use crate::select::transform::shift;
use crate::ui::theme;
use crate::viewport::{SELECT_TOOL, View, paint_tag};

/// X, Y and Z. Each arrow has its letter too.
pub(super) const AXIS_COLOURS: [Color32; 3] = [theme::ERROR, theme::SCATTER, theme::INFO];
/// The gizmo's radius on the screen.
const SIZE: f64 = 68.0;
/// Arrows start this share of the way out, which leaves the thing itself free to be dragged.
const ARROW_START: f64 = 0.25;
const REACH: f32 = 7.0;
const RING_STEPS: u32 = 48;
const SNAP_TURN_DEG: f64 = 15.0;
const SNAP_BANK_DEG: f64 = 5.0;
const SNAP_SCALE: f64 = 0.25;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Mode {
    #[default]
    Move,
    Rotate,
    Scale,
}

/// One handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Axis(usize),
    Plane,
    Turn,
    Bank,
    Scale,
}

struct Drag {
    part: Part,
    pivot: Pivot,
    start: Pos2,
    /// How far it has come, in words.
    readout: String,
}

#[derive(Default)]
pub(super) struct Gizmo {
    pub mode: Mode,
    hot: Option<Part>,
    drag: Option<Drag>,
}

impl Part {
    fn all(mode: Mode, pivot: &Pivot) -> Vec<Self> {
        match mode {
            Mode::Move if pivot.moves => vec![Self::Plane, Self::Axis(0), Self::Axis(1), Self::Axis(2)],
            Mode::Move => Vec::new(),
            Mode::Rotate => {
                pivot.turns.then_some(Self::Turn).into_iter().chain(pivot.road.map(|_| Self::Bank)).collect()
            }
            Mode::Scale => vec![Self::Scale],
        }
    }

    fn label(self) -> &'static str {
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
    fn ring_axes(self, pivot: &Pivot) -> [DVec3; 2] {
        match pivot.road.filter(|_| self == Self::Bank) {
            Some(frame) => [DVec3::Y, at_height(frame.right(), 0.0)],
            None => [DVec3::X, DVec3::Z],
        }
    }

    /// Its line on the screen.
    fn outline(self, pivot: &Pivot, view: &SpaceView) -> Vec<Pos2> {
        let [right, up, _] = view.camera.axes();
        let offsets: Vec<DVec3> = match self {
            Self::Axis(axis) => [ARROW_START, 1.0].map(|out| DVec3::AXES[axis] * out).into(),
            Self::Plane => [(0.3, 0.3), (0.55, 0.3), (0.55, 0.55), (0.3, 0.55), (0.3, 0.3)]
                .map(|(x, z)| DVec3::new(x, 0.0, z))
                .into(),
            Self::Scale => [ARROW_START, 1.0].map(|out| (right + up).normalize() * out).into(),
            Self::Turn | Self::Bank => {
                let [first, second] = self.ring_axes(pivot);
                let angles_rad = (0..=RING_STEPS).map(|step| TAU * f64::from(step) / f64::from(RING_STEPS));
                angles_rad.map(|angle_rad| first * angle_rad.cos() + second * angle_rad.sin()).collect()
            }
        };
        let size_m = SIZE * view.metres_per_point(pivot.position);
        offsets.into_iter().filter_map(|offset| view.project(pivot.position + offset * size_m)).collect()
    }
}

fn pivot(editor: &Editor) -> Option<Pivot> {
    (editor.tools.kind().id == SELECT_TOOL && !editor.tools.is_pressed()).then(|| Pivot::of(&editor.document))?
}

fn part_at(screen: Pos2, mode: Mode, pivot: &Pivot, view: &SpaceView) -> Option<Part> {
    let gap_to = |ends: &[Pos2]| {
        let share = (screen - ends[0]).dot(ends[1] - ends[0]) / ends[0].distance_sq(ends[1]).max(f32::EPSILON);
        screen.distance(ends[0].lerp(ends[1], share.clamp(0.0, 1.0)))
    };
    let gaps = Part::all(mode, pivot)
        .into_iter()
        .map(|part| (part.outline(pivot, view).windows(2).map(gap_to).fold(f32::INFINITY, f32::min), part));
    gaps.filter(|(gap, _)| *gap <= REACH).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, part)| part)
}

/// Drags the handles. Returns whether the pointer is on one, so that the tool must leave it alone.
pub(super) fn interact(ui: &Ui, editor: &mut Editor, response: &Response, view: &SpaceView, navigating: bool) -> bool {
    let (events, latest, modifiers) =
        ui.input(|input| (input.events.clone(), input.pointer.latest_pos(), input.modifiers));
    let is_over =
        !navigating && !ui.ctx().any_popup_open() && (response.hovered() || response.is_pointer_button_down_on());
    let (pivot, mode) = (pivot(editor).filter(|_| is_over), editor.view3d.gizmo.mode);
    let part_at = |screen: Pos2| part_at(screen, mode, pivot.as_ref()?, view);
    let mut drag = editor.view3d.gizmo.drag.take().filter(|_| editor.document.in_gesture());
    let mut was_held = drag.is_some();
    // The raw events, because a slow frame can hold a whole drag.
    for event in events {
        match event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => {
                drag = part_at(pos).zip(pivot).map(|(part, pivot)| Drag {
                    part,
                    pivot,
                    start: pos,
                    readout: String::new(),
                });
                drag.iter().for_each(|drag| editor.document.begin(drag.part.label()));
                was_held |= drag.is_some();
            }
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, modifiers } => {
                if let Some(mut drag) = drag.take() {
                    drag.follow(pos, modifiers, editor, view);
                    editor.document.commit();
                }
            }
            Event::WindowFocused(false) if drag.take().is_some() => editor.cancel_gesture(),
            _ => {}
        }
    }
    if let (Some(drag), Some(screen)) = (&mut drag, latest) {
        drag.follow(screen, modifiers, editor, view);
    }
    let hot = drag.as_ref().map(|drag| drag.part).or_else(|| part_at(latest?));
    if hot.is_some() {
        ui.ctx().set_cursor_icon(if drag.is_some() { CursorIcon::Grabbing } else { CursorIcon::Grab });
    }
    editor.view3d.gizmo = Gizmo { mode, hot, drag };
    was_held || hot.is_some()
}

impl Drag {
    fn follow(&mut self, screen: Pos2, modifiers: Modifiers, editor: &mut Editor, view: &SpaceView) {
        let snaps = editor.preferences.snap != modifiers.command;
        let stepped = |value: f64, snapped: f64, fine: f64| {
            let step = if snaps { snapped } else { fine };
            rounded((value / step).round() * step, 2)
        };
        let (centre, document) = (self.pivot.position, &mut editor.document);
        if screen == self.start {
            document.update(|_| {});
            return;
        }
        match self.part {
            Part::Axis(_) | Part::Plane => {
                let Some(pulled) = self.pull(screen, view) else { return };
                let snap = |axis: usize| match pulled[axis] {
                    0.0 => 0.0,
                    by_m => stepped(centre[axis] + by_m, editor.preferences.snap_m, 0.01) - centre[axis],
                };
                let by = DVec3::from_array([0, 1, 2].map(snap));
                let grounds = editor.preferences.view3d.snap_to_ground && self.part != Part::Axis(1);
                document.update(|edit| {
                    shift(edit, on_map(by), by.y);
                    if grounds {
                        transform::drop_to_ground(edit);
                    }
                });
                self.readout =
                    format!("{:.1} m", if let Part::Axis(axis) = self.part { by[axis] } else { by.length() });
            }
            Part::Turn => {
                let angle_deg = stepped(self.angle_deg(screen, view), SNAP_TURN_DEG, 1.0);
                document.update(|edit| transform::turn(edit, on_map(centre), angle_deg));
                self.readout = format!("Turn {angle_deg:+}°");
            }
            Part::Bank => {
                let before_deg = self.pivot.road.unwrap_or_default().bank_rad.to_degrees();
                let bank_deg =
                    stepped(before_deg + self.angle_deg(screen, view), SNAP_BANK_DEG, 0.5).clamp(-45.0, 45.0);
                document.update(|edit| transform::bank(edit, bank_deg - before_deg));
                self.readout = format!("Bank {bank_deg}°");
            }
            Part::Scale => {
                let out = f64::from((screen - self.start).dot(vec2(1.0, -1.0).normalized())) / SIZE;
                let factor = stepped(out.exp2(), SNAP_SCALE, 0.01).max(if snaps { SNAP_SCALE } else { 0.05 });
                document.update(|edit| transform::scale(edit, factor));
                self.readout = format!("×{factor}");
            }
        }
    }

    /// How far the pointer has pulled along the handle's axis or plane.
    fn pull(&self, screen: Pos2, view: &SpaceView) -> Option<DVec3> {
        let centre = self.pivot.position;
        let (normal, kept) = match self.part {
            // The plane through the axis that best faces the camera.
            Part::Axis(axis) => ((view.camera.eye - centre).reject_from(DVec3::AXES[axis]), DVec3::AXES[axis]),
            _ => (DVec3::Y, DVec3::new(1.0, 0.0, 1.0)),
        };
        Some((view.meet(screen, centre, normal)? - view.meet(self.start, centre, normal)?) * kept)
    }

    /// How far the pointer has gone round the ring. Seen edge on, the ring turns by the distance dragged.
    fn angle_deg(&self, screen: Pos2, view: &SpaceView) -> f64 {
        const EDGE_ON: f64 = 0.2;
        let ([first, second], centre) = (self.part.ring_axes(&self.pivot), self.pivot.position);
        let (normal, to_eye) = (first.cross(second), (view.camera.eye - centre).normalize());
        let arm = |screen: Pos2| Some(view.meet(screen, centre, normal)? - centre);
        match arm(self.start).zip(arm(screen)).filter(|_| normal.dot(to_eye).abs() > EDGE_ON) {
            Some((from, to)) => from.cross(to).dot(normal).atan2(from.dot(to)).to_degrees(),
            None => {
                let ([right, up, _], near_side_goes, pulled) =
                    (view.camera.axes(), normal.cross(to_eye), screen - self.start);
                ((right * f64::from(pulled.x) - up * f64::from(pulled.y)).dot(near_side_goes) / SIZE).to_degrees()
            }
        }
    }
}

pub(super) fn paint(painter: &Painter, editor: &Editor, view: &SpaceView) {
    let gizmo = &editor.view3d.gizmo;
    let Some(pivot) = pivot(editor) else { return };
    for part in Part::all(gizmo.mode, &pivot) {
        let (line, is_hot) = (part.outline(&pivot, view), gizmo.hot == Some(part));
        let colour = if is_hot { theme::STRONG } else { part.colour() };
        painter.line(line.clone(), Stroke::new(4.5, theme::HALO));
        painter.line(line.clone(), Stroke::new(2.5, colour));
        match (part, &line[..]) {
            (Part::Axis(axis), &[tail, tip]) => {
                let way = (tip - tail).normalized();
                let head =
                    vec![tip + way * 7.0, tip - way * 6.0 - way.rot90() * 5.5, tip - way * 6.0 + way.rot90() * 5.5];
                painter.add(Shape::convex_polygon(head, colour, Stroke::new(1.0, theme::HALO)));
                paint_tag(painter, tip + way * 18.0, ["X", "Y", "Z"][axis], colour);
            }
            (Part::Plane, [corners @ .., _]) => {
                painter.add(Shape::convex_polygon(corners.to_vec(), colour.gamma_multiply(0.5), Stroke::NONE));
            }
            (Part::Scale, &[_, tip]) => {
                painter.rect(
                    Rect::from_center_size(tip, Vec2::splat(11.0)),
                    2,
                    colour,
                    Stroke::new(1.0, theme::HALO),
                    egui::StrokeKind::Outside,
                );
            }
            (Part::Turn | Part::Bank, &[first, ..]) => paint_tag(painter, first, part.label(), colour),
            _ => {}
        }
    }
    if let (Some(drag), Some(pointer)) = (&gizmo.drag, painter.ctx().pointer_latest_pos())
        && !drag.readout.is_empty()
    {
        paint_tag(painter, pointer - vec2(0.0, 22.0), &drag.readout, theme::STRONG);
    }
}
