//! The pack's levels, beside a bot's run on the one that is chosen.

use chicane_pipeline::{LevelSource, map_picture};
use egui::{Align2, Image, Key, Label, Rect, RichText, ScrollArea, TextureHandle, Ui, UiBuilder, Vec2, vec2};
use image::RgbaImage;

use super::{PlayApp, list};
use crate::ui::{pictures, theme};
use crate::worker::Worker;

pub(super) const WIDTH: f32 = 340.0;
pub(super) const MARGIN: f32 = 24.0;
const THUMBNAIL: Vec2 = vec2(96.0, 60.0);
const KEYS: &str = "Enter plays · Arrows or WASD drive · C camera\nEsc pauses · T pins a note · F11 full screen";
const KEYS_HEIGHT: f32 = 40.0;

struct Card {
    name: String,
    game: &'static str,
    thumbnail: Option<TextureHandle>,
}

#[derive(Default)]
pub(super) struct LevelMenu {
    /// They arrive one at a time, in order.
    cards: Vec<Card>,
    reader: Worker<Card>,
}

impl LevelMenu {
    pub fn is_busy(&self) -> bool {
        self.reader.is_busy()
    }

    fn read_cards(&mut self, ctx: &egui::Context, sources: &[LevelSource]) {
        self.cards.extend(self.reader.poll().map(|card| card.unwrap_or_else(Card::unreadable)));
        if let Some(source) = sources.get(self.cards.len()).filter(|_| !self.reader.is_busy()).cloned() {
            let for_pictures = ctx.clone();
            self.reader.request(ctx, move |(), _| Card::read(&for_pictures, &source));
        }
    }
}

impl Card {
    fn unreadable(name: String) -> Self {
        Self { name, game: "Can't be read", thumbnail: None }
    }

    fn read(ctx: &egui::Context, source: &LevelSource) -> Self {
        let (name, mode, picture): (_, _, Option<RgbaImage>) = match source {
            LevelSource::Packed { pack, packed, .. } => {
                let picture = pack.read(&packed.thumbnail).ok().and_then(|png| image::load_from_memory(&png).ok());
                let small =
                    picture.map(|picture| picture.thumbnail(2 * THUMBNAIL.x as u32, 2 * THUMBNAIL.y as u32).into());
                (packed.name.clone(), packed.mode.as_str(), small)
            }
            _ => {
                let Ok(world) = source.world() else {
                    return Self::unreadable(crate::files::file_name(&source.file()));
                };
                let picture = map_picture(&world, 2 * THUMBNAIL.x as u32, 2 * THUMBNAIL.y as u32);
                (world.level.name.clone(), world.level.mode.name(), Some(picture))
            }
        };
        let game = match mode {
            "race" => "Team race",
            "balloon" => "Balloon flight",
            _ => "Arcade",
        };
        Self { name, game, thumbnail: picture.map(|picture| pictures::texture(ctx, "level card", &picture)) }
    }
}

pub(super) fn show(ui: &mut Ui, app: &mut PlayApp) {
    app.menu.read_cards(ui.ctx(), &app.playlist.levels);
    let mut chosen = app.level;
    let mut play = list::keys(ui.ctx(), &mut chosen, app.playlist.levels.len());
    if app.pressed(Key::Escape) {
        ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
    }

    let inside = ui.available_rect_before_wrap();
    ui.take_available_space();
    ui.painter().text(
        inside.left_bottom(),
        Align2::LEFT_BOTTOM,
        KEYS,
        theme::regular(theme::TEXT_SIZE),
        theme::SUBDUED,
    );
    let mut ui = ui.new_child(UiBuilder::new().max_rect(inside.with_max_y(inside.bottom() - KEYS_HEIGHT)));
    let title = Some(app.playlist.title.as_str()).filter(|title| !title.is_empty()).unwrap_or("Chicane");
    ui.add(Label::new(RichText::new(title).font(theme::bold(30.0)).color(theme::STRONG)).truncate().selectable(false));
    ui.add_space(MARGIN / 2.0);
    ScrollArea::vertical().auto_shrink(false).show(&mut ui, |ui| {
        for index in 0..app.playlist.levels.len() {
            let row = card_row(ui, index, app.menu.cards.get(index), index == chosen);
            if index == chosen && chosen != app.level {
                row.scroll_to_me(None);
            }
            if row.clicked() {
                (chosen, play) = (index, true);
            }
        }
    });

    app.in_menu = !play;
    if chosen != app.level || (play && app.player.session().is_none()) {
        app.load(chosen);
    } else if play {
        app.restart();
    }
}

fn card_row(ui: &mut Ui, index: usize, card: Option<&Card>, is_chosen: bool) -> egui::Response {
    let name = card.map_or("…", |card| &card.name);
    let (rect, response) = list::row(ui, name, THUMBNAIL.y + 2.0 * theme::SPACE, is_chosen);
    let thumbnail = Rect::from_min_size(rect.min + Vec2::splat(theme::SPACE), THUMBNAIL);
    match card.and_then(|card| card.thumbnail.as_ref()) {
        Some(picture) => Image::new(picture).corner_radius(theme::RADIUS).paint_at(ui, thumbnail),
        None => drop(ui.painter().rect_filled(thumbnail, theme::RADIUS, theme::FIELD)),
    }
    let (painter, words) = (ui.painter_at(rect.shrink(theme::SPACE)), thumbnail.right_center() + vec2(14.0, 0.0));
    painter.text(words, Align2::LEFT_BOTTOM, name, theme::bold(theme::HEADING_SIZE), theme::STRONG);
    let detail = format!("{} · {}", index + 1, card.map_or("", |card| card.game));
    painter.text(words + vec2(0.0, 4.0), Align2::LEFT_TOP, detail, theme::regular(theme::TEXT_SIZE), theme::SUBDUED);
    response
}
