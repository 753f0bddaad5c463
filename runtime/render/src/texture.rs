//! Pictures on the graphics device.

use std::sync::{Arc, Mutex, PoisonError};

use chicane_assets::{AssetIndex, Atlas, Catalog};
use image::RgbaImage;

use crate::plumbing::{drawable, smooth};
use crate::{Gpu, Target};

/// The atlas keeps its pictures apart through three halvings.
const ATLAS_MIP_LEVELS: u32 = 4;

/// Every sprite of a catalog in one mip-mapped texture: sRGB bytes, with premultiplied alpha.
pub(crate) struct AtlasTexture {
    pub view: wgpu::TextureView,
    pub sampler: wgpu::Sampler,
    uv_rects: Vec<Option<[f32; 4]>>,
    catalog_key: u64,
}

/// The atlas of the last catalog drawn, which all views of one device share.
#[derive(Clone, Default)]
pub(crate) struct SharedAtlas(Arc<Mutex<Option<Arc<AtlasTexture>>>>);

impl AtlasTexture {
    /// The left, top, right and bottom of an asset's picture. Backdrops and matcaps have none.
    pub fn uv_rect(&self, asset: AssetIndex) -> Option<[f32; 4]> {
        *self.uv_rects.get(usize::from(asset.0))?
    }

    fn new(gpu: &Gpu, catalog: &Catalog) -> Self {
        let atlas = Atlas::pack(catalog);
        let (width, height) = (atlas.image().width() as f32, atlas.image().height() as f32);
        let uv_rects = (0..catalog.assets().len()).map(|index| {
            let rect = atlas.rect(AssetIndex(index as u16))?;
            let [left, top, right, bottom] =
                [rect.x, rect.y, rect.x + rect.width, rect.y + rect.height].map(|px| px as f32);
            Some([left / width, top / height, right / width, bottom / height])
        });
        let sampler = gpu.device.create_sampler(&smooth());
        let view = gpu.upload(atlas.image(), ATLAS_MIP_LEVELS);
        Self { view, sampler, uv_rects: uv_rects.collect(), catalog_key: catalog.key() }
    }
}

impl Gpu {
    /// The atlas of `catalog`. It is packed on the first call, which a worker may make ahead of time.
    pub(crate) fn atlas_of(&self, catalog: &Catalog) -> Arc<AtlasTexture> {
        let mut last = self.atlas.0.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|atlas| atlas.catalog_key != catalog.key());
        last.get_or_insert_with(|| Arc::new(AtlasTexture::new(self, catalog))).clone()
    }

    /// Makes a texture of `image`'s bytes as they are, with up to `mip_levels` sizes.
    pub(crate) fn upload(&self, image: &RgbaImage, mip_levels: u32) -> wgpu::TextureView {
        let mut wanted = drawable(image.dimensions().into(), Target::FORMAT);
        wanted.usage |= wgpu::TextureUsages::COPY_DST;
        wanted.mip_level_count = mip_levels.clamp(1, wanted.size.max_mips(wanted.dimension));
        let (texture, size) = (self.device.create_texture(&wanted), wanted.size);
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(size.width * 4), rows_per_image: None };
        self.queue.write_texture(texture.as_image_copy(), image, layout, size);
        if texture.mip_level_count() > 1 {
            self.fill_mip_levels(&texture);
        }
        texture.create_view(&Default::default())
    }

    fn fill_mip_levels(&self, texture: &wgpu::Texture) {
        let level = |base_mip_level| {
            let one = wgpu::TextureViewDescriptor { base_mip_level, mip_level_count: Some(1), ..Default::default() };
            texture.create_view(&one)
        };
        let halver = wgpu::util::TextureBlitterBuilder::new(&self.device, texture.format())
            .sample_type(wgpu::FilterMode::Linear)
            .build();
        let mut encoder = self.device.create_command_encoder(&Default::default());
        for smaller in 1..texture.mip_level_count() {
            halver.copy(&self.device, &mut encoder, &level(smaller - 1), &level(smaller));
        }
        self.submit_with_next_frame(encoder);
    }
}
