//! What a gamepad's sticks and buttons mean to a driver.

use std::sync::mpsc::{Receiver, Sender, channel};

use chicane_game::Input;

/// The share of their travel within which a stick and a trigger count as let go.
const STICK_DEAD_ZONE: f64 = 0.12;
const TRIGGER_DEAD_ZONE: f64 = 0.04;
/// A worn control stops short of its end, so this much counts as all the way.
const FULL_TRAVEL: f64 = 0.96;
/// Above 1, small movements of the stick steer more finely.
const STEERING_CURVE: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButton {
    Left,
    Right,
    Action,
    Reset,
    Pause,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Plugged,
    Unplugged,
    /// From -1 (left) to 1 (right).
    Stick(f64),
    /// From 0 to 1.
    Throttle(f64),
    Brake(f64),
    /// Whether it is now down.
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
    if at > dead_zone { ((at - dead_zone) / (FULL_TRAVEL - dead_zone)).min(1.0) } else { 0.0 }
}

impl PadEvent {
    /// Whether it is anything but a control at rest, or the tremble of one.
    pub fn is_deliberate(self) -> bool {
        matches!(self, Self::Plugged | Self::Unplugged | Self::Button(_, true))
            || Held::default().after(self) != Held::default()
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
    pub fn connected(_ctx: &egui::Context) -> Self {
        let pad = Self::default();
        #[cfg(feature = "gamepad")]
        super::gamepads::watch(pad.port(), _ctx.clone());
        pad
    }

    pub fn port(&self) -> PadPort {
        self.port.clone()
    }

    /// Whether the gamepad that drove has been unplugged, and nothing has taken its place.
    pub fn is_lost(&self) -> bool {
        self.is_lost
    }

    /// Call it once a frame. Returns whether to pause, or to go on if paused.
    pub fn listen(&mut self, is_driving: bool) -> bool {
        let mut toggles_pause = false;
        while let Ok((gamepad, event)) = self.events.try_recv() {
            toggles_pause ^= event == PadEvent::Button(PadButton::Pause, true);
            self.follow(gamepad, event);
        }
        if !is_driving {
            (self.tapped, self.is_lost) = (Held::default(), false);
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
            (self.in_use, self.held, self.tapped) = (gamepad, Held::default(), Held::default());
        }
        self.is_lost = false;
    }

    /// One tick's input, from the gamepad and the keys together. `None` leaves the car to the bot.
    pub fn take_input(&mut self, keys: Input) -> Option<Input> {
        let (held, tapped) = (self.held, std::mem::take(&mut self.tapped));
        if keys != Input::default() && held == Held::default() {
            self.turn_to(None);
        }
        let cross = f64::from(i8::from(held.right || tapped.right) - i8::from(held.left || tapped.left));
        let (throttle, brake) = (keys.throttle().max(held.throttle), keys.brake().max(held.brake));
        let mut input = Input::new(throttle, brake, keys.steer() + held.steer + cross);
        input.action = keys.action || held.action || tapped.action;
        input.reset = keys.reset || held.reset || tapped.reset;
        (!self.is_lost).then_some(input)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(pad: &mut Pad, events: &[(usize, PadEvent)]) -> Option<Input> {
        events.iter().for_each(|&event| pad.port().send(event).unwrap());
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
        let (mut pad, keys) = (Pad::default(), Input::new(0.0, 1.0, 0.0));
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
