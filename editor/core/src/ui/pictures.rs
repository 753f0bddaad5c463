//! Pictures of catalog assets, for the library, the inspector and the map.

use std::cell::RefCell;
use std::collections::BTreeMap;

use chicane_assets::{AssetIndex, Catalog};
use egui::{Color32, ColorImage, Context, Painter, Rect, TextureHandle, TextureOptions, pos2};
use image::RgbaImage;

const SIDE_PX: u32 = 128;

/// The whole of a texture.
pub const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// Hands an image with straight alpha to egui.
pub fn texture(ctx: &Context, name: &str, image: &RgbaImage) -> TextureHandle {
    let size = [image.width() as usize, image.height() as usize];
    ctx.load_texture(name, ColorImage::from_rgba_unmultiplied(size, image), TextureOptions::LINEAR)
}

/// Each asset's picture, made when it is first shown.
#[derive(Default)]
pub struct Pictures {
    made: RefCell<Made>,
}

/// The pictures of one catalog.
#[derive(Default)]
struct Made {
    catalog_key: u64,
    textures: BTreeMap<AssetIndex, TextureHandle>,
}

impl Pictures {
    /// An asset's picture, of thumbnail size. Asking about another catalog forgets all those of the last.
    pub fn of(&self, ctx: &Context, catalog: &Catalog, asset: AssetIndex) -> TextureHandle {
        let mut made = self.made.borrow_mut();
        if made.catalog_key != catalog.key() {
            made.catalog_key = catalog.key();
            made.textures.clear();
        }
        let make = || texture(ctx, &catalog[asset].id, &catalog[asset].picture(SIDE_PX));
        made.textures.entry(asset).or_insert_with(make).clone()
    }

    /// Paints an asset as large as fits in `rect`.
    pub fn paint(&self, painter: &Painter, catalog: &Catalog, asset: AssetIndex, rect: Rect) {
        let picture = self.of(painter.ctx(), catalog, asset);
        let scale = (rect.size() / picture.size_vec2()).min_elem();
        let size = picture.size_vec2() * scale;
        painter.image(picture.id(), Rect::from_center_size(rect.center(), size), WHOLE, Color32::WHITE);
    }
}
