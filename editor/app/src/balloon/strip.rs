//! The Tiles pane: a strip of thumbnails, and the name and weight of the chosen tile.

use chicane_formats::FlightTile;
use chicane_world::flight::{self, colour_of};
use egui::{Align, Align2, Color32, Layout, Rect, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::ground::THUMBNAIL_PX;
use crate::Editor;
use crate::shell::command::Command;
use crate::shell::dock::{Home, Pane};
use crate::ui::{pictures, rows, theme, widgets};

pub(super) const PANE: Pane = Pane {
    id: "tiles",
    title: "Tiles",
    icon: Icon::LayoutGrid,
    home: Home::Bottom,
    open_at_first: true,
    available: super::is_flown,
    show,
};

const SETTINGS_WIDTH: f32 = 200.0;
const CAPTION_HEIGHT: f32 = 20.0;
const THUMBNAIL_SIDES: [f32; 2] = [72.0, 128.0];

fn show(ui: &mut Ui, editor: &mut Editor) {
    widgets::padded(ui, |ui| {
        let height = ui.available_height();
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(SETTINGS_WIDTH, height), Layout::top_down(Align::Min), |ui| {
                ui.set_width(SETTINGS_WIDTH);
                settings(ui, editor);
            });
            let level = editor.level().clone();
            if level.flight_tiles.is_empty() {
                return widgets::empty_state(
                    ui,
                    Icon::LayoutGrid,
                    "No tiles yet",
                    "Add one with the + button, then paint it.",
                );
            }
            let widest = ui.available_width() / level.flight_tiles.len() as f32 - ui.spacing().item_spacing.x;
            let side = widest
                .min(height - CAPTION_HEIGHT - theme::SPACE)
                .floor()
                .clamp(THUMBNAIL_SIDES[0], THUMBNAIL_SIDES[1]);
            let total_weight: f64 = level.flight_tiles.iter().map(|tile| tile.weight).sum();
            ui.style_mut().always_scroll_the_only_direction = true;
            ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
                for tile in &level.flight_tiles {
                    let share = if total_weight > 0.0 {
                        tile.weight / total_weight
                    } else {
                        1.0 / level.flight_tiles.len() as f64
                    };
                    thumbnail(ui, editor, tile, side, share);
                }
            });
        });
    });
}

fn settings(ui: &mut Ui, editor: &mut Editor) {
    ui.horizontal(|ui| {
        ["tile.add", "tile.duplicate", "tile.delete"]
            .into_iter()
            .for_each(|id| Command::named(id).icon_button(ui, editor))
    });
    let level = editor.level().clone();
    let Some(index) = level.flight_tiles.iter().position(|tile| Some(tile.id) == editor.document.shown_tile) else {
        return;
    };
    let tile = &level.flight_tiles[index];
    ui.push_id(tile.id, |ui| {
        if let Some(name) = rows::text(ui, "Tile name", "", &tile.name) {
            editor.document.tweak("Rename the tile", |edit| edit.level.flight_tiles[index].name = name);
        }
        if let Some(change) = rows::tunables(ui, &[tile]) {
            editor.document.tweak(change.label(), |edit| change.apply(&mut edit.level.flight_tiles[index]));
        }
    });
    if widgets::button(ui, Icon::Play, "Play from this tile").clicked() {
        Command::named("play.from_here").run(editor);
    }
}

/// `share` is how much of a flight the tile makes up.
fn thumbnail(ui: &mut Ui, editor: &mut Editor, tile: &FlightTile, side: f32, share: f64) {
    let is_shown = editor.document.shown_tile == Some(tile.id);
    let (rect, response) = ui.allocate_exact_size(vec2(side, side + CAPTION_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_shown, format!("Tile: {}", tile.name)));
    if response.clicked() {
        super::show_tile(editor, tile.id);
    }
    if is_shown && editor.balloon.scrolled_to.replace(tile.id) != Some(tile.id) {
        response.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
    }
    if !ui.is_rect_visible(rect) {
        return;
    }
    let (world, painter, square) =
        (editor.world().clone(), ui.painter_at(rect), Rect::from_min_size(rect.min, Vec2::splat(side)));
    let texture = editor.balloon.pictures.of(ui.ctx(), &world, tile, THUMBNAIL_PX);
    painter.image(
        texture,
        square,
        pictures::WHOLE,
        Color32::WHITE.gamma_multiply(if share > 0.0 { 1.0 } else { 0.35 }),
    );
    let points_per_m = side / flight::side_m(&world.level) as f32;
    for marker in flight::markers(&world, tile.id) {
        let centre = square.center() + vec2(marker.map().x as f32, marker.map().y as f32) * points_per_m;
        painter.circle(
            centre,
            (marker.radius_m as f32 * points_per_m).max(1.5),
            theme::colour(colour_of(marker.kind)),
            (0.5, theme::HALO),
        );
    }
    if is_shown || response.hovered() {
        painter.rect_stroke(square, 0, (2.0, if is_shown { theme::ACCENT } else { theme::STRONG }), StrokeKind::Inside);
    }
    let font = theme::regular(theme::SMALL_SIZE);
    let percent = painter.layout_no_wrap(format!("{:.0}%", share * 100.0), font.clone(), theme::STRONG);
    let badge = Align2::RIGHT_BOTTOM.anchor_size(square.right_bottom() - vec2(6.0, 4.0), percent.size());
    painter.rect_filled(badge.expand2(vec2(3.0, 1.0)), theme::RADIUS, theme::HALO);
    painter.galley(badge.min, percent, theme::STRONG);
    let caption = rect.left_bottom() - Vec2::Y * CAPTION_HEIGHT / 2.0;
    painter.text(caption, Align2::LEFT_CENTER, &tile.name, font, if is_shown { theme::ACCENT } else { theme::TEXT });
    response.on_hover_text(format!("{} makes up {:.0}% of a flight.", tile.name, share * 100.0));
}
