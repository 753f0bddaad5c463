//! Runs the editor in a window.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Context;

use chicane_play::window::{DeviceLost, open_window};

use crate::Editor;

/// A driver that loses its device more often than this is broken, and another window would only flicker.
const MOST_REOPENINGS: usize = 3;

/// With its title bar, it fits between the panels of a screen that is 900 pixels high.
const FIRST_SIZE: [f32; 2] = [1440.0, 790.0];

/// Runs the editor until its window is closed, starting with `file` if there is one.
pub fn open_editor(mut file: Option<PathBuf>) -> anyhow::Result<()> {
    run_editor(|editor| {
        if let Some(file) = file.take() {
            editor.act(|cx| cx.open_file(file));
            // No window shows yet, and the first frame should be the level's.
            editor.wait_for_disk();
        }
    })
}

/// Runs the editor, and carries on in a new window if the graphics device is lost. `opened` is told of each window.
pub fn run_editor(mut opened: impl FnMut(&mut Editor)) -> anyhow::Result<()> {
    let window = EditorWindow::default();
    let mut reopenings = 0..MOST_REOPENINGS;
    loop {
        let ended = open_window("Chicane", FIRST_SIZE, |context| {
            let home = chicane_pipeline::home_folder();
            let mut editor = Editor::new(context.egui_ctx.clone(), context.wgpu_render_state.clone(), home);
            if let Some(earlier) = window.0.take() {
                editor.carry_on_from(earlier);
                editor
                    .cx
                    .notices
                    .warning("The graphics device was lost, so the window was opened again. No work is lost.");
            }
            opened(&mut editor);
            window.0.replace(Some(editor));
            Box::new(window.clone())
        });
        match ended {
            Err(error) if error.is::<DeviceLost>() && reopenings.next().is_some() => {}
            Err(error) if window.0.borrow().is_some() => {
                return Err(error).context("Chicane stopped. Any unsaved work is kept, and the next start offers it");
            }
            ended => return ended,
        }
    }
}

/// Lends a window the editor, which outlives it.
#[derive(Clone, Default)]
struct EditorWindow(Rc<RefCell<Option<Editor>>>);

impl eframe::App for EditorWindow {
    fn logic(&mut self, egui: &egui::Context, frame: &mut eframe::Frame) {
        if let Some(editor) = self.0.borrow_mut().as_mut() {
            editor.logic(egui, frame);
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        if let Some(editor) = self.0.borrow_mut().as_mut() {
            editor.ui(ui, frame);
        }
    }

    fn on_exit(&mut self) {
        if let Some(editor) = self.0.borrow_mut().as_mut() {
            editor.on_exit();
        }
    }
}
