//! What a view, the inspector and the window's frame may ask of the other subjects.

use egui::{Painter, Response, Ui};

use super::joined::ToolInUse;
use super::{Subjects, Trace};
use crate::context::Context;
use crate::view::{Handle, MapView, Overlay, Pointer};

/// A place in the window that every subject may add widgets to. Each is a hook of [`super::Subject`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// The top bar.
    Toolbar,
    /// The status bar.
    Status,
    /// The welcome screen.
    Welcome,
    /// The selected objects' own section of the inspector.
    InspectKind,
    /// The inspector, while something is selected.
    InspectSelection,
    /// The inspector, while it shows the level.
    InspectLevel,
    /// The preferences dialog.
    Preferences,
}

/// The hooks of every subject but the host, and none of their state.
pub struct Others<'a>(pub(super) &'a mut Subjects);

impl Others<'_> {
    /// Has each subject add its widgets.
    pub fn fill(&mut self, slot: Slot, ui: &mut Ui, cx: &mut Context) {
        let mut subjects: Vec<_> = self.0.present_mut().collect();
        // It is laid out from the right, and is to read in the subjects' order from the left.
        if slot == Slot::Status {
            subjects.reverse();
        }
        for subject in subjects {
            subject.fill(slot, ui, cx);
        }
    }

    /// Fills `ui` with the pane that has this id.
    pub fn show_pane(&mut self, ui: &mut Ui, cx: &mut Context, id: &str) {
        self.0.lift_out(|subject| subject.has_pane(id), |subject, others| subject.show_pane(ui, cx, others, id));
    }

    /// Paints all that goes under the map's road.
    pub fn underlay(&mut self, cx: &mut Context, painter: &Painter, view: &MapView) {
        for subject in self.0.present_mut() {
            subject.underlay(cx, painter, view);
        }
    }

    /// The lines of the profile's speed lane.
    pub fn traces(&self, cx: &Context) -> Vec<Trace> {
        let mut traces = Vec::new();
        for subject in self.0.present() {
            subject.traces(cx, &mut traces);
        }
        traces
    }

    /// What the tool in use will do now, and with which keys.
    pub fn tool_hint(&mut self, cx: &Context) -> String {
        self.tool(cx).map(|tool| tool.hint(cx)).unwrap_or_default()
    }

    /// Shows the rows of the tool in use.
    pub fn tool_settings(&mut self, ui: &mut Ui, cx: &mut Context) {
        if let Some(mut tool) = self.tool(cx) {
            tool.settings(ui, cx);
        }
    }

    /// Whether the tool in use is pressed, or has started something that takes several clicks.
    pub fn is_tool_midway(&mut self, cx: &Context) -> bool {
        cx.tools.is_pressed() || self.tool(cx).is_some_and(|tool| tool.is_midway())
    }

    pub(crate) fn tool(&mut self, cx: &Context) -> Option<Box<dyn ToolInUse + '_>> {
        self.0.present_mut().find_map(|subject| subject.tool(cx))
    }

    pub(crate) fn overlay(&self, cx: &Context, overlay: &mut Overlay<'_>) {
        for subject in self.0.present() {
            subject.overlay(cx, overlay);
        }
    }

    pub(crate) fn handles(&self, cx: &Context) -> Vec<Handle> {
        let mut handles = Vec::new();
        for subject in self.0.present() {
            subject.handles(cx, &mut handles);
        }
        handles
    }

    pub(crate) fn dropped_on_view(&mut self, cx: &mut Context, response: &Response, pointer: &Pointer<'_>) {
        for subject in self.0.present_mut() {
            subject.dropped_on_view(cx, response, pointer);
        }
    }
}
