//! The tool that the editor starts with, and that others fall back on.

use chicane_formats::{Id, Kind};
use chicane_world::maths::{on_map, rounded};
use egui::{CursorIcon, Pos2, Rect, Stroke, StrokeKind};
use glam::{DVec2, DVec3};

use super::{Hit, highlight, pick, select_only, transform};
use crate::Context;
use crate::document::{Document, Selection, road_edits};
use crate::names::name_of;
use crate::preferences::Preferences;
use crate::roads;
use crate::subject::Tool;
use crate::ui::theme;
use crate::view::{Handle, Leg, Overlay, Phase, Pointer};

/// On the map a point of screen can be many metres, which is too coarse for heights.
const MOST_RISE_PER_POINT_M: f64 = 0.2;

/// Selects, moves, and drags handles.
pub enum SelectTool {
    /// No button is down.
    Idle {
        /// What a press would take.
        hover: Option<Hit>,
    },
    /// The whole selection follows the pointer, in an open gesture.
    Moving {
        /// The point or object that was pressed. A click selects it alone.
        id: Id,
        /// Where that was at the press.
        grab: Grab,
        /// Whether a click takes it out of the selection, as one with Shift does.
        toggles: bool,
    },
    /// A handle follows the pointer, in an open gesture.
    Reshaping {
        /// The handle that was pressed, which says what its drag does.
        handle: Handle,
        /// Where that was at the press.
        grab: Grab,
    },
    /// The press took nothing that moves: a drag draws a box, and a click picks the road or a scatter rule.
    Boxing {
        /// The corner at which the button went down.
        start: Pos2,
        /// The corner that follows the pointer.
        end: Pos2,
        /// What stays selected whatever the box holds: the earlier selection, if Shift was down.
        kept: Selection,
    },
}

/// Where a drag took hold.
pub struct Grab {
    position: DVec3,
    screen: Pos2,
}

impl Grab {
    /// Where the held thing is now wanted. Shift keeps it to one axis.
    fn target(&self, pointer: &Pointer<'_>, preferences: &Preferences) -> Option<DVec2> {
        let start = on_map(self.position);
        let pulled = self.pulled(pointer)?;
        let target = pointer.snap(start + pulled, preferences);
        if !pointer.modifiers.shift {
            Some(target)
        } else if pulled.x.abs() > pulled.y.abs() {
            Some(target.with_y(start.y))
        } else {
            Some(target.with_x(start.x))
        }
    }

    /// How far the pointer has gone over the map.
    fn pulled(&self, pointer: &Pointer<'_>) -> Option<DVec2> {
        let on_plane = |screen: Pos2| pointer.view.on_plane(screen, self.position.y);
        Some(on_plane(pointer.screen)? - on_plane(self.screen)?)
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
        Self::Moving { id, grab: Grab { position, screen: pointer.screen }, toggles: false }
    }

    fn press(pointer: &Pointer<'_>, cx: &mut Context) -> Self {
        match pick(cx, pointer) {
            Some(Hit::Handle(handle)) => {
                cx.document.begin(handle.label);
                let grab = Grab { position: handle.position, screen: pointer.screen };
                Self::Reshaping { handle, grab }
            }
            // A rule's props are passed over, or no box could be started in a forest.
            Some(Hit::Thing(id, position)) if !is_unselected_rule(&cx.document, id) => {
                Self::press_thing(id, position, pointer, &mut cx.document)
            }
            _ => {
                let kept = if pointer.modifiers.shift { cx.document.selection.clone() } else { Selection::new() };
                Self::Boxing { start: pointer.screen, end: pointer.screen, kept }
            }
        }
    }

    fn press_thing(id: Id, position: DVec3, pointer: &Pointer<'_>, document: &mut Document) -> Self {
        let adds = pointer.modifiers.shift;
        let is_selected = document.selection.contains(&id);

        if !adds && !is_selected {
            document.selection.clear();
        }
        document.selection.insert(id);
        let slides = document.selection.len() == 1 && roads::is_junction(document.world(), id);
        document.begin(if slides { "Slide the junction" } else { "Move" });
        Self::Moving { id, grab: Grab { position, screen: pointer.screen }, toggles: adds && is_selected }
    }

