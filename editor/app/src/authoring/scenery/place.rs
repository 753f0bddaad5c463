//! The prop tool: a click places one prop, and a drag along the road makes a scatter rule.

use chicane_core::Context;
use chicane_core::subject::Tool;
use chicane_core::ui::rows::{self, Number};
use chicane_core::ui::{text, widgets};
use chicane_core::view::{Overlay, Phase, Pointer, placement};
use chicane_formats::{Kind, Object, Place, Scatter, Side, WeightedProp};
use chicane_world::World;
use chicane_world::maths::rounded;
use chicane_world::road::RoadPosition;
use egui::Ui;
use glam::DVec3;

use super::Scenery;
use crate::authoring::placing;
use crate::authoring::stretch::StretchDrag;

/// The closest that a new rule puts props, which keeps them off the kerbs.
const NEAREST_OFFSET: f64 = 1.15;
const FARTHEST_OFFSET: f64 = 40.0;

#[derive(Default)]
pub(super) struct PlaceTool {
    hover: Option<DVec3>,
    drag: Option<StretchDrag>,
}

/// Places one prop at the pointer.
pub(super) fn place_prop(cx: &mut Context, asset: &str, pointer: &Pointer<'_>) {
    let unplaced = Object::prop(asset, placement::free(pointer.map()));
    let prop = placing::at_pointer(cx, unplaced, pointer);
    cx.document.edit("Place a prop", |edit| edit.add_selected(prop));
}

/// The rule that scatters `assets` along a drag, once that is long enough.
fn rule_along(scenery: &Scenery, world: &World, drag: &StretchDrag, assets: &[String]) -> Option<Object> {
    let (start, end) = drag.ends(world)?;
    let side = match drag.start.offset {
        _ if scenery.both_sides => Side::Both,
        ..-1.0 => Side::Left,
        1.0.. => Side::Right,
        _ => Side::Both,
    };
    let offset_at = |at: RoadPosition| rounded(at.offset.abs().clamp(NEAREST_OFFSET, FARTHEST_OFFSET), 2);
    let first_offset = offset_at(drag.start);
    let last_offset = offset_at(drag.now);
    let near_offset = first_offset.min(last_offset);
    let far_offset = first_offset.max(last_offset).max(near_offset + scenery.rule.jitter);
    let props = assets.iter().map(|asset| WeightedProp { asset: asset.clone(), weight: 1.0 }).collect();
    let rule = Scatter { end, props, side, near_offset, far_offset: rounded(far_offset, 2), ..scenery.rule.clone() };
    Some(Object::new(Kind::Scatter(rule), Place::by_road(start, 0.0)))
}

impl PlaceTool {
    fn press(&mut self, cx: &mut Context, pointer: &Pointer<'_>) {
        self.drag = if cx.mode().has_road() { StretchDrag::from(cx.world(), pointer.map()) } else { None };
        cx.document.begin("Scatter props");
    }

    fn drag(&mut self, scenery: &Scenery, cx: &mut Context, pointer: &Pointer<'_>) {
        let Some(drag) = &mut self.drag else { return };
        drag.move_to(cx.world(), pointer.map());
        cx.document.update(|edit| {
            if let Some(rule) = rule_along(scenery, edit.before, drag, &cx.chosen_props) {
                edit.add_selected(rule);
            }
        });
    }

    fn release(&mut self, cx: &mut Context, pointer: &Pointer<'_>) {
        let drag = self.drag.take();
        let has_scattered = pointer.moved && drag.is_some_and(|drag| drag.ends(cx.world()).is_some());
        cx.document.commit();
        if !has_scattered && let Some(asset) = cx.chosen_props.last().cloned() {
            place_prop(cx, &asset, pointer);
        }
    }
}

impl Tool<Scenery> for PlaceTool {
    fn hint(&self, _: &Scenery, cx: &Context) -> String {
        let hint = if cx.mode().has_road() && !cx.world().road.is_empty() {
            "Click places a prop · Alt+click leaves it free of the road · Drag along the road scatters props"
        } else {
            "Click places a prop · Pick another in the library"
        };
        hint.to_owned()
    }

    fn pointer(&mut self, scenery: &mut Scenery, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>) {
        self.hover = Some(pointer.ground);
        match phase {
            Phase::Press => self.press(cx, pointer),
            Phase::Drag if pointer.moved => self.drag(scenery, cx, pointer),
            Phase::Release => self.release(cx, pointer),
            _ => {}
        }
    }

    fn overlay(&self, _: &Scenery, cx: &Context, overlay: &mut Overlay<'_>) {
        if !overlay.has_pointer {
            return;
        }
        let Some(ground) = self.hover else { return };
        let Some(asset) = cx.chosen_props.last() else { return };
        match &self.drag {
            Some(drag) if drag.length_m() > 0.0 => overlay.label(ground, text::metres(drag.length_m())),
            _ => placing::paint_ghost(cx, overlay, asset, ground, 1.0),
        }
    }
}

pub(super) fn settings(scenery: &mut Scenery, ui: &mut Ui, cx: &mut Context) {
    placing::chosen_row(ui, cx);
    if !cx.mode().has_road() {
        return;
    }
    widgets::note(ui, "A drag along the road scatters them:");
    let spacing = Number::new("Spacing", "m", 0.5..=2_000.0, "The usual distance between props on one side.");
    spacing.edit(ui, &mut scenery.rule.spacing_m);
    Number::new("Jitter", "", 0.0..=1.0, "0 gives an even row.").edit(ui, &mut scenery.rule.jitter);
    let help = "Otherwise a drag fills the side that it starts on, or both if it starts on the road.";
    if let Some(both_sides) = rows::flag(ui, "Both sides", help, &[scenery.both_sides]) {
        scenery.both_sides = both_sides;
    }
}
