//! The brush that scatters free-standing props.

use std::f64::consts::TAU;

use chicane_formats::{Id, Kind, Object, Place};
use chicane_world::maths::{forward, gap_to_box, on_map, rounded};
use chicane_world::{Random, World};
use egui::Ui;
use glam::{DVec2, DVec3};

use super::ground::{Ground, flown_tile};
use super::{offers_spline, settings};
use crate::Editor;
use crate::document::Edit;
use crate::ui::rows::Number;
use crate::ui::{theme, widgets};
use crate::viewport::{Overlay, Phase, Pointer, Tool};

/// Dabs are this share of the radius apart.
const DAB_SPACING: f64 = 0.5;
/// Bounds the work of one dab, and of one frame.
const MOST_TRIES: f64 = 200.0;
const MOST_DABS: usize = 200;
/// Props keep this far from the road, besides half their width.
const VERGE_M: f64 = 1.5;
const SCALES: (f64, f64) = (0.75, 1.25);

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
        if let Some(tile) = self.flown_tile {
            let props = world.objects.on_flight_tile(tile).filter_map(|object| match (&object.kind, object.place) {
                (Kind::Prop(_), Place::Tile { x_m, z_m, .. }) => Some((object.id, DVec2::new(x_m, z_m))),
                _ => None,
            });
            return props.collect();
        }
        let is_near = |bounds: [DVec2; 2]| dabs.iter().any(|&dab| gap_to_box(dab, bounds) <= reach_m);
        let chunks = world.scenery.chunks().filter(|chunk| is_near(chunk.bounds));
        chunks.flat_map(|chunk| &chunk.props).map(|prop| (prop.source, prop.map)).collect()
    }

    fn scatter(&self, edit: &mut Edit<'_>, dabs: &[DVec2]) {
        let world = edit.before;
        let near = self.props_near(world, dabs, self.radius_m + self.spacing_m);
        let mut taken: Vec<DVec2> = near.into_iter().map(|(_, map)| map).collect();
        let mut random = Random::new(&[edit.ids.fresh().bits()]);
        let tries = (3.0 * (self.radius_m / self.spacing_m).powi(2)).ceil().min(MOST_TRIES) as usize;
        for dab in dabs.iter().flat_map(|dab| std::iter::repeat_n(*dab, tries)) {
            let map = dab + forward(random.between(0.0, TAU)) * self.radius_m * random.unit().sqrt();
            let Some(asset) = self.assets.get(random.below(self.assets.len())) else { return };
            let has_room = taken.iter().all(|other| other.distance_squared(map) >= self.spacing_m * self.spacing_m);
            if has_room && self.is_open_ground(world, map, world.catalog[world.catalog.resolve(asset)].width_m) {
                let (x_m, z_m) = (rounded(map.x, 2), rounded(map.y, 2));
                let place = self.flown_tile.map_or(Place::Free { x_m, z_m }, |tile| Place::Tile { tile, x_m, z_m });
                let (yaw_deg, scale) =
                    (random.between(0.0, 360.0).round(), rounded(random.between(SCALES.0, SCALES.1), 2));
                edit.level.add(Object { yaw_deg, scale, ..Object::prop(asset, place) }, edit.ids);
                taken.push(map);
            }
        }
    }

    /// Dry, off the road, and on the tile.
    fn is_open_ground(&self, world: &World, map: DVec2, width_m: f64) -> bool {
        let (tile, offset) = self.ground.tile_at(map);
        let ([low, high], at) = (tile.bounds(), map + offset);
        let is_wet = world.terrain.swatches().shown(tile.swatch(tile.face_at(at))).is_some_and(|swatch| swatch.water);
        at.clamp(low, high) == at
            && !is_wet
            && world.terrain.road_heights_at(map, VERGE_M + width_m / 2.0).next().is_none()
    }

    /// Removes free props of the chosen kinds.
    fn clear(&self, edit: &mut Edit<'_>, dabs: &[DVec2]) {
        for (id, map) in self.props_near(edit.before, dabs, self.radius_m) {
            let is_brushed = |object: &Object| {
                object.place.anchor().is_none()
                    && matches!(&object.kind, Kind::Prop(prop) if self.assets.contains(&prop.asset))
            };
            if dabs.iter().any(|dab| dab.distance(map) <= self.radius_m)
                && edit.level.objects.get(id).is_some_and(is_brushed)
            {
                edit.level.objects.remove(id);
            }
        }
    }
}

impl PropBrush {
    fn dab(&mut self, dabs: &[DVec2], clears: bool, editor: &mut Editor) {
        let Some(&last) = dabs.last() else { return };
        self.last_dab = Some(last);
        let spray = Spray {
            assets: &editor.scenery.chosen,
            radius_m: editor.terrain.radius_m,
            spacing_m: editor.terrain.prop_spacing_m,
            ground: Ground::of(&editor.document),
            flown_tile: flown_tile(editor.level(), editor.document.shown_tile),
        };
        editor.document.extend(|edit| if clears { spray.clear(edit, dabs) } else { spray.scatter(edit, dabs) });
    }
}

impl Tool for PropBrush {
    fn hint(&self, _editor: &Editor) -> String {
        "Drag scatters the library's chosen props · Shift+drag removes them · [ and ] change the size".to_owned()
    }

    fn pointer(&mut self, phase: Phase, pointer: &Pointer<'_>, editor: &mut Editor) {
        self.hover = Some(pointer.ground);
        let clears = pointer.modifiers.shift;
        match (phase, self.last_dab) {
            (Phase::Press, _) if !offers_spline(editor) => {
                editor.document.begin(if clears { "Brush props off" } else { "Brush props on" });
                self.dab(&[pointer.map()], clears, editor);
            }
            (Phase::Drag, Some(last)) => {
                let (way, step_m) = (pointer.map() - last, editor.terrain.radius_m * DAB_SPACING);
                let steps = 1..=((way.length() / step_m) as usize).min(MOST_DABS);
                let dabs: Vec<DVec2> = steps.map(|step| last + way.normalize() * step_m * step as f64).collect();
                self.dab(&dabs, clears, editor);
            }
            (Phase::Release, _) => {
                self.last_dab = None;
                editor.document.commit();
            }
            _ => {}
        }
    }

    fn overlay(&self, editor: &Editor, overlay: &mut Overlay<'_>) {
        if let Some(hover) = self.hover.filter(|_| overlay.has_pointer) {
            Ground::of(&editor.document).drape_ring(
                overlay,
                on_map(hover),
                editor.terrain.radius_m,
                (1.5, theme::SCATTER),
            );
        }
    }
}

pub(super) fn settings(ui: &mut Ui, editor: &mut Editor) {
    crate::scenery::chosen_row(ui, editor);
    settings::radius(ui, &mut editor.terrain);
    Number::new("Spacing", "m", 2.0..=200.0, "The least distance between props.")
        .edit(ui, &mut editor.terrain.prop_spacing_m);
    widgets::note(ui, "Shift+click in the library mixes props. They keep off roads and water, and follow the ground.");
}
