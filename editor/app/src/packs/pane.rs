//! The pack's title, and its levels in playing order.

use chicane_formats::LEVEL_ENDING;
use chicane_formats::io::FileError;
use chicane_formats::pack::PackSource;
use chicane_pipeline::checks::Severity;
use egui::{Align, Color32, Frame, Label, Layout, RichText, Sense, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::open_pack::OpenPack;
use super::summaries::{Summary, THUMBNAIL_PX};
use super::{export, with_saved_level};
use crate::Editor;
use crate::files::{self, PathRequest};
use crate::shell::command::Command;
use crate::shell::dock::{Home, Pane};
use crate::ui::{rows, text, theme, widgets};

pub(super) const PANE: Pane = Pane {
    id: "pack",
    title: "Pack",
    icon: Icon::Package,
    home: Home::Preview,
    open_at_first: false,
    available: |_| true,
    show,
};

const THUMBNAIL: Vec2 = vec2(THUMBNAIL_PX[0] as f32 / 2.0, THUMBNAIL_PX[1] as f32 / 2.0);
/// A level's tooltip lists this many of its problems.
const LISTED_PROBLEMS: usize = 6;

/// What the user asked of one level.
#[derive(Clone, Copy)]
enum Request {
    Edit,
    MoveTo(usize),
    Remove,
}

fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some(source) = editor.packs.pack.as_ref().map(|pack| pack.source().clone()) else {
        widgets::empty_state(
            ui,
            Icon::Package,
            "No pack is open",
            "A pack is the levels that your game loads, in playing order.",
        );
        ui.vertical_centered(|ui| [super::NEW_PACK, super::OPEN_PACK].map(|id| Command::named(id).button(ui, editor)));
        return;
    };
    widgets::scrolling(ui, |ui| {
        toolbar(ui, editor, &source);
        if let Some(title) = rows::text(ui, "Pack title", "", &source.title) {
            change(editor, |pack| pack.change(|source| source.title = title));
        }
        for (index, listed) in source.levels.iter().enumerate() {
            let summary = editor.packs.summaries.of(listed);
            if let Some(request) = ui.push_id(index, |ui| card(ui, index, &source, summary)).inner {
                obey(editor, index, request);
            }
        }
        add_buttons(ui, editor);
        ui.add_space(theme::SPACE);
        editor.packs.export.show(ui);
    });
}

fn toolbar(ui: &mut Ui, editor: &mut Editor, source: &PackSource) {
    let Some((file, can_undo)) = editor.packs.pack.as_ref().map(|pack| (pack.file().to_owned(), pack.can_undo()))
    else {
        return;
    };
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), theme::ROW_HEIGHT),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.add_enabled_ui(!source.levels.is_empty() && !editor.packs.export.is_busy(), |ui| {
                if widgets::primary_button(ui, "Export the pack…").clicked() {
                    with_saved_level(editor, export::ask);
                }
                if widgets::icon_button(ui, Icon::Play, "Play the pack").clicked() {
                    let file = file.clone();
                    with_saved_level(editor, move |editor| super::play(editor, &file));
                }
            });
            if widgets::icon_button_if(ui, can_undo, Icon::Undo2, "Undo the last change to the pack").clicked() {
                change(editor, OpenPack::undo);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let name = Label::new(RichText::new(files::file_name(&file)).weak()).truncate();
                ui.add(name).on_hover_text(format!("{}\nEvery change is saved at once.", file.display()));
            });
        },
    );
}

