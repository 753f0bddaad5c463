//! Moves the selection.

use chicane_world::maths::rounded;
use egui::{Event, Key};
use glam::DVec2;

use crate::Editor;
use crate::document::Edit;
use crate::viewport::placement;

const ARROWS: [Key; 4] = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];

/// Moves the selected points and objects over the map, and up by `rise_m`.
pub fn shift(edit: &mut Edit<'_>, over_map: DVec2, rise_m: f64) {
    let selection = &*edit.selection;
    if selection.iter().any(|&id| edit.before.road.piece(id).is_some()) {
        let points = edit.level.road_mut().and_then(|road| road.points_mut()).into_iter().flatten();
        for point in points.filter(|point| selection.contains(&point.id)) {
            point.x_m = rounded(point.x_m + over_map.x, 3);
            point.y_m = rounded(point.y_m + rise_m, 3);
            point.z_m = rounded(point.z_m + over_map.y, 3);
        }
    }
    let before = edit.before;
    for object in selection.iter().filter_map(|&id| before.level.objects.get(id)) {
        // What is anchored to a moving piece moves with that already.
        if object.place.anchor().is_some_and(|anchor| selection.contains(&anchor.piece)) {
            continue;
        }
        let moved =
            if over_map == DVec2::ZERO { Some(object.clone()) } else { placement::shifted(before, object, over_map) };
        if let Some(mut moved) = moved {
            moved.lift_m = rounded(moved.lift_m + rise_m, 3);
            edit.level.objects.insert(moved);
        }
    }
}

/// The arrow keys move the selection by a metre, or by ten with Shift. With Alt they raise and lower it.
pub(super) fn nudge(editor: &mut Editor) {
    let ctx = &editor.ctx;
    let is_taken =
        editor.keys_captured || ctx.memory(|memory| memory.focused().is_some() || memory.top_modal_layer().is_some());
    // A key that is still held from driving repeats, and that must not move anything.
    let is_fresh_press =
        |event: &Event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if ARROWS.contains(key));
    let is_free = !is_taken && !editor.document.in_gesture() && editor.shell.is_editing();
    editor.select.may_nudge =
        is_free && (editor.select.may_nudge || ctx.input(|input| input.events.iter().any(is_fresh_press)));
    if !editor.select.may_nudge {
        return;
    }
    let (arrows, modifiers) = ctx.input(|input| {
        let axis = |less: Key, more: Key| input.num_presses(more) as f64 - input.num_presses(less) as f64;
        (DVec2::new(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown)), input.modifiers)
    });
    if arrows != DVec2::ZERO && !modifiers.command {
        let step = arrows * if modifiers.shift { 10.0 } else { 1.0 };
        let (over_map, rise_m) = if modifiers.alt { (DVec2::ZERO, -step.y) } else { (step, 0.0) };
        editor.document.edit("Nudge", |edit| shift(edit, over_map, rise_m));
    }
}
