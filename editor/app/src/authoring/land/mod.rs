//! Laying the open level on real land, from an elevation file.

mod dialog;
mod options;
mod relief;

use std::path::Path;

use chicane_core::context::{Menu, PathRequest};
use chicane_core::subject::Action;
use chicane_core::ui::{rows, widgets};
use chicane_core::{Context, Subject};
use chicane_formats::TerrainSettings;
use egui::Ui;
use lucide_icons::Icon;

use self::dialog::Dialog;

const KINDS: &[(&str, &str)] =
    &[("GeoTIFF", ".tif"), ("GeoTIFF", ".tiff"), ("SRTM tile", ".hgt"), ("Heightmap", ".png")];
const TITLE: &str = "Lay on real land";

/// The dialog, while it is open.
#[derive(Default)]
pub struct Land {
    dialog: Option<Dialog>,
}

impl Subject for Land {
    const ACTIONS: &'static [Action<Self>] =
        &[Action::new("level.land", "Lay on real land…", Icon::Mountain, Self::ask_for_file)
            .menu(Menu::Level, 6)
            .enabled(|_, cx| has_road(cx))];

    fn is_busy(&self, _: &Context) -> bool {
        self.dialog.as_ref().is_some_and(Dialog::is_busy)
    }

    fn level_closing(&mut self, _: &mut Context) {
        self.dialog = None;
    }

    fn open_file(&mut self, cx: &mut Context, path: &Path) -> bool {
        let ending = PathRequest::open(TITLE, KINDS).ending_of(&path.to_string_lossy());
        // A PNG is more likely to be art.
        let is_land = ending.is_some_and(|ending| ending != ".png");
        if is_land {
            self.open_dialog(cx, path);
        }
        is_land
    }

    fn dialogs(&mut self, cx: &mut Context) {
        if let Some(dialog) = self.dialog.take() {
            self.dialog = dialog.show(cx);
        }
    }

    fn inspect_level(&mut self, ui: &mut Ui, cx: &mut Context) {
        let Some(land) = cx.level().land().cloned() else { return };
        widgets::section(ui, "Real land", false, |ui| {
            rows::fact(ui, "File", land.source());
            rows::fact(ui, "Heights count from", format!("{:.0} m", land.datum_m()));
            if widgets::button(ui, Icon::Mountain, "Lay it again…").clicked() {
                self.ask_for_file(cx);
            }
            if widgets::button(ui, Icon::Trash2, "Remove the real land").clicked() {
                cx.document.edit("Remove the real land", |edit| {
                    edit.level.set_land(None);
                    edit.level.settings_mut().terrain.water_level_m = TerrainSettings::default().water_level_m;
                });
            }
        });
    }
}

impl Land {
    fn ask_for_file(&mut self, cx: &mut Context) {
        let open = self.address().with_path(|land, cx, path| land.open_dialog(cx, &path));
        PathRequest::open(TITLE, KINDS).ask(cx, open);
    }

    fn open_dialog(&mut self, cx: &mut Context, path: &Path) {
        if !has_road(cx) {
            return cx.notices.warning("Real land goes round a road: draw or import one first");
        }
        cx.cancel_gesture();
        self.dialog = Some(Dialog::new(cx, path));
    }
}

fn has_road(cx: &Context) -> bool {
    cx.is_editing() && cx.mode().has_road() && !cx.world().road.is_empty()
}
