//! The prop tool: a click places one prop, and a drag along the road makes a scatter rule.

use chicane_formats::{Kind, Object, Place, Scatter, Side, WeightedProp};
use chicane_world::maths::rounded;
use egui::{Align2, Ui, Vec2};
use glam::DVec3;

use super::DraggedAsset;
use crate::Editor;
use crate::document::Edit;
use crate::road::StretchDrag;
use crate::ui::rows::{self, Number};
use crate::ui::{text, theme, widgets};
use crate::viewport::{Overlay, Phase, Pointer, Tool, placement};

/// The closest that a new rule puts props, which keeps them off the kerbs.
const NEAREST_OFFSET: f64 = 1.15;
/// The least size of the picture under the pointer, in points.
const LEAST_GHOST: f32 = 20.0;
const GHOST_OPACITY: f32 = 0.75;

#[derive(Default)]
pub(super) struct PlaceTool {
    hover: Option<DVec3>,
    drag: Option<StretchDrag>,
}

/// A new object at the pointer. Alt leaves it free of the road.
pub fn at_pointer(editor: &Editor, object: Object, pointer: &Pointer<'_>) -> Object {
    let map = pointer.snap(pointer.map(), &editor.preferences);
    let place = match pointer.modifiers.alt && editor.is_driving_level() {
        true => placement::free(map),
        false => placement::place_at(editor.world(), editor.document.shown_tile, &object, map),
    };
    Object { place, ..object }
}

/// Places a prop that was dragged out of the library.
pub fn drop_prop(editor: &mut Editor, asset: &DraggedAsset, pointer: &Pointer<'_>) {
    let prop = at_pointer(editor, Object::prop(&asset.0, placement::free(pointer.map())), pointer);
    editor.document.edit("Place a prop", |edit| edit.add_selected(prop));
}

/// Shows a prop that is yet to be placed, with its collision disc.
pub fn paint_ghost(editor: &Editor, overlay: &Overlay<'_>, asset: &str, ground: DVec3, scale: f64) {
    let (catalog, Some(foot)) = (&editor.world().catalog, overlay.on_screen(ground)) else { return };
    let index = catalog.resolve(asset);
    let size_m = Vec2::new(catalog[index].width_m as f32, catalog[index].height_m as f32);
    let size = size_m * (scale / overlay.view.metres_per_point(ground)) as f32;
    let rect = Align2::CENTER_BOTTOM.anchor_size(foot, size * (LEAST_GHOST / size.max_elem()).max(1.0));
    let mut painter = overlay.painter.clone();
    painter.set_opacity(GHOST_OPACITY);
    editor.pictures.paint(&painter, catalog, index, rect);
    overlay.ring(ground, catalog[index].radius_m * scale, (1.0, theme::ACCENT));
}

fn rule_along(edit: &Edit<'_>, drag: &StretchDrag, state: &super::State) -> Option<Object> {
    let (start, end) = drag.ends(&edit.before.road)?;
    let offsets = [drag.start, drag.now].map(|at| rounded(at.offset.abs().clamp(NEAREST_OFFSET, 40.0), 2));
    let side = match drag.start.offset {
        _ if state.both_sides => Side::Both,
        ..-1.0 => Side::Left,
        1.0.. => Side::Right,
        _ => Side::Both,
    };
    let near_offset = offsets[0].min(offsets[1]);
    let rule = Scatter {
        end,
        props: state.chosen.iter().map(|asset| WeightedProp { asset: asset.clone(), weight: 1.0 }).collect(),
        side,
        near_offset,
        far_offset: rounded(offsets[0].max(offsets[1]).max(near_offset + state.rule.jitter), 2),
        ..state.rule.clone()
    };
    Some(Object::new(Kind::Scatter(rule), Place::by_road(start, 0.0)))
}

impl Tool for PlaceTool {
    fn hint(&self, editor: &Editor) -> String {
        match editor.is_driving_level() && !editor.world().road.is_empty() {
            true => "Click places a prop · Alt+click leaves it free of the road · Drag along the road scatters props",
            false => "Click places a prop · Pick another in the library",
        }
        .to_owned()
    }

    fn pointer(&mut self, phase: Phase, pointer: &Pointer<'_>, editor: &mut Editor) {
        self.hover = Some(pointer.ground);
        let road = editor.world().road.clone();
        match (phase, &mut self.drag) {
            (Phase::Press, _) => {
                self.drag = StretchDrag::from(&road, pointer.map()).filter(|_| editor.is_driving_level());
                editor.document.begin("Scatter props");
            }
            (Phase::Drag, Some(drag)) if pointer.moved => {
                drag.move_to(&road, pointer.map());
                editor
                    .document
                    .update(|edit| rule_along(edit, drag, &editor.scenery).map(|rule| edit.add_selected(rule)));
            }
            (Phase::Release, _) => {
                let scattered = self.drag.take().is_some_and(|drag| pointer.moved && drag.ends(&road).is_some());
                editor.document.commit();
                if let Some(asset) = editor.scenery.chosen.last().filter(|_| !scattered) {
                    drop_prop(editor, &DraggedAsset(asset.clone()), pointer);
                }
            }
            _ => {}
        }
    }

    fn overlay(&self, editor: &Editor, overlay: &mut Overlay<'_>) {
        let (Some(ground), Some(asset)) = (self.hover.filter(|_| overlay.has_pointer), editor.scenery.chosen.last())
        else {
            return;
        };
        if let Some(drag) = self.drag.as_ref().filter(|drag| drag.length_m() > 0.0) {
            return overlay.label(ground, text::metres(drag.length_m()));
        }
        paint_ghost(editor, overlay, asset, ground, 1.0);
    }
}

/// The names of the props that are picked in the library.
pub fn chosen_row(ui: &mut Ui, editor: &Editor) {
    let catalog = &editor.world().catalog;
    let names: Vec<&str> = editor.scenery.chosen.iter().map(|id| catalog[catalog.resolve(id)].name.as_str()).collect();
    rows::fact(ui, "Props", names.join(", "));
}

pub(super) fn settings(ui: &mut Ui, editor: &mut Editor) {
    chosen_row(ui, editor);
    if editor.is_driving_level() {
        let state = &mut editor.scenery;
        widgets::note(ui, "A drag along the road scatters them:");
        Number::new("Spacing", "m", 0.5..=2_000.0, "The usual distance between props on one side.")
            .edit(ui, &mut state.rule.spacing_m);
        Number::new("Jitter", "", 0.0..=1.0, "0 gives an even row.").edit(ui, &mut state.rule.jitter);
        let help = "Otherwise a drag fills the side that it starts on, or both if it starts on the road.";
        state.both_sides = rows::flag(ui, "Both sides", help, &[state.both_sides]).unwrap_or(state.both_sides);
    }
}
