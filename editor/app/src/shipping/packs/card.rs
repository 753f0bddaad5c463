//! One level of the pack: its picture, its name, its health and its buttons.

use chicane_core::ui::{text, theme, widgets};
use chicane_formats::pack::PackSource;
use chicane_pipeline::checks::Severity;
use egui::{Align, Color32, Frame, Image, Label, Layout, Response, RichText, Sense, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::summaries::{Outline, Summary, THUMBNAIL_HEIGHT_PX, THUMBNAIL_WIDTH_PX};

const THUMBNAIL: Vec2 = vec2(THUMBNAIL_WIDTH_PX as f32 / 2.0, THUMBNAIL_HEIGHT_PX as f32 / 2.0);
/// A level's tooltip lists this many of its problems.
const LISTED_PROBLEMS: usize = 6;

/// What the user asked of one level.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    Edit,
    MoveTo(usize),
    Remove,
}

/// The card of the level at `index`. `summary` is `None` until the level has been read.
pub(super) fn show(ui: &mut Ui, source: &PackSource, index: usize, summary: Option<&Summary>) -> Option<Choice> {
    let outline = summary.and_then(|summary| summary.level.as_ref());
    let mut choice = None;
    Frame::new().fill(theme::BAR).corner_radius(theme::RADIUS).inner_margin(4).show(ui, |ui| {
        ui.horizontal(|ui| {
            thumbnail(ui, outline);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
                choice = buttons(ui, index, source.levels.len());
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    ui.add_space(3.0);
                    name_and_detail(ui, index + 1, &source.levels[index], outline);
                    health(ui, summary);
                });
            });
        });
    });
    choice
}

fn thumbnail(ui: &mut Ui, outline: Option<&Outline>) {
    let (rect, _) = ui.allocate_exact_size(THUMBNAIL, Sense::hover());
    if let Some(outline) = outline {
        Image::new(&outline.thumbnail).corner_radius(theme::RADIUS).paint_at(ui, rect);
    } else {
        ui.painter().rect_filled(rect, theme::RADIUS, theme::FIELD);
    }
}

/// Laid out from the right.
fn buttons(ui: &mut Ui, index: usize, levels: usize) -> Option<Choice> {
    let number = index + 1;
    let move_down = (index + 1 < levels).then_some(Choice::MoveTo(index + 1));
    let move_up = index.checked_sub(1).map(Choice::MoveTo);
    let buttons = [
        (Icon::X, format!("Take level {number} out"), Some(Choice::Remove)),
        (Icon::ArrowDown, format!("Move level {number} down"), move_down),
        (Icon::ArrowUp, format!("Move level {number} up"), move_up),
        (Icon::Pencil, format!("Edit level {number}"), Some(Choice::Edit)),
    ];
    let mut clicked = None;
    for (icon, label, choice) in buttons {
        if widgets::icon_button_if(ui, choice.is_some(), icon, &label).clicked() {
            clicked = choice;
        }
    }
    clicked
}

fn name_and_detail(ui: &mut Ui, number: usize, listed: &str, outline: Option<&Outline>) {
    let name = outline.map_or(listed, |outline| &outline.name);
    let title = RichText::new(format!("{number}. {name}")).font(theme::bold(theme::TEXT_SIZE));
    ui.add(Label::new(title).truncate()).on_hover_text(listed);
    let detail = outline.map_or("", |outline| &outline.detail);
    ui.add(Label::new(RichText::new(detail).weak()).truncate());
}

fn health(ui: &mut Ui, summary: Option<&Summary>) {
    let Some(Summary { findings, level, .. }) = summary else {
        coloured_line(ui, "Checking…", theme::SUBDUED);
        return;
    };
    if findings.is_empty() {
        coloured_line(ui, "No problems", theme::GOOD);
        return;
    }
    let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
    let line = if level.is_none() {
        coloured_line(ui, "Can't be read", theme::ERROR)
    } else if errors == 0 {
        coloured_line(ui, &text::counted(findings.len(), "warning"), theme::WARNING)
    } else {
        coloured_line(ui, &text::counted(errors, "error"), theme::ERROR)
    };
    let messages: Vec<&str> = findings.iter().take(LISTED_PROBLEMS).map(|finding| finding.message.as_str()).collect();
    line.on_hover_text(messages.join("\n"));
}

fn coloured_line(ui: &mut Ui, words: &str, colour: Color32) -> Response {
    ui.add(Label::new(RichText::new(words).color(colour)).truncate())
}
