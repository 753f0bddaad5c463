//! The inspector: the tool's settings, and then the selection's or the level's.

mod details;
mod level;
mod objects;
mod pieces;
mod place;
mod properties;
mod side_road;
mod themes;

use chicane_core::context::{Home, Menu, SELECT_TOOL};
use chicane_core::subject::{Action, Others, Pane, Slot};
use chicane_core::ui::widgets;
use chicane_core::{Context, Subject};
use egui::Ui;
use lucide_icons::Icon;

const PANE: &str = "inspector";

/// The inspector pane. All that it shows is the document's, or another subject's.
#[derive(Default)]
pub struct Inspector;

impl Subject for Inspector {
    const ACTIONS: &'static [Action<Self>] =
        &[Action::new("level.settings", "Level settings", Icon::Settings2, |_, cx| show_level(cx))
            .menu(Menu::Level, 9)];
    const PANES: &'static [Pane<Self>] =
        &[Pane::hosting(PANE, "Inspector", Icon::SlidersHorizontal, Home::Right, Self::show)];
}

impl Inspector {
    fn show(&mut self, ui: &mut Ui, cx: &mut Context, others: &mut Others<'_>) {
        widgets::scrolling(ui, |ui| {
            let tool = cx.tools.kind();
            if tool.has_settings {
                let title = cx.command(tool.id).label();
                widgets::section(ui, title, true, |ui| others.tool_settings(ui, cx));
            }
            if let Some(&first) = cx.document.selection.first() {
                // A field that is being typed in must not carry its text over to another selection.
                ui.push_id((first, cx.document.selection.len()), |ui| {
                    side_road::show_junction(ui, &mut cx.document);
                    pieces::show(ui, &mut cx.document);
                    side_road::show(ui, &mut cx.document);
                    objects::show(ui, cx, others);
                    others.fill(Slot::InspectSelection, ui, cx);
                });
            } else if !tool.has_settings {
                level::show(ui, cx, others);
            }
        });
    }
}

fn show_level(cx: &mut Context) {
    cx.use_tool(SELECT_TOOL);
    cx.document.selection.clear();
    cx.reveal(PANE);
}
