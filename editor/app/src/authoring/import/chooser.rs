//! The laps and stages of a file with several lines: one is clicked in the list or on the map, or built by hand.

use std::collections::BTreeSet;
use std::sync::Arc;

use chicane_core::ui::{rows, theme, widgets};
use chicane_core::view::MapView;
use chicane_world::fit::{Candidate, Candidates, Pick};
use chicane_world::maths::enclosing;
use egui::{Align2, Painter, Pos2, Rect, Response, ScrollArea, Stroke, Ui};
use glam::DVec2;
use lucide_icons::Icon;

use super::sketch::on_screen;

/// All the lines together are drawn through about this many points.
const MOST_POINTS: usize = 60_000;
/// The pointer is on a line within this many points of it.
const REACH: f64 = 8.0;
const LISTED_ROWS: f32 = 5.5;

pub(super) struct Chooser {
    pub candidates: Arc<Candidates>,
    lines: Vec<Vec<DVec2>>,
    /// For each candidate, a place that no likelier one passes, if it has one.
    label_places: Vec<Option<DVec2>>,
    /// The lines that a click would take, or toggle.
    hovered: Vec<usize>,
}

impl Chooser {
    pub fn new(candidates: Arc<Candidates>) -> Self {
        let stride = candidates.lines().iter().map(Vec::len).sum::<usize>().div_ceil(MOST_POINTS).max(1);
        let thinned = |line: &Vec<DVec2>| line.iter().step_by(stride).chain(line.last()).copied().collect();
        let lines: Vec<Vec<DVec2>> = candidates.lines().iter().map(thinned).collect();
        let length_m = |line: &usize| lines[*line].windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f64>();
        let mut seen = BTreeSet::new();
        let label_places = candidates.list().iter().map(|candidate| {
            let own = candidate.lines.iter().copied().filter(|&line| seen.insert(line));
            own.max_by(|a, b| length_m(a).total_cmp(&length_m(b))).map(|line| lines[line][(lines[line].len() - 1) / 2])
        });
        Self { label_places: label_places.collect(), candidates, lines, hovered: Vec::new() }
    }

    pub fn has_a_choice(&self) -> bool {
        self.lines.len() > 1
    }

    /// Those of the candidates, which in a map of a whole town are a small part of it.
    pub fn bounds(&self) -> Option<[DVec2; 2]> {
        let lines = self.candidates.list().iter().flat_map(|candidate| &candidate.lines).map(|&line| &self.lines[line]);
        let bounds = |points: &mut dyn Iterator<Item = &DVec2>| enclosing(points.map(|&map| [map; 2]));
        bounds(&mut lines.flatten()).or_else(|| bounds(&mut self.lines.iter().flatten()))
    }

    /// `taken` are the lines of the road on show.
    pub fn rows(&mut self, ui: &mut Ui, pick: &mut Pick, taken: &[usize]) {
        self.hovered.clear();
        let list = ScrollArea::vertical().id_salt("candidates").max_height(LISTED_ROWS * theme::ROW_HEIGHT);
        list.show(ui, |ui| {
            for (index, candidate) in self.candidates.list().iter().enumerate() {
                let icon = if candidate.closed { Icon::RefreshCw } else { Icon::MoveRight };
                let row =
                    widgets::list_row(ui, icon, &title(index, candidate), &length(candidate), candidate.lines == taken);
                if row.hovered() {
                    self.hovered.clone_from(&candidate.lines);
                }
                if row.clicked() {
                    *pick = Pick::Candidate(index);
                }
            }
        });
        let help = "Click the file's lines on the map, to add them to the road or take them out.";
        match rows::flag(ui, "Build by hand", help, &[matches!(pick, Pick::Lines(_))]) {
            Some(true) => *pick = Pick::Lines(taken.to_vec()),
            Some(false) => *pick = Pick::Best,
            None => {}
        }
        if let Pick::Lines(lines) = pick {
            widgets::note(ui, help);
            if !lines.is_empty() && widgets::button(ui, Icon::Eraser, "Start with no lines").clicked() {
                lines.clear();
            }
        }
    }

