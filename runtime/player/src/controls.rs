//! A person's controls. Keys count by where they are on the keyboard, whatever its layout.

use std::collections::BTreeSet;

use chicane_game::Input;
use egui::plugin::TypedPluginHandle;
use egui::{Context, Event, Key, Plugin, RawInput};

const THROTTLE: &[Key] = &[Key::ArrowUp, Key::W];
const BRAKE: &[Key] = &[Key::ArrowDown, Key::S];
const LEFT: &[Key] = &[Key::ArrowLeft, Key::A];
const RIGHT: &[Key] = &[Key::ArrowRight, Key::D];
const ACTION: &[Key] = &[Key::Space];
const RESET: &[Key] = &[Key::R];
const DRIVING_KEYS: [&[Key]; 6] = [THROTTLE, BRAKE, LEFT, RIGHT, ACTION, RESET];

pub struct Controls {
    keyboard: TypedPluginHandle<Keyboard>,
}

impl Controls {
    pub fn new(ctx: &Context) -> Self {
        Self { keyboard: ctx.plugin_or_default() }
    }

    /// Call it once a frame. While `is_driving`, no widget hears a key that drives.
    pub fn listen(&mut self, is_driving: bool) {
        let keyboard = &mut *self.keyboard.lock();
        keyboard.is_driving = is_driving;
        if is_driving {
            keyboard.claimed.extend(&keyboard.down);
        } else {
            keyboard.tapped.clear();
        }
    }

    /// The input for one tick.
    pub fn take_input(&mut self) -> Input {
        let mut keyboard = self.keyboard.lock();
        let tapped = std::mem::take(&mut keyboard.tapped);
        let is_down = |keys: &[Key]| keys.iter().any(|key| keyboard.claimed.contains(key) || tapped.contains(key));
        let amount = |keys: &[Key]| if is_down(keys) { 1.0 } else { 0.0 };
        let steer = amount(RIGHT) - amount(LEFT);
        let mut input = Input::new(amount(THROTTLE), amount(BRAKE), steer);
        input.action = is_down(ACTION);
        input.reset = is_down(RESET);
        input
    }
}

/// Takes the car's keys out of the input before egui reads it. Any later is too late: egui moves the focus by the
/// arrows before a frame begins.
#[derive(Default)]
struct Keyboard {
    is_driving: bool,
    /// The driving keys that are down, whoever they are for.
    down: BTreeSet<Key>,
    /// Those of them that have driven. Each stays the car's until it is let go, even once the run has ended.
    claimed: BTreeSet<Key>,
    /// Pressed since the last tick. A tap that fits inside one frame still counts once.
    tapped: BTreeSet<Key>,
}

impl Keyboard {
    /// Returns whether the press is the car's.
    fn press(&mut self, key: Key, is_shortcut: bool) -> bool {
        let is_driving_key = DRIVING_KEYS.iter().any(|keys| keys.contains(&key));
        if is_driving_key && !is_shortcut {
            self.down.insert(key);
            if self.is_driving {
                self.claimed.insert(key);
                self.tapped.insert(key);
            }
        }
        self.claimed.contains(&key)
    }

    fn release(&mut self, key: Key) {
        self.down.remove(&key);
        self.claimed.remove(&key);
    }
}

impl Plugin for Keyboard {
    fn debug_name(&self) -> &'static str {
        "driving keys"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        let mut follows_cars_key = false;
        input.events.retain(|event| {
            let is_for_car = match *event {
                Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
                    self.press(physical_key.unwrap_or(key), modifiers.command)
                }
                Event::Key { key, physical_key, pressed: false, .. } => {
                    self.release(physical_key.unwrap_or(key));
                    false
                }
                // What a key types comes right after it.
                Event::Text(_) => follows_cars_key,
                Event::WindowFocused(false) => {
                    self.down.clear();
                    self.claimed.clear();
                    false
                }
                _ => false,
            };
            follows_cars_key = is_for_car;
            !is_for_car
        });
    }
}
