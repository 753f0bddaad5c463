//! The pack's title, and its levels in playing order.

use chicane_core::context::PathRequest;
use chicane_core::names::file_name;
use chicane_core::ui::{rows, theme, widgets};
use chicane_core::{Context, Subject};
use chicane_formats::LEVEL_ENDING;
use egui::{Align, Label, Layout, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::card::{self, Choice};
use super::open_pack::OpenPack;
use super::{NEW_PACK, OPEN_PACK, Packs, play};

pub(super) fn show(packs: &mut Packs, ui: &mut Ui, cx: &mut Context) {
    let Some(pack) = &packs.pack else { return show_empty(ui, cx) };
    let source = pack.source().clone();
    widgets::scrolling(ui, |ui| {
        let bar_size = vec2(ui.available_width(), theme::ROW_HEIGHT);
        ui.allocate_ui_with_layout(bar_size, Layout::right_to_left(Align::Center), |ui| toolbar(packs, ui, cx));
        if let Some(title) = rows::text(ui, "Pack title", "", &source.title) {
            packs.change(cx, |pack| pack.change(|source| source.title = title));
        }
        for (index, listed) in source.levels.iter().enumerate() {
            let summary = packs.summaries.of(listed);
            if let Some(choice) = ui.push_id(index, |ui| card::show(ui, &source, index, summary)).inner {
                obey(packs, cx, index, choice);
            }
        }
        ui.horizontal_wrapped(|ui| add_buttons(packs, ui, cx));
        ui.add_enabled_ui(!source.levels.is_empty() && !packs.export.is_busy(), |ui| {
            ui.horizontal_wrapped(|ui| {
                if widgets::button(ui, Icon::Gamepad2, "Export a playable build…").clicked() {
                    packs.with_saved_level(cx, packs.address().then(Packs::ask_for_build));
                }
                if widgets::button(ui, Icon::Files, "Export a file for each level…").clicked() {
                    packs.with_saved_level(cx, packs.address().then(Packs::ask_to_export_each));
                }
            });
        });
        ui.add_space(theme::SPACE);
        packs.export.show(ui);
    });
}

fn show_empty(ui: &mut Ui, cx: &mut Context) {
    let advice = "A pack is the levels that your game loads, in playing order.";
    widgets::empty_state(ui, Icon::Package, "No pack is open", advice);
    ui.vertical_centered(|ui| {
        cx.command(NEW_PACK).button(ui, cx);
        cx.command(OPEN_PACK).button(ui, cx);
    });
}

/// Laid out from the right.
fn toolbar(packs: &mut Packs, ui: &mut Ui, cx: &mut Context) {
    let Some(pack) = &packs.pack else { return };
    let file = pack.file().to_owned();
    let can_build = !pack.source().levels.is_empty() && !packs.export.is_busy();
    ui.add_enabled_ui(can_build, |ui| {
        if widgets::primary_button(ui, "Export the pack…").clicked() {
            packs.with_saved_level(cx, packs.address().then(Packs::ask_to_export));
        }
        if widgets::icon_button(ui, Icon::Play, "Play the pack").clicked() {
            let file = file.clone();
            packs.with_saved_level(cx, move |cx| play(cx, &file));
        }
    });
    if widgets::icon_button_if(ui, pack.can_undo(), Icon::Undo2, "Undo the last change to the pack").clicked() {
        packs.change(cx, OpenPack::undo);
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let name = Label::new(RichText::new(file_name(&file)).weak()).truncate();
        ui.add(name).on_hover_text(format!("{}\nEvery change is saved at once.", file.display()));
    });
}

fn add_buttons(packs: &mut Packs, ui: &mut Ui, cx: &mut Context) {
    if widgets::button(ui, Icon::Plus, "Add a level…").clicked() {
        let add = packs.address().with_path(|packs, cx, file| packs.add_level(cx, &file));
        PathRequest::open("Add a level", &[("Level", LEVEL_ENDING)]).ask(cx, add);
    }
    if widgets::button(ui, Icon::ListPlus, "Add the open level").clicked() {
        if cx.document.path().is_some() {
            add_open_level(packs, cx);
        } else {
            cx.save(packs.address().then(add_open_level));
        }
    }
}

fn add_open_level(packs: &mut Packs, cx: &mut Context) {
    if let Some(file) = cx.document.path().map(ToOwned::to_owned) {
        packs.add_level(cx, &file);
    }
}

fn obey(packs: &mut Packs, cx: &mut Context, index: usize, choice: Choice) {
    match choice {
        Choice::MoveTo(other) => packs.change(cx, |pack| pack.swap(index, other)),
        Choice::Remove => packs.change(cx, |pack| pack.remove(index)),
        Choice::Edit => {
            if let Some(pack) = &packs.pack
                && let Some(file) = pack.files().nth(index)
            {
                cx.open_file(file);
            }
        }
    }
}
