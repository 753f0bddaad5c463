//! Tiles seen from above: the one that is being edited, with its neighbours faint around it.

use std::collections::BTreeMap;
use std::sync::Arc;

use chicane_formats::{FlightPaint, FlightTile, Id, key_of};
use chicane_game::balloon::{PlacedTile, neighbourhood};
use chicane_world::World;
use chicane_world::flight::{self, Land};
use egui::{Color32, ColorImage, Context, Painter, Rect, Shape, Stroke, TextureHandle, TextureOptions, pos2};
use glam::DVec2;

use crate::Editor;
use crate::map::MapView;
use crate::ui::{pictures, theme};

const EDITED_PX: u32 = 448;
pub(super) const THUMBNAIL_PX: u32 = 128;
const NEIGHBOUR_OPACITY: f32 = 0.4;
const MIRRORED: Rect = Rect::from_min_max(pos2(1.0, 0.0), pos2(0.0, 1.0));

/// Pictures by tile and size. Those that a frame doesn't show are dropped in the next.
#[derive(Default)]
pub(super) struct Pictures {
    made: BTreeMap<(Id, u32), Made>,
}

struct Made {
    paint: Arc<FlightPaint>,
    /// A hash of the palette and the terrain's settings.
    look: u64,
    texture: TextureHandle,
    shown_in_pass: u64,
}

impl Pictures {
    pub fn of(&mut self, ctx: &Context, world: &World, tile: &FlightTile, side_px: u32) -> egui::TextureId {
        let (swatches, pass) = (world.terrain.swatches(), ctx.cumulative_pass_nr());
        let look = key_of(&(swatches.key(), &world.level.settings.terrain));
        self.made.retain(|&key, made| {
            let is_stale = key == (tile.id, side_px) && !(Arc::ptr_eq(&made.paint, &tile.paint) && made.look == look);
            !is_stale && made.shown_in_pass + 1 >= pass
        });
        let made = self.made.entry((tile.id, side_px)).or_insert_with(|| {
            let picture = Land::new(&world.level, tile).picture(swatches, side_px);
            let image = ColorImage::from_rgba_premultiplied([side_px as usize; 2], &picture.rgba);
            Made {
                paint: tile.paint.clone(),
                look,
                texture: ctx.load_texture("tile", image, TextureOptions::LINEAR),
                shown_in_pass: pass,
            }
        });
        made.shown_in_pass = pass;
        made.texture.id()
    }
}

pub(super) fn paint(editor: &mut Editor, painter: &Painter, view: &MapView) {
    let Some(shown) = editor.document.shown_tile.filter(|_| super::is_flown(editor)) else { return };
    let world = editor.world().clone();
    let side_m = flight::side_m(&world.level);
    let square = |middle: DVec2| {
        Rect::from_min_max(view.screen_of(middle - side_m / 2.0), view.screen_of(middle + side_m / 2.0))
    };
    for PlacedTile { id, mirrored, ahead_m } in neighbourhood(&world.level, shown) {
        let Some(tile) = flight::tile(&world.level, id) else { continue };
        let side_px = if ahead_m == 0.0 { EDITED_PX } else { THUMBNAIL_PX };
        let texture = editor.balloon.pictures.of(painter.ctx(), &world, tile, side_px);
        // In flight, each tile is reflected out to both sides.
        for column in [-1.0, 0.0, 1.0] {
            let uv = if mirrored == (column == 0.0) { MIRRORED } else { pictures::WHOLE };
            let opacity = if ahead_m == 0.0 && column == 0.0 { 1.0 } else { NEIGHBOUR_OPACITY };
            painter.image(
                texture,
                square(DVec2::new(column * side_m, -ahead_m)),
                uv,
                Color32::WHITE.gamma_multiply(opacity),
            );
        }
    }
    let reach_m = world.level.settings.balloon.reach_m;
    for right_m in [-reach_m, reach_m] {
        let ends = [-0.5, 0.5].map(|end| {
            view.screen_of(DVec2::new(right_m, end * side_m))
                .clamp(view.rect.min - egui::Vec2::splat(8.0), view.rect.max + egui::Vec2::splat(8.0))
        });
        painter.extend(Shape::dashed_line(&ends, Stroke::new(1.0, theme::STRONG.gamma_multiply(0.7)), 6.0, 6.0));
    }
    let entry = view.screen_of(DVec2::new(0.0, side_m / 2.0));
    painter.arrow(entry + egui::vec2(0.0, 26.0), egui::vec2(0.0, -22.0), Stroke::new(2.0, theme::STRONG));
}
