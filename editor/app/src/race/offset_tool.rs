//! Selecting offsets, and pulling them out of the route's nodes.

use std::sync::Arc;

use chicane_formats::{BotOffset, Id, Object, Tunable};
use chicane_game::race::{Track, offsets};
use chicane_world::maths::{on_map, rounded};
use egui::{CursorIcon, Pos2, Rect, Stroke, StrokeKind};
use glam::DVec2;

use crate::Editor;
use crate::document::Selection;
use crate::ui::theme;
use crate::viewport::{Overlay, Phase, Pointer, Tool};

const REACH_POINTS: f32 = 9.0;

/// A node, and the offset on it if it has one.
#[derive(Clone, Copy)]
pub(super) struct Target {
    node: usize,
    offset: Option<(Id, BotOffset)>,
}

pub(super) enum OffsetTool {
    Idle {
        hovered: Option<Target>,
    },
    /// It keeps the track that it began on, since each move of the arrow starts another bake.
    Pulling {
        target: Target,
        track: Arc<Track>,
    },
    Boxing {
        corners: [Pos2; 2],
        view: Rect,
        kept: Selection,
    },
}

impl Default for OffsetTool {
    fn default() -> Self {
        Self::Idle { hovered: None }
    }
}

impl Tool for OffsetTool {
    fn hint(&self, _editor: &Editor) -> String {
        match self {
            Self::Idle { .. } => {
                "Drag from a node to shift the learner's aim there. Click or box arrows to select them, Shift adds"
            }
            Self::Pulling { .. } => "Shift keeps it square to the route, Esc cancels",
            Self::Boxing { .. } => "Let go to select the arrows inside",
        }
        .to_owned()
    }

    fn pointer(&mut self, phase: Phase, pointer: &Pointer<'_>, editor: &mut Editor) {
        match (phase, &mut *self) {
            (Phase::Hover, _) => *self = Self::Idle { hovered: pick(editor, pointer) },
            (Phase::Press, _) => *self = press(pointer, editor),
            (Phase::Drag, Self::Pulling { target, track }) if pointer.moved => pull(*target, track, pointer, editor),
            (Phase::Drag, Self::Boxing { corners, kept, .. }) => {
                corners[1] = pointer.screen;
                let area = Rect::from_two_pos(corners[0], corners[1]);
                let inside = editor.race.arrows.all().iter().filter(|arrow| {
                    editor.select.can_pick(arrow.placed.id)
                        && pointer.view.project(arrow.ends[0]).is_some_and(|node| area.contains(node))
                });
                editor.document.selection = inside.map(|arrow| arrow.placed.id).chain(kept.iter().copied()).collect();
            }
            (Phase::Release, _) => {
                editor.document.commit();
                *self = Self::default();
            }
            _ => {}
        }
    }

    fn overlay(&self, editor: &Editor, overlay: &mut Overlay<'_>) {
        let Some(track) = editor.race.arrows.track() else { return };
        paint_bare_nodes(editor, track, overlay);
        match self {
            Self::Idle { hovered: Some(target) } if overlay.has_pointer => {
                let Some(&node) = track.route().points().get(target.node) else { return };
                overlay.ring(node, 7.0 * overlay.view.metres_per_point(node), (1.5, theme::STRONG));
                target.offset.iter().for_each(|(_, offset)| overlay.label(node, describe(editor, offset)));
            }
            Self::Boxing { corners, view, .. } if *view == overlay.view.rect() => {
                let (area, stroke) = (Rect::from_two_pos(corners[0], corners[1]), Stroke::new(1.0, theme::ACCENT));
                overlay.painter.rect(area, 0, theme::ACCENT.gamma_multiply(0.12), stroke, StrokeKind::Inside);
            }
            _ => {}
        }
    }

    fn cursor(&self) -> CursorIcon {
        match self {
            Self::Idle { hovered: Some(_) } => CursorIcon::Grab,
            Self::Pulling { .. } => CursorIcon::Grabbing,
            _ => CursorIcon::Default,
        }
    }
}

