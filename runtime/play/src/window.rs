//! Opens a window, or says what the machine lacks.

use std::sync::{Arc, OnceLock};

use anyhow::bail;

use chicane_kit::worker::catching;

/// The window closed in good order, and another can be opened.
#[derive(Debug, thiserror::Error)]
#[error("the graphics device was lost ({0})")]
pub struct DeviceLost(String);

/// Shows why there is no window, on a system where the program has no console to say it in.
pub fn show_failure(error: &anyhow::Error) {
    #[cfg(windows)]
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title("Chicane")
        .set_description(format!("{error:#}"))
        .show();
    #[cfg(not(windows))]
    let _ = error;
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
             Chicane's other commands need no display: see `chicane --help`"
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
    let event_loop_builder: Option<eframe::EventLoopBuilderHook> = Some(Box::new(leave_quitting_to_the_app));
    let options = eframe::NativeOptions { viewport, event_loop_builder, ..Default::default() };
    let loss = Arc::new(OnceLock::new());
    let ended = catching(|| {
        eframe::run_native(title, options, Box::new(|window| Ok(Box::new(UntilLoss::new(make(window), window, &loss)))))
    });
    match (ended, loss.get().cloned()) {
        (Ok(Ok(())), None) => Ok(()),
        (Ok(Ok(())), Some(cause)) => bail!(DeviceLost(cause)),
        // After a panic the system's event loop can't be used again, so this is no `DeviceLost`.
        (_, Some(cause)) => bail!("{}", DeviceLost(cause)),
        (Err(cause), _) => bail!("the program has a fault ({cause})"),
        (Ok(Err(eframe::Error::Wgpu(cause))), _) => bail!(
            "no usable graphics adapter was found ({cause}). Install your graphics card's driver, or a software \
             one: on Debian and Ubuntu, `sudo apt-get install mesa-vulkan-drivers`"
        ),
        (Ok(Err(cause)), _) => {
            bail!("the window couldn't be opened ({cause}). Check that the display is running, or use `xvfb-run`")
        }
    }
}

/// The Quit of macOS's stock menu ends the program unasked. Without that menu, Cmd+Q arrives as a key.
#[cfg(target_os = "macos")]
fn leave_quitting_to_the_app(event_loop: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(event_loop, false);
}

#[cfg(not(target_os = "macos"))]
fn leave_quitting_to_the_app(_: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {}

/// Runs an app until the graphics device is lost, and then closes its window.
struct UntilLoss {
    app: Box<dyn eframe::App>,
    loss: Arc<OnceLock<String>>,
}

impl UntilLoss {
    fn new(app: Box<dyn eframe::App>, window: &eframe::CreationContext<'_>, loss: &Arc<OnceLock<String>>) -> Self {
        if let Some(graphics) = &window.wgpu_render_state {
            let told = loss.clone();
            graphics.device.set_device_lost_callback(move |reason, detail| {
                _ = told.set(format!("{reason:?} {detail}").trim().to_owned())
            });
        }
        Self { app, loss: loss.clone() }
    }
}

impl eframe::App for UntilLoss {
    fn logic(&mut self, egui: &egui::Context, frame: &mut eframe::Frame) {
        if self.loss.get().is_none() {
            self.app.logic(egui, frame);
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        if self.loss.get().is_none() {
            self.app.ui(ui, frame);
        }
        if self.loss.get().is_some() {
            // egui panics if it has anything to draw with a lost device.
            ui.ctx().graphics_mut(|layers| *layers = Default::default());
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
        }
    }

    fn on_exit(&mut self) {
        self.app.on_exit();
    }
}
