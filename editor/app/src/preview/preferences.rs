use chicane_formats::Mode;
use chicane_render::view3d::CameraMode;
use egui::Ui;
use serde::{Deserialize, Serialize};

use crate::Editor;
use crate::ui::rows;

/// How the game is shown, in the editor and on its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub unit: SpeedUnit,
    pub ghost: GhostChoice,
    pub arcade_view: Viewing,
    pub race_view: Viewing,
    pub flight_view: Viewing,
    pub show_hud: bool,
    /// Colours the road by the bot's speed.
    pub show_speeds: bool,
    pub show_notes: bool,
    pub sound: crate::devices::sound::Preferences,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            unit: SpeedUnit::Kmh,
            ghost: GhostChoice::BestLap,
            arcade_view: Viewing::Retro,
            race_view: Viewing::In3d(CameraMode::Chase),
            flight_view: Viewing::In3d(CameraMode::Chase),
            show_hud: true,
            show_speeds: true,
            show_notes: true,
            sound: Default::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SpeedUnit {
    Kmh,
    Mph,
}

impl SpeedUnit {
    pub fn label(self) -> &'static str {
        match self {
            Self::Kmh => "km/h",
            Self::Mph => "mph",
        }
    }

    pub fn of_mps(self, speed_mps: f64) -> f64 {
        let unit_m = match self {
            Self::Kmh => 1_000.0,
            Self::Mph => 1_609.344,
        };
        speed_mps * 3_600.0 / unit_m
    }
}

/// Whose ghost a person races.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GhostChoice {
    Nobody,
    BestLap,
    Bot,
}

impl GhostChoice {
    pub const ALL: [Self; 3] = [Self::Nobody, Self::BestLap, Self::Bot];

    pub fn label(self) -> &'static str {
        match self {
            Self::Nobody => "No ghost",
            Self::BestLap => "Ghost of my best lap",
            Self::Bot => "Ghost of the bot",
        }
    }
}

/// Which renderer draws the game, and from where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Viewing {
    Retro,
    In3d(CameraMode),
}

impl Viewing {
    /// Those that a game can be seen in. The retro view needs a road.
    pub fn all(mode: Mode) -> impl Iterator<Item = Self> + Clone {
        (mode != Mode::Balloon).then_some(Self::Retro).into_iter().chain(CameraMode::ALL.map(Self::In3d))
    }

    pub fn label(self, mode: Mode) -> &'static str {
        match (self, mode) {
            (Self::Retro, _) => "Retro",
            (Self::In3d(CameraMode::Bonnet), Mode::Balloon) => "On board",
            (Self::In3d(CameraMode::Trackside), Mode::Balloon) => "Alongside",
            (Self::In3d(CameraMode::Overhead), Mode::Balloon) => "Debug view",
            (Self::In3d(camera), _) => camera.label(),
        }
    }

    pub fn next(self, mode: Mode) -> Self {
        Self::all(mode).skip_while(|&viewing| viewing != self).nth(1).or(Self::all(mode).next()).unwrap_or(self)
    }
}

impl Preferences {
    pub fn viewing_mut(&mut self, mode: Mode) -> &mut Viewing {
        match mode {
            Mode::Arcade => &mut self.arcade_view,
            Mode::Race => &mut self.race_view,
            Mode::Balloon => &mut self.flight_view,
        }
    }

    pub fn viewing(&self, mode: Mode) -> Viewing {
        *self.clone().viewing_mut(mode)
    }
}

pub(super) fn rows(ui: &mut Ui, editor: &mut Editor) {
    let unit = &mut editor.preferences.preview.unit;
    let units = [SpeedUnit::Kmh, SpeedUnit::Mph].map(|unit| (unit, unit.label()));
    if let Some(chosen) =
        rows::choice(ui, "Speeds in", "The unit of the speedometer and the map's colours", Some(&*unit), &units)
    {
        *unit = chosen;
    }
}
