use chicane_world::Road;
use chicane_world::maths::{at_height, forward, on_map};
use chicane_world::road::Frame;
use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, vec2};
use glam::DVec3;
use lucide_icons::Icon;

use super::View;
use crate::ui::legend::Legend;
use crate::ui::theme;

/// Draws over a view, in world coordinates. Widths and radii are in screen points unless they say `_m`.
pub struct Overlay<'view> {
    pub painter: Painter,
    pub view: &'view dyn View,
    /// Whether the pointer is in this view, so that a tool draws what follows it only here.
    pub has_pointer: bool,
    legends: Vec<Legend>,
}

impl<'view> Overlay<'view> {
    pub(super) fn new(painter: Painter, view: &'view dyn View) -> Self {
        Self { painter, view, has_pointer: false, legends: Vec::new() }
    }

    /// Where a point is on the screen, if it is in the view or close to it.
    pub fn on_screen(&self, position: DVec3) -> Option<Pos2> {
        self.view.project(position).filter(|&screen| self.view.rect().expand(32.0).contains(screen))
    }

    /// A line through `points`, broken where it passes behind the camera.
    pub fn path(&self, points: impl IntoIterator<Item = DVec3>, stroke: impl Into<Stroke>) {
        let stroke = stroke.into();
        self.runs(points, |run| _ = self.painter.line(run.to_vec(), stroke));
    }

    /// The same with a dark rim, which shows on any ground.
    pub fn bold_path(&self, points: impl IntoIterator<Item = DVec3>, stroke: impl Into<Stroke>) {
        let stroke = stroke.into();
        self.runs(points, |run| {
            self.painter.line(run.to_vec(), Stroke::new(stroke.width + 2.0, theme::HALO));
            self.painter.line(run.to_vec(), stroke);
        });
    }

    fn runs(&self, points: impl IntoIterator<Item = DVec3>, paint: impl Fn(&[Pos2])) {
        let mut run: Vec<Pos2> = Vec::new();
        for screen in points.into_iter().map(|point| self.view.project(point)).chain([None]) {
            match screen {
                // Points that almost coincide make egui's joins spike.
                Some(screen) if run.last().is_some_and(|last| last.distance_sq(screen) < 1.0) => {}
                Some(screen) => run.push(screen),
                None => {
                    if run.len() > 1 && egui::Rect::from_points(&run).expand(4.0).intersects(self.view.rect()) {
                        paint(&run);
                    }
                    run.clear();
                }
            }
        }
    }

    /// A convex polygon.
    pub fn polygon(&self, corners: impl IntoIterator<Item = DVec3>, fill: Color32, stroke: impl Into<Stroke>) {
        let corners: Option<Vec<Pos2>> = corners.into_iter().map(|corner| self.view.project(corner)).collect();
        if let Some(corners) = corners.filter(|corners| egui::Rect::from_points(corners).intersects(self.view.rect())) {
            self.painter.add(Shape::convex_polygon(corners, fill, stroke.into()));
        }
    }

    pub fn dot(&self, position: DVec3, radius: f32, colour: Color32) {
        if let Some(screen) = self.on_screen(position) {
            self.painter.circle(screen, radius, colour, Stroke::new(1.0, theme::HALO));
        }
    }

    /// A level circle.
    pub fn ring(&self, centre: DVec3, radius_m: f64, stroke: impl Into<Stroke>) {
        const SIDES: u32 = 32;
        let around = (0..=SIDES).map(|side| forward(std::f64::consts::TAU * f64::from(side) / f64::from(SIDES)));
        self.bold_path(around.map(|way| at_height(on_map(centre) + way * radius_m, centre.y)), stroke);
    }

    pub fn arrow(&self, from: DVec3, to: DVec3, stroke: impl Into<Stroke>) {
        let (Some(tail), Some(tip)) = (self.view.project(from), self.view.project(to)) else { return };
        let (stroke, back) = (stroke.into(), (tail - tip).normalized() * tail.distance(tip).min(7.0));
        self.bold_path([from, to], stroke);
        self.painter.line(vec![tip + back + back.rot90() * 0.6, tip, tip + back - back.rot90() * 0.6], stroke);
    }

    /// An icon on a dark disc.
    pub fn badge(&self, position: DVec3, icon: Icon, colour: Color32) {
        if let Some(screen) = self.on_screen(position) {
            self.painter.circle(screen, 9.0, theme::SCRIM, Stroke::new(1.0, colour));
            self.painter.text(screen, Align2::CENTER_CENTER, icon.unicode(), theme::regular(11.0), colour);
        }
    }

    /// Text on a dark card, just above a point.
    pub fn label(&self, position: DVec3, text: impl ToString) {
        let Some(screen) = self.on_screen(position) else { return };
        let galley = self.painter.layout(text.to_string(), theme::regular(theme::TEXT_SIZE), theme::STRONG, 260.0);
        let card = Align2::CENTER_BOTTOM.anchor_size(screen - vec2(0.0, 16.0), galley.size());
        let room = self.view.rect().shrink(theme::SPACE);
        let card =
            card.translate((room.min - card.min).max(egui::Vec2::ZERO) + (room.max - card.max).min(egui::Vec2::ZERO));
        self.painter.rect_filled(card.expand2(vec2(6.0, 3.0)), theme::RADIUS, theme::SCRIM);
        self.painter.galley(card.min, galley, theme::STRONG);
    }

    /// The road's cross-sections over a stretch, a few screen points apart, with their distances.
    pub fn frames_along(&self, road: &Road, start_m: f64, length_m: f64) -> Vec<(f64, Frame)> {
        super::outline::frames_along(self.view, road, start_m, length_m)
    }

    pub fn legend(&mut self, legend: Legend) {
        self.legends.push(legend);
    }

    pub(super) fn paint_legends(&self) {
        let mut corner = self.view.rect().shrink(theme::SPACE).right_bottom();
        for legend in &self.legends {
            corner.y -= legend.paint(&self.painter, corner) + theme::SPACE / 2.0;
        }
    }
}
