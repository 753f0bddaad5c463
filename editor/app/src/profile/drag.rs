//! What the pointer does in the profile: drag a grip, stretch or reorder a section, or scrub.

use chicane_formats::{Anchor, RoadPlan};
use chicane_world::maths::rounded;
use chicane_world::road::UNIT_CURVE_RADIUS_M;
use egui::{CursorIcon, PointerButton, Pos2, Rect, Response, Ui};

use super::lanes::Quantity;
use super::pieces::{self, Grip};
use super::{Axis, Lane};
use crate::Editor;
use crate::document::Edit;
use crate::road::sections;

const REACH: f32 = 7.0;

#[derive(Clone, Copy)]
pub(super) enum Drag {
    Grip(Grip),
    /// The end of the section with this index.
    Stretch(usize),
    Reorder(usize),
    Scrub,
}

impl Drag {
    fn at(pointer: Pos2, editor: &Editor, (axis, lanes): (&Axis, &[Lane]), strip: Rect) -> Self {
        let road = &editor.world().road;
        if strip.height() > 0.0 && strip.y_range().contains(pointer.y) {
            let index = road.segments()[road.index_at(axis.distance_at(pointer.x - 3.0))].piece as usize;
            let piece = &road.pieces()[index];
            let is_on_end = (axis.x_of(piece.start_m + piece.length_m) - pointer.x).abs() <= 3.0;
            return if is_on_end { Self::Stretch(index) } else { Self::Reorder(index) };
        }
        let grips =
            pieces::usable_grips(editor, axis, lanes).into_iter().filter(|grip| grip.at.distance(pointer) <= REACH);
        grips.min_by(|a, b| a.at.distance(pointer).total_cmp(&b.at.distance(pointer))).map_or(Self::Scrub, Self::Grip)
    }

    /// The piece that it selects, its name in the history, and its cursor.
    fn about(self) -> (Option<usize>, &'static str, CursorIcon) {
        match self {
            Self::Grip(Grip { piece, quantity, .. }) => {
                let label = ["Change the height", "Change the curve", "Change the width", ""][quantity as usize];
                (Some(piece), label, CursorIcon::ResizeVertical)
            }
            Self::Stretch(index) => (Some(index), "Stretch the section", CursorIcon::ResizeHorizontal),
            Self::Reorder(index) => (Some(index), "Reorder sections", CursorIcon::Grab),
            Self::Scrub => (None, "", CursorIcon::Default),
        }
    }
}

/// Returns the grip that is held or under the pointer.
pub(super) fn interact(
    ui: &Ui,
    editor: &mut Editor,
    response: &Response,
    scales: (&Axis, &[Lane]),
    strip: Rect,
) -> Option<Grip> {
    let (origin, latest, modifiers) =
        ui.input(|input| (input.pointer.press_origin(), input.pointer.latest_pos(), input.modifiers));
    let starts = response.drag_started_by(PointerButton::Primary);
    if let Some(pressed_at) = origin.or(latest).filter(|_| starts || response.clicked()) {
        let drag = Drag::at(pressed_at, editor, scales, strip);
        if let (Some(index), label, _) = drag.about() {
            let (id, selection) = (editor.world().road.pieces()[index].id, &mut editor.document.selection);
            if !modifiers.shift && (!starts || !selection.contains(&id)) {
                selection.clear();
            }
            selection.insert(id);
            editor.document.begin(label);
        }
        editor.profile.drag = Some(drag);
    }
    if let (Some(drag), Some(pointer)) = (editor.profile.drag, latest) {
        apply(drag, editor, scales, origin.filter(|_| !response.clicked()), pointer, modifiers.alt);
    }
    let current = editor.profile.drag.or_else(|| Some(Drag::at(response.hover_pos()?, editor, scales, strip)))?;
    if !response.dragged() && editor.profile.drag.take().is_some() {
        editor.document.commit();
    }
    if response.double_clicked() && matches!(current, Drag::Scrub) {
        crate::road::insert_point_at(editor, editor.cursor.distance_m);
    }
    ui.ctx().set_cursor_icon(current.about().2);
    if let Drag::Grip(grip) = current { Some(grip) } else { None }
}

