use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use etagere::{AllocatorOptions, AtlasAllocator, size2};
use image::RgbaImage;
use rayon::prelude::*;

use crate::{Asset, AssetIndex, Catalog, Role};

/// Pictures start on multiples of this and are this far apart, so they stay apart through three halvings.
const GAP_PX: u32 = 8;
/// The sizes tried, in order.
const SIZES_PX: [(u32, u32); 8] =
    [(512, 512), (1024, 1024), (2048, 1024), (2048, 2048), (4096, 2048), (4096, 3072), (4096, 3584), (4096, 4096)];

/// The pictures of many assets in one image, with premultiplied alpha.
#[derive(Clone, Debug)]
pub struct Atlas {
    image: RgbaImage,
    rects: BTreeMap<AssetIndex, AtlasRect>,
}

/// Where a picture lies in the atlas, in pixels from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AtlasRect {
    /// Its leftmost column.
    pub x: u32,
    /// Its top row.
    pub y: u32,
    /// Without the gap that parts it from its neighbours. 1 at least.
    pub width: u32,
    /// Without the gap that parts it from its neighbours. 1 at least.
    pub height: u32,
}

impl Atlas {
    /// Packs every asset but the backdrops and matcaps.
    pub fn pack(catalog: &Catalog) -> Self {
        let all: Vec<_> = (0..catalog.assets().len() as u16).map(AssetIndex).collect();
        Self::pack_only(catalog, &all)
    }

    /// Packs the `wanted` assets, backdrops and matcaps aside. Their order and any repeats make no difference.
    pub fn pack_only(catalog: &Catalog, wanted: &[AssetIndex]) -> Self {
        let is_sprite = |index: &AssetIndex| !matches!(catalog[*index].role, Role::Backdrop | Role::Matcap);
        let ((width_px, height_px), rects) = lay_out(catalog, &wanted.iter().copied().filter(is_sprite).collect());
        let pictures: Vec<_> = rects
            .par_iter()
            .map(|(&index, rect)| (rect, catalog[index].premultiplied_picture((rect.width, rect.height))))
            .collect();
        let mut image = RgbaImage::new(width_px, height_px);
        for (rect, picture) in pictures {
            let rows = image.chunks_exact_mut(width_px as usize * 4).skip(rect.y as usize);
            for (row, source) in rows.zip(picture.chunks_exact(rect.width as usize * 4)) {
                row[rect.x as usize * 4..][..source.len()].copy_from_slice(source);
            }
        }
        Self { image, rects }
    }

    /// The packed pictures, in sRGB. It is at most 4,096 pixels a side.
    pub fn image(&self) -> &RgbaImage {
        &self.image
    }

    /// Where the asset's picture is, if it was packed.
    pub fn rect(&self, asset: AssetIndex) -> Option<AtlasRect> {
        self.rects.get(&asset).copied()
    }
}

/// Finds the smallest atlas that holds the pictures, and shrinks them all if even the largest doesn't.
fn lay_out(catalog: &Catalog, wanted: &BTreeSet<AssetIndex>) -> ((u32, u32), BTreeMap<AssetIndex, AtlasRect>) {
    let mut scale = 1.0;
    // This ends: at one pixel each, the largest atlas holds more pictures than there are indices.
    loop {
        let size_px = |asset: &Asset| asset.picture_size_px((ideal_side_px(asset) * scale) as u32);
        let mut pictures: Vec<_> = wanted.iter().map(|&index| (index, size_px(&catalog[index]))).collect();
        pictures.sort_by_key(|&(_, (_, height_px))| Reverse(height_px));
        if let Some(layout) = SIZES_PX.into_iter().find_map(|size| Some((size, allocate(size, &pictures)?))) {
            return layout;
        }
        scale *= 0.8;
    }
}

/// More pixels go to what is seen largest.
fn ideal_side_px(asset: &Asset) -> f64 {
    let to_scale_px = asset.width_m.max(asset.height_m) * 40.0;
    match asset.role {
        Role::Player => 576.0,
        Role::Marker => 192.0,
        _ if !asset.has_sprite() => to_scale_px.clamp(192.0, 448.0),
        _ => to_scale_px.clamp(320.0, 896.0),
    }
}

fn allocate(atlas_px: (u32, u32), pictures: &[(AssetIndex, (u32, u32))]) -> Option<BTreeMap<AssetIndex, AtlasRect>> {
    let size = |width: u32, height: u32| size2(width as i32, height as i32);
    let options = AllocatorOptions { alignment: size(GAP_PX, GAP_PX), ..Default::default() };
    let mut allocator = AtlasAllocator::with_options(size(atlas_px.0 - GAP_PX, atlas_px.1 - GAP_PX), &options);
    let place = |&(index, (width, height)): &(AssetIndex, (u32, u32))| {
        let corner = allocator.allocate(size(width + GAP_PX, height + GAP_PX))?.rectangle.min;
        Some((index, AtlasRect { x: corner.x as u32 + GAP_PX, y: corner.y as u32 + GAP_PX, width, height }))
    };
    pictures.iter().map(place).collect()
}
