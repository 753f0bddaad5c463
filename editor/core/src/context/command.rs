//! Everything that the user can ask for by name. Menus, toolbars, the palette and the shortcut sheet all read this.

use egui::{Button, KeyboardShortcut, Response, Ui};
use lucide_icons::Icon;

use super::{Context, Request, ToolGroup, ToolInfo};
use crate::ui::{theme, widgets};

/// Where a command is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    /// Levels and packs on disk.
    File,
    /// History and the selection.
    Edit,
    /// Panes and cameras.
    View,
    /// Changes to the open level.
    Level,
    /// The running game.
    Play,
    /// Finding one's way about.
    Help,
    /// The View menu's list of overlays.
    Overlays,
    /// The Level menu's list of section presets.
    AddSection,
    /// The Level menu's list of commands that reshape a spline.
    Reshape,
}

impl Menu {
    /// The File menu's group that starts a level. The welcome screen lists it too.
    pub const NEW_GROUP: u8 = 0;
    /// The File menu's group that opens or imports one. The welcome screen lists it too.
    pub const OPEN_GROUP: u8 = 1;
    /// The File menu's group that exports.
    pub const EXPORT_GROUP: u8 = 3;
    /// The Level menu's group about bots.
    pub const BOTS_GROUP: u8 = 7;
}

/// The group of tabs that a pane starts in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// With the outliner.
    UpperLeft,
    /// With the library.
    LowerLeft,
    /// With the map.
    Centre,
    /// With the game.
    Preview,
    /// With the profile.
    Bottom,
    /// With the inspector.
    Right,
}

/// What the dock needs to know of a pane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PaneInfo {
    /// Where it starts.
    pub home: Home,
    /// Whether the first layout has it. Any other is opened by a command, and can be closed.
    pub open_at_first: bool,
}

/// What running a command does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandKind {
    /// Whatever its subject says.
    Action,
    /// Takes up a tool.
    Tool(ToolInfo),
    /// Shows a pane.
    Pane(PaneInfo),
}

/// A command, as it stood when the frame's drawing began.
#[derive(Clone, Copy)]
pub struct Command {
    pub(crate) id: &'static str,
    pub(crate) label: &'static str,
    pub(crate) icon: Icon,
    pub(crate) kind: CommandKind,
    pub(crate) menu: Option<(Menu, u8)>,
    pub(crate) usual_keys: &'static [KeyboardShortcut],
    pub(crate) is_enabled: bool,
    pub(crate) is_checked: Option<bool>,
}

impl Context {
    /// Every action, then every tool, and then every pane, each in its subjects' order.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// The command with this id, which the code itself names.
    pub fn command(&self, id: &str) -> Command {
        let found = self.commands.iter().find(|command| command.id == id);
        *found.unwrap_or_else(|| panic!("no command has the id {id}"))
    }

    /// The commands of a menu, in the order in which they were declared.
    pub fn commands_in(&self, menu: Menu) -> Vec<Command> {
        let is_listed = |command: &Command| command.menu.is_some_and(|(own, _)| own == menu);
        self.commands.iter().copied().filter(is_listed).collect()
    }

    /// The tools of a group that this level can use.
    pub fn tools_in(&self, group: ToolGroup) -> Vec<Command> {
        let is_member = |command: &Command| matches!(command.kind, CommandKind::Tool(tool) if tool.group == group);
        self.commands.iter().copied().filter(|command| command.is_enabled && is_member(command)).collect()
    }
}

impl Command {
    /// What settings files call it.
    pub fn id(self) -> &'static str {
        self.id
    }

    /// What the user calls it.
    pub fn label(self) -> &'static str {
        self.label
    }

    /// Its label, for where no menu or toolbar says what kind of thing it is.
    pub fn full_label(self) -> String {
        let prefix = match (self.kind, self.menu) {
            (CommandKind::Tool(_), _) => "Tool: ",
            (CommandKind::Pane(_), _) => "Show pane: ",
            (_, Some((Menu::Overlays, _))) => "Overlay: ",
            (_, Some((Menu::AddSection, _))) => "Add section: ",
            _ => "",
        };
        format!("{prefix}{}", self.label)
    }

    /// Its icon, in menus and on buttons.
    pub fn icon(self) -> Icon {
        self.icon
    }

    /// What running it does.
    pub fn kind(self) -> CommandKind {
        self.kind
    }

    /// Its menu, and its group there. Groups are in rising order, with a line between them.
    pub fn menu(self) -> Option<(Menu, u8)> {
        self.menu
    }

    /// Its shortcuts, as the user has bound them.
    pub fn keys(self, cx: &Context) -> &[KeyboardShortcut] {
        cx.preferences.shortcuts.get(self.id).map_or(self.usual_keys, Vec::as_slice)
    }

    /// Its first shortcut as text, or nothing.
    pub fn keys_text(self, cx: &Context) -> String {
        self.keys(cx).first().map(|keys| cx.egui.format_shortcut(keys)).unwrap_or_default()
    }

    /// Whether it can run.
    pub fn is_enabled(self) -> bool {
        self.is_enabled
    }

    /// How it stands, if it is a switch or a tool.
    pub fn is_checked(self) -> Option<bool> {
        self.is_checked
    }

    /// Requests that it be run.
    pub fn run(self, cx: &mut Context) {
        cx.request(Request::Run(self.id));
    }

    /// Shows it as a row of a menu.
    pub fn menu_item(self, ui: &mut Ui, cx: &mut Context) {
        let icon = match self.is_checked {
            Some(true) => widgets::glyph(Icon::Check).color(theme::ACCENT),
            _ => widgets::glyph(self.icon).weak(),
        };
        let item = Button::new((icon, self.label)).shortcut_text(self.keys_text(cx)).gap(theme::SPACE);
        self.show(ui, cx, |ui, _| ui.add(item).accessible_name(self.label));
    }

    /// Shows it as an icon, with its label and keys in a tooltip.
    pub fn icon_button(self, ui: &mut Ui, cx: &mut Context) {
        self.show(ui, cx, |ui, cx| {
            let button = widgets::icon_toggle(ui, self.icon, self.label, self.is_checked == Some(true));
            button.on_hover_ui(|ui| {
                ui.label(format!("{}  {}", self.label, self.keys_text(cx)).trim());
            })
        });
    }

    /// Shows it as a button with an icon and a label.
    pub fn button(self, ui: &mut Ui, cx: &mut Context) {
        let button = Button::new((widgets::glyph(self.icon), self.label)).selected(self.is_checked == Some(true));
        self.show(ui, cx, |ui, _| ui.add(button).accessible_name(self.label));
    }

    fn show(self, ui: &mut Ui, cx: &mut Context, widget: impl FnOnce(&mut Ui, &Context) -> Response) {
        if ui.add_enabled(self.is_enabled, |ui: &mut Ui| widget(ui, cx)).clicked() {
            self.run(cx);
        }
    }
}