    fn drag(&mut self, pointer: &Pointer<'_>, cx: &mut Context) {
        match self {
            Self::Idle { .. } => {}
            Self::Moving { grab, .. } if pointer.modifiers.alt => {
                cx.document.update(|edit| transform::shift(edit, DVec2::ZERO, grab.rise_m(pointer)));
            }
            Self::Moving { grab, .. } => {
                let target =
                    match lone_leg(&cx.document).filter(|_| pointer.modifiers.shift && pointer.modifiers.command) {
                        Some(leg) => {
                            grab.pulled(pointer).map(|pulled| leg.rounded(on_map(grab.position) + pulled, pointer.view))
                        }
                        None => grab.target(pointer, &cx.preferences),
                    };
                if let Some(target) = target {
                    cx.document.update(|edit| transform::shift(edit, target - on_map(grab.position), 0.0));
                }
            }
            Self::Reshaping { handle, grab } => {
                if let Some(target) = grab.target(pointer, &cx.preferences) {
                    cx.document.update(|edit| (handle.drag)(edit, target));
                }
            }
            Self::Boxing { start, end, kept } => {
                *end = pointer.screen;
                let mut selection = pick::inside(cx, pointer.view, Rect::from_two_pos(*start, *end));
                selection.extend(kept.iter());
                cx.document.selection = selection;
            }
        }
    }

    fn release(&mut self, pointer: &Pointer<'_>, cx: &mut Context) {
        cx.document.commit();
        let ended = std::mem::take(self);
        if pointer.moved {
            return;
        }
        match ended {
            Self::Moving { id, toggles: true, .. } => _ = cx.document.selection.remove(&id),
            Self::Moving { id, .. } if !pointer.modifiers.shift => select_only(cx, id),
            Self::Boxing { kept, .. } => click_background(pointer, cx, kept),
            _ => {}
        }
    }
}

/// A click on the road, on a rule's prop or on nothing. `selection` is what the press kept.
fn click_background(pointer: &Pointer<'_>, cx: &mut Context, mut selection: Selection) {
    match pick(cx, pointer) {
        Some(Hit::Road(piece, place)) => {
            cx.cursor.put_at(place);
            let has_sections = cx.level().road().is_some_and(|road| road.points().is_empty());
            let side_road = roads::side_road(cx.world(), place.road).map(|side| side.id);
            if let Some(id) = side_road.or(has_sections.then_some(piece)) {
                let was_selected = selection.remove(&id);
                if !was_selected {
                    selection.insert(id);
                }
            }
        }
        Some(Hit::Thing(rule, _)) if selection.is_empty() => return select_only(cx, rule),
        Some(Hit::Thing(rule, _)) => {
            selection.insert(rule);
        }
        Some(Hit::Handle(_)) | None => {}
    }
    cx.document.selection = selection;
}

/// The leg that leads to a spline's point, if that is all that is selected.
fn lone_leg(document: &Document) -> Option<Leg> {
    let id = *document.selection.first().filter(|_| document.selection.len() == 1)?;
    let plan = document.level().road_of_piece(id)?;
    let (before, after) = plan.points().split_at(plan.points().iter().position(|point| point.id == id)?);
    Leg::after(before.iter().rev().chain(after.iter().rev().filter(|_| plan.closed)))
}

fn is_unselected_rule(document: &Document, id: Id) -> bool {
    let is_rule = document.level().objects.get(id).is_some_and(|object| matches!(object.kind, Kind::Scatter(_)));
    is_rule && !document.selection.contains(&id)
}

