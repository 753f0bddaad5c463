use egui::{Key, KeyboardShortcut, Modifiers};
use lucide_icons::Icon;

use crate::context::{Command, CommandKind, Context, Menu};
use crate::preferences::Switch;

/// Ctrl, or Cmd on macOS.
pub const CTRL: Modifiers = Modifiers::COMMAND;
/// The same with Shift.
pub const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// A key with modifiers.
pub const fn with(modifiers: Modifiers, key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(modifiers, key)
}

/// A key alone.
pub const fn plain(key: Key) -> KeyboardShortcut {
    with(Modifiers::NONE, key)
}

enum Effect<S> {
    Call(fn(&mut S, &mut Context)),
    Toggle(Switch),
}

/// Something that the subject `S` does when the user asks.
pub struct Action<S> {
    pub(super) id: &'static str,
    label: &'static str,
    icon: Icon,
    effect: Effect<S>,
    menu: Option<(Menu, u8)>,
    keys: &'static [KeyboardShortcut],
    enabled: fn(&S, &Context) -> bool,
    checked: Option<fn(&S, &Context) -> bool>,
    needs_level: bool,
}

impl<S> Action<S> {
    /// `id` is what a rebound key is stored under, so it must never change.
    pub const fn new(id: &'static str, label: &'static str, icon: Icon, run: fn(&mut S, &mut Context)) -> Self {
        let effect = Effect::Call(run);
        Self { id, label, icon, effect, menu: None, keys: &[], enabled: |_, _| true, checked: None, needs_level: true }
    }

    /// The switch of an overlay, in a group of the View menu's list of them.
    pub const fn overlay(switch: Switch, label: &'static str, icon: Icon, group: u8) -> Self {
        let action = Self::new(switch.id(), label, icon, |_, _| {}).menu(Menu::Overlays, group);
        Self { effect: Effect::Toggle(switch), ..action }
    }

    /// Lists it in a group of a menu. Groups are in rising order, with a line between them.
    pub const fn menu(self, menu: Menu, group: u8) -> Self {
        Self { menu: Some((menu, group)), ..self }
    }

    /// Gives it its usual shortcuts.
    pub const fn keys(self, keys: &'static [KeyboardShortcut]) -> Self {
        Self { keys, ..self }
    }

    /// Says when it can run. This is asked in every frame, so it must be quick.
    pub const fn enabled(self, enabled: fn(&S, &Context) -> bool) -> Self {
        Self { enabled, ..self }
    }

    /// Makes it a switch.
    pub const fn checked(self, checked: fn(&S, &Context) -> bool) -> Self {
        Self { checked: Some(checked), ..self }
    }

    /// Lets it run at the welcome screen.
    pub const fn without_level(self) -> Self {
        Self { needs_level: false, ..self }
    }

    pub(super) fn run(&self, subject: &mut S, cx: &mut Context) {
        match self.effect {
            Effect::Call(run) => run(subject, cx),
            Effect::Toggle(switch) => cx.preferences.toggle(switch),
        }
    }

    pub(super) fn command(&self, subject: &S, cx: &Context) -> Command {
        let is_checked = match self.effect {
            Effect::Call(_) => self.checked.map(|checked| checked(subject, cx)),
            Effect::Toggle(switch) => Some(cx.preferences.is_on(switch)),
        };
        Command {
            id: self.id,
            label: self.label,
            icon: self.icon,
            kind: CommandKind::Action,
            menu: self.menu,
            usual_keys: self.keys,
            is_enabled: (cx.has_level() || !self.needs_level) && (self.enabled)(subject, cx),
            is_checked,
        }
    }
}
