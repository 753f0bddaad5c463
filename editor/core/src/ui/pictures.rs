//! Pictures of catalog assets, for the library, the inspector and the map.

use std::cell::RefCell;
use std::collections::BTreeMap;

use chicane_assets::{AssetIndex, Catalog};
use egui::{Color32, ColorImage, Context, Painter, Rect, TextureHandle, TextureOptions, pos2};
use image::RgbaImage;

const SIDE_PX: u32 = 128;
/// The map can show a thing much larger than any list does.
const MAP_SIDE_PX: u32 = 256;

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

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sight {
    Usual,
    Above,
    Flat,
}

/// The pictures of one catalog.
#[derive(Default)]
struct Made {
    catalog_key: u64,
    textures: BTreeMap<(AssetIndex, Sight), TextureHandle>,
}

impl Pictures {
    /// An asset's picture, of thumbnail size. Asking about another catalog forgets all those of the last.
    pub fn of(&self, ctx: &Context, catalog: &Catalog, asset: AssetIndex) -> TextureHandle {
        self.seen(ctx, catalog, asset, Sight::Usual)
    }

    /// The picture that fills an asset's [footprint](crate::view::Footprint).
    pub fn from_above(&self, ctx: &Context, catalog: &Catalog, asset: AssetIndex, as_decal: bool) -> TextureHandle {
        self.seen(ctx, catalog, asset, if as_decal { Sight::Flat } else { Sight::Above })
    }

    fn seen(&self, ctx: &Context, catalog: &Catalog, asset: AssetIndex, sight: Sight) -> TextureHandle {
        let mut made = self.made.borrow_mut();
        if made.catalog_key != catalog.key() {
            made.catalog_key = catalog.key();
            made.textures.clear();
        }
        let art = &catalog[asset];
        let picture = || match sight {
            Sight::Usual => art.picture(SIDE_PX),
            Sight::Above => art.plan(MAP_SIDE_PX).unwrap_or_else(|| art.picture(MAP_SIDE_PX)),
            Sight::Flat => art.picture(MAP_SIDE_PX),
        };
        let make = || texture(ctx, &art.id, &picture());
        made.textures.entry((asset, sight)).or_insert_with(make).clone()
    }

    /// Paints an asset as large as fits in `rect`.
    pub fn paint(&self, painter: &Painter, catalog: &Catalog, asset: AssetIndex, rect: Rect) {
        let picture = self.of(painter.ctx(), catalog, asset);
        let scale = (rect.size() / picture.size_vec2()).min_elem();
        let size = picture.size_vec2() * scale;
        painter.image(picture.id(), Rect::from_center_size(rect.center(), size), WHOLE, Color32::WHITE);
    }
}
