//! Words beside the road, which keep clear of each other.

use chicane_core::ui::theme;
use chicane_core::view::Overlay;
use chicane_world::road::Frame;
use egui::{Color32, Rect, Shape, Vec2, vec2};

/// Between the road's edge and a tag.
const GAP: f32 = 7.0;
const MARGIN: Vec2 = vec2(4.0, 1.0);
/// A tag that is in another's way tries this many places, each further out by this much, and then the other side.
const TRIES: u8 = 2;
const STEP: f32 = 18.0;

/// The parts of the screen that are taken.
#[derive(Default)]
pub(super) struct Tags(Vec<Rect>);

impl Tags {
    pub fn reserve_handles(&mut self, overlay: &Overlay<'_>) {
        let places = overlay.handles.iter().filter_map(|handle| overlay.on_screen(handle.position));
        self.0.extend(places.map(|screen| Rect::from_center_size(screen, Vec2::splat(12.0))));
    }

    /// Paints one beyond a cross-section's left edge, where `side` is -1, or its right. With no room it is left out.
    pub fn beside(&mut self, overlay: &Overlay<'_>, frame: &Frame, side: f64, words: &str, colour: Color32) {
        let edge = frame.point(frame.lateral_m(side));
        let Some((middle, screen)) = overlay.view.project(frame.position).zip(overlay.on_screen(edge)) else { return };
        if words.is_empty() || overlay.view.is_behind_land(edge) {
            return;
        }
        let galley = overlay.painter.layout_no_wrap(words.to_owned(), theme::bold(theme::SMALL_SIZE), colour);
        let size = galley.size() + 2.0 * MARGIN;
        let away = if overlay.view.is_map() { (screen - middle).normalized() } else { -Vec2::Y };
        let reach = GAP + away.abs().dot(size) / 2.0;
        let room = overlay.view.rect().shrink2(size / 2.0);
        let across = middle - screen;
        let outside = (0..TRIES).map(|step| screen + away * (reach + STEP * f32::from(step)));
        let inside = overlay.view.is_map().then_some(middle + across - away * reach);
        let mut places =
            outside.chain(inside).map(|centre| Rect::from_center_size(centre.max(room.min).min(room.max), size));
        if let Some(card) = places.find(|card| !self.0.iter().any(|taken| taken.intersects(*card))) {
            overlay.over_all(Shape::rect_filled(card, theme::RADIUS, theme::SCRIM));
            overlay.over_all(Shape::galley(card.min + MARGIN, galley, colour));
            self.0.push(card);
        }
    }
}
