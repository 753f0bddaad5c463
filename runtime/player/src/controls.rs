//! A person's controls. Keys count by where they are on the keyboard, whatever its layout.

use std::collections::BTreeSet;

use chicane_game::Input;
use egui::{Context, Event, Key};

const THROTTLE: [Key; 2] = [Key::ArrowUp, Key::W];
const BRAKE: [Key; 2] = [Key::ArrowDown, Key::S];
const LEFT: [Key; 2] = [Key::ArrowLeft, Key::A];
const RIGHT: [Key; 2] = [Key::ArrowRight, Key::D];
const ACTION: [Key; 1] = [Key::Space];
const RESET: [Key; 1] = [Key::R];

#[derive(Default)]
pub struct Controls {
    held: BTreeSet<Key>,
    /// Pressed since the last tick. A tap that fits inside one frame still counts once.
    tapped: BTreeSet<Key>,
}

impl Controls {
    /// Call it once a frame. Keys that are typed into a field, or belong to a shortcut, don't drive.
    pub fn listen(&mut self, ctx: &Context, is_driving: bool) {
        let is_typing = ctx.text_edit_focused() || ctx.memory(|memory| memory.top_modal_layer().is_some());
        ctx.input(|input| {
            for event in &input.events {
                self.follow(event);
            }
        });
        if is_typing {
            self.held.clear();
        }
        if is_typing || !is_driving {
            self.tapped.clear();
        }
    }

    fn follow(&mut self, event: &Event) {
        match *event {
            Event::Key { key, physical_key, pressed, modifiers, .. } => {
                let key = physical_key.unwrap_or(key);
                if !pressed {
                    self.held.remove(&key);
                } else if !modifiers.command {
                    self.held.insert(key);
                    self.tapped.insert(key);
                }
            }
            Event::WindowFocused(false) => self.held.clear(),
            _ => {}
        }
    }

    /// The input for one tick.
    pub fn take_input(&mut self) -> Input {
        let tapped = std::mem::take(&mut self.tapped);
        let is_down = |keys: &[Key]| keys.iter().any(|key| self.held.contains(key) || tapped.contains(key));
        let amount = |keys: &[Key]| if is_down(keys) { 1.0 } else { 0.0 };
        let steer = amount(&RIGHT) - amount(&LEFT);
        let mut input = Input::new(amount(&THROTTLE), amount(&BRAKE), steer);
        input.action = is_down(&ACTION);
        input.reset = is_down(&RESET);
        input
    }
}
