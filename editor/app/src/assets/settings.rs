//! The dialog in which an asset gets its size, anchor and collision radius.

use chicane_formats::{AssetUse, CustomAsset};
use egui::{Align, Layout, Ui, vec2};
use lucide_icons::Icon;

use super::preview::{self, Preview};
use super::{own_art, sharing};
use crate::Editor;
use crate::ui::rows::{self, Number};
use crate::ui::{theme, widgets};

const ROWS_WIDTH: f32 = 270.0;

pub(super) const USES: &[(AssetUse, &str)] = &[
    (AssetUse::Prop, "Prop"),
    (AssetUse::Vehicle, "Vehicle"),
    (AssetUse::Backdrop, "Backdrop"),
    (AssetUse::Matcap, "Matcap"),
];

/// Changes are kept here until they are applied as one step, because each would read the level's art again.
pub(super) struct Dialog {
    /// The asset's id in the level.
    id: String,
    draft: CustomAsset,
    preview: Preview,
}

/// How the user leaves the dialog.
#[derive(Clone, Copy, PartialEq)]
enum Leave {
    Apply,
    Cancel,
    Relink,
    Share,
    Remove,
}

pub(super) fn open(editor: &mut Editor, id: &str) {
    let draft = editor.level().assets.iter().find(|asset| asset.id == id).cloned();
    editor.assets.settings = draft.map(|draft| Dialog { id: id.to_owned(), draft, preview: Preview::default() });
}

pub(super) fn show(editor: &mut Editor) {
    let Some(mut dialog) = editor.assets.settings.take() else { return };
    if !editor.level().has_part(&own_art::part(&dialog.id)) {
        return;
    }
    let mut leave = None;
    let closed =
        widgets::form(&editor.ctx, "Asset settings", preview::SIZE.x + ROWS_WIDTH + 2.0 * theme::SPACE, |ui| {
            ui.horizontal_top(|ui| {
                dialog.preview.show(ui, editor, &dialog.id, &mut dialog.draft);
                ui.add_space(theme::SPACE);
                ui.allocate_ui_with_layout(vec2(ROWS_WIDTH, preview::SIZE.y), Layout::top_down(Align::Min), |ui| {
                    dialog.rows(ui, editor)
                });
            });
            widgets::dialog_buttons(ui, |ui| leave = dialog.buttons(ui, editor));
        });
    match leave {
        None if closed => {}
        None => editor.assets.settings = Some(dialog),
        Some(Leave::Cancel) => {}
        Some(Leave::Remove) => own_art::remove(editor, &dialog.id),
        Some(leave) => {
            let id = dialog.apply(editor);
            match leave {
                Leave::Relink => own_art::relink(editor, &id),
                Leave::Share => sharing::toggle(editor, own_art::part(&id), &id),
                _ => {}
            }
        }
    }
}

impl Dialog {
    fn rows(&mut self, ui: &mut Ui, editor: &Editor) {
        let catalog = &editor.world().catalog;
        let is_model = catalog[catalog.resolve(&self.id)].model().is_some();
        self.draft.id = rows::text(ui, "Name", "", &self.draft.id).unwrap_or(self.draft.id.clone());
        let uses = if is_model { &USES[..2] } else { USES };
        self.draft.used_as =
            rows::choice(ui, "Used as", "", Some(&self.draft.used_as), uses).unwrap_or(self.draft.used_as);
        if matches!(self.draft.used_as, AssetUse::Prop | AssetUse::Vehicle) {
            let fields = <CustomAsset as chicane_formats::Tunable>::FIELDS.iter();
            // A model stands on its own lowest point.
            for field in fields.filter(|field| !(is_model && field.name.starts_with("anchor"))) {
                let number = Number::new(field.label, field.unit, field.range.clone(), field.help);
                if let Some(value) = number.show(ui, &[(field.read)(&self.draft)]) {
                    (field.write)(&mut self.draft, value);
                }
            }
        }
        rows::fact(ui, "File", &self.draft.path);
        if let Some(path) = editor.level().shared_path(&own_art::part(&self.id)) {
            rows::fact(ui, "Shared as", path);
        }
        ui.add_space(theme::SPACE);
        let failure = catalog.failures().iter().find(|failure| failure.id == self.id);
        match self
            .objection(editor)
            .map(str::to_owned)
            .or(failure.map(|failure| format!("It can't be loaded: {}.", failure.reason)))
        {
            Some(trouble) => drop(ui.colored_label(theme::ERROR, trouble)),
            None => widgets::note(ui, self.advice(is_model)),
        }
    }

    fn advice(&self, is_model: bool) -> &'static str {
        match self.draft.used_as {
            _ if chicane_assets::Catalog::builtin().find(self.draft.id.trim()).is_some() => {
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

    fn objection(&self, editor: &Editor) -> Option<&'static str> {
        let name = self.draft.id.trim();
        let is_taken = name != self.id && editor.level().has_part(&own_art::part(name));
        (name.is_empty().then_some("It needs a name.")).or(is_taken.then_some("Another of your assets has that name."))
    }

    fn buttons(&self, ui: &mut Ui, editor: &Editor) -> Option<Leave> {
        let can_apply = self.objection(editor).is_none();
        let applies = widgets::default_button(ui, can_apply, "Apply");
        let mut clicks = vec![(Leave::Cancel, ui.button("Cancel"))];
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            clicks.push((Leave::Remove, widgets::button(ui, Icon::Trash, "Remove")));
            ui.add_enabled_ui(can_apply, |ui| {
                clicks.push((Leave::Relink, widgets::button(ui, Icon::FolderOpen, "Change the file…")));
                clicks.push((Leave::Share, sharing::button(ui, editor.level(), &own_art::part(&self.id))));
            });
        });
        clicks
            .into_iter()
            .find(|(_, button)| button.clicked())
            .map(|(leave, _)| leave)
            .or(applies.then_some(Leave::Apply))
    }

    /// Returns the asset's id, which may be new.
    fn apply(mut self, editor: &mut Editor) -> String {
        let id = self.draft.id.trim().to_owned();
        self.draft.id.clone_from(&id);
        editor.scenery.chosen.iter_mut().filter(|chosen| **chosen == self.id).for_each(|chosen| chosen.clone_from(&id));
        editor.document.edit(format!("Change the settings of {id}"), |edit| {
            own_art::put(edit.level, &self.id, self.draft);
            chicane_pipeline::usage::rename_uses(edit.level, &self.id, &id);
        });
        id
    }
}
