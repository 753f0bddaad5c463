//! Tells two fingers on a touchpad, which pan a view, from a wheel, which zooms it.

use egui::{Event, Id, MouseWheelSource, MouseWheelUnit, Ui, Vec2};
use serde::{Deserialize, Serialize};

/// Scrolling that stops for longer than this begins afresh, perhaps on another device.
const GESTURE_GAP_S: f64 = 0.5;
/// A wheel turns by whole notches, and a fine one by eighths.
const STEPS_PER_NOTCH: f32 = 8.0;

/// What scrolling does over the map and the 3D view. With Ctrl it always zooms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scrolling {
    /// A touchpad pans, and a wheel zooms.
    #[default]
    ByDevice,
    /// For a touchpad that passes for a wheel.
    Pans,
    /// For a wheel that passes for a touchpad.
    Zooms,
}

impl Scrolling {
    /// Each, with its name.
    pub const OPTIONS: &[(Self, &str)] =
        &[(Self::ByDevice, "Touchpad pans, wheel zooms"), (Self::Pans, "Always pans"), (Self::Zooms, "Always zooms")];

    /// Whether the scrolling that is under way pans.
    pub fn pans(self, ui: &Ui) -> bool {
        match self {
            Self::ByDevice => is_touchpad_gesture(ui),
            Self::Pans => true,
            Self::Zooms => false,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Gesture {
    last_event_s: f64,
    is_touchpad: bool,
}

/// One event that no wheel would send marks the whole gesture.
fn is_touchpad_gesture(ui: &Ui) -> bool {
    let id = Id::unique("scrolling gesture");
    let mut gesture: Gesture = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.input(|input| {
        for event in &input.events {
            if let Event::MouseWheel { unit, delta, source, .. } = *event {
                let goes_on = input.time - gesture.last_event_s < GESTURE_GAP_S;
                let is_touchpad = (goes_on && gesture.is_touchpad) || is_from_touchpad(source, unit, delta);
                gesture = Gesture { last_event_s: input.time, is_touchpad };
            }
        }
    });
    ui.data_mut(|data| data.insert_temp(id, gesture));
    gesture.is_touchpad
}

/// Only macOS names the device. Wayland gives a touchpad's travel in points, and X11 and Windows in odd parts of a line.
fn is_from_touchpad(source: MouseWheelSource, unit: MouseWheelUnit, delta: Vec2) -> bool {
    match source {
        MouseWheelSource::Wheel => false,
        MouseWheelSource::Trackpad | MouseWheelSource::Momentum => true,
        _ => {
            let steps = delta.y * STEPS_PER_NOTCH;
            unit == MouseWheelUnit::Point || delta.x != 0.0 || (steps - steps.round()).abs() > 0.001
        }
    }
}
