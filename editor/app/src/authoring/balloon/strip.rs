//! The Tiles pane: a strip of thumbnails, and the name and weight of the chosen tile.

use chicane_core::Context;
use chicane_core::ui::{pictures, rows, theme, widgets};
use chicane_formats::{FlightTile, Id};
use chicane_world::World;
use chicane_world::flight::{self, colour_of};
use egui::style::ScrollAnimation;
use egui::{Align, Align2, Color32, Layout, Painter, Rect, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::Balloon;
use super::ground::THUMBNAIL_PX;

const SETTINGS_WIDTH: f32 = 200.0;
const CAPTION_HEIGHT: f32 = 20.0;
const SMALLEST_THUMBNAIL: f32 = 72.0;
const LARGEST_THUMBNAIL: f32 = 128.0;
/// For a tile that no flight will meet.
const UNUSED_OPACITY: f32 = 0.35;

pub(super) fn show(balloon: &mut Balloon, ui: &mut Ui, cx: &mut Context) {
    widgets::padded(ui, |ui| {
        let height = ui.available_height();
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(SETTINGS_WIDTH, height), Layout::top_down(Align::Min), |ui| {
                ui.set_width(SETTINGS_WIDTH);
                settings(ui, cx);
            });
            thumbnails(balloon, ui, cx, height);
        });
    });
}

fn settings(ui: &mut Ui, cx: &mut Context) {
    ui.horizontal(|ui| {
        for id in [super::ADD_TILE, super::DUPLICATE_TILE, super::DELETE_TILE] {
            cx.command(id).icon_button(ui, cx);
        }
    });
    let level = cx.level().clone();
    let Some(shown) = cx.document.shown_tile else { return };
    let Some(index) = level.flight_tiles.iter().position(|tile| tile.id == shown) else { return };
    let tile = &level.flight_tiles[index];
    ui.push_id(tile.id, |ui| {
        if let Some(name) = rows::text(ui, "Tile name", "", &tile.name) {
            cx.document.tweak("Rename the tile", |edit| edit.level.flight_tiles[index].name = name);
        }
        if let Some(change) = rows::tunables(ui, &[tile]) {
            cx.document.tweak(change.label(), |edit| change.apply(&mut edit.level.flight_tiles[index]));
        }
    });
    if widgets::button(ui, Icon::Play, "Play from this tile").clicked() {
        cx.command("play.from_here").run(cx);
    }
}

fn thumbnails(balloon: &mut Balloon, ui: &mut Ui, cx: &mut Context, height: f32) {
    let level = cx.level().clone();
    let tiles = &level.flight_tiles;
    if tiles.is_empty() {
        widgets::empty_state(ui, Icon::LayoutGrid, "No tiles yet", "Add one with the + button, then paint it.");
        return;
    }
    let widest = ui.available_width() / tiles.len() as f32 - ui.spacing().item_spacing.x;
    let tallest = height - CAPTION_HEIGHT - theme::SPACE;
    let side = widest.min(tallest).floor().clamp(SMALLEST_THUMBNAIL, LARGEST_THUMBNAIL);
    let total_weight: f64 = tiles.iter().map(|tile| tile.weight).sum();
    ui.style_mut().always_scroll_the_only_direction = true;
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        for tile in tiles {
            let share = if total_weight > 0.0 { tile.weight / total_weight } else { 1.0 / tiles.len() as f64 };
            thumbnail(balloon, ui, cx, tile, side, share);
        }
    });
}

/// `share` is how much of a flight the tile makes up.
fn thumbnail(balloon: &mut Balloon, ui: &mut Ui, cx: &mut Context, tile: &FlightTile, side: f32, share: f64) {
    let is_shown = cx.document.shown_tile == Some(tile.id);
    let (rect, response) = ui.allocate_exact_size(vec2(side, side + CAPTION_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_shown, format!("Tile: {}", tile.name)));
    if response.clicked() {
        super::show_tile(cx, tile.id);
    }
    if is_shown && balloon.scrolled_to != Some(tile.id) {
        balloon.scrolled_to = Some(tile.id);
        response.scroll_to_me_animation(None, ScrollAnimation::none());
    }
    if !ui.is_rect_visible(rect) {
        return;
    }

    let painter = ui.painter_at(rect);
    let square = Rect::from_min_size(rect.min, Vec2::splat(side));
    let texture = balloon.pictures.of(ui.ctx(), cx.world(), tile, THUMBNAIL_PX);
    let opacity = if share > 0.0 { 1.0 } else { UNUSED_OPACITY };
    painter.image(texture, square, pictures::WHOLE, Color32::WHITE.gamma_multiply(opacity));
    paint_markers(&painter, square, cx.world(), tile.id);
    if is_shown || response.hovered() {
        let colour = if is_shown { theme::ACCENT } else { theme::STRONG };
        painter.rect_stroke(square, 0, (2.0, colour), StrokeKind::Inside);
    }
    let percent = format!("{:.0}%", share * 100.0);
    paint_badge(&painter, square, &percent);

    let caption = rect.left_bottom() - Vec2::Y * CAPTION_HEIGHT / 2.0;
    let ink = if is_shown { theme::ACCENT } else { theme::TEXT };
    painter.text(caption, Align2::LEFT_CENTER, &tile.name, theme::regular(theme::SMALL_SIZE), ink);
    response.on_hover_text(format!("{} makes up {percent} of a flight.", tile.name));
}

fn paint_markers(painter: &Painter, square: Rect, world: &World, tile: Id) {
    let points_per_m = square.width() / flight::side_m(&world.level) as f32;
    for marker in flight::markers(world, tile) {
        let map = marker.map();
        let centre = square.center() + vec2(map.x as f32, map.y as f32) * points_per_m;
        let radius = (marker.radius_m as f32 * points_per_m).max(1.5);
        painter.circle(centre, radius, theme::colour(colour_of(marker.kind)), (0.5, theme::HALO));
    }
}

fn paint_badge(painter: &Painter, square: Rect, text: &str) {
    let galley = painter.layout_no_wrap(text.to_owned(), theme::regular(theme::SMALL_SIZE), theme::STRONG);
    let badge = Align2::RIGHT_BOTTOM.anchor_size(square.right_bottom() - vec2(6.0, 4.0), galley.size());
    painter.rect_filled(badge.expand2(vec2(3.0, 1.0)), theme::RADIUS, theme::HALO);
    painter.galley(badge.min, galley, theme::STRONG);
}
