//! The tools that put down a ramp, a platform, a checkpoint, the start grid or a block.

use chicane_formats::{Checkpoint, Kind, Object, Place, Platform, Ramp, StartGrid, Tunable, Wall};
use chicane_world::World;
use chicane_world::maths::{forward, heading_of, rounded};
use egui::Ui;
use glam::DVec2;

use super::standing::{self, new_object, on_road, onto_platform};
use crate::Editor;
use crate::document::Edit;
use crate::ui::{rows, theme};
use crate::viewport::{Overlay, Phase, Pointer, Tool, outline};

/// A ramp whose lip comes this close to a platform takes that platform's height.
const LIP_REACH_M: f64 = 1.5;
/// Shift holds a drag to multiples of this.
const ANGLE_STEP_DEG: f64 = 15.0;

/// The figures that the next of each structure gets.
#[derive(Default)]
pub struct NextObjects {
    pub wall: Wall,
    pub ramp: Ramp,
    pub platform: Platform,
}

pub fn figures<T: Tunable>(ui: &mut Ui, next: &mut T) {
    if let Some(change) = rows::tunables(ui, &[&*next]) {
        change.apply(next);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placed {
    Ramp,
    Platform,
    Checkpoint,
    StartGrid,
    Block,
}

pub struct PlaceTool {
    placed: Placed,
    state: Placing,
}

enum Placing {
    Hovering(Option<Box<Object>>),
    Dragging { from: DVec2 },
}

impl PlaceTool {
    pub fn new(placed: Placed) -> Self {
        Self { placed, state: Placing::Hovering(None) }
    }
}

impl Tool for PlaceTool {
    fn hint(&self, _: &Editor) -> String {
        let hint = match (&self.state, self.placed) {
            (Placing::Dragging { .. }, _) => "Shift holds the angle · Ctrl toggles snapping · Esc cancels",
            (_, Placed::Ramp) => {
                "Click places a ramp · Drag from its foot to its lip · A lip at a platform takes its height"
            }
            (_, Placed::Platform) => "Click places a platform · Drag from one end to the other",
            (_, Placed::Checkpoint) => "Click the road to span it with a checkpoint · Drag from post to post anywhere",
            (_, Placed::StartGrid) => "Click puts the start line there · Off the road, drag the way that cars set off",
            (_, Placed::Block) => "Click places a block, which cars can carry and drop",
        };
        hint.to_owned()
    }

    fn pointer(&mut self, phase: Phase, pointer: &Pointer<'_>, editor: &mut Editor) {
        let (placed, map) = (self.placed, pointer.snap(pointer.map(), &editor.preferences));
        let next = &editor.nav.next;
        match (phase, &self.state) {
            (Phase::Hover, _) => {
                self.state = Placing::Hovering(Some(Box::new(placed.object(editor.world(), next, map, None))))
            }
            (Phase::Press, _) => {
                editor.document.begin(format!(
                    "Place {}",
                    placed.object(editor.world(), next, map, None).kind.label().to_lowercase()
                ));
                editor.document.update(|edit| put_down(edit, placed.object(edit.before, next, map, None)));
                self.state = Placing::Dragging { from: map };
            }
            (Phase::Drag, &Placing::Dragging { from }) if pointer.moved => {
                let to = if pointer.modifiers.shift { at_round_angle(from, map) } else { map };
                editor.document.update(|edit| put_down(edit, placed.object(edit.before, next, from, Some(to))));
            }
            (Phase::Release, _) => {
                editor.document.commit();
                self.state = Placing::Hovering(None);
            }
            _ => {}
        }
    }

    fn overlay(&self, editor: &Editor, overlay: &mut Overlay<'_>) {
        match &self.state {
            Placing::Hovering(Some(ghost)) if overlay.has_pointer => {
                match outline::of(&editor.document, overlay.view, ghost)[..] {
                    [point] => overlay.badge(point, outline::look(&ghost.kind).0, theme::STRONG),
                    ref line => overlay.bold_path(line.iter().copied(), (1.5, theme::STRONG)),
                }
            }
            Placing::Hovering(_) => {}
            Placing::Dragging { .. } => {
                for object in editor.document.selected_objects() {
                    if let Some((pose, size)) = editor.world().pose_of(object).zip(size_text(object)) {
                        overlay.label(pose.position, size);
                    }
                }
            }
        }
    }
}

/// `to`, swung about `from` to the nearest round angle.
pub fn at_round_angle(from: DVec2, to: DVec2) -> DVec2 {
    from + forward(round_angle_rad(heading_of(to - from))) * from.distance(to)
}

fn round_angle_rad(angle_rad: f64) -> f64 {
    ((angle_rad.to_degrees() / ANGLE_STEP_DEG).round() * ANGLE_STEP_DEG).to_radians()
}

fn size_text(object: &Object) -> Option<String> {
    match object.kind {
        Kind::Ramp(Ramp { length_m, height_m, .. }) => {
            Some(format!("{length_m:.1} m long, {height_m:.1} m high, {:.0}°", height_m.atan2(length_m).to_degrees()))
        }
        Kind::Platform(Platform { length_m, width_m, .. }) => Some(format!("{length_m:.1} × {width_m:.1} m")),
        Kind::Checkpoint(Checkpoint { width_m, .. }) if width_m > 0.0 => Some(format!("{width_m:.1} m wide")),
        _ => None,
    }
}

/// A level has one start grid, so a new one moves the old.
fn put_down(edit: &mut Edit<'_>, object: Object) {
    let is_grid = |object: &Object| matches!(object.kind, Kind::StartGrid(_));
    match edit.before.objects.markers().find(|old| is_grid(old) && is_grid(&object)) {
        Some(old) => {
            let Object { place, yaw_deg, lift_m, .. } = object;
            edit.level.objects.insert(Object { place, yaw_deg, lift_m, ..old.clone() });
            *edit.selection = [old.id].into();
        }
        None => _ = edit.add_selected(object),
    }
}

impl Placed {
    /// What a click at `from` makes, or a drag from there.
    fn object(self, world: &World, next: &NextObjects, from: DVec2, to: Option<DVec2>) -> Object {
        let heading_rad = to.map_or_else(|| standing::usual_heading_rad(world, from), |to| heading_of(to - from));
        let (middle, length_m) = (to.map_or(from, |to| from.midpoint(to)), to.map(|to| rounded(from.distance(to), 1)));
        match self {
            Self::Ramp => {
                ramp(world, Ramp { length_m: length_m.unwrap_or(next.ramp.length_m), ..next.ramp }, middle, heading_rad)
            }
            Self::Platform => {
                let platform = Platform { length_m: length_m.unwrap_or(next.platform.length_m), ..next.platform };
                new_object(world, Kind::Platform(in_range(platform)), middle, heading_rad)
            }
            Self::Checkpoint => onto_platform(world, checkpoint(world, middle, heading_rad, length_m), middle),
            Self::StartGrid => {
                onto_platform(world, across_road(world, Kind::StartGrid(StartGrid::default()), from, heading_rad), from)
            }
            Self::Block => {
                let map = to.unwrap_or(from);
                onto_platform(world, new_object(world, Kind::Block, map, standing::usual_heading_rad(world, map)), map)
            }
        }
    }
}

pub fn in_range<T: Tunable>(mut figures: T) -> T {
    figures.clamp_to_ranges();
    figures
}

fn ramp(world: &World, ramp: Ramp, middle: DVec2, heading_rad: f64) -> Object {
    let mut object = new_object(world, Kind::Ramp(in_range(ramp)), middle, heading_rad);
    let beyond_lip = middle + forward(heading_rad) * (ramp.length_m / 2.0 + LIP_REACH_M);
    let on_platform = standing::platform_above_m(world, &object, middle - forward(heading_rad) * ramp.length_m / 2.0);
    object.lift_m = on_platform.unwrap_or(0.0);
    if let Some(height_m) = standing::platform_above_m(world, &object, beyond_lip).filter(|height_m| *height_m > 0.05) {
        object.kind = Kind::Ramp(in_range(Ramp { height_m, ..ramp }));
    }
    in_range(object)
}

/// On the road's centre line and square to it, if `map` is on the road.
fn across_road(world: &World, kind: Kind, map: DVec2, heading_rad: f64) -> Object {
    match on_road(world, map).and_then(|near| world.road.anchor_at(near.distance_m)) {
        Some(anchor) => Object::new(kind, Place::by_road(anchor, 0.0)),
        None => new_object(world, kind, map, heading_rad),
    }
}

/// With a width, `heading_rad` runs from one post to the other.
fn checkpoint(world: &World, middle: DVec2, heading_rad: f64, width_m: Option<f64>) -> Object {
    // Without a road to put them in order, checkpoints are passed in the order that they were placed.
    let orders = world
        .objects
        .markers()
        .filter_map(|object| if let Kind::Checkpoint(gate) = object.kind { Some(gate.order) } else { None });
    let order = if world.road.is_empty() { orders.max().map_or(1, |last| last + 1) } else { 0 };
    let kind = |width_m| Kind::Checkpoint(in_range(Checkpoint { order, width_m, ..Checkpoint::default() }));
    let Some(width_m) = width_m else { return across_road(world, kind(0.0), middle, heading_rad) };
    let ahead = -forward(heading_rad).perp();
    let with_road = ahead.dot(forward(standing::usual_heading_rad(world, middle))) >= 0.0;
    new_object(world, kind(width_m.max(1.0)), middle, heading_of(if with_road { ahead } else { -ahead }))
}