    /// Acts on the pointer over the map.
    pub fn point(&mut self, map: &Response, view: &MapView, pick: &mut Pick, taken: &[usize]) {
        let Some(line) = map.hover_pos().and_then(|pointer| self.line_at(pointer, view)) else { return };
        if let Pick::Lines(lines) = pick {
            self.hovered = vec![line];
            match lines.iter().position(|&known| known == line).filter(|_| map.clicked()) {
                Some(index) => _ = lines.remove(index),
                None => lines.extend(map.clicked().then_some(line)),
            }
        } else if !taken.contains(&line)
            && let Some(index) = self.candidates.list().iter().position(|candidate| candidate.lines.contains(&line))
        {
            let candidate = &self.candidates.list()[index];
            self.hovered.clone_from(&candidate.lines);
            if map.clicked() {
                *pick = Pick::Candidate(index);
            }
            map.clone().on_hover_text_at_pointer(format!("{}: {}", title(index, candidate), length(candidate)));
        }
    }

    fn line_at(&self, pointer: Pos2, view: &MapView) -> Option<usize> {
        let at = view.map_at(pointer);
        let gap_m = |leg: &[DVec2]| {
            let share = (at - leg[0]).dot(leg[1] - leg[0]) / leg[0].distance_squared(leg[1]).max(f64::EPSILON);
            leg[0].lerp(leg[1], share.clamp(0.0, 1.0)).distance(at)
        };
        let gaps_m = self.lines.iter().map(|line| line.windows(2).map(gap_m).fold(f64::INFINITY, f64::min));
        let (line, gap_m) = gaps_m.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
        (gap_m * view.points_per_m < REACH).then_some(line)
    }

    /// Every line of the file, to go under the road.
    pub fn paint_lines(&self, painter: &Painter, view: &MapView) {
        for line in &self.lines {
            painter.line(on_screen(view, line), Stroke::new(1.5, theme::SUBDUED));
        }
    }

    /// What is chosen and pointed at, and each candidate's length, to go over the road.
    pub fn paint_marks(&self, painter: &Painter, view: &MapView, pick: &Pick) {
        let by_hand = if let Pick::Lines(lines) = pick { lines.as_slice() } else { &[] };
        for (lines, colour) in [(by_hand, theme::GOOD), (&self.hovered, theme::ACCENT)] {
            for line in lines.iter().filter_map(|&line| self.lines.get(line)) {
                painter.line(on_screen(view, line), Stroke::new(3.0, colour));
            }
        }
        if matches!(pick, Pick::Lines(_)) {
            return;
        }
        let mut written: Vec<Rect> = Vec::new();
        for (candidate, place) in self.candidates.list().iter().zip(&self.label_places) {
            let Some(place) = place else { continue };
            let text = painter.layout_no_wrap(length(candidate), theme::regular(theme::SMALL_SIZE), theme::TEXT);
            let rect = Align2::LEFT_BOTTOM.anchor_size(view.screen_of(*place) + egui::vec2(6.0, -4.0), text.size());
            if written.iter().all(|other| !other.intersects(rect.expand(2.0))) {
                painter.rect_filled(rect.expand(2.0), theme::RADIUS, theme::PANEL);
                painter.galley(rect.min, text, theme::TEXT);
                written.push(rect);
            }
        }
    }
}

fn title(index: usize, candidate: &Candidate) -> String {
    let kind = if candidate.closed { "Lap" } else { "Stage" };
    let name = if candidate.name.is_empty() { String::new() } else { format!(": {}", candidate.name) };
    format!("{kind} {}{name}", index + 1)
}

fn length(candidate: &Candidate) -> String {
    format!("{:.0} m", candidate.length_m)
}
