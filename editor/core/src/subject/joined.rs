//! A subject with its type rubbed out, so that all of them fit one list.

use std::any::Any;
use std::path::Path;

use egui::{CursorIcon, Painter, Response, Ui};

use super::{Others, Slot, Subject, Tool, ToolKind, Trace};
use crate::context::{Command, Context, Request, Unkept};
use crate::view::{Handle, MapView, Overlay, Phase, Pointer};

/// A subject, ready for [`super::Subjects::new`].
pub struct Joined(pub(super) Box<dyn AnySubject>);

/// Makes the subject `S`, in its first state.
pub fn join<S: Subject>() -> Joined {
    Joined(Box::new(WithTool { subject: S::default(), tool: None }))
}

/// [`Subject`], in a form that can be boxed.
pub(super) trait AnySubject {
    fn state(&self) -> &dyn Any;
    fn state_mut(&mut self) -> &mut dyn Any;
    /// Adds its actions, tools and panes, each to their own list.
    fn list_commands(&self, cx: &Context, lists: &mut [Vec<Command>; 3]);
    fn run_action(&mut self, cx: &mut Context, id: &str);
    fn has_pane(&self, id: &str) -> bool;
    fn show_pane(&mut self, ui: &mut Ui, cx: &mut Context, others: &mut Others<'_>, id: &str);
    fn fill(&mut self, slot: Slot, ui: &mut Ui, cx: &mut Context);
    /// The tool in use, if it is one of this subject's.
    fn tool(&mut self, cx: &Context) -> Option<Box<dyn ToolInUse + '_>>;
    fn start(&mut self, cx: &mut Context);
    fn update(&mut self, cx: &mut Context);
    fn before_frame(&mut self, cx: &mut Context);
    fn after_edit(&mut self, cx: &mut Context);
    fn wait_for_disk(&mut self, cx: &mut Context);
    fn level_closing(&mut self, cx: &mut Context);
    fn level_opened(&mut self, cx: &mut Context);
    fn stop(&mut self, cx: &mut Context);
    fn respond(&mut self, cx: &mut Context, request: Request) -> Option<Request>;
    fn open_file(&mut self, cx: &mut Context, path: &Path) -> bool;
    fn is_busy(&self, cx: &Context) -> bool;
    fn unkept_work(&self) -> Option<Unkept>;
    fn dialogs(&mut self, cx: &mut Context);
    fn underlay(&mut self, cx: &mut Context, painter: &Painter, view: &MapView);
    fn overlay(&self, cx: &Context, overlay: &mut Overlay<'_>);
    fn colours_road(&self, cx: &Context) -> bool;
    fn handles(&self, cx: &Context, handles: &mut Vec<Handle>);
    fn dropped_on_view(&mut self, cx: &mut Context, response: &Response, pointer: &Pointer<'_>);
    fn traces(&self, cx: &Context, traces: &mut Vec<Trace>);
}

/// A [`Tool`] together with its subject.
pub(crate) trait ToolInUse {
    fn hint(&self, cx: &Context) -> String;
    fn pointer(&mut self, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>);
    fn overlay(&self, cx: &Context, overlay: &mut Overlay<'_>);
    fn settings(&mut self, ui: &mut Ui, cx: &mut Context);
    fn cursor(&self) -> CursorIcon;
    fn is_midway(&self) -> bool;
    fn has_menu(&self) -> bool;
}

struct WithTool<S> {
    subject: S,
    /// The state machine of its last tool, and the toolbox's generation that it was made for.
    tool: Option<(u64, Box<dyn Tool<S>>)>,
}

impl<S: Subject> AnySubject for WithTool<S> {
    fn state(&self) -> &dyn Any {
        &self.subject
    }

    fn state_mut(&mut self) -> &mut dyn Any {
        &mut self.subject
    }

    fn list_commands(&self, cx: &Context, [actions, tools, panes]: &mut [Vec<Command>; 3]) {
        actions.extend(S::ACTIONS.iter().map(|action| action.command(&self.subject, cx)));
        tools.extend(S::TOOLS.iter().map(|tool| tool.command(cx)));
        panes.extend(S::PANES.iter().map(|pane| pane.command(cx)));
    }

    fn run_action(&mut self, cx: &mut Context, id: &str) {
        if let Some(action) = S::ACTIONS.iter().find(|action| action.id == id) {
            action.run(&mut self.subject, cx);
        }
    }

    fn has_pane(&self, id: &str) -> bool {
        S::PANES.iter().any(|pane| pane.id == id)
    }

    fn show_pane(&mut self, ui: &mut Ui, cx: &mut Context, others: &mut Others<'_>, id: &str) {
        if let Some(pane) = S::PANES.iter().find(|pane| pane.id == id) {
            pane.show(&mut self.subject, ui, cx, others);
        }
    }

    fn fill(&mut self, slot: Slot, ui: &mut Ui, cx: &mut Context) {
        match slot {
            Slot::Toolbar => self.subject.toolbar(ui, cx),
            Slot::Status => self.subject.status(ui, cx),
            Slot::Welcome => self.subject.welcome(ui, cx),
            Slot::InspectKind => self.subject.inspect_kind(ui, cx),
            Slot::InspectSelection => self.subject.inspect_selection(ui, cx),
            Slot::InspectLevel => self.subject.inspect_level(ui, cx),
            Slot::Preferences => self.subject.preferences(ui, cx),
        }
    }

    fn tool(&mut self, cx: &Context) -> Option<Box<dyn ToolInUse + '_>> {
        let kind = S::TOOLS.iter().find(|tool| tool.id == cx.tools.kind().id)?;
        self.tool.take_if(|(generation, _)| *generation != cx.tools.generation);
        let (_, tool) = self.tool.get_or_insert_with(|| (cx.tools.generation, (kind.make)()));
        Some(Box::new(Lent { kind, tool: tool.as_mut(), subject: &mut self.subject }))
    }

    fn start(&mut self, cx: &mut Context) {
        self.subject.start(cx);
    }

    fn update(&mut self, cx: &mut Context) {
        self.subject.update(cx);
    }

    fn before_frame(&mut self, cx: &mut Context) {
        self.subject.before_frame(cx);
    }

    fn after_edit(&mut self, cx: &mut Context) {
        self.subject.after_edit(cx);
    }

    fn wait_for_disk(&mut self, cx: &mut Context) {
        self.subject.wait_for_disk(cx);
    }

    fn level_closing(&mut self, cx: &mut Context) {
        self.subject.level_closing(cx);
    }

    fn level_opened(&mut self, cx: &mut Context) {
        self.subject.level_opened(cx);
    }

    fn stop(&mut self, cx: &mut Context) {
        self.subject.stop(cx);
    }

    fn respond(&mut self, cx: &mut Context, request: Request) -> Option<Request> {
        self.subject.respond(cx, request)
    }

    fn open_file(&mut self, cx: &mut Context, path: &Path) -> bool {
        self.subject.open_file(cx, path)
    }

    fn is_busy(&self, cx: &Context) -> bool {
        self.subject.is_busy(cx)
    }

    fn unkept_work(&self) -> Option<Unkept> {
        self.subject.unkept_work()
    }

    fn dialogs(&mut self, cx: &mut Context) {
        self.subject.dialogs(cx);
    }

    fn underlay(&mut self, cx: &mut Context, painter: &Painter, view: &MapView) {
        self.subject.underlay(cx, painter, view);
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay<'_>) {
        self.subject.overlay(cx, overlay);
    }

    fn colours_road(&self, cx: &Context) -> bool {
        self.subject.colours_road(cx)
    }

    fn handles(&self, cx: &Context, handles: &mut Vec<Handle>) {
        self.subject.handles(cx, handles);
    }

    fn dropped_on_view(&mut self, cx: &mut Context, response: &Response, pointer: &Pointer<'_>) {
        self.subject.dropped_on_view(cx, response, pointer);
    }

    fn traces(&self, cx: &Context, traces: &mut Vec<Trace>) {
        self.subject.traces(cx, traces);
    }
}

struct Lent<'a, S> {
    kind: &'a ToolKind<S>,
    tool: &'a mut dyn Tool<S>,
    subject: &'a mut S,
}

impl<S> ToolInUse for Lent<'_, S> {
    fn hint(&self, cx: &Context) -> String {
        self.tool.hint(self.subject, cx)
    }

    fn pointer(&mut self, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>) {
        self.tool.pointer(self.subject, cx, phase, pointer);
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay<'_>) {
        self.tool.overlay(self.subject, cx, overlay);
    }

    fn settings(&mut self, ui: &mut Ui, cx: &mut Context) {
        if let Some(settings) = self.kind.settings {
            settings(self.subject, ui, cx);
        }
    }

    fn cursor(&self) -> CursorIcon {
        self.tool.cursor()
    }

    fn is_midway(&self) -> bool {
        self.tool.is_midway()
    }

    fn has_menu(&self) -> bool {
        self.tool.has_menu()
    }
}
