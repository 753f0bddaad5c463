use std::cell::RefCell;

use chicane_world::Road;
use chicane_world::maths::{at_height, forward, on_map};
use chicane_world::road::Frame;
use egui::layers::ShapeIdx;
use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, vec2};
use glam::DVec3;
use lucide_icons::Icon;

use super::View;
use crate::ui::legend::Legend;
use crate::ui::theme;

/// What is behind a hill shows this faintly, since it can still be picked.
const HIDDEN_OPACITY: f32 = 0.22;
/// The least distance between the dots of a row.
const DOT_GAP: f32 = 7.0;

/// Draws over a view, in world coordinates. Widths and radii are in screen points unless they say `_m`.
pub struct Overlay<'view> {
    pub painter: Painter,
    pub view: &'view dyn View,
    /// Whether the pointer is in this view, so that a tool draws what follows it only here.
    pub has_pointer: bool,
    legends: Vec<Legend>,
    /// What goes under everything else, and the place that is kept for it among the painter's shapes.
    under: (RefCell<Vec<Shape>>, ShapeIdx),
    over: RefCell<Vec<Shape>>,
}

impl<'view> Overlay<'view> {
    pub(super) fn new(painter: Painter, view: &'view dyn View) -> Self {
        let under = (RefCell::default(), painter.add(Shape::Noop));
        Self { painter, view, has_pointer: false, legends: Vec::new(), under, over: RefCell::default() }
    }

    /// Adds a shape that no other overlay is hidden by, such as a colouring of the road.
    pub fn under_all(&self, shape: impl Into<Shape>) {
        self.under.0.borrow_mut().push(shape.into());
    }

    /// Adds a shape that no other overlay hides, such as text.
    pub fn over_all(&self, shape: impl Into<Shape>) {
        self.over.borrow_mut().push(shape.into());
    }

    /// `colour`, faded if a hill stands in front of `position`.
    pub fn as_seen(&self, position: DVec3, colour: Color32) -> Color32 {
        colour.gamma_multiply(self.opacity_at(position))
    }

    fn opacity_at(&self, position: DVec3) -> f32 {
        if self.view.is_behind_land(position) { HIDDEN_OPACITY } else { 1.0 }
    }

    /// Where a point is on the screen, if it is in the view or close to it.
    pub fn on_screen(&self, position: DVec3) -> Option<Pos2> {
        self.view.project(position).filter(|&screen| self.view.rect().expand(32.0).contains(screen))
    }

    /// A line through `points`, broken where it passes behind the camera.
    pub fn path(&self, points: impl IntoIterator<Item = DVec3>, stroke: impl Into<Stroke>) {
        let stroke = stroke.into();
        self.runs(points, |run, opacity| {
            _ = self.painter.line(run.to_vec(), (stroke.width, stroke.color.gamma_multiply(opacity)))
        });
    }

    /// The same with a dark rim, which shows on any ground.
    pub fn bold_path(&self, points: impl IntoIterator<Item = DVec3>, stroke: impl Into<Stroke>) {
        let stroke = stroke.into();
        self.runs(points, |run, opacity| {
            self.painter.line(run.to_vec(), (stroke.width + 2.0, theme::HALO.gamma_multiply(opacity)));
            self.painter.line(run.to_vec(), (stroke.width, stroke.color.gamma_multiply(opacity)));
        });
    }

    /// Paints each part of a line that is in one piece on the screen, and has one opacity.
    fn runs(&self, points: impl IntoIterator<Item = DVec3>, paint: impl Fn(&[Pos2], f32)) {
        let (mut run, mut opacity) = (Vec::<Pos2>::new(), 1.0);
        let end = |run: &mut Vec<Pos2>, opacity: f32| {
            if run.len() > 1 && egui::Rect::from_points(run).expand(4.0).intersects(self.view.rect()) {
                paint(run, opacity);
            }
            run.clear();
        };
        for point in points {
            match self.view.project(point) {
                // Points that almost coincide make egui's joins spike.
                Some(screen) if run.last().is_some_and(|last| last.distance_sq(screen) < 1.0) => {}
                Some(screen) => {
                    run.push(screen);
                    let here = if self.view.rect().contains(screen) { self.opacity_at(point) } else { opacity };
                    if here != opacity {
                        end(&mut run, std::mem::replace(&mut opacity, here));
                        run.push(screen);
                    }
                }
                None => end(&mut run, opacity),
            }
        }
        end(&mut run, opacity);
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
            let opacity = self.opacity_at(position);
            self.painter.circle(
                screen,
                radius,
                colour.gamma_multiply(opacity),
                (1.0, theme::HALO.gamma_multiply(opacity)),
            );
        }
    }

    /// A small dot on each of a row of places, but for those that would crowd the last.
    pub fn dots(&self, positions: impl IntoIterator<Item = DVec3>) {
        let mut last = Pos2::new(f32::INFINITY, 0.0);
        for position in positions {
            if let Some(screen) = self.on_screen(position).filter(|screen| screen.distance(last) > DOT_GAP) {
                self.dot(position, 2.2, theme::STRONG);
                last = screen;
            }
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
            let [disc, colour] = [theme::SCRIM, colour].map(|colour| self.as_seen(position, colour));
            self.painter.circle(screen, 9.0, disc, Stroke::new(1.0, colour));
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
        self.over_all(Shape::rect_filled(card.expand2(vec2(6.0, 3.0)), theme::RADIUS, theme::SCRIM));
        self.over_all(Shape::galley(card.min, galley, theme::STRONG));
    }

    /// The road's cross-sections over a stretch, a few screen points apart, with their distances.
    pub fn frames_along(&self, road: &Road, start_m: f64, length_m: f64) -> Vec<(f64, Frame)> {
        super::outline::frames_along(self.view, road, start_m, length_m)
    }

    pub fn legend(&mut self, legend: Legend) {
        self.legends.push(legend);
    }

    /// Paints all that was put off.
    pub(super) fn finish(self) {
        self.painter.set(self.under.1, self.under.0.into_inner());
        self.painter.extend(self.over.into_inner());
        let mut corner = self.view.rect().shrink(theme::SPACE).right_bottom();
        for legend in &self.legends {
            corner.y -= legend.paint(&self.painter, corner) + theme::SPACE / 2.0;
        }
    }
}

/// A few bold letters on a dark card.
pub fn paint_tag(painter: &Painter, centre: Pos2, text: &str, colour: Color32) {
    let galley = painter.layout_no_wrap(text.to_owned(), theme::bold(theme::SMALL_SIZE), colour);
    let card = Align2::CENTER_CENTER.anchor_size(centre, galley.size());
    painter.rect_filled(card.expand2(vec2(4.0, 1.0)), theme::RADIUS, theme::SCRIM);
    painter.galley(card.min, galley, colour);
}
