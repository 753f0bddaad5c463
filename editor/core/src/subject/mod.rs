//! How a subject joins the editor.

mod action;
mod joined;
mod others;
mod pane;
mod subjects;
mod tool;

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use egui::{Color32, Painter, Response, Ui};

pub use self::action::{Action, CTRL, CTRL_SHIFT, plain, with};
pub use self::joined::{Joined, join};
pub use self::others::{Others, Slot};
pub use self::pane::Pane;
pub use self::subjects::Subjects;
pub use self::tool::{Tool, ToolKind};
use crate::context::{Address, Context, Request, Unkept};
use crate::view::{Handle, MapView, Overlay, Pointer};

/// A line in the profile's speed lane.
pub struct Trace {
    /// Its name beside the pointer.
    pub label: &'static str,
    /// The colour of the line and the label.
    pub colour: Color32,
    /// Distance in metres and speed in metres a second, in order of distance.
    pub samples: Arc<[(f64, f64)]>,
}

/// One part of the editor: its state, its commands, and what it adds to the shared views. Every hook is optional.
#[expect(unused_variables, reason = "the arguments' names document the hooks")]
pub trait Subject: Any + Default {
    /// Menus, the palette and the shortcut sheet pick these up.
    const ACTIONS: &'static [Action<Self>] = &[];
    /// The dock picks these up.
    const PANES: &'static [Pane<Self>] = &[];
    /// They work on the map and in 3D alike.
    const TOOLS: &'static [ToolKind<Self>] = &[];

    /// Its way back to this state from a callback. Not for overriding.
    fn address(&self) -> Address<Self> {
        Address::of(self)
    }

    /// Runs once, before the first frame.
    fn start(&mut self, cx: &mut Context) {}

    /// Runs early in every frame: poll workers, and start new work if the world has changed.
    fn update(&mut self, cx: &mut Context) {}

    /// Runs before each frame, and in place of one while the window is minimised or hidden. It can show nothing.
    fn before_frame(&mut self, cx: &mut Context) {}

    /// Ends a frame that changed the level. Slow work that starts here runs between frames, and not beside the next.
    fn after_edit(&mut self, cx: &mut Context) {}

    /// Blocks until the files that it is reading or writing are done with, for a caller that has no frames to run.
    fn wait_for_disk(&mut self, cx: &mut Context) {}

    /// Runs before the open level is replaced, and before the editor ends.
    fn level_closing(&mut self, cx: &mut Context) {}

    /// Runs after another level has replaced the open one.
    fn level_opened(&mut self, cx: &mut Context) {}

    /// Runs last of all, while the window is closing.
    fn stop(&mut self, cx: &mut Context) {}

    /// Offered each request that the wiring doesn't carry out itself. Gives back one that isn't its job.
    fn respond(&mut self, cx: &mut Context, request: Request) -> Option<Request> {
        Some(request)
    }

    /// Offered each file that is dropped or opened. Returns whether it took it.
    fn open_file(&mut self, cx: &mut Context, path: &Path) -> bool {
        false
    }

    /// Whether background work is under way that its state still waits for.
    fn is_busy(&self, cx: &Context) -> bool {
        false
    }

    /// Any work of the user's that it holds outside the level. They are asked about it before the level closes.
    fn unkept_work(&self) -> Option<Unkept> {
        None
    }

    /// Shows its dialogs, over the panes.
    fn dialogs(&mut self, cx: &mut Context) {}

    /// Paints on the map, under the road.
    fn underlay(&mut self, cx: &mut Context, painter: &Painter, view: &MapView) {}

    /// Draws in world space, over the map and the 3D view alike.
    fn overlay(&self, cx: &Context, overlay: &mut Overlay<'_>) {}

    /// Whether its overlay fills the road with colour. See [`Context::is_road_coloured`].
    fn colours_road(&self, cx: &Context) -> bool {
        false
    }

    /// Adds the handles that can be dragged, usually those of the selection.
    fn handles(&self, cx: &Context, handles: &mut Vec<Handle>) {}

    /// Runs when something that was dragged from a pane is let go over a view. The payload is in `response`.
    fn dropped_on_view(&mut self, cx: &mut Context, response: &Response, pointer: &Pointer<'_>) {}

    /// Adds lines to the profile's speed lane.
    fn traces(&self, cx: &Context, traces: &mut Vec<Trace>) {}

    /// Adds to the top bar, from left to right after the tools.
    fn toolbar(&mut self, ui: &mut Ui, cx: &mut Context) {}

    /// Adds to the status bar, from right to left.
    fn status(&mut self, ui: &mut Ui, cx: &mut Context) {}

    /// Adds to the welcome screen, under its heading.
    fn welcome(&mut self, ui: &mut Ui, cx: &mut Context) {}

    /// Adds rows to the selected objects' own section of the inspector, while they are all of one kind.
    fn inspect_kind(&mut self, ui: &mut Ui, cx: &mut Context) {}

    /// Adds sections to the inspector while something is selected.
    fn inspect_selection(&mut self, ui: &mut Ui, cx: &mut Context) {}

    /// Adds sections to the inspector while it shows the level's settings.
    fn inspect_level(&mut self, ui: &mut Ui, cx: &mut Context) {}

    /// Adds rows to the preferences dialog.
    fn preferences(&mut self, ui: &mut Ui, cx: &mut Context) {}
}
