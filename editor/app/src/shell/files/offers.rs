//! Offers back the work that a crash has left.

use std::path::PathBuf;

use chicane_core::context::Question;
use chicane_core::names::file_name;
use chicane_core::ui::{theme, widgets};
use chicane_core::{Context, Subject};
use egui::{Align, Frame, Layout, Ui};
use lucide_icons::Icon;

use super::Files;
use super::recovery::Header;

impl Files {
    /// An editor that starts with a level open skips the welcome screen, where the offers are listed.
    pub(super) fn offer_recovery_once(&mut self, cx: &mut Context) {
        if std::mem::replace(&mut self.has_offered_recovery, true) || !cx.is_editing() {
            return;
        }
        let Some((copy, Header { name, .. })) = self.recovery.orphans().into_iter().next() else { return };
        let text = format!("Chicane stopped with unsaved work on “{name}”. The welcome screen keeps the offer.");
        Question::new("Recover unsaved work?", text).answer("Recover", self.recovering(copy)).ask(cx);
    }

    /// A row for each copy that has lost its editor.
    pub(super) fn list_recovery_offers(&mut self, ui: &mut Ui, cx: &mut Context) {
        for (copy, header) in self.recovery.orphans() {
            ui.add_space(theme::SPACE);
            let card = Frame::new().fill(theme::ACCENT_FILL).corner_radius(theme::RADIUS).inner_margin(theme::SPACE);
            card.show(ui, |ui| ui.horizontal(|ui| self.offer_row(ui, cx, copy, header)));
        }
    }

    fn offer_row(&self, ui: &mut Ui, cx: &mut Context, copy: PathBuf, Header { name, original, .. }: Header) {
        ui.label(widgets::glyph(Icon::LifeBuoy).color(theme::ACCENT));
        ui.label(format!("Chicane stopped with unsaved work on “{name}”."));
        ui.weak(original.map_or("It was never saved.".to_owned(), |path| file_name(&path)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets::primary_button(ui, "Recover").clicked() {
                cx.unless_unsaved(self.recovering(copy.clone()));
            }
            if ui.button("Discard").clicked() {
                Question::new("Discard this work?", format!("The unsaved work on “{name}” will be deleted."))
                    .answer("Delete it", self.address().then(move |files, _| files.recovery.discard(&copy)))
                    .ask(cx);
            }
        });
    }

    fn recovering(&self, copy: PathBuf) -> impl FnOnce(&mut Context) + use<> {
        self.address().then(move |files, cx| files.recovery.recover(cx, &copy))
    }
}
