use egui::{CursorIcon, KeyboardShortcut, Ui};
use lucide_icons::Icon;

use crate::context::{Command, CommandKind, Context, ToolGroup, ToolInfo};
use crate::view::{Overlay, Phase, Pointer};

/// A small state machine of the subject `S`, with a drag's data inside the state that uses it.
///
/// Cancelling drops the tool and makes a new one, so settings that should last belong in the subject.
pub trait Tool<S> {
    /// What it will do now, and with which keys.
    fn hint(&self, subject: &S, cx: &Context) -> String;

    /// Takes one step.
    fn pointer(&mut self, subject: &mut S, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>);

    /// Draws over every other overlay.
    fn overlay(&self, _subject: &S, _cx: &Context, _overlay: &mut Overlay<'_>) {}

    /// The pointer's shape over a view.
    fn cursor(&self) -> CursorIcon {
        CursorIcon::Crosshair
    }

    /// Whether it has started something that takes several clicks, which Escape should give up first.
    fn is_midway(&self) -> bool {
        false
    }

    /// Whether a right click opens the usual menu.
    fn has_menu(&self) -> bool {
        false
    }
}

/// A tool as the toolbar lists it.
pub struct ToolKind<S> {
    /// Also its command's id.
    pub id: &'static str,
    /// Its name in tooltips and over its settings.
    pub label: &'static str,
    /// Its button in a view's strip of tools.
    pub icon: Icon,
    /// Where the top bar lists it.
    pub group: ToolGroup,
    /// Its usual shortcuts.
    pub keys: &'static [KeyboardShortcut],
    /// Whether the open level can use it.
    pub available: fn(&Context) -> bool,
    /// Makes its state machine, at rest.
    pub make: fn() -> Box<dyn Tool<S>>,
    /// Its rows at the top of the inspector.
    pub settings: Option<fn(&mut S, &mut Ui, &mut Context)>,
}

impl<S> ToolKind<S> {
    pub(super) fn command(&self, cx: &Context) -> Command {
        let info =
            ToolInfo { id: self.id, label: self.label, group: self.group, has_settings: self.settings.is_some() };
        Command {
            id: self.id,
            label: self.label,
            icon: self.icon,
            kind: CommandKind::Tool(info),
            menu: None,
            usual_keys: self.keys,
            is_enabled: cx.is_editing() && (self.available)(cx),
            is_checked: Some(cx.tools.kind().id == self.id),
        }
    }
}
