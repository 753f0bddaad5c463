//! What the pause menu and the result offer.

use chicane_player::Wheel;
use egui::ViewportCommand;

use crate::PlayApp;
use crate::overlay::Overlay;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Choice {
    Resume,
    Restart,
    Next,
    Watch,
    PinNote,
    SaveReplay,
    FullScreen,
    Levels,
    Quit,
}

impl Choice {
    pub const PAUSED: &[Self] = &[
        Self::Resume,
        Self::Restart,
        Self::Next,
        Self::PinNote,
        Self::SaveReplay,
        Self::FullScreen,
        Self::Levels,
        Self::Quit,
    ];
    pub const ENDED: &[Self] = &[Self::Next, Self::Restart, Self::Watch, Self::SaveReplay, Self::Levels, Self::Quit];

    /// Its label, and the key that does the same during play.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Resume => ("Resume", "Esc"),
            Self::Restart => ("Play again", ""),
            Self::Next => ("Next level", ""),
            Self::Watch => ("Watch the replay", ""),
            Self::PinNote => ("Pin a note", "T"),
            Self::SaveReplay => ("Save the replay", ""),
            Self::FullScreen => ("Full screen", "F11"),
            Self::Levels => ("Choose a level", ""),
            Self::Quit => ("Quit", ""),
        }
    }

    pub fn is_offered(self, app: &PlayApp) -> bool {
        match self {
            Self::Next => app.has_next(),
            Self::Levels => app.levels.count() > 1,
            _ => true,
        }
    }

    pub fn take(self, app: &mut PlayApp) {
        match self {
            Self::Resume => app.overlay = None,
            Self::Restart => app.restart(),
            Self::Next => app.load(app.level + 1),
            Self::Watch => {
                app.overlay = None;
                if let Some(session) = app.player.session_mut() {
                    session.wheel = Wheel::Spectator;
                    session.seek(0);
                }
            }
            Self::PinNote => app.overlay = Overlay::note(&app.player),
            Self::SaveReplay => app.save_replay(),
            Self::FullScreen => app.toggle_full_screen(),
            Self::Levels => {
                app.in_menu = true;
                app.restart();
            }
            Self::Quit => app.egui.send_viewport_cmd(ViewportCommand::Close),
        }
    }
}
