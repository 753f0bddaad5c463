//! Which tool is in use, and what the pointer is doing with it.

use std::collections::BTreeMap;

use egui::Pos2;
use glam::DVec3;
use lucide_icons::Icon;

/// The id of the tool that Escape returns to.
pub const SELECT_TOOL: &str = "tool.select";
/// The id of the tool that an empty level starts with.
pub const DRAW_TOOL: &str = "tool.road";

/// The top bar shows the groups, and a view shows the tools of the one in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ToolGroup {
    /// Picking and moving.
    Select,
    /// The road and its spans.
    Road,
    /// Props, prefabs and scatter rules.
    Props,
    /// Painting and sculpting.
    Terrain,
    /// Structures and markers.
    Course,
    /// Watching and correcting bots.
    Bots,
}

impl ToolGroup {
    /// In the top bar's order.
    pub const ALL: [Self; 6] = [Self::Select, Self::Road, Self::Props, Self::Terrain, Self::Course, Self::Bots];

    /// Its name in the top bar.
    pub fn label(self) -> &'static str {
        match self {
            Self::Select => "Select",
            Self::Road => "Road",
            Self::Props => "Props",
            Self::Terrain => "Terrain",
            Self::Course => "Course",
            Self::Bots => "Bots",
        }
    }

    /// Its icon there.
    pub fn icon(self) -> Icon {
        match self {
            Self::Select => Icon::MousePointer2,
            Self::Road => Icon::Spline,
            Self::Props => Icon::Trees,
            Self::Terrain => Icon::Mountain,
            Self::Course => Icon::Flag,
            Self::Bots => Icon::Bot,
        }
    }
}

/// What anyone may know of a tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ToolInfo {
    /// Also its command's id.
    pub id: &'static str,
    /// Its name in tooltips and over its settings.
    pub label: &'static str,
    /// Where the top bar lists it.
    pub group: ToolGroup,
    /// Whether it has rows at the top of the inspector.
    pub has_settings: bool,
}

const FIRST_TOOL: ToolInfo =
    ToolInfo { id: SELECT_TOOL, label: "Select", group: ToolGroup::Select, has_settings: false };

/// A button that went down in a view, and is still down.
pub(crate) struct Press {
    /// The id of the view's widget.
    pub view: egui::Id,
    pub origin: Pos2,
    pub moved: bool,
}

/// The tool in use. Its state machine stays with the subject that it belongs to.
pub struct Toolbox {
    kind: ToolInfo,
    /// Rises whenever the state machine is to be made afresh.
    pub(crate) generation: u64,
    pub(crate) press: Option<Press>,
    /// The view that the pointer is over, and the ground there.
    pub(crate) hover: Option<(egui::Id, DVec3)>,
    last_used: BTreeMap<ToolGroup, &'static str>,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self { kind: FIRST_TOOL, generation: 0, press: None, hover: None, last_used: BTreeMap::new() }
    }
}

impl Toolbox {
    /// The tool in use.
    pub fn kind(&self) -> ToolInfo {
        self.kind
    }

    /// The id of the tool of `group` that was last in use.
    pub fn last_used(&self, group: ToolGroup) -> Option<&'static str> {
        self.last_used.get(&group).copied()
    }

    /// Whether the pointer's button is down for it.
    pub fn is_pressed(&self) -> bool {
        self.press.is_some()
    }

    /// `None` while the pointer is over neither view.
    pub fn ground_under_pointer(&self) -> Option<DVec3> {
        self.hover.map(|(_, ground)| ground)
    }

    /// Drops whatever the tool has started. A button that is still down does nothing more.
    pub fn restart(&mut self) {
        self.generation += 1;
        self.press = None;
    }

    pub(super) fn choose(&mut self, tool: ToolInfo) {
        self.kind = tool;
        self.last_used.insert(tool.group, tool.id);
        self.restart();
    }

    pub(super) fn reset(&mut self) {
        *self = Self { generation: self.generation + 1, ..Self::default() };
    }
}
