//! Selecting offsets, and pulling them out of the route's nodes.

use std::collections::BTreeSet;
use std::sync::Arc;

use chicane_core::Context;
use chicane_core::context::Visibility;
use chicane_core::document::{Document, Selection};
use chicane_core::subject::Tool;
use chicane_core::ui::theme;
use chicane_core::view::{Overlay, Phase, Pointer};
use chicane_formats::{BotOffset, Id, Object, Tunable};
use chicane_game::race::{Track, offsets};
use chicane_player::SpeedUnit;
use chicane_world::maths::{on_map, rounded};
use egui::{CursorIcon, Pos2, Rect, Stroke, StrokeKind};

use super::Bots;
use super::arrows::{Arrow, Arrows};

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
        from: Pos2,
        to: Pos2,
        /// The view that the box is drawn in.
        view: Rect,
        /// What stays selected, wherever the box goes.
        kept: Selection,
    },
}

impl Default for OffsetTool {
    fn default() -> Self {
        Self::Idle { hovered: None }
    }
}

impl Tool<Bots> for OffsetTool {
    fn hint(&self, _: &Bots, _: &Context) -> String {
        let hint = match self {
            Self::Idle { .. } => {
                "Drag from a node to shift the learner's aim there. Click or box arrows to select them, Shift adds"
            }
            Self::Pulling { .. } => "Shift keeps it square to the route, Esc cancels",
            Self::Boxing { .. } => "Let go to select the arrows inside",
        };
        hint.to_owned()
    }

    fn pointer(&mut self, bots: &mut Bots, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>) {
        let arrows = &bots.arrows;
        match (phase, &mut *self) {
            (Phase::Hover, _) => *self = Self::Idle { hovered: Target::under(arrows, &cx.visibility, pointer) },
            (Phase::Press, _) => *self = Self::pressed(arrows, cx, pointer),
            (Phase::Drag, Self::Pulling { target, track }) if pointer.moved => {
                target.pull(&mut cx.document, track, pointer);
            }
            (Phase::Drag, Self::Boxing { from, to, kept, .. }) => {
                *to = pointer.screen;
                let area = Rect::from_two_pos(*from, *to);
                cx.document.selection.clone_from(kept);
                for Arrow { placed, ends } in arrows.all() {
                    let is_inside = pointer.view.project(ends.node).is_some_and(|node| area.contains(node));
                    if is_inside && cx.visibility.can_pick(placed.id) {
                        cx.document.selection.insert(placed.id);
                    }
                }
            }
            (Phase::Release, _) => {
                cx.document.commit();
                *self = Self::default();
            }
            _ => {}
        }
    }

    fn overlay(&self, bots: &Bots, cx: &Context, overlay: &mut Overlay<'_>) {
        let Some(track) = bots.arrows.track() else { return };
        paint_bare_nodes(&bots.arrows, track, overlay);
        match self {
            Self::Idle { hovered: Some(target) } if overlay.has_pointer => {
                let Some(&node) = track.route().points().get(target.node) else { return };
                overlay.ring(node, 7.0 * overlay.view.metres_per_point(node), (1.5, theme::STRONG));
                if let Some((_, offset)) = &target.offset {
                    overlay.label(node, describe(offset, cx.preferences.preview.unit));
                }
            }
            Self::Boxing { from, to, view, .. } if *view == overlay.view.rect() => {
                let area = Rect::from_two_pos(*from, *to);
                let stroke = Stroke::new(1.0, theme::ACCENT);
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

impl OffsetTool {
    /// Starts pulling what is under the pointer, or else a box.
    fn pressed(arrows: &Arrows, cx: &mut Context, pointer: &Pointer<'_>) -> Self {
        let document = &mut cx.document;
        if !pointer.modifiers.shift {
            document.selection.clear();
        }
        let (Some(target), Some(track)) = (Target::under(arrows, &cx.visibility, pointer), arrows.track()) else {
            let kept = document.selection.clone();
            return Self::Boxing { from: pointer.screen, to: pointer.screen, view: pointer.view.rect(), kept };
        };
        if let Some((id, _)) = target.offset {
            let was_selected = document.selection.remove(&id);
            if !was_selected {
                document.selection.insert(id);
            }
            document.begin("Move an offset");
        } else {
            document.begin("Add an offset");
            target.set(document, track, BotOffset::default());
        }
        Self::Pulling { target, track: track.clone() }
    }
}

impl Target {
    /// The arrow under the pointer, by its tip or its node, or else a bare node.
    fn under(arrows: &Arrows, visibility: &Visibility, pointer: &Pointer<'_>) -> Option<Self> {
        let with_arrows = arrows.all().iter().map(|Arrow { placed, ends }| {
            let gap = pointer.points_to(ends.node).min(pointer.points_to(ends.tip));
            (gap, Self { node: placed.node, offset: Some((placed.id, placed.offset)) })
        });
        let nodes = arrows.track()?.route().points().iter().enumerate();
        let bare = nodes.map(|(node, &position)| (pointer.points_to(position), Self { node, offset: None }));
        // Of equal gaps the first wins, so a node that has an arrow is never taken for a bare one.
        let (gap, target) = with_arrows.chain(bare).min_by(|(a, _), (b, _)| a.total_cmp(b))?;
        let can_pick = target.offset.is_none_or(|(id, _)| visibility.can_pick(id));
        (gap <= REACH_POINTS && can_pick).then_some(target)
    }

    /// Brings its arrow's tip to the pointer.
    fn pull(self, document: &mut Document, track: &Track, pointer: &Pointer<'_>) {
        let node = track.route().points()[self.node];
        let tangent = track.route().tangent(self.node);
        let Some(tip) = pointer.view.on_plane(pointer.screen, node.y) else { return };
        let shift = tip - on_map(node);
        let ahead_m = if pointer.modifiers.shift { 0.0 } else { shift.dot(tangent) };

        let mut offset = self.offset.map(|(_, offset)| offset).unwrap_or_default();
        offset.ahead_m = rounded(ahead_m, 1);
        offset.right_m = rounded(tangent.perp_dot(shift), 1);
        offset.clamp_to_ranges();
        self.set(document, track, offset);
    }

    /// Puts `offset` on its node as part of the open gesture, and selects it.
    fn set(self, document: &mut Document, track: &Track, offset: BotOffset) {
        document.update(|edit| {
            let Some(fresh) = offsets::object_on(self.node, offset, edit.before, track) else { return };
            let Some((id, _)) = self.offset else {
                edit.add_selected(fresh);
                return;
            };
            if let Some(object) = edit.level.objects.get_mut(id) {
                *object = Object { kind: fresh.kind, place: fresh.place, lift_m: fresh.lift_m, ..object.clone() };
                edit.selection.insert(id);
            }
        });
    }
}

fn describe(offset: &BotOffset, unit: SpeedUnit) -> String {
    let side = if offset.right_m < 0.0 { "left" } else { "right" };
    let mut words = format!("{:.1} m {side}", offset.right_m.abs());
    if offset.speed_cap_mps > 0.0 {
        words += &format!(", at most {:.0} {}", unit.of_mps(offset.speed_cap_mps), unit.label());
    }
    words
}

fn paint_bare_nodes(arrows: &Arrows, track: &Track, overlay: &Overlay<'_>) {
    let taken: BTreeSet<usize> = arrows.all().iter().map(|arrow| arrow.placed.node).collect();
    let nodes = track.route().points().iter().enumerate();
    let bare = nodes.filter(|(index, _)| !taken.contains(index));
    overlay.dots(bare.map(|(_, &node)| node));
}
