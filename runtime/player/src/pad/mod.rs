//! What a gamepad's sticks and buttons mean to a driver.

#[cfg(feature = "gamepad")]
mod gamepads;

use std::sync::mpsc::{Receiver, Sender, channel};

use chicane_game::Input;

/// The share of their travel within which a stick and a trigger count as let go.
const STICK_DEAD_ZONE: f64 = 0.12;
const TRIGGER_DEAD_ZONE: f64 = 0.04;
/// A worn control stops short of its end, so this much counts as all the way.
const FULL_TRAVEL: f64 = 0.96;
/// Above 1, small movements of the stick steer more finely.
const STEERING_CURVE: f64 = 1.5;

/// A button, by its job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButton {
    /// Full lock to the left, on the cross.
    Left,
    /// Full lock to the right, on the cross.
    Right,
    /// What Space does: see [`Input::action`]. The lowest of the four face buttons.
    Action,
    /// Puts the car back on the road. The highest of the four face buttons.
    Reset,
    /// Stops the run, or lets it go on. The Start button.
    Pause,
}

/// A change in one gamepad. Positions are raw, with no dead zone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    /// It was connected. It takes over at once only if the one that drove was lost.
    Plugged,
    /// It was disconnected. If it was driving, the bot stands in.
    Unplugged,
    /// The left stick, from -1 (left) to 1 (right).
    Stick(f64),
    /// The right trigger, from 0 (let go) to 1.
    Throttle(f64),
    /// The left trigger, from 0 (let go) to 1.
    Brake(f64),
    /// A button, and whether it is now down.
    Button(PadButton, bool),
}

/// Takes events from any thread, each with the number of the gamepad that it came from.
pub type PadPort = Sender<(usize, PadEvent)>;

/// Where one gamepad's controls are, past their dead zones.
#[derive(Clone, Copy, Default, PartialEq)]
struct Held {
    steer: f64,
    throttle: f64,
    brake: f64,
    left: bool,
    right: bool,
    action: bool,
    reset: bool,
}

impl Held {
    fn after(mut self, event: PadEvent) -> Self {
        match event {
            PadEvent::Stick(at) => self.steer = travel(at.abs(), STICK_DEAD_ZONE).powf(STEERING_CURVE).copysign(at),
            PadEvent::Throttle(at) => self.throttle = travel(at, TRIGGER_DEAD_ZONE),
            PadEvent::Brake(at) => self.brake = travel(at, TRIGGER_DEAD_ZONE),
            PadEvent::Button(PadButton::Left, down) => self.left = down,
            PadEvent::Button(PadButton::Right, down) => self.right = down,
            PadEvent::Button(PadButton::Action, down) => self.action = down,
            PadEvent::Button(PadButton::Reset, down) => self.reset = down,
            PadEvent::Button(PadButton::Pause, _) | PadEvent::Plugged | PadEvent::Unplugged => {}
        }
        self
    }
}

/// Rises from 0 at the edge of the dead zone, with no step.
fn travel(at: f64, dead_zone: f64) -> f64 {
    let share = (at - dead_zone) / (FULL_TRAVEL - dead_zone);
    if at > dead_zone { share.min(1.0) } else { 0.0 }
}

impl PadEvent {
    /// Whether it is anything but a control at rest, or the tremble of one.
    fn is_deliberate(self) -> bool {
        let at_rest = Held::default();
        matches!(self, Self::Plugged | Self::Unplugged | Self::Button(_, true)) || at_rest.after(self) != at_rest
    }
}

/// All gamepads as one: whichever was used last drives.
pub struct Pad {
    port: PadPort,
    events: Receiver<(usize, PadEvent)>,
    /// The gamepad that drives, if one was used more lately than the keys.
    in_use: Option<usize>,
    held: Held,
    /// Buttons pressed since the last tick. A tap that fits inside one frame still counts once.
    tapped: Held,
    is_lost: bool,
}

impl Default for Pad {
    fn default() -> Self {
        let (port, events) = channel();
        Self { port, events, in_use: None, held: Held::default(), tapped: Held::default(), is_lost: false }
    }
}

impl Pad {
    /// Listens to the machine's gamepads, in a build that can, and wakes `ctx` when one is used.
    pub(crate) fn connected(_ctx: &egui::Context) -> Self {
        let pad = Self::default();
        #[cfg(feature = "gamepad")]
        gamepads::watch(pad.port(), _ctx.clone());
        pad
    }

    /// A way in for events, from a device or from whatever stands in for one.
    pub fn port(&self) -> PadPort {
        self.port.clone()
    }

    /// Whether the gamepad that drove has been unplugged, and nothing has taken its place.
    pub fn is_lost(&self) -> bool {
        self.is_lost
    }

