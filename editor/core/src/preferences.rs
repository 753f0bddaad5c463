//! What the editor remembers about its user from one start to the next.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use chicane_formats::io::{self, FileError};
use chicane_render::Quality;
use egui::KeyboardShortcut;
use serde::{Deserialize, Serialize};

use crate::scrolling::Scrolling;
use crate::ui::notices::Notices;

const FILE_NAME: &str = "settings.ron";
const RECENT_FILES: usize = 10;

/// The contents of the user's settings file.
///
/// Unknown fields are ignored and missing ones take their defaults, so any release can read any other's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// Newest first.
    pub recent_files: Vec<PathBuf>,
    /// How large the whole interface is drawn, where 1 is the system's size. It is within [`Self::ZOOM`].
    pub zoom: f32,
    /// Whether what is placed or dragged lands on the grid. Holding Ctrl does the opposite.
    pub snap: bool,
    /// The distance between that grid's lines, above zero.
    pub snap_m: f64,
    /// Whether scrolling over a view pans it or zooms it.
    pub scrolling: Scrolling,
    /// Asks for paths in the editor's own dialog, even where the system has one.
    pub typed_paths: bool,
    /// By command id, where they differ from the usual ones. An empty list unbinds.
    pub shortcuts: BTreeMap<String, Vec<KeyboardShortcut>>,
    /// How each overlay switch was left, by its [`Switch`]'s id.
    overlays: BTreeMap<String, bool>,
    /// The dock's tree as text, so that a layout which no longer parses costs nothing else.
    pub layout: String,
    /// Whether the window filled the screen.
    pub maximised: bool,
    /// How the game looks and sounds, in the editor and on its own.
    pub preview: chicane_player::Preferences,
    /// How the 3D views draw, and how things are moved in them.
    pub view3d: View3dPreferences,
}

/// Those of the 3D pane.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View3dPreferences {
    /// The quality of every 3D view. Without one it follows the graphics device.
    pub quality: Option<Quality>,
    /// Whether what the move gizmo drags is kept on the ground.
    pub snap_to_ground: bool,
}

/// An overlay that can be switched on and off, and is remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switch {
    id: &'static str,
    is_on_at_first: bool,
}

impl Switch {
    /// One that starts on. `id` is also its command's, and must never change.
    pub const fn on(id: &'static str) -> Self {
        Self { id, is_on_at_first: true }
    }

    /// One that starts off.
    pub const fn off(id: &'static str) -> Self {
        Self { id, is_on_at_first: false }
    }

    /// What the settings file and its command call it.
    pub const fn id(self) -> &'static str {
        self.id
    }
}

/// The bot's speed on the road. Other colourings of the road ask about it.
pub const SPEEDS_OVERLAY: Switch = Switch::on("overlay.speeds");

impl Default for Preferences {
    fn default() -> Self {
        Self {
            recent_files: Vec::new(),
            zoom: 1.0,
            snap: false,
            snap_m: 5.0,
            scrolling: Scrolling::default(),
            typed_paths: false,
            shortcuts: BTreeMap::new(),
            overlays: BTreeMap::new(),
            layout: String::new(),
            maximised: false,
            preview: Default::default(),
            view3d: Default::default(),
        }
    }
}

impl Preferences {
    /// The smallest and the largest that the interface can be drawn, as multiples of its usual size.
    pub const ZOOM: std::ops::RangeInclusive<f32> = 0.5..=3.0;

    /// Reads the settings file in `home`. Without one the defaults are used, and a damaged one is set aside first.
    pub fn load(home: &Path, notices: &mut Notices) -> Self {
        let path = home.join(FILE_NAME);
        if !path.exists() {
            return Self::default();
        }
        match Self::read(&path) {
            Ok(preferences) => preferences.within_limits(),
            Err(error) => {
                let aside = path.with_extension("damaged.ron");
                let fate = match std::fs::rename(&path, &aside) {
                    Ok(()) => format!("It was set aside as {}.", aside.display()),
                    Err(error) => format!("It couldn't be set aside: {error}."),
                };
                notices.error(format!("The settings are back to their defaults.\n{error}\n{fate}"));
                Self::default()
            }
        }
    }

    fn read(path: &Path) -> Result<Self, FileError> {
        let text = io::read_text(path)?;
        io::parse_ron(&text).map_err(|error| error.in_file(path))
    }

    fn within_limits(self) -> Self {
        let usual = Self::default();
        Self {
            zoom: if Self::ZOOM.contains(&self.zoom) { self.zoom } else { usual.zoom },
            snap_m: if self.snap_m.is_finite() && self.snap_m > 0.0 { self.snap_m } else { usual.snap_m },
            ..self
        }
    }

    /// Replaces the settings file in `home`, whole or not at all. It makes the folder if there is none.
    pub fn save(&self, home: &Path) -> Result<(), FileError> {
        let path = home.join(FILE_NAME);
        std::fs::create_dir_all(home).map_err(|error| FileError::new(home, error))?;
        let style = ron::ser::PrettyConfig::new().depth_limit(2);
        let text = io::ron_options().to_string_pretty(self, style).map_err(|error| FileError::new(&path, error))?;
        io::write_atomically(&path, text.as_bytes())
    }

    /// Whether an overlay is shown.
    pub fn is_on(&self, switch: Switch) -> bool {
        self.overlays.get(switch.id).copied().unwrap_or(switch.is_on_at_first)
    }

    /// Shows an overlay, or hides it.
    pub fn set(&mut self, switch: Switch, is_on: bool) {
        self.overlays.insert(switch.id.to_owned(), is_on);
    }

    /// Shows an overlay if it is hidden, and hides it if it is shown.
    pub fn toggle(&mut self, switch: Switch) {
        self.set(switch, !self.is_on(switch));
    }

    /// Puts `path` first among the recent files, of which ten are kept.
    pub fn remember_file(&mut self, path: &Path) {
        // RON holds only Unicode paths, and one other would stop every setting from being saved.
        if path.to_str().is_some() {
            self.recent_files.retain(|recent| recent != path);
            self.recent_files.insert(0, path.to_owned());
            self.recent_files.truncate(RECENT_FILES);
        }
    }
}
