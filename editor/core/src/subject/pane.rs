use egui::Ui;
use lucide_icons::Icon;

use super::Others;
use crate::context::{Command, CommandKind, Context, Home, PaneInfo};

enum Body<S> {
    Own(fn(&mut S, &mut Ui, &mut Context)),
    Hosting(fn(&mut S, &mut Ui, &mut Context, &mut Others<'_>)),
}

/// A tab of the dock that the subject `S` fills.
pub struct Pane<S> {
    pub(super) id: &'static str,
    title: &'static str,
    icon: Icon,
    info: PaneInfo,
    available: fn(&Context) -> bool,
    body: Body<S>,
}

impl<S> Pane<S> {
    /// `id` is what a stored layout calls it, so it must never change.
    pub const fn new(
        id: &'static str,
        title: &'static str,
        icon: Icon,
        home: Home,
        show: fn(&mut S, &mut Ui, &mut Context),
    ) -> Self {
        let info = PaneInfo { home, open_at_first: true };
        Self { id, title, icon, info, available: |_| true, body: Body::Own(show) }
    }

    /// One that other subjects add to, as they do to the map and the inspector.
    pub const fn hosting(
        id: &'static str,
        title: &'static str,
        icon: Icon,
        home: Home,
        show: fn(&mut S, &mut Ui, &mut Context, &mut Others<'_>),
    ) -> Self {
        Self { body: Body::Hosting(show), ..Self::new(id, title, icon, home, |_, _, _| {}) }
    }

    /// Leaves it out of the first layout. It is opened by a command, and can be closed.
    pub const fn closed_at_first(self) -> Self {
        Self { info: PaneInfo { open_at_first: false, ..self.info }, ..self }
    }

    /// Hides its tab while this is false.
    pub const fn available(self, available: fn(&Context) -> bool) -> Self {
        Self { available, ..self }
    }

    pub(super) fn show(&self, subject: &mut S, ui: &mut Ui, cx: &mut Context, others: &mut Others<'_>) {
        match self.body {
            Body::Own(show) => show(subject, ui, cx),
            Body::Hosting(show) => show(subject, ui, cx, others),
        }
    }

    pub(super) fn command(&self, cx: &Context) -> Command {
        Command {
            id: self.id,
            label: self.title,
            icon: self.icon,
            kind: CommandKind::Pane(self.info),
            menu: None,
            usual_keys: &[],
            is_enabled: cx.is_editing() && (self.available)(cx),
            is_checked: None,
        }
    }
}