    /// Call it once a frame. Returns whether to pause, or to go on if paused.
    pub(crate) fn listen(&mut self, is_driving: bool) -> bool {
        let mut toggles_pause = false;
        while let Ok((gamepad, event)) = self.events.try_recv() {
            if event == PadEvent::Button(PadButton::Pause, true) {
                toggles_pause = !toggles_pause;
            }
            self.follow(gamepad, event);
        }
        if !is_driving {
            self.tapped = Held::default();
            self.is_lost = false;
        }
        toggles_pause && is_driving
    }

    fn follow(&mut self, gamepad: usize, event: PadEvent) {
        let is_in_use = self.in_use == Some(gamepad);
        match event {
            PadEvent::Unplugged if is_in_use => {
                self.turn_to(None);
                self.is_lost = true;
            }
            PadEvent::Plugged if self.is_lost => self.turn_to(Some(gamepad)),
            PadEvent::Plugged | PadEvent::Unplugged => {}
            _ if is_in_use || event.is_deliberate() => {
                self.turn_to(Some(gamepad));
                self.held = self.held.after(event);
                if matches!(event, PadEvent::Button(_, true)) {
                    self.tapped = self.tapped.after(event);
                }
            }
            _ => {}
        }
    }

    fn turn_to(&mut self, gamepad: Option<usize>) {
        if self.in_use != gamepad {
            self.in_use = gamepad;
            self.held = Held::default();
            self.tapped = Held::default();
        }
        self.is_lost = false;
    }

    /// One tick's input, from the gamepad and the keys together. `None` leaves the car to the bot.
    pub(crate) fn take_input(&mut self, keys: Input) -> Option<Input> {
        let held = self.held;
        let tapped = std::mem::take(&mut self.tapped);
        let only_keys_are_used = keys != Input::default() && held == Held::default();
        if only_keys_are_used {
            self.turn_to(None);
        }
        if self.is_lost {
            return None;
        }
        let left = if held.left || tapped.left { 1.0 } else { 0.0 };
        let right = if held.right || tapped.right { 1.0 } else { 0.0 };
        let steer = keys.steer() + held.steer + (right - left);
        let throttle = keys.throttle().max(held.throttle);
        let brake = keys.brake().max(held.brake);
        let mut input = Input::new(throttle, brake, steer);
        input.action = keys.action || held.action || tapped.action;
        input.reset = keys.reset || held.reset || tapped.reset;
        Some(input)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(pad: &mut Pad, events: &[(usize, PadEvent)]) -> Option<Input> {
        for &event in events {
            pad.port().send(event).unwrap();
        }
        pad.listen(true);
        pad.take_input(Input::default())
    }

    #[test]
    fn steering_is_still_in_the_dead_zone_and_then_rises_without_a_step_to_full_lock() {
        let steer = |at| after(&mut Pad::default(), &[(0, PadEvent::Stick(at))]).unwrap().steer();
        assert_eq!([0.1, 0.97, 7.0, f64::NAN].map(steer), [0.0, 1.0, 1.0, 0.0]);
        for at in (0..100).map(|percent| f64::from(percent) / 100.0) {
            assert!((0.0..0.03).contains(&(steer(at + 0.01) - steer(at))), "at {at}");
            assert_eq!(steer(-at), -steer(at));
        }
    }

    #[test]
    fn triggers_are_analogue_pedals() {
        let input = after(&mut Pad::default(), &[(0, PadEvent::Throttle(0.5)), (0, PadEvent::Brake(0.03))]);
        assert_eq!(input, Some(Input::new(0.5, 0.0, 0.0)));
    }

    #[test]
    fn a_tap_between_two_ticks_counts_once() {
        let mut pad = Pad::default();
        let tap = [true, false].map(|down| (0, PadEvent::Button(PadButton::Action, down)));
        assert!(after(&mut pad, &tap).unwrap().action);
        assert!(!after(&mut pad, &[]).unwrap().action);
    }

    #[test]
    fn an_idle_gamepad_can_tremble_and_be_unplugged_without_disturbing_the_driver() {
        let events = [(0, PadEvent::Stick(1.0)), (1, PadEvent::Stick(-0.05)), (1, PadEvent::Unplugged)];
        assert_eq!(after(&mut Pad::default(), &events), Some(Input::new(0.0, 0.0, 1.0)));
    }

    #[test]
    fn the_keys_take_back_a_car_whose_gamepad_is_gone() {
        let mut pad = Pad::default();
        let keys = Input::new(0.0, 1.0, 0.0);
        assert_eq!(after(&mut pad, &[(0, PadEvent::Throttle(1.0)), (0, PadEvent::Unplugged)]), None);
        assert_eq!(pad.take_input(keys), Some(keys));
        assert_eq!(after(&mut pad, &[]), Some(Input::default()));
    }

    #[test]
    fn unplugging_a_gamepad_that_was_put_down_for_the_keys_changes_nothing() {
        let mut pad = Pad::default();
        after(&mut pad, &[(0, PadEvent::Throttle(1.0)), (0, PadEvent::Throttle(0.0))]);
        pad.take_input(Input::new(1.0, 0.0, 0.0));
        assert!(after(&mut pad, &[(0, PadEvent::Unplugged)]).is_some());
    }
}
