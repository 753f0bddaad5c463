//! The list of recent files, in the File menu and on the welcome screen.

use chicane_core::Context;
use chicane_core::names::file_name;
use chicane_core::ui::widgets;
use egui::Ui;
use lucide_icons::Icon;

pub fn list(ui: &mut Ui, cx: &mut Context) {
    if cx.preferences.recent_files.is_empty() {
        widgets::note(ui, "Levels that you open or save are listed here.");
    }
    for path in cx.preferences.recent_files.clone() {
        let row = widgets::list_row(ui, Icon::FileText, &file_name(&path), "", false);
        if row.on_hover_text(path.display().to_string()).clicked() {
            cx.open_file(path);
        }
    }
}
