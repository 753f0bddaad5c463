//! The prop tool: a click places one prop, and a drag along the road makes a scatter rule.

use chicane_assets::Asset;
use chicane_core::subject::Tool;
use chicane_core::ui::rows::{self, Number};
use chicane_core::ui::{text, widgets};
use chicane_core::view::{Overlay, Phase, Pointer, placement};
use chicane_core::{Context, roads};
use chicane_formats::{Kind, Object, Place, Scatter, Side, WeightedProp, details};
use chicane_world::maths::rounded;
use chicane_world::road::RoadPosition;
use chicane_world::scenery::Stance;
use chicane_world::{Pose, World};
use egui::Ui;
use glam::{DVec2, DVec3};

use super::Scenery;
use crate::authoring::placing;
use crate::authoring::stretch::StretchDrag;

/// The closest that a new rule puts props, which keeps them off the kerbs.
const NEAREST_OFFSET: f64 = 1.15;
const FARTHEST_OFFSET: f64 = 40.0;

#[derive(Default)]
pub(super) struct PlaceTool {
    hover: Option<DVec3>,
    /// Where a click would put a prop.
    ghost: Option<Pose>,
    drag: Option<StretchDrag>,
}

/// Places one prop at the pointer.
pub(super) fn place_prop(cx: &mut Context, asset: &str, pointer: &Pointer<'_>) {
    let (prop, stance) = new_prop(cx, asset, pointer);
    cx.document.edit("Place a prop", |edit| {
        let id = edit.add_selected(prop);
        stance.store(edit.level, id);
    });
}

fn new_prop(cx: &Context, asset: &str, pointer: &Pointer<'_>) -> (Object, Stance) {
    let world = cx.world();
    let mut prop = placing::at_pointer(cx, Object::prop(asset, placement::free(pointer.map())), pointer);
    let stance = Stance::usual_for(art_of(world, asset));
    match prop.place {
        Place::Road { .. } => {
            placement::keep_middle(world, &mut prop, [Stance::default(), stance]);
            return (prop, stance);
        }
        // A free prop doesn't follow the road, so it is turned once and for all.
        Place::Free { x_m, z_m } if stance != Stance::default() => {
            if let Some((road, near)) = roads::nearest(world, DVec2::new(x_m, z_m)) {
                prop.yaw_deg =
                    placement::yaw_deg(road.frame_at(near.distance_m).heading_rad + stance.turn_rad(near.offset));
            }
        }
        _ => {}
    }
    (prop, Stance::default())
}

fn art_of<'world>(world: &'world World, asset: &str) -> &'world Asset {
    &world.catalog[world.catalog.resolve(asset)]
}

/// The one width of `assets`, if they all join end to end.
fn joining_width_m(world: &World, assets: &[String]) -> Option<f64> {
    let widths_m = assets.iter().map(|id| art_of(world, id)).map(|art| art.joins_end_to_end().then_some(art.width_m));
    rows::shared(widths_m).flatten()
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
    let are_decals = assets.iter().all(|asset| art_of(world, asset).is_decal());
    let nearest_offset = if are_decals { 0.0 } else { NEAREST_OFFSET };
    let offset_at = |at: RoadPosition| rounded(at.offset.abs().clamp(nearest_offset, FARTHEST_OFFSET), 2);
    let first_offset = offset_at(drag.start);
    let last_offset = offset_at(drag.now);
    let near_offset = first_offset.min(last_offset);
    let far_offset = first_offset.max(last_offset).max(near_offset + scenery.rule.jitter);
    let props = assets.iter().map(|asset| WeightedProp { asset: asset.clone(), weight: 1.0 }).collect();
    let mut rule =
        Scatter { end, props, side, near_offset, far_offset: rounded(far_offset, 2), ..scenery.rule.clone() };
    if let Some(spacing_m) = joining_width_m(world, assets) {
        rule = Scatter { spacing_m, jitter: 0.0, near_offset: first_offset, far_offset: first_offset, ..rule };
    }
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
                let id = edit.add_selected(rule);
                let faces_road = cx.chosen_props.iter().all(|asset| art_of(edit.before, asset).faces_road());
                edit.level.set_detail(&details::FACES_ROAD, id, faces_road);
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
        self.ghost = cx.chosen_props.last().and_then(|asset| {
            let (prop, stance) = new_prop(cx, asset, pointer);
            placement::pose_with(cx.world(), &prop, stance)
        });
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
        let Some((ground, ghost)) = self.hover.zip(self.ghost) else { return };
        let Some(asset) = cx.chosen_props.last() else { return };
        match &self.drag {
            Some(drag) if drag.length_m() > 0.0 => overlay.label(ground, text::metres(drag.length_m())),
            _ => placing::paint_ghost(cx, overlay, asset, ghost, 1.0),
        }
    }
}

pub(super) fn settings(scenery: &mut Scenery, ui: &mut Ui, cx: &mut Context) {
    placing::chosen_row(ui, cx);
    if !cx.mode().has_road() {
        return;
    }
    if joining_width_m(cx.world(), &cx.chosen_props).is_some() {
        widgets::note(ui, "A drag along the road joins them end to end.");
    } else {
        widgets::note(ui, "A drag along the road scatters them:");
        let spacing = Number::new("Spacing", "m", 0.5..=2_000.0, "The usual distance between props on one side.");
        spacing.edit(ui, &mut scenery.rule.spacing_m);
        Number::new("Jitter", "", 0.0..=1.0, "0 gives an even row.").edit(ui, &mut scenery.rule.jitter);
    }
    let help = "Otherwise a drag fills the side that it starts on, or both if it starts on the road.";
    if let Some(both_sides) = rows::flag(ui, "Both sides", help, &[scenery.both_sides]) {
        scenery.both_sides = both_sides;
    }
}
