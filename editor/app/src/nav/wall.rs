//! The tool that draws a wall, corner by corner. The navmesh follows it while it is drawn.

use chicane_formats::{Kind, Object, Wall};
use chicane_world::World;
use chicane_world::maths::on_map;
use egui::Key;
use glam::{DVec2, DVec3};

use super::place::at_round_angle;
use super::standing;
use crate::Editor;
use crate::ui::theme;
use crate::viewport::{Overlay, Phase, Pointer, Tool, placement};

/// A click within this many screen points of a corner is on it.
const CORNER_REACH: f32 = 7.0;
/// A wall that reaches further than this from its first corner is free, or a slight turn of the road would swing it.
const LONGEST_ANCHORED_M: f64 = 60.0;

#[derive(Default)]
pub struct WallTool {
    corners: Vec<DVec3>,
    /// Where the next corner would go.
    next: Option<DVec3>,
    /// Whether the press under way put down the first corner, so that one drag draws a straight wall.
    is_first_press: bool,
}

impl Tool for WallTool {
    fn hint(&self, _: &Editor) -> String {
        match self.corners.len() {
            0 => "Click starts a wall · Drag draws a straight one",
            _ => "Click adds a corner · Double-click, right-click or Enter finishes · Shift holds the angle · Esc cancels",
        }
        .to_owned()
    }

    fn pointer(&mut self, phase: Phase, pointer: &Pointer<'_>, editor: &mut Editor) {
        if !editor.document.in_gesture() {
            // An undo has taken the wall away.
            self.corners.clear();
        }
        let next = self.aim(pointer, editor);
        self.next = Some(next);
        let is_at = |corner: Option<&DVec3>| corner.is_some_and(|corner| pointer.points_to(*corner) < CORNER_REACH);
        let (at_first, at_last) = (self.corners.len() > 2 && is_at(self.corners.first()), is_at(self.corners.last()));
        match phase {
            Phase::Press if self.corners.is_empty() => {
                editor.document.begin("Draw wall");
                (self.corners, self.is_first_press) = (vec![next], true);
            }
            _ if self.corners.is_empty() => {}
            Phase::Release if std::mem::take(&mut self.is_first_press) && !pointer.moved => {}
            Phase::Release if at_last => self.finish(editor),
            Phase::Release => {
                self.corners.push(next);
                if at_first || (pointer.moved && self.corners.len() == 2) {
                    self.finish(editor);
                }
            }
            Phase::SecondaryClick => self.finish(editor),
            Phase::Hover if editor.ctx.input(|input| input.key_pressed(Key::Enter)) => self.finish(editor),
            _ => self.show(editor, Some(next).filter(|_| !at_last)),
        }
    }

    fn overlay(&self, _: &Editor, overlay: &mut Overlay<'_>) {
        self.corners.iter().for_each(|corner| overlay.dot(*corner, 3.5, theme::ACCENT));
        if let Some(next) = self.next.filter(|_| overlay.has_pointer) {
            overlay.dot(next, 3.5, theme::STRONG);
            if let Some(last) = self.corners.last() {
                overlay.label(next, format!("{:.1} m", on_map(next - *last).length()));
            }
        }
    }

    fn is_midway(&self) -> bool {
        !self.corners.is_empty()
    }
}

impl WallTool {
    fn aim(&self, pointer: &Pointer<'_>, editor: &Editor) -> DVec3 {
        let map = pointer.snap(pointer.map(), &editor.preferences);
        let map = match self.corners[..] {
            [first, _, _, ..] if pointer.points_to(first) < CORNER_REACH => return first,
            [.., last] if pointer.modifiers.shift => at_round_angle(on_map(last), map),
            _ => map,
        };
        DVec3::new(map.x, pointer.ground.y, map.y)
    }

    fn show(&self, editor: &mut Editor, next: Option<DVec3>) {
        let corners: Vec<DVec2> = self.corners.iter().copied().chain(next).map(on_map).collect();
        let figures = &editor.nav.next.wall;
        editor.document.update(|edit| wall(edit.before, figures, &corners).map(|wall| edit.level.add(wall, edit.ids)));
    }

    fn finish(&mut self, editor: &mut Editor) {
        let corners: Vec<DVec2> = self.corners.drain(..).map(on_map).collect();
        let figures = &editor.nav.next.wall;
        editor.document.update(|edit| wall(edit.before, figures, &corners).map(|wall| edit.add_selected(wall)));
        editor.document.commit();
    }
}

fn wall(world: &World, figures: &Wall, corners: &[DVec2]) -> Option<Object> {
    let [first, _, ..] = *corners else { return None };
    let mut object = standing::new_object(world, Kind::Block, first, 0.0);
    if corners.iter().any(|corner| corner.distance(first) > LONGEST_ANCHORED_M) {
        object.place = placement::free(first);
    }
    object.yaw_deg = 0.0;
    let pose = world.pose_of(&object)?;
    object.kind = Kind::Wall(Wall {
        points: corners.iter().map(|corner| placement::offset_from(pose, 1.0, *corner)).collect(),
        ..figures.clone()
    });
    // A wall that only starts at a platform stands on the ground.
    let is_on_platform = corners.iter().all(|corner| standing::platform_above_m(world, &object, *corner).is_some());
    Some(if is_on_platform { standing::onto_platform(world, object, first) } else { object })
}
