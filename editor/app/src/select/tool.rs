use chicane_formats::{Id, Kind};
use chicane_world::maths::{on_map, rounded};
use egui::{CursorIcon, Pos2, Rect, Stroke, StrokeKind};
use glam::{DVec2, DVec3};

use super::{Hit, name_of, overlay, pick, transform};
use crate::Editor;
use crate::document::Selection;
use crate::ui::theme;
use crate::viewport::{Handle, Overlay, Phase, Pointer, Tool};

/// On the map a point of screen can be many metres, which is too coarse for heights.
const MOST_RISE_PER_POINT_M: f64 = 0.2;

/// Selects, moves, and drags handles.
pub enum SelectTool {
    Idle { hover: Option<Hit> },
    Moving { id: Id, grab: Grab },
    Reshaping { handle: Handle, grab: Grab },
    Boxing { start: Pos2, end: Pos2, kept: Selection },
}

/// Where a drag took hold.
pub struct Grab {
    position: DVec3,
    screen: Pos2,
}

impl Grab {
    /// Where the held thing is now wanted. Shift keeps it to one axis.
    fn target(&self, pointer: &Pointer<'_>, editor: &Editor) -> Option<DVec2> {
        let on_plane = |screen: Pos2| pointer.view.on_plane(screen, self.position.y);
        let (start, pulled) = (on_map(self.position), on_plane(pointer.screen)? - on_plane(self.screen)?);
        let target = pointer.snap(start + pulled, &editor.preferences);
        Some(match pointer.modifiers.shift {
            true if pulled.x.abs() > pulled.y.abs() => target.with_y(start.y),
            true => target.with_x(start.x),
            false => target,
        })
    }

    fn rise_m(&self, pointer: &Pointer<'_>) -> f64 {
        let per_point_m = pointer.view.metres_per_point(self.position).min(MOST_RISE_PER_POINT_M);
        rounded(f64::from(self.screen.y - pointer.screen.y) * per_point_m, 1)
    }
}

impl Default for SelectTool {
    fn default() -> Self {
        Self::Idle { hover: None }
    }
}

impl SelectTool {
    /// Starts moving the selection, within a gesture that is already open.
    pub fn moving(id: Id, position: DVec3, pointer: &Pointer<'_>) -> Self {
        Self::Moving { id, grab: Grab { position, screen: pointer.screen } }
    }

    fn press(pointer: &Pointer<'_>, editor: &mut Editor) -> Self {
        let (adds, hit) = (pointer.modifiers.shift, pick(editor, pointer));
        // Or no box could be started in a forest.
        let hit = hit.filter(|hit| !matches!(hit, Hit::Thing(id, _) if is_unselected_rule(editor, *id)));
        let document = &mut editor.document;
        match hit {
            Some(Hit::Handle(handle)) => {
                document.begin(handle.label);
                Self::Reshaping { grab: Grab { position: handle.position, screen: pointer.screen }, handle }
            }
            Some(Hit::Thing(id, _)) if adds && document.selection.remove(&id) => Self::default(),
            Some(Hit::Thing(id, position)) => {
                if !adds && !document.selection.contains(&id) {
                    document.selection.clear();
                }
                document.selection.insert(id);
                document.begin("Move");
                Self::moving(id, position, pointer)
            }
            Some(Hit::Road(..)) | None => {
                let kept = if adds { document.selection.clone() } else { Selection::new() };
                Self::Boxing { start: pointer.screen, end: pointer.screen, kept }
            }
        }
    }

    fn drag(&mut self, pointer: &Pointer<'_>, editor: &mut Editor) {
        match self {
            Self::Idle { .. } => {}
            Self::Moving { grab, .. } if pointer.modifiers.alt => {
                editor.document.update(|edit| transform::shift(edit, DVec2::ZERO, grab.rise_m(pointer)));
            }
            Self::Moving { grab, .. } => {
                if let Some(target) = grab.target(pointer, editor) {
                    editor.document.update(|edit| transform::shift(edit, target - on_map(grab.position), 0.0));
                }
            }
            Self::Reshaping { handle, grab } => {
                if let Some(target) = grab.target(pointer, editor) {
                    editor.document.update(|edit| (handle.drag)(edit, target));
                }
            }
            Self::Boxing { start, end, kept } => {
                *end = pointer.screen;
                editor.document.selection =
                    &pick::inside(editor, pointer.view, Rect::from_two_pos(*start, *end)) | kept;
            }
        }
    }

    fn click(&mut self, pointer: &Pointer<'_>, editor: &mut Editor) {
        match self {
            Self::Moving { id, .. } if !pointer.modifiers.shift => super::select_only(editor, *id),
            Self::Boxing { kept, .. } => {
                match pick(editor, pointer) {
                    Some(Hit::Road(piece, distance_m)) => {
                        editor.cursor.distance_m = distance_m;
                        if editor.level().road().is_some_and(|road| road.points().is_empty()) && !kept.remove(&piece) {
                            kept.insert(piece);
                        }
                    }
                    Some(Hit::Thing(rule, _)) if kept.is_empty() => return super::select_only(editor, rule),
                    Some(Hit::Thing(rule, _)) => _ = kept.insert(rule),
                    Some(Hit::Handle(_)) | None => {}
                }
                editor.document.selection = std::mem::take(kept);
            }
            _ => {}
        }
    }
}

