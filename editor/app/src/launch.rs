//! Opens a window, or says what the machine lacks.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::bail;

use crate::Editor;
use crate::worker::catching;

const WORK_IS_KEPT: &str = "Any unsaved work is kept, and the next start offers it";

/// Runs the editor until its window is closed, starting with `file` if there is one.
pub fn open_editor(file: Option<PathBuf>) -> anyhow::Result<()> {
    open_window("Chicane", [1440.0, 900.0], move |window| {
        let home = crate::preferences::home_folder();
        let mut editor = Editor::new(window.egui_ctx.clone(), window.wgpu_render_state.clone(), home);
        if let Some(file) = file {
            crate::files::open_path(&mut editor, &file);
        }
        Box::new(editor)
    })
}

/// Runs an app in a window of its own.
pub fn open_window(
    title: &str,
    size: [f32; 2],
    make: impl FnOnce(&eframe::CreationContext<'_>) -> Box<dyn eframe::App>,
) -> anyhow::Result<()> {
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
        .map(std::env::var_os)
        .iter()
        .flatten()
        .any(|name| !name.is_empty());
    if cfg!(target_os = "linux") && !has_display {
        bail!(
            "there is no display to open a window on. Run it from a desktop, or under `xvfb-run`. \
             The other commands need no display: see `chicane --help`"
        );
    }
    let icon = chicane_assets::app_icon(128);
    let icon = egui::IconData { width: icon.width(), height: icon.height(), rgba: icon.into_raw() };
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("chicane")
        .with_icon(Arc::new(icon))
        .with_inner_size(size)
        .with_min_inner_size([960.0, 540.0])
        .with_clamp_size_to_monitor_size(true);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let mut watch = None;
    let ended = catching(|| {
        eframe::run_native(
            title,
            options,
            Box::new(|window| {
                watch = window.wgpu_render_state.as_ref().map(|graphics| DeviceWatch::new(&graphics.device));
                Ok(make(window))
            }),
        )
    });
    match (ended, watch.and_then(|watch| watch.loss())) {
        (Ok(Ok(())), _) => Ok(()),
        (_, Some(cause)) => bail!("the graphics device was lost ({cause}). {WORK_IS_KEPT}"),
        (Err(cause), _) => bail!("Chicane stopped on a fault of its own ({cause}). {WORK_IS_KEPT}"),
        (Ok(Err(eframe::Error::Wgpu(cause))), _) => bail!(
            "no usable graphics adapter was found ({cause}). Install your graphics card's driver, or a software \
             one: on Debian and Ubuntu, `sudo apt-get install mesa-vulkan-drivers`"
        ),
        (Ok(Err(cause)), _) => {
            bail!("the window couldn't be opened ({cause}). Check that the display is running, or use `xvfb-run`")
        }
    }
}

/// Learns why a graphics device was lost. The next frame can't be drawn, and ends the program.
pub struct DeviceWatch(Arc<OnceLock<String>>);

impl DeviceWatch {
    pub fn new(device: &wgpu::Device) -> Self {
        let loss = Arc::new(OnceLock::new());
        let told = loss.clone();
        device.set_device_lost_callback(move |reason, detail| {
            _ = told.set(format!("{reason:?} {detail}").trim().to_owned())
        });
        Self(loss)
    }

    pub fn loss(&self) -> Option<String> {
        self.0.get().cloned()
    }
}
