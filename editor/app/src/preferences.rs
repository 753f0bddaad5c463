//! What the editor remembers about its user from one start to the next.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use chicane_formats::io::{self, FileError};
use egui::KeyboardShortcut;
use serde::{Deserialize, Serialize};

use crate::shell::notices::Notices;

const FILE_NAME: &str = "settings.ron";
const RECENT_FILES: usize = 10;

/// Unknown fields are ignored and missing ones take their defaults, so any release can read any other's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// Newest first.
    pub recent_files: Vec<PathBuf>,
    pub zoom: f32,
    pub snap: bool,
    pub snap_m: f64,
    /// Asks for paths in the editor's own dialog, even where the system has one.
    pub typed_paths: bool,
    /// By command id, where they differ from the usual ones. An empty list unbinds.
    pub shortcuts: BTreeMap<String, Vec<KeyboardShortcut>>,
    /// How each overlay switch was left, by its command's id.
    pub overlays: BTreeMap<String, bool>,
    /// The dock's tree as text, so that a layout which no longer parses costs nothing else.
    pub layout: String,
    pub preview: crate::preview::Preferences,
    pub view3d: crate::view3d::Preferences,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            recent_files: Vec::new(),
            zoom: 1.0,
            snap: false,
            snap_m: 5.0,
            typed_paths: false,
            shortcuts: BTreeMap::new(),
            overlays: BTreeMap::new(),
            layout: String::new(),
            preview: Default::default(),
            view3d: Default::default(),
        }
    }
}

impl Preferences {
    pub const ZOOM: std::ops::RangeInclusive<f32> = 0.5..=3.0;

    /// A damaged file is set aside, and the defaults are used.
    pub fn load(home: &Path, notices: &mut Notices) -> Self {
        let path = home.join(FILE_NAME);
        if !path.exists() {
            return Self::default();
        }
        let read =
            io::read_text(&path).and_then(|text| io::parse_ron::<Self>(&text).map_err(|error| error.in_file(&path)));
        read.map(Self::within_limits).unwrap_or_else(|error| {
            let aside = path.with_extension("damaged.ron");
            let fate = match std::fs::rename(&path, &aside) {
                Ok(()) => format!("It was set aside as {}.", aside.display()),
                Err(error) => format!("It couldn't be set aside: {error}."),
            };
            notices.error(format!("The settings are back to their defaults.\n{error}\n{fate}"));
            Self::default()
        })
    }

    fn within_limits(self) -> Self {
        let usual = Self::default();
        Self {
            zoom: if Self::ZOOM.contains(&self.zoom) { self.zoom } else { usual.zoom },
            snap_m: if self.snap_m.is_finite() && self.snap_m > 0.0 { self.snap_m } else { usual.snap_m },
            ..self
        }
    }

    pub fn save(&self, home: &Path) -> Result<(), FileError> {
        let path = home.join(FILE_NAME);
        std::fs::create_dir_all(home).map_err(|error| FileError::new(home, error))?;
        let text = io::ron_options().to_string_pretty(self, ron::ser::PrettyConfig::new().depth_limit(2));
        io::write_atomically(&path, text.map_err(|error| FileError::new(&path, error))?.as_bytes())
    }

    pub fn remember_file(&mut self, path: &Path) {
        // RON holds only Unicode paths, and one other would stop every setting from being saved.
        if path.to_str().is_some() {
            self.recent_files.retain(|recent| recent != path);
            self.recent_files.insert(0, path.to_owned());
            self.recent_files.truncate(RECENT_FILES);
        }
    }
}