fn hover_hint(document: &Document, hit: &Hit) -> String {
    let has_points = document.level().road().is_some_and(|road| !road.points().is_empty());
    match hit {
        Hit::Handle(handle) => format!("Drag: {}", handle.label.to_lowercase()),
        Hit::Thing(id, _) if roads::is_junction(document.world(), *id) => {
            "Junction · Drag slides it along the road, or onto another · Click selects".to_owned()
        }
        Hit::Thing(id, _) => {
            let name = match document.level().objects.get(*id) {
                Some(object) => name_of(document.world(), object),
                None => "Road point".to_owned(),
            };
            if is_unselected_rule(document, *id) {
                format!("{name} · Click selects the rule · Drag draws a box · Right-click for more")
            } else {
                format!("{name} · Click selects · Drag moves · Alt+drag raises · Right-click for more")
            }
        }
        Hit::Road(_, place) if roads::side_road(document.world(), place.road).is_some() => {
            format!("{} · Click selects · Double-click inserts a point", document.level().road_label(place.road))
        }
        Hit::Road(..) if has_points => {
            "Double-click inserts a point · Click, then Shift+F5, plays from here".to_owned()
        }
        Hit::Road(..) => "Click selects this section · Shift+F5 then plays from here".to_owned(),
    }
}

/// Labels a spline point with its height, once a drag has raised or lowered it.
fn label_height(cx: &Context, overlay: &Overlay<'_>, held: Id, grab: &Grab) {
    if let Some((_, position)) = pick::spline_points(cx).find(|(id, _)| *id == held)
        && position.y != grab.position.y
        && !roads::is_junction(cx.world(), held)
    {
        overlay.label(position, format!("Height {:.1} m", position.y));
    }
}

impl<S> Tool<S> for SelectTool {
    fn hint(&self, _: &S, cx: &Context) -> String {
        let hint = match self {
            Self::Idle { hover: Some(hit) } => return hover_hint(&cx.document, hit),
            Self::Idle { hover: None } => {
                "Click or drag a box to select · Shift adds · Middle drag moves the view · Wheel zooms · F frames"
            }
            Self::Moving { .. } if lone_leg(&cx.document).is_some() => {
                "Shift locks an axis · Ctrl toggles snapping · Both round the length and angle · Alt raises · Esc cancels"
            }
            Self::Moving { .. } => "Shift locks an axis · Ctrl toggles snapping · Alt moves up and down · Esc cancels",
            Self::Reshaping { .. } => "Ctrl toggles snapping · Esc cancels",
            Self::Boxing { .. } => "Release to select what is in the box",
        };
        hint.to_owned()
    }

    fn pointer(&mut self, _: &mut S, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>) {
        match phase {
            Phase::Hover => *self = Self::Idle { hover: pick(cx, pointer) },
            Phase::Press => *self = Self::press(pointer, cx),
            Phase::Drag if pointer.moved => self.drag(pointer, cx),
            Phase::Drag => {}
            Phase::Release => self.release(pointer, cx),
            Phase::DoubleClick => {
                if let Some(Hit::Road(_, place)) = pick(cx, pointer) {
                    road_edits::insert_point_at(&mut cx.document, place);
                }
            }
            Phase::SecondaryClick => match pick(cx, pointer) {
                Some(Hit::Thing(id, _)) if !cx.document.selection.contains(&id) => select_only(cx, id),
                Some(Hit::Road(_, place)) => cx.cursor.put_at(place),
                _ => {}
            },
        }
    }

    fn overlay(&self, _: &S, cx: &Context, overlay: &mut Overlay<'_>) {
        for handle in &overlay.handles {
            highlight::handle(overlay, handle, false);
        }
        if !overlay.has_pointer {
            return;
        }
        match self {
            Self::Idle { hover: Some(Hit::Handle(handle)) } => highlight::handle(overlay, handle, true),
            Self::Idle { hover: Some(Hit::Thing(id, _)) } => {
                highlight::highlight(cx, overlay, &Selection::from([*id]), theme::STRONG);
            }
            Self::Moving { id, grab, .. } => label_height(cx, overlay, *id, grab),
            Self::Boxing { start, end, .. } => {
                let area = Rect::from_two_pos(*start, *end);
                let fill = theme::ACCENT.gamma_multiply(0.12);
                overlay.painter.rect(area, 0, fill, Stroke::new(1.0, theme::ACCENT), StrokeKind::Middle);
            }
            Self::Idle { .. } | Self::Reshaping { .. } => {}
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
