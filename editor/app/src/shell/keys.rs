//! Turns key presses into commands.

use egui::{Event, Key, KeyboardShortcut};

use super::command::{Command, Menu};
use crate::Editor;
use crate::viewport::{SELECT_TOOL, ToolKind};

pub(super) fn handle(editor: &mut Editor) {
    let ctx = editor.ctx.clone();
    let events = ctx.input(|input| input.events.clone());
    if events.contains(&Event::WindowFocused(false)) && editor.tools.is_pressed() {
        editor.cancel_gesture();
    }
    let in_dialog = ctx.memory(|memory| memory.top_modal_layer().is_some());
    // egui drops the focus on Escape before this runs, so look at the last frame's as well.
    let typing = ctx.text_edit_focused() || editor.shell.was_typing;
    let editing = editor.shell.is_editing() && !typing && !editor.keys_captured;
    for event in events {
        // A slow frame can hold both the keys that open a dialog and the keys that are typed into it.
        if in_dialog || editor.shell.has_dialog() {
            return;
        }
        match event {
            Event::Key { key: Key::Escape, pressed: true, .. } if editor.document.in_gesture() => {
                editor.cancel_gesture()
            }
            Event::Key { key: Key::Escape, pressed: true, .. } if editing && !ctx.any_popup_open() => back_out(editor),
            Event::Key { key, modifiers, pressed: true, .. } => {
                let bound =
                    |keys: &KeyboardShortcut| keys.logical_key == key && modifiers.matches_exact(keys.modifiers);
                let mut commands = Command::all().filter(|command| command.keys(editor).iter().any(bound));
                let allowed = |command: &Command| match (typing, editor.keys_captured) {
                    // Saving from inside a field is a habit too strong to refuse.
                    (true, _) => modifiers.command && command.menu().is_some_and(|(menu, _)| menu == Menu::File),
                    (false, true) => modifiers.command || command.menu().is_some_and(|(menu, _)| menu == Menu::Play),
                    (false, false) => true,
                };
                let command = commands.find(|command| allowed(command) && command.is_enabled(editor));
                drop(commands);
                if let Some(command) = command {
                    ctx.input_mut(|input| input.consume_key(modifiers, key));
                    command.run(editor);
                }
            }
            // The window reports the clipboard's keys as events of their own.
            Event::Copy if editing => Command::named("edit.copy").run(editor),
            Event::Cut if editing => Command::named("edit.cut").run(editor),
            Event::Paste(text) if editing => crate::select::paste(editor, &text),
            _ => {}
        }
    }
}

/// Each press of Escape gives up one thing: what the tool has started, then the tool, then the selection.
fn back_out(editor: &mut Editor) {
    if editor.tools.is_midway() {
        editor.cancel_gesture();
    } else if editor.tools.kind().id != SELECT_TOOL {
        ToolKind::named(SELECT_TOOL).choose(editor);
    } else {
        editor.document.selection.clear();
    }
}
