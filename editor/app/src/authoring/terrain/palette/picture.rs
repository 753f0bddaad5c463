//! The palette image, with the UVs of the tile under the pointer drawn over it.

use std::collections::BTreeSet;

use chicane_assets::PaletteImage;
use chicane_core::Context;
use chicane_core::ui::{pictures, text, theme, widgets};
use chicane_core::view::Ground;
use chicane_world::maths::on_map;
use chicane_world::terrain::{Detail, Swatches, Tile};
use egui::{Color32, Painter, Pos2, Rect, Sense, TextureHandle, TextureId, Ui, WidgetInfo, pos2, vec2};
use glam::DVec2;

/// The rows of swatches and materials. The rest of the image is a colour cube for imported models.
const SHOWN: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 7.0 / 16.0));
const WIDEST: f32 = 512.0;
/// UVs that are closer than this share of the image are marked as one.
const MARK_STEP: f32 = 1.0 / 256.0;
const MARK_WIDTH: f32 = 0.022;

#[derive(Default)]
pub(super) struct Picture {
    /// Each with the key of what it was made from.
    image: Option<(u64, TextureHandle)>,
    uvs: Option<([u64; 2], Vec<Pos2>)>,
    /// Where the pointer last was in a view.
    place: Option<DVec2>,
}

impl Picture {
    pub fn show(&mut self, ui: &mut Ui, cx: &Context) {
        let swatches = cx.world().terrain.swatches();
        let image = self.image(ui.ctx(), swatches);
        let size = SHOWN.size() * ui.available_width().min(WIDEST);
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, "Palette image"));
        ui.painter().image(image, rect, SHOWN, Color32::WHITE);

        if let Some(ground) = cx.tools.ground_under_pointer() {
            self.place = Some(on_map(ground));
        }
        let Some(place) = self.place else {
            widgets::note(ui, "Point at the land to see where its tile's UVs lie.");
            return;
        };
        let (tile, _) = Ground::of(&cx.document).tile_at(place);
        let uvs = self.uvs(&tile, swatches);
        paint_marks(ui.painter(), rect, uvs);
        widgets::note(ui, &format!("White: {} of the tile under the pointer.", text::counted(uvs.len(), "UV")));
    }

    fn image(&mut self, egui: &egui::Context, swatches: &Swatches) -> TextureId {
        self.image.take_if(|(key, _)| *key != swatches.key());
        let (_, texture) = self.image.get_or_insert_with(|| {
            let palette = PaletteImage::new(swatches.palette());
            (swatches.key(), pictures::texture(egui, "palette", palette.image()))
        });
        texture.id()
    }

    fn uvs(&mut self, tile: &Tile, swatches: &Swatches) -> &[Pos2] {
        let key = [tile.key(), swatches.layout_key()];
        self.uvs.take_if(|(known, _)| *known != key);
        let (_, uvs) = self.uvs.get_or_insert_with(|| {
            let mesh = tile.mesh(swatches, Detail::Full);
            (key, distinct(&mesh.model.uvs))
        });
        uvs
    }
}

/// Every halo goes down before any mark, so that none covers a neighbour.
fn paint_marks(painter: &Painter, image: Rect, uvs: &[Pos2]) {
    let size = vec2(MARK_WIDTH * image.width(), 1.0);
    for (grow, colour) in [(1.0, theme::HALO), (0.0, theme::STRONG)] {
        for uv in uvs {
            let mark = Rect::from_center_size(image.min + uv.to_vec2() * image.width(), size);
            painter.rect_filled(mark.expand(grow), 0, colour);
        }
    }
}

fn distinct(uvs: &[[f32; 2]]) -> Vec<Pos2> {
    let steps: BTreeSet<[u32; 2]> = uvs.iter().map(|uv| uv.map(|share| (share / MARK_STEP).round() as u32)).collect();
    steps.into_iter().map(|[u, v]| pos2(u as f32, v as f32) * MARK_STEP).collect()
}
