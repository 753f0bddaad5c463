//! The handles of a selected structure or marker.

use std::rc::Rc;

use chicane_core::Context;
use chicane_core::document::Edit;
use chicane_core::ui::theme;
use chicane_core::view::outline::beside;
use chicane_core::view::{Handle, placement};
use chicane_formats::{Kind, Object, Tunable, Wall};
use chicane_world::course::Gate;
use chicane_world::maths::{forward, heading_of, on_map, right, rounded};
use chicane_world::{Pose, World};
use egui::Color32;
use glam::{DVec2, DVec3};

use super::standing;

/// With more than this selected, handles would be in the way of moving them.
const MOST_SELECTED: usize = 4;
/// How far beyond an object its turning handle stands.
const TURN_GAP_M: f64 = 5.0;
/// A wall's corner that is dropped this close to the next becomes one with it.
const MERGE_M: f64 = 1.0;
const SHORTEST_SIDE_M: f64 = 0.5;

pub(super) fn add(cx: &Context, handles: &mut Vec<Handle>) {
    if cx.document.selection.len() > MOST_SELECTED {
        return;
    }
    let world = cx.world();
    for object in cx.document.selected_objects().filter(|object| cx.visibility.can_pick(object.id)) {
        let Some(pose) = world.pose_of(object) else { continue };
        let mut maker = Maker { object, pose, handles };
        match &object.kind {
            Kind::Wall(wall) => maker.wall(wall),
            Kind::Ramp(ramp) => {
                maker.slab(Slab {
                    length_m: ramp.length_m,
                    width_m: ramp.width_m,
                    back_m: 0.0,
                    front_m: ramp.height_m,
                });
            }
            Kind::Platform(platform) => maker.slab(Slab {
                length_m: platform.length_m,
                width_m: platform.width_m,
                back_m: platform.height_m,
                front_m: platform.height_m,
            }),
            Kind::Checkpoint(_) => {
                if let Some(gate) = Gate::of_checkpoint(world, object) {
                    maker.gate(&gate);
                }
            }
            Kind::StartGrid(_) if object.place.anchor().is_none() => maker.turn(beside(pose, 0.0, TURN_GAP_M)),
            _ => {}
        }
    }
}

/// The shape of a ramp or a platform, before scaling.
struct Slab {
    length_m: f64,
    width_m: f64,
    /// Its height at the back.
    back_m: f64,
    /// Its height at the front.
    front_m: f64,
}

/// One of a slab's two sizes on the map.
#[derive(Clone, Copy)]
enum Size {
    Length,
    Width,
}

/// Makes the handles of one object.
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
        let drag = Rc::new(move |edit: &mut Edit<'_>, map| {
            if let Some(object) = edit.level.objects.get_mut(id) {
                reshape(object, edit.before, map);
            }
        });
        self.handles.push(Handle { position, label, colour, drag });
    }

    fn turn(&mut self, position: DVec3) {
        let middle = on_map(self.pose.position);
        self.push(position, "Turn", theme::INFO, move |object, world, map| {
            standing::face(world, object, heading_of(map - middle));
        });
    }

    fn wall(&mut self, wall: &Wall) {
        let pose = self.pose;
        let scale = self.object.scale;
        let corners: Vec<DVec3> =
            wall.points.iter().map(|(right_m, ahead_m)| beside(pose, right_m * scale, ahead_m * scale)).collect();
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

    fn slab(&mut self, slab: Slab) {
        let ahead = forward(self.pose.heading_rad);
        let across = right(self.pose.heading_rad);
        let middle_m = slab.back_m.midpoint(slab.front_m);
        self.side(Size::Length, slab.length_m, ahead, slab.front_m);
        self.side(Size::Length, slab.length_m, -ahead, slab.back_m);
        self.side(Size::Width, slab.width_m, across, middle_m);
        self.side(Size::Width, slab.width_m, -across, middle_m);

        let scale = self.object.scale;
        let beyond_front = beside(self.pose, 0.0, slab.length_m * scale / 2.0 + TURN_GAP_M);
        self.turn(beyond_front + DVec3::Y * slab.front_m * scale);
    }

    /// The side of a slab that faces `outward`. It moves on its own, and the opposite one stays.
    fn side(&mut self, size: Size, size_m: f64, outward: DVec2, height_m: f64) {
        let pose = self.pose;
        let scale = self.object.scale;
        let half_m = size_m * scale / 2.0;
        let position = pose.position + DVec3::new(outward.x * half_m, height_m * scale, outward.y * half_m);
        let label = match size {
            Size::Length => "Set length",
            Size::Width => "Set width",
        };
        self.push(position, label, theme::ACCENT, move |object, world, map| {
            let from_middle_m = (map - on_map(pose.position)).dot(outward);
            let wanted_m = rounded((from_middle_m + half_m) / scale, 1).max(SHORTEST_SIDE_M);
            let grown_m = set_size(&mut object.kind, size, wanted_m) - size_m;
            if let Some(moved) = placement::shifted(world, object, outward * grown_m * scale / 2.0) {
                *object = moved;
                standing::face(world, object, pose.heading_rad);
            }
        });
    }

    fn gate(&mut self, gate: &Gate) {
        let middle = on_map(self.pose.position);
        let across = right(gate.heading_rad);
        for post in gate.posts() {
            self.push(post, "Set width", theme::ACCENT, move |object, _, map| {
                if let Kind::Checkpoint(checkpoint) = &mut object.kind {
                    let half_width_m = (map - middle).dot(across).abs();
                    checkpoint.width_m = rounded(2.0 * half_width_m / object.scale, 1).max(1.0);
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
    let is_close =
        |other: usize| points.get(other).is_some_and(|&point| DVec2::from(point).distance(to.into()) < MERGE_M);
    let merges = index.checked_sub(1).is_some_and(is_close) || is_close(index + 1);
    if merges && points.len() > 2 {
        points.remove(index);
    } else {
        points[index] = to;
    }
}

/// Sets a slab's length or width, within its range, and returns what it became.
fn set_size(kind: &mut Kind, size: Size, wanted_m: f64) -> f64 {
    let name = match size {
        Size::Length => "length_m",
        Size::Width => "width_m",
    };
    let became_m = match kind {
        Kind::Ramp(ramp) => set_figure(ramp, name, wanted_m),
        Kind::Platform(platform) => set_figure(platform, name, wanted_m),
        _ => None,
    };
    became_m.unwrap_or(wanted_m)
}

fn set_figure<T: Tunable>(figures: &mut T, name: &str, value: f64) -> Option<f64> {
    let field = T::FIELDS.iter().find(|field| field.name == name)?;
    (field.write)(figures, value.min(*field.range.end()));
    Some((field.read)(figures))
}
