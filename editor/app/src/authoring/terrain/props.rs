//! The brush that scatters free-standing props.

use std::f64::consts::TAU;

use chicane_core::Context;
use chicane_core::document::Edit;
use chicane_core::subject::Tool;
use chicane_core::ui::rows::Number;
use chicane_core::ui::{theme, widgets};
use chicane_core::view::{Ground, Overlay, Phase, Pointer};
use chicane_formats::{Id, Kind, Object, Place};
use chicane_world::maths::{forward, gap_to_box, on_map, rounded};
use chicane_world::{Random, World};
use egui::Ui;
use glam::{DVec2, DVec3};

use super::{Terrain, settings};
use crate::authoring::placing;

/// Dabs are this share of the radius apart.
const DAB_SPACING: f64 = 0.5;
/// Bounds the work of one dab, and of one frame.
const MOST_TRIES: f64 = 200.0;
const MOST_DABS: usize = 200;
/// Props keep this far from the road, besides half their width.
const VERGE_M: f64 = 1.5;
const LEAST_SCALE: f64 = 0.75;
const MOST_SCALE: f64 = 1.25;

#[derive(Default)]
pub(super) struct PropBrush {
    hover: Option<DVec3>,
    last_dab: Option<DVec2>,
}

/// The settings of a stroke, and the ground under it.
struct Spray<'a> {
    assets: &'a [String],
    radius_m: f64,
    spacing_m: f64,
    ground: Ground,
    flown_tile: Option<Id>,
}

impl Spray<'_> {
    /// The source and place of each prop that may be within `reach_m` of a dab.
    fn props_near(&self, world: &World, dabs: &[DVec2], reach_m: f64) -> Vec<(Id, DVec2)> {
        let mut props = Vec::new();
        if let Some(tile) = self.flown_tile {
            for object in world.objects.on_flight_tile(tile) {
                if let (Kind::Prop(_), Place::Tile { x_m, z_m, .. }) = (&object.kind, object.place) {
                    props.push((object.id, DVec2::new(x_m, z_m)));
                }
            }
            return props;
        }
        for chunk in world.scenery.chunks_with_decals() {
            if dabs.iter().any(|&dab| gap_to_box(dab, chunk.bounds) <= reach_m) {
                props.extend(chunk.props.iter().map(|prop| (prop.source, prop.map)));
            }
        }
        props
    }

    /// Tries random places round each dab, and puts a prop on each that is clear.
    fn scatter(&self, edit: &mut Edit<'_>, dabs: &[DVec2]) {
        let world = edit.before;
        let near = self.props_near(world, dabs, self.radius_m + self.spacing_m);
        let mut taken: Vec<DVec2> = near.into_iter().map(|(_, map)| map).collect();
        let mut random = Random::new(&[edit.ids.fresh().bits()]);
        let tries = (3.0 * (self.radius_m / self.spacing_m).powi(2)).ceil().min(MOST_TRIES) as usize;
        for &dab in dabs {
            for _ in 0..tries {
                let direction = forward(random.between(0.0, TAU));
                let map = dab + direction * self.radius_m * random.unit().sqrt();
                let Some(asset) = self.assets.get(random.below(self.assets.len())) else { return };
                if self.has_room(&taken, map) && self.is_open_ground(world, map, asset) {
                    edit.level.add(self.prop_at(map, asset, &mut random), edit.ids);
                    taken.push(map);
                }
            }
        }
    }

    fn has_room(&self, taken: &[DVec2], map: DVec2) -> bool {
        taken.iter().all(|other| other.distance_squared(map) >= self.spacing_m * self.spacing_m)
    }

    /// Dry, off the road, and on the tile.
    fn is_open_ground(&self, world: &World, map: DVec2, asset: &str) -> bool {
        let (tile, offset) = self.ground.tile_at(map);
        let at = map + offset;
        let [low, high] = tile.bounds();
        let is_on_tile = at.clamp(low, high) == at;

        let swatch = world.terrain.swatches().shown(tile.swatch(tile.face_at(at)));
        let is_wet = swatch.is_some_and(|swatch| swatch.water);

        let width_m = world.catalog[world.catalog.resolve(asset)].width_m;
        let is_off_road = || world.terrain.road_heights_at(map, VERGE_M + width_m / 2.0).next().is_none();
        is_on_tile && !is_wet && is_off_road()
    }

    fn prop_at(&self, map: DVec2, asset: &str, random: &mut Random) -> Object {
        let x_m = rounded(map.x, 2);
        let z_m = rounded(map.y, 2);
        let place = match self.flown_tile {
            Some(tile) => Place::Tile { tile, x_m, z_m },
            None => Place::Free { x_m, z_m },
        };
        let yaw_deg = random.between(0.0, 360.0).round();
        let scale = rounded(random.between(LEAST_SCALE, MOST_SCALE), 2);
        Object { yaw_deg, scale, ..Object::prop(asset, place) }
    }

    /// Removes free props of the chosen kinds.
    fn clear(&self, edit: &mut Edit<'_>, dabs: &[DVec2]) {
        for (id, map) in self.props_near(edit.before, dabs, self.radius_m) {
            let is_under_brush = dabs.iter().any(|dab| dab.distance(map) <= self.radius_m);
            if is_under_brush && edit.level.objects.get(id).is_some_and(|object| self.could_have_placed(object)) {
                edit.level.objects.remove(id);
            }
        }
    }

    fn could_have_placed(&self, object: &Object) -> bool {
        let Kind::Prop(prop) = &object.kind else { return false };
        object.place.anchor().is_none() && self.assets.contains(&prop.asset)
    }
}

