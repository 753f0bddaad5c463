use std::cell::RefCell;

use chicane_world::Road;
use chicane_world::maths::{at_height, forward, on_map};
use chicane_world::road::Frame;
use egui::layers::ShapeIdx;
use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, vec2};
use glam::DVec3;
use lucide_icons::Icon;

use super::{Handle, View};
use crate::ui::legend::Legend;
use crate::ui::{shapes, theme};

/// What is behind a hill shows this faintly, since it can still be picked.
const HIDDEN_OPACITY: f32 = 0.22;
/// The least distance between the dots of a row.
const DOT_GAP: f32 = 7.0;

/// Draws over a view, in world coordinates. Widths and radii are in screen points unless they say `_m`.
pub struct Overlay<'view> {
    /// For shapes in screen coordinates, which the methods here don't cover.
    pub painter: Painter,
    /// What is drawn over, and how it maps the world to the screen.
    pub view: &'view dyn View,
    /// Whether the pointer is in this view, so that a tool draws what follows it only here.
    pub has_pointer: bool,
    /// All that can be dragged just now, for a tool that draws it.
    pub handles: Vec<Handle>,
    legends: Vec<Legend>,
    /// What goes under everything else.
    under: RefCell<Vec<Shape>>,
    /// The place that is kept for `under` among the painter's shapes.
    under_slot: ShapeIdx,
    over: RefCell<Vec<Shape>>,
}

impl<'view> Overlay<'view> {
    pub(crate) fn new(painter: Painter, view: &'view dyn View) -> Self {
        let under_slot = painter.add(Shape::Noop);
        Self {
            painter,
            view,
            has_pointer: false,
            handles: Vec::new(),
            legends: Vec::new(),
            under: RefCell::default(),
            under_slot,
            over: RefCell::default(),
        }
    }

    /// Adds a shape that no other overlay is hidden by, such as a colouring of the road.
    pub fn under_all(&self, shape: impl Into<Shape>) {
        self.under.borrow_mut().push(shape.into());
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
            self.painter.line(run.to_vec(), (stroke.width, stroke.color.gamma_multiply(opacity)));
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
        let end = |run: &mut Vec<Pos2>, opacity: f32| {
            if run.len() > 1 && egui::Rect::from_points(run).expand(4.0).intersects(self.view.rect()) {
                paint(run, opacity);
            }
            run.clear();
        };
        let mut run = Vec::<Pos2>::new();
        let mut opacity = 1.0;
        for point in points {
            let Some(screen) = self.view.project(point) else {
                end(&mut run, opacity);
                continue;
            };
            // Points that almost coincide make egui's joins spike.
            if run.last().is_some_and(|last| last.distance_sq(screen) < 1.0) {
                continue;
            }
            run.push(screen);
            let opacity_here = if self.view.rect().contains(screen) { self.opacity_at(point) } else { opacity };
            if opacity_here != opacity {
                end(&mut run, opacity);
                opacity = opacity_here;
                run.push(screen);
            }
        }
        end(&mut run, opacity);
    }

    /// A convex polygon. It is left out if any corner is behind the camera.
    pub fn polygon(&self, corners: impl IntoIterator<Item = DVec3>, fill: Color32, stroke: impl Into<Stroke>) {
        let corners: Option<Vec<Pos2>> = corners.into_iter().map(|corner| self.view.project(corner)).collect();
        if let Some(corners) = corners
            && egui::Rect::from_points(&corners).intersects(self.view.rect())
        {
            self.painter.add(Shape::convex_polygon(corners, fill, stroke.into()));
        }
    }

    /// A disc with a dark rim, the same size however far away it is.
    pub fn dot(&self, position: DVec3, radius: f32, colour: Color32) {
        let Some(screen) = self.on_screen(position) else { return };
        let opacity = self.opacity_at(position);
        let [fill, rim] = [colour, theme::HALO].map(|colour| colour.gamma_multiply(opacity));
        shapes::paint_dot(&self.painter, screen, radius, fill, rim);
    }

    /// A small dot on each of a row of places, but for those that would crowd the last.
    pub fn dots(&self, positions: impl IntoIterator<Item = DVec3>) {
        let mut last = Pos2::new(f32::INFINITY, 0.0);
        for position in positions {
            if let Some(screen) = self.on_screen(position)
                && screen.distance(last) > DOT_GAP
            {
                self.dot(position, 2.2, theme::STRONG);
                last = screen;
            }
        }
    }

    /// A level circle.
    pub fn ring(&self, centre: DVec3, radius_m: f64, stroke: impl Into<Stroke>) {
        const SIDES: u32 = 32;
        let corner = |side: u32| {
            let angle_rad = std::f64::consts::TAU * f64::from(side) / f64::from(SIDES);
            at_height(on_map(centre) + forward(angle_rad) * radius_m, centre.y)
        };
        self.bold_path((0..=SIDES).map(corner), stroke);
    }

    /// A bold line with a small head at `to`. It is left out if either end is behind the camera.
    pub fn arrow(&self, from: DVec3, to: DVec3, stroke: impl Into<Stroke>) {
        let Some(tail) = self.view.project(from) else { return };
        let Some(tip) = self.view.project(to) else { return };
        let stroke = stroke.into();
        self.bold_path([from, to], stroke);

        let head_length = tail.distance(tip).min(7.0);
        let back = (tail - tip).normalized() * head_length;
        let aside = back.rot90() * 0.6;
        self.painter.line(vec![tip + back + aside, tip, tip + back - aside], stroke);
    }

    /// An icon on a dark disc.
    pub fn badge(&self, position: DVec3, icon: Icon, colour: Color32) {
        if let Some(screen) = self.on_screen(position) {
            let disc = self.as_seen(position, theme::SCRIM);
            let colour = self.as_seen(position, colour);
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
        let in_from_left_top = (room.min - card.min).max(egui::Vec2::ZERO);
        let in_from_right_bottom = (room.max - card.max).min(egui::Vec2::ZERO);
        let card = card.translate(in_from_left_top + in_from_right_bottom);
        self.over_all(Shape::rect_filled(card.expand2(vec2(6.0, 3.0)), theme::RADIUS, theme::SCRIM));
        self.over_all(Shape::galley(card.min, galley, theme::STRONG));
    }

    /// The road's cross-sections over a stretch, a few screen points apart, with their distances.
    pub fn frames_along(&self, road: &Road, start_m: f64, length_m: f64) -> Vec<(f64, Frame)> {
        super::outline::frames_along(self.view, road, start_m, length_m)
    }

    /// Adds a key to the view's bottom right corner, above those that were added before it.
    pub fn legend(&mut self, legend: Legend) {
        self.legends.push(legend);
    }

    /// Paints all that was put off.
    pub(crate) fn finish(self) {
        self.painter.set(self.under_slot, self.under.into_inner());
        self.painter.extend(self.over.into_inner());
        let mut corner = self.view.rect().shrink(theme::SPACE).right_bottom();
        for legend in &self.legends {
            let height = legend.paint(&self.painter, corner);
            corner.y -= height + theme::SPACE / 2.0;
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
