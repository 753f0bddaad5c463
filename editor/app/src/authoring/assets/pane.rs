//! The pane that lists the level's own art, its prefabs and its palette's file.

use chicane_core::Context;
use chicane_core::names::file_name;
use chicane_core::ui::{text, theme, widgets};
use chicane_formats::{CustomAsset, Prefab, SharedPart};
use egui::{Label, RichText, Ui};
use lucide_icons::Icon;

use super::card::{Card, Clicked};
use super::{Assets, own_art, prefab_tool, prefabs, settings, sharing};

/// A prefab's card shows this many of its parts.
const PICTURED_PARTS: usize = 3;

pub(super) fn show(assets: &mut Assets, ui: &mut Ui, cx: &mut Context) {
    widgets::scrolling(ui, |ui| {
        widgets::section(ui, "Your art", true, |ui| art_list(assets, ui, cx));
        widgets::section(ui, "Prefabs", true, |ui| prefab_list(assets, ui, cx));
        widgets::section(ui, "Shared files", true, |ui| shared_files(ui, cx));
    });
}

fn art_list(assets: &mut Assets, ui: &mut Ui, cx: &mut Context) {
    let level = cx.level().clone();
    for asset in &level.assets {
        art_card(assets, ui, cx, asset);
    }
    if level.assets.is_empty() {
        widgets::note(ui, crate::authoring::dropping::how_to_add_art());
    }
    cx.command(super::ADD_ART).button(ui, cx);
}

fn art_card(assets: &mut Assets, ui: &mut Ui, cx: &mut Context, asset: &CustomAsset) {
    let catalog = &cx.world().catalog;
    let mut card = Card {
        name: &asset.id,
        detail: RichText::new(settings::name_of_use(asset.used_as)).weak(),
        pictures: vec![catalog.resolve(&asset.id)],
        is_chosen: false,
        button_icon: Icon::Trash,
        button_label: format!("Remove {}", asset.id),
    };
    let is_missing = catalog.failures().iter().any(|failure| failure.id == asset.id);
    if is_missing {
        card.detail = RichText::new("Can't be loaded").color(theme::ERROR);
        card.button_icon = Icon::Link;
        card.button_label = format!("Relink {}", asset.id);
    }
    match card.show(ui, cx) {
        Some(Clicked::Card) => assets.open_settings(cx.level(), &asset.id),
        Some(Clicked::Button) if is_missing => own_art::ask_to_relink(cx, asset.id.clone()),
        Some(Clicked::Button) => own_art::remove(cx, asset.id.clone()),
        None => {}
    }
}

fn prefab_list(assets: &mut Assets, ui: &mut Ui, cx: &mut Context) {
    let level = cx.level().clone();
    for prefab in &level.prefabs {
        prefab_card(assets, ui, cx, prefab);
    }
    if level.prefabs.is_empty() {
        widgets::note(ui, "Select some props, and group them to place again and again.");
    }
    cx.command(super::MAKE_PREFAB).button(ui, cx);
}

fn prefab_card(assets: &mut Assets, ui: &mut Ui, cx: &mut Context, prefab: &Prefab) {
    let is_placing = cx.tools.kind().id == prefab_tool::TOOL.id;
    let pictured_parts = prefab.parts.iter().take(PICTURED_PARTS);
    let card = Card {
        name: &prefab.name,
        detail: RichText::new(text::counted(prefab.parts.len(), "prop")).weak(),
        pictures: pictured_parts.map(|part| cx.world().catalog.resolve(&part.asset)).collect(),
        is_chosen: is_placing && assets.prefab_to_place(cx.level()).is_some_and(|chosen| chosen.id == prefab.id),
        button_icon: Icon::Trash,
        button_label: format!("Delete {}", prefab.name),
    };
    match card.show(ui, cx) {
        Some(Clicked::Card) => {
            assets.chosen_prefab = Some(prefab.id);
            cx.use_tool(prefab_tool::TOOL.id);
        }
        Some(Clicked::Button) => prefabs::delete(cx, prefab),
        None => {}
    }
}

fn shared_files(ui: &mut Ui, cx: &mut Context) {
    let level = cx.level().clone();
    for shared in &level.shared {
        let name = file_name(shared.path.as_ref());
        ui.horizontal(|ui| {
            if widgets::icon_button(ui, Icon::Unlink, &format!("Stop sharing {name}")).clicked() {
                sharing::toggle(cx, shared.part.clone(), &name);
            }
            let colour = if level.has_part(&shared.part) { theme::TEXT } else { theme::ERROR };
            ui.add(Label::new(RichText::new(&name).color(colour)).truncate()).on_hover_text(&shared.path);
        });
    }
    if level.shared.is_empty() {
        widgets::note(ui, "Several levels can use one palette, asset or prefab.");
    }
    cx.command(super::ADD_SHARED).button(ui, cx);
    let is_palette_shared = level.shared_path(&SharedPart::Palette).is_some();
    if !is_palette_shared && widgets::button(ui, Icon::Share2, "Share the palette…").clicked() {
        let name = cx.world().palette().name.clone();
        sharing::toggle(cx, SharedPart::Palette, &name);
    }
}