fn apply(
    drag: Drag,
    editor: &mut Editor,
    (axis, lanes): (&Axis, &[Lane]),
    origin: Option<Pos2>,
    pointer: Pos2,
    lifts_the_rest: bool,
) {
    let (at_m, document) = (axis.distance_at(pointer.x), &mut editor.document);
    match (drag, origin) {
        (Drag::Scrub, _) => editor.cursor.move_to(at_m.clamp(0.0, document.world().road.length_m())),
        (_, None) => {}
        (Drag::Grip(grip), Some(origin)) => {
            let gain = f64::from(origin.y - pointer.y) * lanes[grip.quantity as usize].per_point();
            document.update(|edit| change_selected(edit, grip, gain, lifts_the_rest));
        }
        (Drag::Stretch(index), _) => drop(document.update(|edit| {
            let length_m = at_m - edit.before.road.pieces()[index].start_m;
            let all = edit.level.road_mut().and_then(RoadPlan::sections_mut);
            all.into_iter().for_each(|all| all[index] = sections::with_length(&all[index], length_m));
        })),
        (Drag::Reorder(_), _) => drop(document.update(|edit| {
            let others = edit.before.road.pieces().iter().filter(|piece| !edit.selection.contains(&piece.id));
            let passed = others.filter(|piece| piece.start_m + piece.length_m / 2.0 < at_m).count();
            sections::move_selected(edit, passed);
        })),
    }
}

/// Adds `gain` to the grip's figure on every selected piece.
///
/// A section's hill is relative, so the next section takes the gain back unless the road after it should rise too.
fn change_selected(edit: &mut Edit<'_>, grip: Grip, gain: f64, lifts_the_rest: bool) {
    let (road, selection) = (&edit.before.road, &*edit.selection);
    let Some(plan) = edit.level.road_mut() else { return };
    let add =
        |figure: &mut f64, gain: f64, [low, high]: [f64; 2]| *figure = rounded(*figure + gain, 1).clamp(low, high);
    let widen = |left_m: &mut f64, right_m: &mut f64| match grip.is_right {
        true => add(right_m, -gain, [1.0, 200.0]),
        false => add(left_m, gain, [1.0, 200.0]),
    };
    let mut starts_higher = false;
    for section in plan.sections_mut().into_iter().flatten() {
        let is_selected = selection.contains(&section.id);
        match grip.quantity {
            Quantity::Height if is_selected != starts_higher => {
                add(&mut section.hill_m, rounded(if is_selected { gain } else { -gain }, 1), [-5_000.0, 5_000.0])
            }
            Quantity::Curve if is_selected => add(&mut section.curve, gain, [-100.0, 100.0]),
            Quantity::Width if is_selected => widen(&mut section.left_m, &mut section.right_m),
            _ => {}
        }
        starts_higher = is_selected && !lifts_the_rest;
    }
    let points = plan.points_mut().into_iter().flatten().enumerate();
    for (index, point) in points.filter(|(_, point)| selection.contains(&point.id)) {
        match grip.quantity {
            Quantity::Height => point.y_m = rounded(point.y_m + gain, 1),
            Quantity::Curve => {
                // Moving a point s to the left, with neighbours a and b away, bends the road there right by about 3s / ab.
                let pieces = road.pieces();
                let spans_m2 = pieces[(index + pieces.len() - 1) % pieces.len()].length_m * pieces[index].length_m;
                let left = -road.frame_of(Anchor { piece: point.id, along: 0.0 }).unwrap_or_default().right();
                let shift = left * gain / UNIT_CURVE_RADIUS_M * spans_m2 / 3.0;
                (point.x_m, point.z_m) = (rounded(point.x_m + shift.x, 2), rounded(point.z_m + shift.y, 2));
            }
            _ => widen(&mut point.left_m, &mut point.right_m),
        }
    }
}
