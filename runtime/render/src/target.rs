use image::RgbaImage;

use crate::plumbing::drawable;
use crate::{Gpu, GpuError};

const BYTES_PER_PIXEL: u32 = 4;

/// An offscreen picture. Its bytes are sRGB, and shaders write them as they are, which is what egui expects.
pub struct Target {
    texture: wgpu::Texture,
    view: wgpu::TextureView,
}

impl Target {
    pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    /// Each side is held between one pixel and the device's limit.
    pub fn new(gpu: &Gpu, size_px: [u32; 2]) -> Self {
        let mut wanted = drawable(possible_size(gpu, size_px), Self::FORMAT);
        wanted.usage |= wgpu::TextureUsages::COPY_SRC;
        let texture = gpu.device.create_texture(&wanted);
        Self { view: texture.create_view(&Default::default()), texture }
    }

    /// Returns whether the size changed. If it did, the picture is blank and [`Self::view`] is a new one.
    pub fn resize(&mut self, gpu: &Gpu, size_px: [u32; 2]) -> bool {
        let changed = self.size() != possible_size(gpu, size_px);
        if changed {
            *self = Self::new(gpu, size_px);
        }
        changed
    }

    /// For drawing into, or for showing as a texture.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.view
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.texture.width(), self.texture.height()]
    }

    /// Waits for the drawing to end, and copies the picture out.
    pub fn read(&self, gpu: &Gpu) -> Result<RgbaImage, GpuError> {
        let failed = |error: &dyn std::error::Error| GpuError::ReadBack(error.to_string());
        let [width, height] = self.size();
        let row_bytes = (width * BYTES_PER_PIXEL).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let size = u64::from(row_bytes) * u64::from(height);
        if size > gpu.device.limits().max_buffer_size {
            return Err(GpuError::ReadBack(format!("{width}x{height} is too large for it")));
        }
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read back"),
            size,
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row_bytes), rows_per_image: None };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(self.texture.as_image_copy(), destination, self.texture.size());
        gpu.queue.submit([encoder.finish()]);
        // A failure to map shows as an error from `get_mapped_range`.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| failed(&error))?;
        let padded = buffer.get_mapped_range(..).map_err(|error| failed(&error))?;

        let mut image = RgbaImage::new(width, height);
        let rows = image.chunks_exact_mut((width * BYTES_PER_PIXEL) as usize);
        for (row, source) in rows.zip(padded.chunks_exact(row_bytes as usize)) {
            row.copy_from_slice(&source[..row.len()]);
        }
        Ok(image)
    }
}

fn possible_size(gpu: &Gpu, size_px: [u32; 2]) -> [u32; 2] {
    let longest_px = gpu.device.limits().max_texture_dimension_2d;
    size_px.map(|side_px| side_px.clamp(1, longest_px))
}
