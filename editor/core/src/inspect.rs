//! Parts of the inspector that several subjects show.

use chicane_formats::{Settings, Tunable};
use egui::Ui;
use lucide_icons::Icon;

use crate::Context;
use crate::ui::{rows, widgets};

/// A folded section with a row for each figure of one group of the level's settings.
pub fn settings_section<T: Tunable + PartialEq>(
    ui: &mut Ui,
    cx: &mut Context,
    title: &str,
    group: fn(&mut Settings) -> &mut T,
) {
    widgets::section(ui, title, false, |ui| {
        let mut settings = Settings::clone(&cx.level().settings);
        let figures = group(&mut settings);
        if let Some(change) = rows::tunables(ui, &[figures]) {
            cx.document.tweak(change.label(), |edit| change.apply(group(edit.level.settings_mut())));
        }
        let is_changed = *figures != T::default();
        if is_changed && widgets::button(ui, Icon::RotateCcw, "Use the defaults").clicked() {
            let label = format!("Reset {}", title.to_lowercase());
            cx.document.edit(label, |edit| *group(edit.level.settings_mut()) = T::default());
        }
    });
}