/// The arrow under the pointer, by its tip or its node, or else a bare node.
fn pick(editor: &Editor, pointer: &Pointer<'_>) -> Option<Target> {
    let arrows = editor.race.arrows.all().iter().map(|arrow| {
        let gap = pointer.points_to(arrow.ends[0]).min(pointer.points_to(arrow.ends[1]));
        (gap, Target { node: arrow.placed.node, offset: Some((arrow.placed.id, arrow.placed.offset)) })
    });
    let nodes = editor.race.arrows.track()?.route().points().iter().enumerate();
    let nodes = nodes.map(|(node, &position)| (pointer.points_to(position), Target { node, offset: None }));
    // Of equal gaps the first wins, so a node that has an arrow is never taken for a bare one.
    let (gap, target) = arrows.chain(nodes).min_by(|a, b| a.0.total_cmp(&b.0))?;
    (gap <= REACH_POINTS && target.offset.is_none_or(|(id, _)| editor.select.can_pick(id))).then_some(target)
}

fn press(pointer: &Pointer<'_>, editor: &mut Editor) -> OffsetTool {
    let picked = pick(editor, pointer).zip(editor.race.arrows.track().cloned());
    let selection = &mut editor.document.selection;
    if !pointer.modifiers.shift {
        selection.clear();
    }
    let Some((target, track)) = picked else {
        return OffsetTool::Boxing { corners: [pointer.screen; 2], view: pointer.view.rect(), kept: selection.clone() };
    };
    match target.offset {
        Some((id, _)) => {
            if !selection.insert(id) {
                selection.remove(&id);
            }
            editor.document.begin("Move an offset");
        }
        None => {
            editor.document.begin("Add an offset");
            set(target, BotOffset::default(), &track, editor);
        }
    }
    OffsetTool::Pulling { target, track }
}

fn pull(target: Target, track: &Track, pointer: &Pointer<'_>, editor: &mut Editor) {
    let (node, tangent) = (track.route().points()[target.node], track.route().tangent(target.node));
    let Some(tip) = pointer.view.on_plane(pointer.screen, node.y) else { return };
    let vector = tip - on_map(node);
    let shift_m = DVec2::new(if pointer.modifiers.shift { 0.0 } else { vector.dot(tangent) }, tangent.perp_dot(vector));
    let before = target.offset.map(|(_, offset)| offset).unwrap_or_default();
    let mut offset = BotOffset { ahead_m: rounded(shift_m.x, 1), right_m: rounded(shift_m.y, 1), ..before };
    offset.clamp_to_ranges();
    set(target, offset, track, editor);
}

/// Puts `offset` on the target's node as part of the open gesture, and selects it.
fn set(target: Target, offset: BotOffset, track: &Track, editor: &mut Editor) {
    editor.document.update(|edit| {
        let fresh = offsets::object_on(target.node, offset, edit.before, track)?;
        match target.offset {
            Some((id, _)) => {
                let object = edit.level.objects.get_mut(id)?;
                *object = Object { kind: fresh.kind, place: fresh.place, lift_m: fresh.lift_m, ..object.clone() };
                edit.selection.insert(id);
            }
            None => drop(edit.add_selected(fresh)),
        }
        Some(())
    });
}

fn describe(editor: &Editor, offset: &BotOffset) -> String {
    let (unit, side) = (editor.preferences.preview.unit, if offset.right_m < 0.0 { "left" } else { "right" });
    let cap = (offset.speed_cap_mps > 0.0)
        .then(|| format!(", at most {:.0} {}", unit.of_mps(offset.speed_cap_mps), unit.label()));
    format!("{:.1} m {side}{}", offset.right_m.abs(), cap.unwrap_or_default())
}

fn paint_bare_nodes(editor: &Editor, track: &Track, overlay: &Overlay<'_>) {
    let taken: std::collections::BTreeSet<usize> =
        editor.race.arrows.all().iter().map(|arrow| arrow.placed.node).collect();
    let nodes = track.route().points().iter().enumerate();
    overlay.dots(nodes.filter(|(index, _)| !taken.contains(index)).map(|(_, &node)| node));
}
