//! One level as the menu lists it: its picture, its name and its game.

use chicane_core::names;
use chicane_core::ui::{pictures, theme};
use chicane_pipeline::{LevelSource, map_picture};
use egui::{Align2, Image, Rect, Response, TextureHandle, Ui, Vec2, vec2};
use image::RgbaImage;

use super::list;

const THUMBNAIL: Vec2 = vec2(96.0, 60.0);
const PICTURE_WIDTH: u32 = 2 * THUMBNAIL.x as u32;
const PICTURE_HEIGHT: u32 = 2 * THUMBNAIL.y as u32;

pub(super) struct Card {
    name: String,
    game: &'static str,
    thumbnail: Option<TextureHandle>,
}

impl Card {
    pub fn unreadable(name: String) -> Self {
        Self { name, game: "Can't be read", thumbnail: None }
    }

    pub fn read(egui: &egui::Context, source: &LevelSource) -> Self {
        if let LevelSource::Packed { pack, packed, .. } = source {
            let picture = pack.read(&packed.thumbnail).ok().and_then(|png| small_picture(&png));
            return Self::new(egui, &packed.name, &packed.mode, picture);
        }
        let Ok(world) = source.world() else {
            return Self::unreadable(names::file_name(&source.file()));
        };
        let picture = map_picture(&world, PICTURE_WIDTH, PICTURE_HEIGHT);
        Self::new(egui, &world.level.name, world.level.mode.name(), Some(picture))
    }

    /// `mode` is as a pack names it.
    fn new(egui: &egui::Context, name: &str, mode: &str, picture: Option<RgbaImage>) -> Self {
        let game = match mode {
            "race" => "Team race",
            "balloon" => "Balloon flight",
            _ => "Arcade",
        };
        let thumbnail = picture.map(|picture| pictures::texture(egui, "level card", &picture));
        Self { name: name.to_owned(), game, thumbnail }
    }
}

fn small_picture(png: &[u8]) -> Option<RgbaImage> {
    let picture = image::load_from_memory(png).ok()?;
    Some(picture.thumbnail(PICTURE_WIDTH, PICTURE_HEIGHT).into())
}

/// The row of the level at `index`, whose card may be yet to arrive.
pub(super) fn row(ui: &mut Ui, index: usize, card: Option<&Card>, is_chosen: bool) -> Response {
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
