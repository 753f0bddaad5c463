//! The first screen: samples, templates and recent files.

use std::path::Path;

use chicane_core::Context;
use chicane_core::context::{Menu, Screen};
use chicane_core::document::Document;
use chicane_core::subject::{Others, Slot};
use chicane_core::ui::{pictures, theme, widgets};
use chicane_formats::Level;
use chicane_pipeline::samples::{self, Sample};
use egui::{
    Align2, Color32, Rect, RichText, ScrollArea, Sense, Stroke, StrokeKind, TextureHandle, Ui, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use crate::shell::recent;

const WIDEST: f32 = 1040.0;
const GAP: f32 = 16.0;

#[derive(Default)]
pub(super) struct Welcome {
    logo: Option<TextureHandle>,
    /// One for each sample.
    pictures: Vec<Option<TextureHandle>>,
}

impl Welcome {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context, others: &mut Others<'_>) {
        let width = (ui.available_width() - 4.0 * GAP).min(WIDEST);
        let margin = vec2((ui.available_width() - width) / 2.0, ((ui.available_height() - 600.0) / 2.5).max(GAP));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.add_space(margin.y);
            ui.horizontal(|ui| {
                ui.add_space(margin.x);
                ui.vertical(|ui| {
                    ui.set_width(width);
                    self.page(ui, cx, others);
                });
            });
        });
    }

    fn page(&mut self, ui: &mut Ui, cx: &mut Context, others: &mut Others<'_>) {
        self.masthead(ui, cx);
        others.fill(Slot::Welcome, ui, cx);
        heading(ui, "Open a sample");
        self.sample_cards(ui, cx);
        ui.spacing_mut().item_spacing = vec2(GAP, 2.0);
        ui.columns_const(|[start, open, recent]| {
            file_commands(start, cx, "Start a level", Menu::NEW_GROUP);
            file_commands(open, cx, "Open or import", Menu::OPEN_GROUP);
            heading(recent, "Recent");
            recent::list(recent, cx);
        });
    }

    fn masthead(&mut self, ui: &mut Ui, cx: &mut Context) {
        let logo = self.logo.get_or_insert_with(|| pictures::texture(ui.ctx(), "logo", &chicane_assets::app_icon(128)));
        let logo = egui::Image::new((logo.id(), vec2(56.0, 56.0)));
        ui.horizontal(|ui| {
            ui.add(logo);
            ui.add_space(theme::SPACE);
            ui.vertical(|ui| {
                ui.label(RichText::new("Chicane").font(theme::bold(28.0)).color(theme::STRONG));
                let motto = "The track editor where the level tests itself while you edit.";
                ui.label(RichText::new(motto).size(14.0).weak());
            });
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if cx.has_level() && widgets::button(ui, Icon::ArrowLeft, "Back to the open level").clicked() {
                    cx.screen = Screen::Panes;
                }
            });
        });
    }

    fn sample_cards(&mut self, ui: &mut Ui, cx: &mut Context) {
        if self.pictures.is_empty() {
            self.pictures = samples::all().iter().map(|sample| picture_of(ui.ctx(), sample)).collect();
        }
        let width = (ui.available_width() - 3.0 * GAP) / 4.0 - 0.5;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(GAP, GAP);
            for (sample, picture) in samples::all().iter().zip(&self.pictures) {
                if card(ui, &sample.name, picture.as_ref(), width).clicked() {
                    cx.unless_unsaved(|cx| open_sample(cx, sample));
                }
            }
        });
    }
}

fn picture_of(egui: &egui::Context, sample: &Sample) -> Option<TextureHandle> {
    let image = image::load_from_memory(sample.picture).ok()?;
    Some(pictures::texture(egui, sample.file_name, &image.into_rgba8()))
}

fn open_sample(cx: &mut Context, sample: &Sample) {
    match Level::from_ron(sample.text) {
        Ok(level) => cx.open(Document::new(level, None)),
        Err(error) => cx.notices.error(error.in_file(Path::new(sample.file_name))),
    }
}

fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(1.5 * GAP);
    ui.label(RichText::new(title).font(theme::bold(14.0)).color(theme::STRONG));
    ui.add_space(theme::SPACE / 2.0);
}

fn file_commands(ui: &mut Ui, cx: &mut Context, title: &str, group: u8) {
    heading(ui, title);
    for command in cx.commands_in(Menu::File) {
        let is_listed = command.menu() == Some((Menu::File, group)) && command.is_enabled();
        if is_listed && widgets::list_row(ui, command.icon(), command.label(), &command.keys_text(cx), false).clicked()
        {
            command.run(cx);
        }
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