fn is_unselected_rule(editor: &Editor, id: Id) -> bool {
    let is_rule = editor.level().objects.get(id).is_some_and(|object| matches!(object.kind, Kind::Scatter(_)));
    is_rule && !editor.document.selection.contains(&id)
}

impl Tool for SelectTool {
    fn hint(&self, editor: &Editor) -> String {
        let has_points = editor.level().road().is_some_and(|road| !road.points().is_empty());
        match self {
            Self::Idle { hover: Some(Hit::Handle(handle)) } => format!("Drag: {}", handle.label.to_lowercase()),
            Self::Idle { hover: Some(Hit::Thing(id, _)) } => {
                let name = editor
                    .level()
                    .objects
                    .get(*id)
                    .map_or("Road point".to_owned(), |object| name_of(editor.world(), object));
                match is_unselected_rule(editor, *id) {
                    true => format!("{name} · Click selects the rule · Drag draws a box · Right-click for more"),
                    false => format!("{name} · Click selects · Drag moves · Alt+drag raises · Right-click for more"),
                }
            }
            Self::Idle { hover: Some(Hit::Road(..)) } if has_points => {
                "Double-click inserts a point · Click, then Shift+F5, plays from here".to_owned()
            }
            Self::Idle { hover: Some(Hit::Road(..)) } => {
                "Click selects this section · Shift+F5 then plays from here".to_owned()
            }
            Self::Idle { hover: None } => {
                "Click or drag a box to select · Shift adds · Middle drag moves the view · Wheel zooms · F frames"
                    .to_owned()
            }
            Self::Moving { .. } => {
                "Shift locks an axis · Ctrl toggles snapping · Alt moves up and down · Esc cancels".to_owned()
            }
            Self::Reshaping { .. } => "Ctrl toggles snapping · Esc cancels".to_owned(),
            Self::Boxing { .. } => "Release to select what is in the box".to_owned(),
        }
    }

    fn pointer(&mut self, phase: Phase, pointer: &Pointer<'_>, editor: &mut Editor) {
        match phase {
            Phase::Hover => *self = Self::Idle { hover: pick(editor, pointer) },
            Phase::Press => *self = Self::press(pointer, editor),
            Phase::Drag if pointer.moved => self.drag(pointer, editor),
            Phase::Drag => {}
            Phase::Release => {
                editor.document.commit();
                if !pointer.moved {
                    self.click(pointer, editor);
                }
                *self = Self::default();
            }
            Phase::DoubleClick => {
                if let Some(Hit::Road(_, distance_m)) = pick(editor, pointer) {
                    crate::road::insert_point_at(editor, distance_m);
                }
            }
            Phase::SecondaryClick => match pick(editor, pointer) {
                Some(Hit::Thing(id, _)) if !editor.document.selection.contains(&id) => super::select_only(editor, id),
                Some(Hit::Road(_, distance_m)) => editor.cursor.distance_m = distance_m,
                _ => {}
            },
        }
    }

    fn overlay(&self, editor: &Editor, overlay: &mut Overlay<'_>) {
        for handle in pick::handles(editor) {
            overlay::handle(overlay, &handle, false);
        }
        match self {
            _ if !overlay.has_pointer => {}
            Self::Idle { hover: Some(Hit::Handle(handle)) } => overlay::handle(overlay, handle, true),
            Self::Idle { hover: Some(Hit::Thing(id, _)) } => {
                overlay::highlight(editor, overlay, &Selection::from([*id]), theme::STRONG)
            }
            Self::Moving { id, grab } => {
                let lifted = pick::spline_points(editor).find(|point| point.0 == *id && point.1.y != grab.position.y);
                lifted.into_iter().for_each(|(_, at)| overlay.label(at, format!("Height {:.1} m", at.y)));
            }
            Self::Boxing { start, end, .. } => {
                let area = Rect::from_two_pos(*start, *end);
                overlay.painter.rect(
                    area,
                    0,
                    theme::ACCENT.gamma_multiply(0.12),
                    Stroke::new(1.0, theme::ACCENT),
                    StrokeKind::Middle,
                );
            }
            _ => {}
        }
    }

    fn cursor(&self) -> CursorIcon {
        match self {
            Self::Idle { hover: Some(Hit::Handle(_) | Hit::Thing(..)) } => CursorIcon::Grab,
            Self::Moving { .. } | Self::Reshaping { .. } => CursorIcon::Grabbing,
            _ => CursorIcon::Default,
        }
    }

    fn has_menu(&self) -> bool {
        true
    }
}
