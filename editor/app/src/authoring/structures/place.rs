//! The tools that put down a ramp, a platform, a checkpoint, the start grid or a block.

use chicane_core::Context;
use chicane_core::document::{Edit, Selection};
use chicane_core::subject::Tool;
use chicane_core::ui::theme;
use chicane_core::view::{Overlay, Phase, Pointer, outline};
use chicane_formats::{Checkpoint, Kind, Object, Platform, Ramp};
use chicane_world::maths::{forward, heading_of};
use glam::DVec2;

use super::Structures;
use super::placed::Placed;

/// Shift holds a drag to multiples of this.
const ANGLE_STEP_DEG: f64 = 15.0;

pub(super) struct PlaceTool {
    placed: Placed,
    state: Placing,
}

enum Placing {
    /// With what a click would put down.
    Hovering(Option<Box<Object>>),
    Dragging {
        from: DVec2,
    },
}

impl PlaceTool {
    pub fn boxed(placed: Placed) -> Box<dyn Tool<Structures>> {
        Box::new(Self { placed, state: Placing::Hovering(None) })
    }
}

impl Tool<Structures> for PlaceTool {
    fn hint(&self, _: &Structures, _: &Context) -> String {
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

    fn pointer(&mut self, structures: &mut Structures, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>) {
        let map = pointer.snap(pointer.map(), &cx.preferences);
        match (phase, &self.state) {
            (Phase::Hover, _) => {
                let ghost = self.placed.object(structures, cx.world(), map, None);
                self.state = Placing::Hovering(Some(Box::new(ghost)));
            }
            (Phase::Press, _) => {
                let object = self.placed.object(structures, cx.world(), map, None);
                cx.document.begin(format!("Place {}", object.kind.label().to_lowercase()));
                cx.document.update(|edit| put_down(edit, object));
                self.state = Placing::Dragging { from: map };
            }
            (Phase::Drag, &Placing::Dragging { from }) if pointer.moved => {
                let to = if pointer.modifiers.shift { at_round_angle(from, map) } else { map };
                cx.document.update(|edit| {
                    let object = self.placed.object(structures, edit.before, from, Some(to));
                    put_down(edit, object);
                });
            }
            (Phase::Release, _) => {
                cx.document.commit();
                self.state = Placing::Hovering(None);
            }
            _ => {}
        }
    }

    fn overlay(&self, _: &Structures, cx: &Context, overlay: &mut Overlay<'_>) {
        match &self.state {
            Placing::Hovering(Some(ghost)) if overlay.has_pointer => {
                let line = outline::of(&cx.document, overlay.view, ghost);
                if let [point] = line[..] {
                    let (icon, _) = outline::look(&ghost.kind);
                    overlay.badge(point, icon, theme::STRONG);
                } else {
                    overlay.bold_path(line, (1.5, theme::STRONG));
                }
            }
            Placing::Hovering(_) => {}
            Placing::Dragging { .. } => {
                for object in cx.document.selected_objects() {
                    if let Some(pose) = cx.world().pose_of(object)
                        && let Some(size) = size_text(object)
                    {
                        overlay.label(pose.position, size);
                    }
                }
            }
        }
    }
}

/// `to`, swung about `from` to the nearest round angle.
pub(super) fn at_round_angle(from: DVec2, to: DVec2) -> DVec2 {
    let steps = (heading_of(to - from).to_degrees() / ANGLE_STEP_DEG).round();
    let heading_rad = (steps * ANGLE_STEP_DEG).to_radians();
    from + forward(heading_rad) * from.distance(to)
}

fn size_text(object: &Object) -> Option<String> {
    match object.kind {
        Kind::Ramp(Ramp { length_m, height_m, .. }) => {
            let slope_deg = height_m.atan2(length_m).to_degrees();
            Some(format!("{length_m:.1} m long, {height_m:.1} m high, {slope_deg:.0}°"))
        }
        Kind::Platform(Platform { length_m, width_m, .. }) => Some(format!("{length_m:.1} × {width_m:.1} m")),
        Kind::Checkpoint(Checkpoint { width_m, .. }) if width_m > 0.0 => Some(format!("{width_m:.1} m wide")),
        _ => None,
    }
}

/// A level has one start grid, so a new one moves the old.
fn put_down(edit: &mut Edit<'_>, object: Object) {
    let is_grid = |object: &Object| matches!(object.kind, Kind::StartGrid(_));
    if is_grid(&object)
        && let Some(old) = edit.before.objects.markers().find(|marker| is_grid(marker))
    {
        let Object { place, yaw_deg, lift_m, .. } = object;
        edit.level.objects.insert(Object { place, yaw_deg, lift_m, ..old.clone() });
        *edit.selection = Selection::from([old.id]);
    } else {
        edit.add_selected(object);
    }
}
