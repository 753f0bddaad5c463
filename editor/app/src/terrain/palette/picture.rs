//! The palette image, with the UVs of the tile under the pointer drawn over it.

use std::collections::BTreeSet;

use chicane_assets::PaletteImage;
use chicane_world::maths::on_map;
use chicane_world::terrain::Detail;
use egui::{Color32, Pos2, Rect, Sense, TextureHandle, Ui, WidgetInfo, pos2, vec2};
use glam::DVec2;

use crate::Editor;
use crate::terrain::Ground;
use crate::ui::{pictures, text, theme, widgets};

/// The rows of swatches and materials. The rest of the image is a colour cube for imported models.
const SHOWN: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 7.0 / 16.0));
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

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let (swatches, ground) = (editor.world().terrain.swatches().clone(), Ground::of(&editor.document));
    let picture = &mut editor.terrain.palette.picture;
    picture.image.take_if(|(key, _)| *key != swatches.key());
    let make_image = || pictures::texture(ui.ctx(), "palette", PaletteImage::new(swatches.palette()).image());
    let image = picture.image.get_or_insert_with(|| (swatches.key(), make_image())).1.id();

    let (rect, response) = ui.allocate_exact_size(SHOWN.size() * ui.available_width().min(512.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, "Palette image"));
    ui.painter().image(image, rect, SHOWN, Color32::WHITE);

    picture.place = editor.tools.ground_under_pointer().map(on_map).or(picture.place);
    let Some((tile, _)) = picture.place.map(|map| ground.tile_at(map)) else {
        return widgets::note(ui, "Point at the land to see where its tile's UVs lie.");
    };
    let key = [tile.key(), swatches.layout_key()];
    picture.uvs.take_if(|(known, _)| *known != key);
    let (_, uvs) = picture.uvs.get_or_insert_with(|| (key, distinct(&tile.mesh(&swatches, Detail::Full).model.uvs)));
    for (grow, colour) in [(1.0, theme::HALO), (0.0, theme::STRONG)] {
        for uv in uvs.iter() {
            let mark =
                Rect::from_center_size(rect.min + uv.to_vec2() * rect.width(), vec2(MARK_WIDTH * rect.width(), 1.0));
            ui.painter().rect_filled(mark.expand(grow), 0, colour);
        }
    }
    widgets::note(ui, &format!("White: {} of the tile under the pointer.", text::counted(uvs.len(), "UV")));
}

fn distinct(uvs: &[[f32; 2]]) -> Vec<Pos2> {
    let steps: BTreeSet<[u32; 2]> = uvs.iter().map(|uv| uv.map(|share| (share / MARK_STEP).round() as u32)).collect();
    steps.into_iter().map(|[u, v]| pos2(u as f32, v as f32) * MARK_STEP).collect()
}
