use chicane_formats::Mode;
use chicane_render::view3d::CameraMode;
use serde::{Deserialize, Serialize};

/// How the game is shown, in the editor and on its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// What the speedometer and other readouts count in.
    pub unit: SpeedUnit,
    /// Shown only while a person drives, and only if they have no [`crate::Rival`].
    pub ghost: GhostChoice,
    /// How an arcade level is seen. Each game remembers its own.
    pub arcade_view: Viewing,
    /// How a race is seen.
    pub race_view: Viewing,
    /// How a balloon flight is seen.
    pub flight_view: Viewing,
    /// Whether times, speed and the minimap are drawn over the picture.
    pub show_hud: bool,
    /// How loud the game is, and whose runs are heard.
    pub sound: crate::sound::Preferences,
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
            sound: Default::default(),
        }
    }
}

/// How speeds are shown to people. They are stored in metres a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SpeedUnit {
    /// Kilometres an hour.
    Kmh,
    /// Miles an hour.
    Mph,
}

impl SpeedUnit {
    /// The abbreviation that follows a figure.
    pub fn label(self) -> &'static str {
        match self {
            Self::Kmh => "km/h",
            Self::Mph => "mph",
        }
    }

    /// Converts from metres a second to this unit.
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
    /// They drive without one.
    Nobody,
    /// Their own fastest lap of this level, once they have set one.
    BestLap,
    /// The lap in [`crate::Player::bot_ghost`].
    Bot,
}

impl GhostChoice {
    /// In the order that a menu lists them.
    pub const ALL: [Self; 3] = [Self::Nobody, Self::BestLap, Self::Bot];

    /// Its line in a menu.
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
    /// Scaled sprites along a road that is drawn in strips, seen from behind the car.
    Retro,
    /// The 3D renderer, through this camera.
    In3d(CameraMode),
}

impl Viewing {
    /// Those that a game can be seen in. The retro view needs a road.
    pub fn all(mode: Mode) -> impl Iterator<Item = Self> + Clone {
        let retro = mode.has_road().then_some(Self::Retro);
        retro.into_iter().chain(CameraMode::ALL.map(Self::In3d))
    }

    /// Its line in a menu. A flight has its own names for the cameras that are named after cars.
    pub fn label(self, mode: Mode) -> &'static str {
        match (self, mode) {
            (Self::Retro, _) => "Retro",
            (Self::In3d(CameraMode::Bonnet), Mode::Balloon) => "On board",
            (Self::In3d(CameraMode::Trackside), Mode::Balloon) => "Alongside",
            (Self::In3d(CameraMode::Overhead), Mode::Balloon) => "Debug view",
            (Self::In3d(camera), _) => camera.label(),
        }
    }

    /// The one after it in [`Self::all`], going round to the first.
    pub fn next(self, mode: Mode) -> Self {
        let following = Self::all(mode).skip_while(|&viewing| viewing != self).nth(1);
        let first = Self::all(mode).next();
        following.or(first).unwrap_or(self)
    }
}

impl Preferences {
    /// The field that [`Self::viewing`] reads for this game.
    pub fn viewing_mut(&mut self, mode: Mode) -> &mut Viewing {
        match mode {
            Mode::Arcade => &mut self.arcade_view,
            Mode::Race => &mut self.race_view,
            Mode::Balloon => &mut self.flight_view,
        }
    }

    /// How the user last chose to see this game.
    pub fn viewing(&self, mode: Mode) -> Viewing {
        match mode {
            Mode::Arcade => self.arcade_view,
            Mode::Race => self.race_view,
            Mode::Balloon => self.flight_view,
        }
    }
}