fn card(ui: &mut Ui, index: usize, source: &PackSource, summary: Option<&Summary>) -> Option<Request> {
    let outline = summary.and_then(|summary| summary.level.as_ref());
    let (listed, number) = (&source.levels[index], index + 1);
    let buttons = [
        (Icon::X, format!("Take level {number} out"), Some(Request::Remove)),
        (
            Icon::ArrowDown,
            format!("Move level {number} down"),
            (number < source.levels.len()).then_some(Request::MoveTo(number)),
        ),
        (Icon::ArrowUp, format!("Move level {number} up"), index.checked_sub(1).map(Request::MoveTo)),
        (Icon::Pencil, format!("Edit level {number}"), Some(Request::Edit)),
    ];
    let mut asked = None;
    Frame::new().fill(theme::BAR).corner_radius(theme::RADIUS).inner_margin(4).show(ui, |ui| {
        ui.horizontal(|ui| {
            let (thumbnail, _) = ui.allocate_exact_size(THUMBNAIL, Sense::hover());
            match outline {
                Some(outline) => {
                    egui::Image::new(&outline.thumbnail).corner_radius(theme::RADIUS).paint_at(ui, thumbnail)
                }
                None => drop(ui.painter().rect_filled(thumbnail, theme::RADIUS, theme::FIELD)),
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
                for (icon, label, request) in buttons {
                    if widgets::icon_button_if(ui, request.is_some(), icon, &label).clicked() {
                        asked = request;
                    }
                }
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    ui.add_space(3.0);
                    let name = format!("{number}. {}", outline.map_or(listed, |outline| &outline.name));
                    ui.add(Label::new(RichText::new(name).font(theme::bold(theme::TEXT_SIZE))).truncate())
                        .on_hover_text(listed);
                    ui.add(Label::new(RichText::new(outline.map_or("", |outline| &outline.detail)).weak()).truncate());
                    health(ui, summary);
                });
            });
        });
    });
    asked
}

fn health(ui: &mut Ui, summary: Option<&Summary>) {
    let line =
        |ui: &mut Ui, words: &str, colour: Color32| ui.add(Label::new(RichText::new(words).color(colour)).truncate());
    let Some(Summary { findings, level, .. }) = summary else { return drop(line(ui, "Checking…", theme::SUBDUED)) };
    let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
    let (words, colour) = match (errors, findings.len()) {
        (0, 0) => return drop(line(ui, "No problems", theme::GOOD)),
        _ if level.is_none() => ("Can't be read".to_owned(), theme::ERROR),
        (0, warnings) => (text::counted(warnings, "warning"), theme::WARNING),
        (errors, _) => (text::counted(errors, "error"), theme::ERROR),
    };
    let messages: Vec<&str> = findings.iter().take(LISTED_PROBLEMS).map(|finding| finding.message.as_str()).collect();
    line(ui, &words, colour).on_hover_text(messages.join("\n"));
}

fn add_buttons(ui: &mut Ui, editor: &mut Editor) {
    ui.horizontal_wrapped(|ui| {
        if widgets::button(ui, Icon::Plus, "Add a level…").clicked() {
            PathRequest::open("Add a level", &[("Level", LEVEL_ENDING)]).ask(editor, |editor, file| add(editor, &file));
        }
        if widgets::button(ui, Icon::ListPlus, "Add the open level").clicked() {
            let add_open = |editor: &mut Editor| {
                editor.document.path().map(ToOwned::to_owned).iter().for_each(|file| add(editor, file))
            };
            if editor.document.path().is_some() { add_open(editor) } else { files::save(editor, Box::new(add_open)) }
        }
    });
}

fn add(editor: &mut Editor, level: &std::path::Path) {
    if editor.packs.pack.as_ref().is_some_and(|pack| pack.lists(level)) {
        return editor.notices.warning(format!("{} is in the pack already.", files::file_name(level)));
    }
    change(editor, |pack| {
        let path = pack.path_to(level);
        pack.change(|source| source.levels.push(path))
    });
}

fn obey(editor: &mut Editor, index: usize, request: Request) {
    match request {
        Request::MoveTo(other) => change(editor, |pack| pack.change(|source| source.levels.swap(index, other))),
        Request::Remove => change(editor, |pack| pack.change(|source| drop(source.levels.remove(index)))),
        Request::Edit => {
            let file = editor.packs.pack.as_ref().and_then(|pack| pack.files().nth(index));
            file.iter().for_each(|file| files::open_path(editor, file));
        }
    }
}

fn change(editor: &mut Editor, change: impl FnOnce(&mut OpenPack) -> Result<(), FileError>) {
    if let Some(Err(error)) = editor.packs.pack.as_mut().map(change) {
        editor.notices.error(format!("The pack wasn't changed.\n{error}"));
    }
}
