use chicane_world::maths::{on_map, rounded};
use egui::{Modifiers, Pos2};
use glam::{DVec2, DVec3};

use super::{Handle, View};
use crate::preferences::Preferences;

/// What has just happened to the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It is over the view with no button down. Sent on every frame.
    Hover,
    /// The primary button has gone down.
    Press,
    /// The button is still down. Sent on every frame, whether or not the pointer has moved.
    Drag,
    /// The primary button has come up. [`Pointer::moved`] tells the end of a drag from a click.
    Release,
    /// Sent after the second release.
    DoubleClick,
    /// The other button, usually the right one, was clicked.
    SecondaryClick,
}

/// Where the mouse is in a view, as a tool is told it.
#[derive(Clone, Copy)]
pub struct Pointer<'view> {
    /// In points from the window's top left corner.
    pub screen: Pos2,
    /// The road or ground under it.
    pub ground: DVec3,
    /// Which of Shift, Ctrl and Alt are held.
    pub modifiers: Modifiers,
    /// Whether it has gone far enough since the press to be a drag rather than a click.
    pub moved: bool,
    /// The one that it is in: the map or the 3D view.
    pub view: &'view dyn View,
    /// All that can be dragged just now.
    pub handles: &'view [Handle],
}

impl Pointer<'_> {
    /// [`Self::ground`] without its height, in metres.
    pub fn map(&self) -> DVec2 {
        on_map(self.ground)
    }

    /// `map` on the grid if snapping is on, which Ctrl reverses, and otherwise to the centimetre.
    pub fn snap(&self, map: DVec2, preferences: &Preferences) -> DVec2 {
        let step_m = preferences.snap_m;
        let snaps = preferences.snap != self.modifiers.command;
        let map = if snaps { (map / step_m).round() * step_m } else { map };
        map.map(|metres| rounded(metres, 2))
    }

    /// How far from it a point is on the screen.
    pub fn points_to(&self, position: DVec3) -> f32 {
        self.view.project(position).map_or(f32::INFINITY, |screen| screen.distance(self.screen))
    }
}
