use std::collections::BTreeMap;

use chicane_world::maths::{on_map, rounded};
use egui::{CursorIcon, KeyboardShortcut, Modifiers, Pos2, Ui};
use glam::{DVec2, DVec3};
use lucide_icons::Icon;

use super::{Overlay, View};
use crate::Editor;
use crate::feature::FEATURES;
use crate::preferences::Preferences;

/// The id of the tool that Escape returns to.
pub const SELECT_TOOL: &str = "tool.select";

/// What has just happened to the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It is over the view with no button down. Sent on every frame.
    Hover,
    Press,
    /// The button is still down. Sent on every frame, whether or not the pointer has moved.
    Drag,
    Release,
    /// Sent after the second release.
    DoubleClick,
    SecondaryClick,
}

#[derive(Clone, Copy)]
pub struct Pointer<'view> {
    pub screen: Pos2,
    /// The road or ground under it.
    pub ground: DVec3,
    pub modifiers: Modifiers,
    /// Whether it has gone far enough since the press to be a drag rather than a click.
    pub moved: bool,
    pub view: &'view dyn View,
}

impl Pointer<'_> {
    pub fn map(&self) -> DVec2 {
        on_map(self.ground)
    }

    /// `map` on the grid if snapping is on, which Ctrl reverses, and otherwise to the centimetre.
    pub fn snap(&self, map: DVec2, preferences: &Preferences) -> DVec2 {
        let step_m = preferences.snap_m;
        let map = if preferences.snap != self.modifiers.command { (map / step_m).round() * step_m } else { map };
        map.map(|metres| rounded(metres, 2))
    }

    /// How far from it a point is on the screen.
    pub fn points_to(&self, position: DVec3) -> f32 {
        self.view.project(position).map_or(f32::INFINITY, |screen| screen.distance(self.screen))
    }
}

/// A small state machine, with a drag's data inside the state that uses it.
///
/// Cancelling drops the tool and makes a new one, so settings that should last belong in its feature's state.
pub trait Tool {
    /// What it will do now, and with which keys.
    fn hint(&self, editor: &Editor) -> String;

    fn pointer(&mut self, phase: Phase, pointer: &Pointer<'_>, editor: &mut Editor);

    fn overlay(&self, _editor: &Editor, _overlay: &mut Overlay<'_>) {}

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

/// The top bar shows the groups, and a view shows the tools of the one in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ToolGroup {
    Select,
    Road,
    Props,
    Terrain,
    /// Structures and markers.
    Course,
    Bots,
}

impl ToolGroup {
    pub const ALL: [Self; 6] = [Self::Select, Self::Road, Self::Props, Self::Terrain, Self::Course, Self::Bots];

    pub fn label(self) -> &'static str {
        ["Select", "Road", "Props", "Terrain", "Course", "Bots"][self as usize]
    }

    pub fn icon(self) -> Icon {
        [Icon::MousePointer2, Icon::Spline, Icon::Trees, Icon::Mountain, Icon::Flag, Icon::Bot][self as usize]
    }

    pub fn tools(self, editor: &Editor) -> impl Iterator<Item = &'static ToolKind> {
        ToolKind::all().filter(move |tool| tool.group == self && (tool.available)(editor))
    }
}

/// A tool as the toolbar lists it.
pub struct ToolKind {
    /// Also its command's id.
    pub id: &'static str,
    pub label: &'static str,
    pub icon: Icon,
    pub group: ToolGroup,
    pub keys: &'static [KeyboardShortcut],
    pub available: fn(&Editor) -> bool,
    pub make: fn() -> Box<dyn Tool>,
    /// Its rows at the top of the inspector.
    pub settings: Option<fn(&mut Ui, &mut Editor)>,
}

impl ToolKind {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        FEATURES.iter().flat_map(|feature| feature.tools)
    }

    /// The tool with this id, which the code itself names.
    pub fn named(id: &str) -> &'static Self {
        Self::all().find(|tool| tool.id == id).unwrap_or_else(|| panic!("no tool has the id {id}"))
    }

    /// Makes it the tool in use.
    pub fn choose(&'static self, editor: &mut Editor) {
        editor.document.end_tweak();
        editor.document.cancel();
        editor.tools.kind = self;
        editor.tools.last_used.insert(self.group, self);
        editor.tools.restart();
    }
}

pub(super) struct Press {
    /// The id of the view's widget.
    pub view: egui::Id,
    pub origin: Pos2,
    pub moved: bool,
}

/// The tool in use.
pub struct Toolbox {
    kind: &'static ToolKind,
    /// `None` only while it is handling an event.
    pub(super) tool: Option<Box<dyn Tool>>,
    pub(super) press: Option<Press>,
    /// The view that the pointer is over, and the ground there.
    pub(super) hover: Option<(egui::Id, DVec3)>,
    last_used: BTreeMap<ToolGroup, &'static ToolKind>,
}

impl Default for Toolbox {
    fn default() -> Self {
        let kind = ToolKind::named(SELECT_TOOL);
        Self { kind, tool: Some((kind.make)()), press: None, hover: None, last_used: BTreeMap::new() }
    }
}

impl Toolbox {
    pub fn kind(&self) -> &'static ToolKind {
        self.kind
    }

    /// The tool that choosing `group` gives, if it has any for this level.
    pub fn last_used(&self, group: ToolGroup, editor: &Editor) -> Option<&'static ToolKind> {
        self.last_used
            .get(&group)
            .copied()
            .filter(|tool| (tool.available)(editor))
            .or_else(|| group.tools(editor).next())
    }

    pub fn hint(&self, editor: &Editor) -> String {
        self.tool.as_ref().map(|tool| tool.hint(editor)).unwrap_or_default()
    }

    pub fn is_pressed(&self) -> bool {
        self.press.is_some()
    }

    pub fn is_midway(&self) -> bool {
        self.is_pressed() || self.tool.as_ref().is_some_and(|tool| tool.is_midway())
    }

    /// `None` while the pointer is over neither view.
    pub fn ground_under_pointer(&self) -> Option<DVec3> {
        self.hover.map(|(_, ground)| ground)
    }

    /// Drops whatever the tool has started. A button that is still down does nothing more.
    pub fn restart(&mut self) {
        (self.tool, self.press) = (Some((self.kind.make)()), None);
    }
}