impl PropBrush {
    fn dab(&mut self, terrain: &Terrain, cx: &mut Context, dabs: &[DVec2], clears: bool) {
        let Some(&last) = dabs.last() else { return };
        self.last_dab = Some(last);
        let spray = Spray {
            assets: &cx.chosen_props,
            radius_m: terrain.radius_m,
            spacing_m: terrain.prop_spacing_m,
            ground: Ground::of(&cx.document),
            flown_tile: cx.document.flown_tile(),
        };
        cx.document.extend(|edit| if clears { spray.clear(edit, dabs) } else { spray.scatter(edit, dabs) });
    }
}

/// Evenly spaced dabs from `last`, which is left out, towards `target`.
fn dabs_towards(last: DVec2, target: DVec2, step_m: f64) -> Vec<DVec2> {
    let way = target - last;
    let count = ((way.length() / step_m) as usize).min(MOST_DABS);
    (1..=count).map(|step| last + way.normalize() * step_m * step as f64).collect()
}

impl Tool<Terrain> for PropBrush {
    fn hint(&self, _: &Terrain, _: &Context) -> String {
        "Drag scatters the library's chosen props · Shift+drag removes them · [ and ] change the size".to_owned()
    }

    fn pointer(&mut self, terrain: &mut Terrain, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>) {
        self.hover = Some(pointer.ground);
        let clears = pointer.modifiers.shift;
        match phase {
            Phase::Press if terrain.should_offer_spline(cx) => terrain.offer_spline(cx),
            Phase::Press => {
                cx.document.begin(if clears { "Brush props off" } else { "Brush props on" });
                self.dab(terrain, cx, &[pointer.map()], clears);
            }
            Phase::Drag => {
                let Some(last) = self.last_dab else { return };
                let dabs = dabs_towards(last, pointer.map(), terrain.radius_m * DAB_SPACING);
                self.dab(terrain, cx, &dabs, clears);
            }
            Phase::Release => {
                self.last_dab = None;
                cx.document.commit();
            }
            _ => {}
        }
    }

    fn overlay(&self, terrain: &Terrain, cx: &Context, overlay: &mut Overlay<'_>) {
        if overlay.has_pointer
            && let Some(hover) = self.hover
        {
            Ground::of(&cx.document).drape_ring(overlay, on_map(hover), terrain.radius_m, (1.5, theme::SCATTER));
        }
    }
}

pub(super) fn settings(terrain: &mut Terrain, ui: &mut Ui, cx: &mut Context) {
    placing::chosen_row(ui, cx);
    settings::radius(terrain, ui);
    Number::new("Spacing", "m", 2.0..=200.0, "The least distance between props.").edit(ui, &mut terrain.prop_spacing_m);
    widgets::note(ui, "Shift+click in the library mixes props. They keep off roads and water, and follow the ground.");
}
