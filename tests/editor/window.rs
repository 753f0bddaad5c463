//! The real program in a real window, under Xvfb, driven by xdotool.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use chicane_formats::Level;

use crate::display::{Running, start_display};

struct Desktop {
    _server: Running,
    display: String,
    folder: tempfile::TempDir,
}

/// Polls until `attempt` gives something. The limit only turns a hang into a failure.
fn eventually<T>(what: &str, attempt: impl Fn() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        match attempt() {
            Some(result) => return result,
            None => assert!(started.elapsed() < Duration::from_secs(90), "{what} never happened"),
        }
        std::thread::sleep(Duration::from_millis(100));
    }
}

impl Desktop {
    fn start() -> Self {
        let (server, display) = start_display();
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("settings.ron"), "(typed_paths: true)").unwrap();
        Self { _server: server, display, folder }
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env("CHICANE_HOME", self.folder.path());
        command.current_dir(self.folder.path());
        command
    }

    fn chicane(&self) -> Command {
        self.command(env!("CARGO_BIN_EXE_chicane"))
    }

    fn xdotool(&self, line: &str) -> bool {
        self.command("xdotool").args(line.split(' ')).output().unwrap().status.success()
    }

    /// Waits for a window whose title matches, and gives it the keys.
    fn window(&self, title: &str) {
        eventually(title, || self.xdotool(&format!("search --onlyvisible --name {title} windowfocus")).then_some(()));
    }

    fn recovery_copy(&self) -> Option<PathBuf> {
        let mut files = std::fs::read_dir(self.folder.path().join("recovery")).ok()?.flatten().map(|file| file.path());
        files.find(|path| path.extension().is_some_and(|ending| ending == "ron"))
    }
}

fn points_in(path: &Path) -> Option<usize> {
    Some(Level::load(path).ok()?.road()?.points().len())
}

#[test]
fn a_road_drawn_in_the_real_window_survives_a_kill_and_is_saved_after_recovery() {
    let desktop = Desktop::start();
    let editor = Running(desktop.chicane().spawn().unwrap());
    desktop.window("^Chicane$");
    desktop.xdotool("key ctrl+shift+n");
    desktop.window("^Untitled");
    for (count, place) in (1..).zip(["330 480", "420 300", "600 220"]) {
        desktop.xdotool(&format!("mousemove {place} click 1"));
        eventually("a copy with the new point", || (points_in(&desktop.recovery_copy()?)? == count).then_some(()));
    }
    drop(editor);

    // An editor that starts with a level open asks about the lost work at once.
    assert!(desktop.chicane().args(["new", "other.level.ron", "--template", "arcade"]).status().unwrap().success());
    let mut editor = Running(desktop.chicane().arg("other.level.ron").spawn().unwrap());
    desktop.window(".Chicane$");
    eventually("the recovery", || {
        desktop.xdotool("key Return");
        desktop.xdotool("search --name .Untitled").then_some(())
    });
    desktop.xdotool("key ctrl+s");
    let saved = desktop.folder.path().join("untitled.level.ron");
    eventually("the save", || {
        desktop.xdotool("key Return");
        saved.exists().then_some(())
    });
    assert_eq!(points_in(&saved), Some(3));

    desktop.window("^Untitled");
    desktop.xdotool("key ctrl+q");
    assert!(editor.0.wait().unwrap().success());
    assert_eq!(desktop.recovery_copy(), None);
}

#[test]
fn with_no_display_or_no_adapter_it_says_what_to_do() {
    let desktop = Desktop::start();
    let refusal = |command: &mut Command| {
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(refusal(desktop.chicane().env_remove("DISPLAY")).contains("xvfb-run"));
    assert!(refusal(desktop.chicane().env("WGPU_BACKEND", "dx12")).contains("install mesa-vulkan-drivers"));
}
