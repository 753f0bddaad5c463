//! Tiles seen from above: the one that is being edited, with its neighbours faint around it.

use std::collections::BTreeMap;
use std::sync::Arc;

use chicane_core::ui::{pictures, theme};
use chicane_core::view::MapView;
use chicane_formats::{FlightPaint, FlightTile, Id, Level, key_of};
use chicane_game::balloon::{PlacedTile, neighbourhood};
use chicane_world::World;
use chicane_world::flight::{self, Land};
use egui::{Color32, ColorImage, Painter, Rect, Shape, Stroke, TextureHandle, TextureId, TextureOptions, pos2, vec2};
use glam::DVec2;

const EDITED_PX: u32 = 448;
pub(super) const THUMBNAIL_PX: u32 = 128;
const NEIGHBOUR_OPACITY: f32 = 0.4;
const MIRRORED: Rect = Rect::from_min_max(pos2(1.0, 0.0), pos2(0.0, 1.0));
/// More than a pane rests for during a drag.
const UNSHOWN_PASSES: u64 = 8;

/// Pictures by tile and size. Those that are no longer shown are dropped.
#[derive(Default)]
pub(super) struct TilePictures {
    made: BTreeMap<(Id, u32), Made>,
}

struct Made {
    paint: Arc<FlightPaint>,
    /// A hash of the palette and the terrain's settings.
    look: u64,
    texture: TextureHandle,
    shown_in_pass: u64,
}

impl TilePictures {
    pub fn of(&mut self, egui: &egui::Context, world: &World, tile: &FlightTile, side_px: u32) -> TextureId {
        let pass = egui.cumulative_pass_nr();
        self.made.retain(|_, made| made.shown_in_pass + UNSHOWN_PASSES >= pass);

        let key = (tile.id, side_px);
        let swatches = world.terrain.swatches();
        let look = key_of(&(swatches.key(), &world.level.settings.terrain));
        let is_stale = |made: &Made| !Arc::ptr_eq(&made.paint, &tile.paint) || made.look != look;
        if self.made.get(&key).is_some_and(is_stale) {
            self.made.remove(&key);
        }
        let made = self.made.entry(key).or_insert_with(|| {
            let picture = Land::new(&world.level, tile).picture(swatches, side_px);
            let image = ColorImage::from_rgba_premultiplied([side_px as usize; 2], &picture.rgba);
            let texture = egui.load_texture("tile", image, TextureOptions::LINEAR);
            Made { paint: tile.paint.clone(), look, texture, shown_in_pass: pass }
        });
        made.shown_in_pass = pass;
        made.texture.id()
    }
}

pub(super) fn paint_tiles(
    tile_pictures: &mut TilePictures,
    world: &World,
    shown: Id,
    painter: &Painter,
    view: &MapView,
) {
    let side_m = flight::side_m(&world.level);
    for PlacedTile { id, mirrored, ahead_m } in neighbourhood(&world.level, shown) {
        let Some(tile) = flight::tile(&world.level, id) else { continue };
        let is_edited = ahead_m == 0.0;
        let side_px = if is_edited { EDITED_PX } else { THUMBNAIL_PX };
        let texture = tile_pictures.of(painter.ctx(), world, tile, side_px);
        // In flight, each tile is reflected out to both sides.
        for column in [-1.0, 0.0, 1.0] {
            let is_reflection = column != 0.0;
            let uv = if mirrored != is_reflection { MIRRORED } else { pictures::WHOLE };
            let opacity = if is_edited && !is_reflection { 1.0 } else { NEIGHBOUR_OPACITY };
            let middle = DVec2::new(column * side_m, -ahead_m);
            let rect = Rect::from_min_max(view.screen_of(middle - side_m / 2.0), view.screen_of(middle + side_m / 2.0));
            painter.image(texture, rect, uv, Color32::WHITE.gamma_multiply(opacity));
        }
    }
}

/// How far the balloon can reach to each side, and where it comes in.
pub(super) fn paint_flight_path(level: &Level, painter: &Painter, view: &MapView) {
    let half_m = flight::side_m(level) / 2.0;
    let reach_m = level.settings.balloon.reach_m;
    // Close up, a whole line would have far more dashes than can be seen.
    let room = view.rect.expand(8.0);
    let stroke = Stroke::new(1.0, theme::STRONG.gamma_multiply(0.7));
    for right_m in [-reach_m, reach_m] {
        let ends = [-half_m, half_m].map(|z_m| room.clamp(view.screen_of(DVec2::new(right_m, z_m))));
        painter.extend(Shape::dashed_line(&ends, stroke, 6.0, 6.0));
    }
    let entry = view.screen_of(DVec2::new(0.0, half_m));
    painter.arrow(entry + vec2(0.0, 26.0), vec2(0.0, -22.0), Stroke::new(2.0, theme::STRONG));
}
