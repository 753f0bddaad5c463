//! The first screen: samples, templates and recent files.

use chicane_pipeline::samples::{self, Sample};
use egui::{
    Align2, Color32, Rect, RichText, ScrollArea, Sense, Stroke, StrokeKind, TextureHandle, Ui, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::command::{Command, Menu};
use crate::ui::{pictures, theme, widgets};
use crate::{Editor, files};

const WIDEST: f32 = 1040.0;
const GAP: f32 = 16.0;

#[derive(Default)]
pub(super) struct Welcome {
    /// Whether it was asked for again, with a level open.
    pub showing: bool,
    logo: Option<TextureHandle>,
    /// One for each sample.
    pictures: Vec<Option<TextureHandle>>,
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let width = (ui.available_width() - 4.0 * GAP).min(WIDEST);
    let margin = vec2((ui.available_width() - width) / 2.0, ((ui.available_height() - 600.0) / 2.5).max(GAP));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.add_space(margin.y);
        ui.horizontal(|ui| {
            ui.add_space(margin.x);
            ui.vertical(|ui| {
                ui.set_width(width);
                masthead(ui, editor);
                files::recovery_offers(ui, editor);
                heading(ui, "Open a sample");
                sample_cards(ui, editor);
                ui.spacing_mut().item_spacing = vec2(GAP, 2.0);
                ui.columns(3, |columns| {
                    file_commands(&mut columns[0], editor, "Start a level", files::NEW_GROUP);
                    file_commands(&mut columns[1], editor, "Open or import", files::OPEN_GROUP);
                    heading(&mut columns[2], "Recent");
                    files::recent_list(&mut columns[2], editor);
                });
            });
        });
    });
}

fn masthead(ui: &mut Ui, editor: &mut Editor) {
    let welcome = &mut editor.shell.welcome;
    let logo = welcome.logo.get_or_insert_with(|| pictures::texture(ui.ctx(), "logo", &chicane_assets::app_icon(128)));
    let logo = egui::Image::new((logo.id(), vec2(56.0, 56.0)));
    ui.horizontal(|ui| {
        ui.add(logo);
        ui.add_space(theme::SPACE);
        ui.vertical(|ui| {
            ui.label(RichText::new("Chicane").font(theme::bold(28.0)).color(theme::STRONG));
            ui.label(RichText::new("The track editor where the level tests itself while you edit.").size(14.0).weak());
        });
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if editor.shell.has_level && widgets::button(ui, Icon::ArrowLeft, "Back to the open level").clicked() {
                editor.shell.welcome.showing = false;
            }
        });
    });
}

fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(1.5 * GAP);
    ui.label(RichText::new(title).font(theme::bold(14.0)).color(theme::STRONG));
    ui.add_space(theme::SPACE / 2.0);
}

fn file_commands(ui: &mut Ui, editor: &mut Editor, title: &str, group: u8) {
    heading(ui, title);
    for command in Command::all().filter(|command| command.menu() == Some((Menu::File, group))) {
        if command.is_enabled(editor)
            && widgets::list_row(ui, command.icon(), command.label(), &command.keys_text(editor), false).clicked()
        {
            command.run(editor);
        }
    }
}

fn sample_cards(ui: &mut Ui, editor: &mut Editor) {
    let welcome = &mut editor.shell.welcome;
    if welcome.pictures.is_empty() {
        let picture = |sample: &Sample| {
            Some(pictures::texture(
                ui.ctx(),
                sample.file_name,
                &image::load_from_memory(sample.picture).ok()?.into_rgba8(),
            ))
        };
        welcome.pictures = samples::all().iter().map(picture).collect();
    }
    let width = (ui.available_width() - 3.0 * GAP) / 4.0 - 0.5;
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        for (sample, picture) in samples::all().iter().zip(&welcome.pictures) {
            chosen = chosen.or(card(ui, &sample.name, picture.as_ref(), width).clicked().then_some(sample));
        }
    });
    if let Some(sample) = chosen {
        files::open_sample(editor, sample);
    }
}

fn card(ui: &mut Ui, name: &str, picture: Option<&TextureHandle>, width: f32) -> egui::Response {
    const CAPTION_HEIGHT: f32 = 36.0;
    let radius = 2 * theme::RADIUS;
    let (rect, response) = ui.allocate_exact_size(vec2(width, width * 9.0 / 16.0 + CAPTION_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, name));
    let (upper, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
    ui.painter().rect_filled(rect, radius, theme::FIELD);
    if let Some(picture) = picture {
        let covering = picture.size_vec2() * (upper.size() / picture.size_vec2()).max_elem();
        let cropped = Rect::from_center_size(pictures::WHOLE.center(), upper.size() / covering);
        let corners = egui::CornerRadius { nw: radius, ne: radius, sw: 0, se: 0 };
        egui::Image::new(picture).uv(cropped).corner_radius(corners).paint_at(ui, upper);
    }
    ui.painter().text(
        caption.left_center() + vec2(12.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        theme::bold(13.0),
        theme::STRONG,
    );
    let outline = if response.hovered() || response.has_focus() { theme::ACCENT } else { Color32::TRANSPARENT };
    ui.painter().rect_stroke(rect, radius, Stroke::new(2.0, outline), StrokeKind::Outside);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}
