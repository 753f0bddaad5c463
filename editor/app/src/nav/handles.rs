//! The handles of a selected structure or marker.

use chicane_formats::{Kind, Object, Tunable, Wall};
use chicane_world::course::Gate;
use chicane_world::maths::{forward, heading_of, on_map, right, rounded};
use chicane_world::{Pose, World};
use egui::Color32;
use glam::{DVec2, DVec3};

use super::standing;
use crate::Editor;
use crate::ui::theme;
use crate::viewport::outline::beside;
use crate::viewport::{Handle, placement};

/// With more than this selected, handles would be in the way of moving them.
const MOST_SELECTED: usize = 4;
/// How far beyond an object its turning handle stands.
const TURN_GAP_M: f64 = 5.0;
/// A wall's corner that is dropped this close to the next becomes one with it.
const MERGE_M: f64 = 1.0;
const SHORTEST_SIDE_M: f64 = 0.5;

pub fn add(editor: &Editor, handles: &mut Vec<Handle>) {
    let (document, world) = (&editor.document, editor.world());
    for object in document.selected_objects().take_while(|_| document.selection.len() <= MOST_SELECTED) {
        let Some(pose) = world.pose_of(object).filter(|_| editor.select.can_pick(object.id)) else { continue };
        let mut maker = Maker { object, pose, handles };
        match &object.kind {
            Kind::Wall(wall) => maker.wall(wall),
            Kind::Ramp(ramp) => maker.slab([ramp.length_m, ramp.width_m], [0.0, ramp.height_m]),
            Kind::Platform(platform) => maker.slab([platform.length_m, platform.width_m], [platform.height_m; 2]),
            Kind::Checkpoint(_) => Gate::of_checkpoint(world, object).into_iter().for_each(|gate| maker.gate(&gate)),
            Kind::StartGrid(_) if object.place.anchor().is_none() => maker.turn(beside(pose, 0.0, TURN_GAP_M)),
            _ => {}
        }
    }
}

struct Maker<'a> {
    object: &'a Object,
    pose: Pose,
    handles: &'a mut Vec<Handle>,
}

impl Maker<'_> {
    /// `reshape` is given the object as it was before the drag.
    fn push(
        &mut self,
        position: DVec3,
        label: &'static str,
        colour: Color32,
        reshape: impl Fn(&mut Object, &World, DVec2) + 'static,
    ) {
        let id = self.object.id;
        let drag = Box::new(move |edit: &mut crate::document::Edit<'_>, map| {
            if let Some(object) = edit.level.objects.get_mut(id) {
                reshape(object, edit.before, map);
            }
        });
        self.handles.push(Handle { position, label, colour, drag });
    }

    fn turn(&mut self, position: DVec3) {
        let middle = on_map(self.pose.position);
        self.push(position, "Turn", theme::INFO, move |object, world, map| {
            standing::face(world, object, heading_of(map - middle))
        });
    }

    fn wall(&mut self, wall: &Wall) {
        let (pose, scale) = (self.pose, self.object.scale);
        let corners: Vec<DVec3> =
            wall.points.iter().map(|point| beside(pose, point.0 * scale, point.1 * scale)).collect();
        for (index, &corner) in corners.iter().enumerate() {
            self.push(corner, "Move wall corner", theme::ACCENT, move |object, _, map| {
                if let Kind::Wall(wall) = &mut object.kind {
                    move_corner(&mut wall.points, index, placement::offset_from(pose, scale, map));
                }
            });
            let Some(next) = corners.get(index + 1) else { continue };
            self.push(corner.midpoint(*next), "Add wall corner", theme::STRUCTURE, move |object, _, map| {
                if let Kind::Wall(wall) = &mut object.kind {
                    wall.points.insert(index + 1, placement::offset_from(pose, scale, map));
                }
            });
        }
    }

    /// Each side moves on its own, and the opposite one stays.
    fn slab(&mut self, size_m: [f64; 2], [back_m, front_m]: [f64; 2]) {
        let (pose, scale) = (self.pose, self.object.scale);
        for (axis, sign) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)] {
            let outward = [forward, right][axis](pose.heading_rad) * sign;
            let half_m = size_m[axis] * scale / 2.0;
            let height_m = if axis == 1 {
                back_m.midpoint(front_m)
            } else if sign > 0.0 {
                front_m
            } else {
                back_m
            };
            let position = pose.position + DVec3::new(outward.x * half_m, height_m * scale, outward.y * half_m);
            self.push(position, ["Set length", "Set width"][axis], theme::ACCENT, move |object, world, map| {
                let side_m = ((map - on_map(pose.position)).dot(outward) + half_m) / scale;
                let grown_m = set_side(&mut object.kind, axis, rounded(side_m, 1).max(SHORTEST_SIDE_M)) - size_m[axis];
                if let Some(moved) = placement::shifted(world, object, outward * grown_m * scale / 2.0) {
                    *object = moved;
                    standing::face(world, object, pose.heading_rad);
                }
            });
        }
        self.turn(beside(pose, 0.0, size_m[0] * scale / 2.0 + TURN_GAP_M) + DVec3::Y * front_m * scale);
    }

    fn gate(&mut self, gate: &Gate) {
        let (middle, across) = (on_map(self.pose.position), right(gate.heading_rad));
        for post in gate.posts() {
            self.push(post, "Set width", theme::ACCENT, move |object, _, map| {
                if let Kind::Checkpoint(checkpoint) = &mut object.kind {
                    checkpoint.width_m = rounded(2.0 * (map - middle).dot(across).abs() / object.scale, 1).max(1.0);
                    checkpoint.clamp_to_ranges();
                }
            });
        }
        if !gate.spans_road {
            self.turn(beside(self.pose, 0.0, TURN_GAP_M));
        }
    }
}

fn move_corner(points: &mut Vec<(f64, f64)>, index: usize, to: (f64, f64)) {
    let neighbours = [index.wrapping_sub(1), index + 1].into_iter().filter_map(|other| points.get(other));
    let merges = neighbours.map(|other| DVec2::from(*other).distance(to.into())).any(|gap_m| gap_m < MERGE_M);
    if merges && points.len() > 2 {
        points.remove(index);
    } else {
        points[index] = to;
    }
}

/// Sets a slab's length (axis 0) or width, within its range, and returns what it became.
fn set_side(kind: &mut Kind, axis: usize, side_m: f64) -> f64 {
    fn set<T: Tunable>(figures: &mut T, name: &str, value: f64) -> Option<f64> {
        let field = T::FIELDS.iter().find(|field| field.name == name)?;
        (field.write)(figures, value.min(*field.range.end()));
        Some((field.read)(figures))
    }
    let name = ["length_m", "width_m"][axis];
    match kind {
        Kind::Ramp(ramp) => set(ramp, name, side_m),
        Kind::Platform(platform) => set(platform, name, side_m),
        _ => None,
    }
    .unwrap_or(side_m)
}
