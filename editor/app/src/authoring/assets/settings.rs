//! The dialog in which an asset gets its size, anchor and collision radius.

use chicane_assets::Catalog;
use chicane_core::Context;
use chicane_core::ui::rows::{self, Number};
use chicane_core::ui::{theme, widgets};
use chicane_formats::{AssetUse, CustomAsset, Level, Tunable};
use chicane_pipeline::usage;
use chicane_world::World;
use egui::{Align, Layout, Ui, vec2};
use lucide_icons::Icon;

use super::preview::{self, Preview};
use super::{own_art, sharing};

const ROWS_WIDTH: f32 = 270.0;
const WIDTH: f32 = preview::SIZE.x + ROWS_WIDTH + 2.0 * theme::SPACE;

/// Changes are kept here until they are applied as one step, because each would read the level's art again.
pub(super) struct Dialog {
    /// The asset's id in the level.
    id: String,
    draft: CustomAsset,
    preview: Preview,
}

/// How the user leaves the dialog.
enum Leave {
    Apply,
    Cancel,
    Relink,
    Share,
    Remove,
}

pub(super) fn name_of_use(used_as: AssetUse) -> &'static str {
    match used_as {
        AssetUse::Prop => "Prop",
        AssetUse::Vehicle => "Vehicle",
        AssetUse::Backdrop => "Backdrop",
        AssetUse::Matcap => "Matcap",
    }
}

fn use_options(is_model: bool) -> Vec<(AssetUse, &'static str)> {
    let mut uses = vec![AssetUse::Prop, AssetUse::Vehicle];
    if !is_model {
        uses.extend([AssetUse::Backdrop, AssetUse::Matcap]);
    }
    uses.into_iter().map(|used_as| (used_as, name_of_use(used_as))).collect()
}

impl Dialog {
    pub fn new(asset: &CustomAsset) -> Self {
        Self { id: asset.id.clone(), draft: asset.clone(), preview: Preview::default() }
    }

    /// Gives itself back while it stays open.
    pub fn show(mut self, cx: &mut Context) -> Option<Self> {
        if !cx.level().has_part(&own_art::part(&self.id)) {
            return None;
        }
        let mut leave = None;
        let is_closed = widgets::form(&cx.egui, "Asset settings", WIDTH, |ui| {
            ui.horizontal_top(|ui| self.body(ui, cx));
            widgets::dialog_buttons(ui, |ui| leave = self.buttons(ui, cx.level()));
        });
        match leave {
            None if !is_closed => return Some(self),
            None | Some(Leave::Cancel) => {}
            Some(Leave::Remove) => own_art::remove(cx, self.id),
            Some(Leave::Apply) => {
                self.apply(cx);
            }
            Some(Leave::Relink) => {
                let id = self.apply(cx);
                own_art::ask_to_relink(cx, id);
            }
            Some(Leave::Share) => {
                let id = self.apply(cx);
                sharing::toggle(cx, own_art::part(&id), &id);
            }
        }
        None
    }

    fn body(&mut self, ui: &mut Ui, cx: &Context) {
        self.preview.show(ui, cx, &self.id, &mut self.draft);
        ui.add_space(theme::SPACE);
        let size = vec2(ROWS_WIDTH, preview::SIZE.y);
        ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| self.rows(ui, cx.world()));
    }

    fn rows(&mut self, ui: &mut Ui, world: &World) {
        let is_model = world.catalog[world.catalog.resolve(&self.id)].model().is_some();
        if let Some(name) = rows::text(ui, "Name", "", &self.draft.id) {
            self.draft.id = name;
        }
        if let Some(used_as) = rows::choice(ui, "Used as", "", Some(&self.draft.used_as), &use_options(is_model)) {
            self.draft.used_as = used_as;
        }
        if matches!(self.draft.used_as, AssetUse::Prop | AssetUse::Vehicle) {
            self.figure_rows(ui, is_model);
        }
        rows::fact(ui, "File", &self.draft.path);
        if let Some(path) = world.level.shared_path(&own_art::part(&self.id)) {
            rows::fact(ui, "Shared as", path);
        }
        ui.add_space(theme::SPACE);
        if let Some(objection) = self.objection(&world.level) {
            ui.colored_label(theme::ERROR, objection);
        } else if let Some(failure) = world.catalog.failures().iter().find(|failure| failure.id == self.id) {
            ui.colored_label(theme::ERROR, format!("It can't be loaded: {}.", failure.reason));
        } else {
            widgets::note(ui, self.advice(is_model));
        }
    }

    fn figure_rows(&mut self, ui: &mut Ui, is_model: bool) {
        for field in CustomAsset::FIELDS {
            // A model stands on its own lowest point.
            if is_model && field.name.starts_with("anchor") {
                continue;
            }
            let number = Number::new(field.label, field.unit, field.range.clone(), field.help);
            if let Some(value) = number.show(ui, &[(field.read)(&self.draft)]) {
                (field.write)(&mut self.draft, value);
            }
        }
    }

    fn advice(&self, is_model: bool) -> &'static str {
        match self.draft.used_as {
            _ if Catalog::builtin().find(self.draft.id.trim()).is_some() => {
                "It replaces the built-in asset of that name."
            }
            AssetUse::Prop if is_model => "Drag the handles on the preview. It is in the library, under Custom.",
            AssetUse::Prop => {
                "Drag the handles on the preview, or click where it meets the ground. It is in the library, under Custom."
            }
            AssetUse::Vehicle => "It joins the traffic. A picture should show it from behind.",
            AssetUse::Backdrop => {
                "Choose it as a layer of a theme, in the level's settings. Its left and right edges should match."
            }
            AssetUse::Matcap => {
                "Choose it as the lighting in the level's settings. It should show a lit ball that fills the picture."
            }
        }
    }

    /// Why the draft can't be applied, if it can't.
    fn objection(&self, level: &Level) -> Option<&'static str> {
        let name = self.draft.id.trim();
        if name.is_empty() {
            Some("It needs a name.")
        } else if name != self.id && level.has_part(&own_art::part(name)) {
            Some("Another of your assets has that name.")
        } else {
            None
        }
    }

    fn buttons(&self, ui: &mut Ui, level: &Level) -> Option<Leave> {
        let can_apply = self.objection(level).is_none();
        let mut leave = None;
        if widgets::default_button(ui, can_apply, "Apply") {
            leave = Some(Leave::Apply);
        }
        if ui.button("Cancel").clicked() {
            leave = Some(Leave::Cancel);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if widgets::button(ui, Icon::Trash, "Remove").clicked() {
                leave = Some(Leave::Remove);
            }
            ui.add_enabled_ui(can_apply, |ui| {
                if widgets::button(ui, Icon::FolderOpen, "Change the file…").clicked() {
                    leave = Some(Leave::Relink);
                }
                if sharing::button(ui, level, &own_art::part(&self.id)).clicked() {
                    leave = Some(Leave::Share);
                }
            });
        });
        leave
    }

    /// Returns the asset's id, which may be new.
    fn apply(self, cx: &mut Context) -> String {
        let new_id = self.draft.id.trim().to_owned();
        for chosen in &mut cx.chosen_props {
            if *chosen == self.id {
                chosen.clone_from(&new_id);
            }
        }
        let asset = CustomAsset { id: new_id.clone(), ..self.draft };
        cx.document.edit(format!("Change the settings of {new_id}"), |edit| {
            own_art::put(edit.level, &self.id, asset);
            usage::rename_uses(edit.level, &self.id, &new_id);
        });
        new_id
    }
}
