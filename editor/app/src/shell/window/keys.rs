//! Turns key presses into commands.

use chicane_core::context::{Command, Menu, SELECT_TOOL};
use chicane_core::subject::Others;
use chicane_core::{Context, Request};
use egui::{Event, Key, KeyboardShortcut, Modifiers};

use super::Window;

impl Window {
    /// The events that [`Self::handle_key`] may act on in this frame.
    pub fn key_events(&mut self, cx: &Context) -> Vec<Event> {
        let is_wanted = |event: &&Event| {
            matches!(
                event,
                Event::Key { pressed: true, .. }
                    | Event::Copy
                    | Event::Cut
                    | Event::Paste(_)
                    | Event::WindowFocused(false)
            )
        };
        let mut events = std::mem::take(&mut self.held_keys);
        if had_dialog(cx) {
            events.clear();
        }
        cx.egui.input(|input| events.extend(input.events.iter().filter(is_wanted).cloned()));
        events
    }

    pub fn handle_key(&mut self, cx: &mut Context, others: &mut Others<'_>, event: Event) {
        if event == Event::WindowFocused(false) && cx.tools.is_pressed() {
            return cx.cancel_gesture();
        }
        // A slow frame can hold both the keys that open a dialog and the keys that are typed into it.
        let opened_dialog = self.palette.is_some() || self.question.is_some();
        if opened_dialog {
            return;
        }
        if had_dialog(cx) {
            // Whether it has closed since shows only when this frame ends.
            self.held_keys.push(event);
            return cx.egui.request_repaint();
        }
        // egui drops the focus on Escape before this runs, so look at the last frame's as well.
        let is_typing = cx.egui.text_edit_focused() || self.was_typing;
        let is_editing = cx.is_editing() && !is_typing && !cx.keys_captured;
        match event {
            Event::Key { key: Key::Escape, .. } if cx.document.in_gesture() => cx.cancel_gesture(),
            Event::Key { key: Key::Escape, .. } if is_editing && !cx.egui.any_popup_open() && !self.had_menu => {
                back_out(cx, others)
            }
            Event::Key { key, modifiers, .. } => run_shortcut(cx, key, modifiers, is_typing),
            // The window reports the clipboard's keys as events of their own.
            Event::Copy if is_editing => cx.command("edit.copy").run(cx),
            Event::Cut if is_editing => cx.command("edit.cut").run(cx),
            Event::Paste(text) if is_editing => cx.request(Request::Paste(text)),
            _ => {}
        }
    }
}

/// Whether the last frame showed a dialog.
fn had_dialog(cx: &Context) -> bool {
    cx.egui.memory(|memory| memory.top_modal_layer().is_some())
}

fn run_shortcut(cx: &mut Context, key: Key, modifiers: Modifiers, is_typing: bool) {
    let is_pressed = |keys: &KeyboardShortcut| keys.logical_key == key && modifiers.matches_exact(keys.modifiers);
    let is_allowed = |command: &Command| {
        let is_in = |menu: Menu| command.menu().is_some_and(|(own, _)| own == menu);
        if is_typing {
            // Saving from inside a field is a habit too strong to refuse.
            modifiers.command && is_in(Menu::File)
        } else {
            !cx.keys_captured || modifiers.command || is_in(Menu::Play)
        }
    };
    let mut bound = cx.commands().iter().filter(|command| command.keys(cx).iter().any(is_pressed));
    if let Some(&command) = bound.find(|command| command.is_enabled() && is_allowed(command)) {
        cx.egui.input_mut(|input| input.consume_key(modifiers, key));
        command.run(cx);
    }
}

/// Each press of Escape gives up one thing: what the tool has started, then the tool, then the selection.
fn back_out(cx: &mut Context, others: &mut Others<'_>) {
    if others.is_tool_midway(cx) {
        cx.cancel_gesture();
    } else if cx.tools.kind().id != SELECT_TOOL {
        cx.use_tool(SELECT_TOOL);
    } else {
        cx.document.selection.clear();
    }
}
