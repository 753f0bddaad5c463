//! How a subject joins the editor. Each folder has one [`Feature`], and the shell knows nothing else of it.

use std::path::Path;

use egui::{Painter, Ui};

use crate::Editor;
use crate::map::MapView;
use crate::profile::Trace;
use crate::shell::command::Action;
use crate::shell::dock::Pane;
use crate::viewport::{Handle, Overlay, ToolKind};

/// In the order in which their tools, panes, menu items and overlays appear.
pub static FEATURES: &[&Feature] = &[
    &crate::files::FEATURE,
    &crate::shell::FEATURE,
    &crate::map::FEATURE,
    &crate::view3d::FEATURE,
    &crate::road::FEATURE,
    &crate::scenery::FEATURE,
    &crate::inspector::FEATURE,
    &crate::profile::FEATURE,
    &crate::terrain::FEATURE,
    &crate::import::FEATURE,
    &crate::nav::FEATURE,
    &crate::preview::FEATURE,
    &crate::devices::FEATURE,
    &crate::playtest::FEATURE,
    &crate::problems::FEATURE,
    &crate::race::FEATURE,
    &crate::stress::FEATURE,
    &crate::balloon::FEATURE,
    &crate::results::FEATURE,
    &crate::assets::FEATURE,
    &crate::packs::FEATURE,
    // Last, so that no overlay hides what can be grabbed.
    &crate::select::FEATURE,
];

/// What one subject adds to the editor. Start from [`Feature::NONE`].
pub struct Feature {
    pub actions: &'static [Action],
    pub panes: &'static [Pane],
    pub tools: &'static [ToolKind],
    /// Runs first in every frame: poll workers, and start new work if the world has changed.
    pub update: fn(&mut Editor),
    /// Runs after another level has replaced the open one.
    pub level_opened: fn(&mut Editor),
    /// Whether background work is under way that the editor's state still waits for.
    pub is_busy: fn(&Editor) -> bool,
    /// Offered each file that is dropped or opened. Returns whether it took it.
    pub open_file: fn(&mut Editor, &Path) -> bool,
    /// Shows its dialogs, over the panes.
    pub dialogs: fn(&mut Editor),
    /// Paints on the map, under the road.
    pub underlay: fn(&mut Editor, &Painter, &MapView),
    /// Draws in world space, over the map and the 3D view alike.
    pub overlay: fn(&Editor, &mut Overlay<'_>),
    /// Adds the handles that can be dragged, usually those of the selection.
    pub handles: fn(&Editor, &mut Vec<Handle>),
    /// Adds lines to the profile's speed lane.
    pub traces: fn(&Editor, &mut Vec<Trace>),
    /// Adds to the top bar, from left to right after the tools.
    pub toolbar: fn(&mut Ui, &mut Editor),
    /// Adds to the status bar, from right to left.
    pub status: fn(&mut Ui, &mut Editor),
    /// Adds to the inspector while something is selected.
    pub inspect_selection: fn(&mut Ui, &mut Editor),
    /// Adds to the inspector while it shows the level's settings.
    pub inspect_level: fn(&mut Ui, &mut Editor),
    /// Adds rows to the preferences dialog.
    pub preferences: fn(&mut Ui, &mut Editor),
}

impl Feature {
    pub const NONE: Self = Self {
        actions: &[],
        panes: &[],
        tools: &[],
        update: |_| {},
        level_opened: |_| {},
        is_busy: |_| false,
        open_file: |_, _| false,
        dialogs: |_| {},
        underlay: |_, _, _| {},
        overlay: |_, _| {},
        handles: |_, _| {},
        traces: |_, _| {},
        toolbar: |_, _| {},
        status: |_, _| {},
        inspect_selection: |_, _| {},
        inspect_level: |_, _| {},
        preferences: |_, _| {},
    };
}
