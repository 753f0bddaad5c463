use std::sync::{Arc, Mutex, PoisonError};

use crate::texture::SharedAtlas;

/// A graphics device. Clones share it, and the sprite atlas that is on it.
#[derive(Clone)]
pub struct Gpu {
    /// What makes textures, buffers and pipelines.
    pub device: wgpu::Device,
    /// Where drawing and uploads are sent.
    pub queue: wgpu::Queue,
    /// The adapter's name and kind, from which a first [`Quality`](crate::Quality) is chosen.
    pub info: wgpu::AdapterInfo,
    pub(crate) atlas: SharedAtlas,
    /// Work that goes ahead of the next frame.
    waiting: Arc<Mutex<Vec<wgpu::CommandBuffer>>>,
}

/// Why a picture can't be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// The machine has no graphics driver that wgpu can use.
    #[error(
        "no graphics driver was found ({0}). Install your graphics card's driver, or a software one: \
         on Debian and Ubuntu, the package mesa-vulkan-drivers"
    )]
    NoAdapter(#[from] wgpu::RequestAdapterError),
    /// A driver was found, but gave no device.
    #[error("the graphics driver refused to start: {0}")]
    NoDevice(#[from] wgpu::RequestDeviceError),
    /// The picture couldn't be copied into memory, for this reason.
    #[error("the picture could not be read back from the graphics device: {0}")]
    ReadBack(String),
}

impl Gpu {
    /// Draws on a device that a window already has.
    pub fn new(device: wgpu::Device, queue: wgpu::Queue, info: wgpu::AdapterInfo) -> Self {
        Self { device, queue, info, atlas: SharedAtlas::default(), waiting: Arc::default() }
    }

    /// For work that may come from another thread: if one submits while a window is resized, wgpu fails.
    pub(crate) fn submit_with_next_frame(&self, encoder: wgpu::CommandEncoder) {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner).push(encoder.finish());
    }

    pub(crate) fn submit_frame(&self, encoder: wgpu::CommandEncoder) {
        let mut waiting = self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        self.queue.submit(waiting.drain(..).chain([encoder.finish()]));
    }

    /// Opens a device with no window or display.
    pub fn headless() -> Result<Self, GpuError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()))?;
        let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted))?;
        Ok(Self::new(device, queue, adapter.get_info()))
    }

    /// Whether the processor does the drawing.
    pub fn is_software(&self) -> bool {
        self.info.device_type == wgpu::DeviceType::Cpu
    }
}
