//! The tool that draws a wall, corner by corner. The navmesh follows it while it is drawn.

use chicane_core::Context;
use chicane_core::document::Document;
use chicane_core::preferences::Preferences;
use chicane_core::subject::Tool;
use chicane_core::ui::theme;
use chicane_core::view::{Overlay, Phase, Pointer, placement};
use chicane_formats::{Kind, Object, Wall};
use chicane_world::World;
use chicane_world::maths::{at_height, on_map};
use egui::Key;
use glam::{DVec2, DVec3};

use super::place::at_round_angle;
use super::{Structures, standing};

/// A click within this many screen points of a corner is on it.
const CORNER_REACH: f32 = 7.0;
/// A wall that reaches further than this from its first corner is free, or a slight turn of the road would swing it.
const LONGEST_ANCHORED_M: f64 = 60.0;

#[derive(Default)]
pub(super) struct WallTool {
    corners: Vec<DVec3>,
    /// Where the next corner would go.
    next: Option<DVec3>,
    /// Whether the press under way put down the first corner, so that one drag draws a straight wall.
    is_first_press: bool,
}

impl Tool<Structures> for WallTool {
    fn hint(&self, _: &Structures, _: &Context) -> String {
        let hint = if self.corners.is_empty() {
            "Click starts a wall · Drag draws a straight one"
        } else {
            "Click adds a corner · Double-click, right-click or Enter finishes · Shift holds the angle · Esc cancels"
        };
        hint.to_owned()
    }

    fn pointer(&mut self, structures: &mut Structures, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>) {
        if !cx.document.in_gesture() {
            // An undo has taken the wall away.
            self.corners.clear();
        }
        let next = self.aim(pointer, &cx.preferences);
        self.next = Some(next);
        if self.corners.is_empty() {
            if phase == Phase::Press {
                cx.document.begin("Draw wall");
                self.corners.push(next);
                self.is_first_press = true;
            }
            return;
        }
        let figures = &structures.next_wall;
        let document = &mut cx.document;
        match phase {
            Phase::Release => self.release(document, figures, pointer, next),
            Phase::SecondaryClick => self.finish(document, figures),
            Phase::Hover if cx.egui.input(|input| input.key_pressed(Key::Enter)) => self.finish(document, figures),
            _ if self.is_at_last_corner(pointer) => self.show(document, figures, None),
            _ => self.show(document, figures, Some(next)),
        }
    }

    fn overlay(&self, _: &Structures, _: &Context, overlay: &mut Overlay<'_>) {
        for &corner in &self.corners {
            overlay.dot(corner, 3.5, theme::ACCENT);
        }
        if overlay.has_pointer
            && let Some(next) = self.next
        {
            overlay.dot(next, 3.5, theme::STRONG);
            if let Some(&last) = self.corners.last() {
                overlay.label(next, format!("{:.1} m", on_map(next - last).length()));
            }
        }
    }

    fn is_midway(&self) -> bool {
        !self.corners.is_empty()
    }
}

impl WallTool {
    /// Whether the pointer is back at the first corner of a wall that has enough of them to be closed.
    fn would_close(&self, pointer: &Pointer<'_>) -> bool {
        self.corners.len() > 2 && pointer.points_to(self.corners[0]) < CORNER_REACH
    }

    fn is_at_last_corner(&self, pointer: &Pointer<'_>) -> bool {
        self.corners.last().is_some_and(|&last| pointer.points_to(last) < CORNER_REACH)
    }

    /// Where the next corner would go.
    fn aim(&self, pointer: &Pointer<'_>, preferences: &Preferences) -> DVec3 {
        if self.would_close(pointer) {
            return self.corners[0];
        }
        let mut map = pointer.snap(pointer.map(), preferences);
        if pointer.modifiers.shift
            && let Some(&last) = self.corners.last()
        {
            map = at_round_angle(on_map(last), map);
        }
        at_height(map, pointer.ground.y)
    }

    fn release(&mut self, document: &mut Document, figures: &Wall, pointer: &Pointer<'_>, next: DVec3) {
        let was_first_press = std::mem::take(&mut self.is_first_press);
        if was_first_press && !pointer.moved {
            return;
        }
        if self.is_at_last_corner(pointer) {
            return self.finish(document, figures);
        }
        let closes = self.would_close(pointer);
        self.corners.push(next);
        let is_one_drag = pointer.moved && self.corners.len() == 2;
        if closes || is_one_drag {
            self.finish(document, figures);
        }
    }

    /// Puts the wall so far into the open gesture.
    fn show(&self, document: &mut Document, figures: &Wall, next: Option<DVec3>) {
        let corners: Vec<DVec2> = self.corners.iter().copied().chain(next).map(on_map).collect();
        document.update(|edit| {
            if let Some(wall) = wall(edit.before, figures, &corners) {
                edit.level.add(wall, edit.ids);
            }
        });
    }

    fn finish(&mut self, document: &mut Document, figures: &Wall) {
        let corners: Vec<DVec2> = self.corners.drain(..).map(on_map).collect();
        document.update(|edit| {
            if let Some(wall) = wall(edit.before, figures, &corners) {
                edit.add_selected(wall);
            }
        });
        document.commit();
    }
}

/// `None` with fewer than two corners.
fn wall(world: &World, figures: &Wall, corners: &[DVec2]) -> Option<Object> {
    let [first, _, ..] = *corners else { return None };
    let mut object = standing::new_object(world, Kind::Block, first, 0.0);
    if corners.iter().any(|corner| corner.distance(first) > LONGEST_ANCHORED_M) {
        object.place = placement::free(first);
    }
    object.yaw_deg = 0.0;
    let pose = world.pose_of(&object)?;
    let points = corners.iter().map(|corner| placement::offset_from(pose, 1.0, *corner)).collect();
    object.kind = Kind::Wall(Wall { points, ..figures.clone() });
    // A wall that only starts at a platform stands on the ground.
    let is_on_platform = corners.iter().all(|corner| standing::platform_above_m(world, &object, *corner).is_some());
    Some(if is_on_platform { standing::onto_platform(world, object, first) } else { object })
}
