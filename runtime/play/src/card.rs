//! One level as the menu lists it: its picture, its name and its game.

use chicane_kit::theme;

use egui::{Align2, ColorImage, Image, Rect, Response, TextureHandle, Ui, Vec2, vec2};

use crate::{Summary, list};

const THUMBNAIL: Vec2 = vec2(96.0, 60.0);
const PICTURE_WIDTH: u32 = 2 * THUMBNAIL.x as u32;
const PICTURE_HEIGHT: u32 = 2 * THUMBNAIL.y as u32;

pub(crate) struct Card {
    name: String,
    game: &'static str,
    thumbnail: Option<TextureHandle>,
}

impl Card {
    pub fn unreadable(name: String) -> Self {
        Self { name, game: "Can't be read", thumbnail: None }
    }

    pub fn new(egui: &egui::Context, Summary { name, mode, picture }: Summary) -> Self {
        let game = match mode.as_str() {
            "race" => "Team race",
            "balloon" => "Balloon flight",
            _ => "Arcade",
        };
        let thumbnail = picture.map(|picture| {
            let small = image::imageops::thumbnail(&picture, PICTURE_WIDTH, PICTURE_HEIGHT);
            let pixels = ColorImage::from_rgba_unmultiplied([PICTURE_WIDTH as usize, PICTURE_HEIGHT as usize], &small);
            egui.load_texture("level card", pixels, egui::TextureOptions::LINEAR)
        });
        Self { name, game, thumbnail }
    }
}

/// The row of the level at `index`, whose card may be yet to arrive.
pub(crate) fn row(ui: &mut Ui, index: usize, card: Option<&Card>, is_chosen: bool) -> Response {
    let name = card.map_or("…", |card| &card.name);
    let (rect, response) = list::row(ui, name, THUMBNAIL.y + 2.0 * theme::SPACE, is_chosen);
    let thumbnail = Rect::from_min_size(rect.min + Vec2::splat(theme::SPACE), THUMBNAIL);
    if let Some(picture) = card.and_then(|card| card.thumbnail.as_ref()) {
        Image::new(picture).corner_radius(theme::RADIUS).paint_at(ui, thumbnail);
    } else {
        ui.painter().rect_filled(thumbnail, theme::RADIUS, theme::FIELD);
    }

    let painter = ui.painter_at(rect.shrink(theme::SPACE));
    let words = thumbnail.right_center() + vec2(14.0, 0.0);
    painter.text(words, Align2::LEFT_BOTTOM, name, theme::bold(theme::HEADING_SIZE), theme::STRONG);
    let detail = format!("{} · {}", index + 1, card.map_or("", |card| card.game));
    painter.text(words + vec2(0.0, 4.0), Align2::LEFT_TOP, detail, theme::regular(theme::TEXT_SIZE), theme::SUBDUED);
    response
}
