//! A real window loses its graphics device, and the editor carries on in another with the same work.

#[path = "editor/display.rs"]
mod display;

use std::process::Command;

use chicane::Editor;
use chicane_core::document::Document;
use chicane_formats::{IdSource, Level, Mode};

const CHILD_ARGUMENT: &str = "lose-the-device";

fn main() {
    if std::env::args().any(|argument| argument == CHILD_ARGUMENT) {
        return lose_the_device();
    }
    if !cfg!(target_os = "linux") {
        return;
    }
    let ((_server, display), home) = (display::start_display(), tempfile::tempdir().unwrap());
    let mut child = Command::new("timeout");
    child.arg("120").arg(std::env::current_exe().unwrap()).arg(CHILD_ARGUMENT);
    let run = child.env("DISPLAY", display).env_remove("WAYLAND_DISPLAY").env("CHICANE_HOME", home.path()).output();
    let run = run.unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    println!("test a_lost_graphics_device_keeps_the_level_and_its_history ... ok");
}

fn lose_the_device() {
    let mut windows = 0;
    let ended = chicane::launch::run_editor(|editor| {
        windows += 1;
        if windows == 1 { edit_and_lose_the_device(editor) } else { find_the_work_and_close(editor) }
    });
    ended.unwrap();
    assert_eq!(windows, 2);
}

fn edit_and_lose_the_device(editor: &mut Editor) {
    editor.act(|cx| cx.open(Document::new(Level::new("First words", Mode::Arcade, &mut IdSource::seeded(1)), None)));
    editor.cx.document.edit("Rename", |edit| edit.level.name = "Last words".to_owned());
    let device = editor.cx.graphics.as_ref().unwrap().device.clone();
    after_some_frames(editor, move |_| {
        device.destroy();
        _ = device.poll(wgpu::PollType::wait_indefinitely());
    });
}

fn find_the_work_and_close(editor: &mut Editor) {
    assert_eq!(editor.cx.level().name, "Last words");
    assert!(editor.cx.document.is_unsaved());
    assert!(editor.cx.notices.texts().any(|notice| notice.contains("graphics device was lost")));
    editor.cx.document.undo();
    assert_eq!(editor.cx.level().name, "First words");
    after_some_frames(editor, |ctx| ctx.send_viewport_cmd(egui::ViewportCommand::Close));
}

fn after_some_frames(editor: &Editor, act: impl Fn(&egui::Context) + Send + Sync + 'static) {
    let each_frame = move |ui: &mut egui::Ui| {
        if ui.ctx().cumulative_frame_nr() == 5 {
            act(ui.ctx());
        }
        ui.ctx().request_repaint();
    };
    editor.cx.egui.on_begin_pass("test", std::sync::Arc::new(each_frame));
}
