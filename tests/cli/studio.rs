//! An empty folder to run the program in.

use std::path::{Path, PathBuf};
use std::process::Command;

use chicane_formats::{CustomAsset, IdSource, Level, Object, Place};
use serde_json::Value;
use tempfile::TempDir;

use crate::PROGRAM;

pub struct Studio(TempDir);

/// How a command ended.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Studio {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A studio with `a.level.ron` from a template.
    pub fn with_level(template: &str) -> Self {
        let studio = Self::new();
        studio.ok(&format!("new a.level.ron --template {template}"));
        studio
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Any program, set to run in the studio.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.0.path()).env("CHICANE_HOME", self.path(".home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run_args(&self, args: &[&str]) -> Ran {
        Ran::of(self.command(PROGRAM).args(args))
    }

    /// Runs the program with the words of `line`.
    pub fn run(&self, line: &str) -> Ran {
        self.run_args(&line.split_whitespace().collect::<Vec<_>>())
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Ran {
        self.run(line).with_status(0)
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.ok(&format!("{line} --json")).json()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    #[track_caller]
    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn edit(&self, name: &str, change: impl FnOnce(&mut Level)) {
        let mut level = Level::load(&self.path(name)).unwrap();
        change(&mut level);
        level.save(&self.path(name)).unwrap();
    }

    /// Has the level use the file at `path` as an asset called `id`, with one prop of it well off the road.
    pub fn use_asset(&self, level: &str, id: &str, path: &str) {
        self.edit(level, |level| {
            level.assets.push(CustomAsset { id: id.into(), path: path.into(), ..CustomAsset::default() });
            level.add(Object::prop(id, Place::Free { x_m: -60.0, z_m: -40.0 }), &mut IdSource::random());
        });
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("{command:?} can't be run: {error}"));
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().expect("it was not killed"), stdout, stderr }
    }

    #[track_caller]
    pub fn with_status(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that it failed with this status, and that its message says `cause`.
    #[track_caller]
    pub fn fails(self, status: i32, cause: &str) -> Self {
        assert!(self.stderr.contains(cause), "{cause:?} is not in {self:#?}");
        self.with_status(status)
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self:#?}"))
    }
}

/// A small PNG of one colour.
pub fn sprite(shade: u8) -> Vec<u8> {
    let mut png = std::io::Cursor::new(Vec::new());
    let image = image::RgbaImage::from_pixel(24, 40, image::Rgba([shade, 90, 200, 255]));
    image.write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}
