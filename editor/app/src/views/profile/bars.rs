//! Spans and scatter rules in the profile, as bars that slide and stretch.

use chicane_core::document::Edit;
use chicane_core::names::name_of;
use chicane_core::ui::theme;
use chicane_core::view::{outline, placement};
use chicane_core::{Context, roads};
use chicane_formats::{Id, Place};
use egui::{Align2, Painter, Pos2, Rangef, Rect, Stroke, StrokeKind, pos2, vec2};

use super::Axis;

const ROW_HEIGHT: f32 = 12.0;
/// The bars take at most this share of the pane. Those that are left over share the last row.
const MOST_OF_PANE: f32 = 0.2;
/// How close the pointer must be to the end of a bar.
const END_REACH: f32 = 4.0;
/// A narrower bar has no name on it.
const NAMED_WIDTH: f32 = 48.0;
const SHORTEST_M: f64 = 2.0;

/// The part of a bar that a drag holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hold {
    Start,
    Whole,
    End,
}

/// A stretch that runs over the lap line is two of these.
struct Bar {
    id: Id,
    /// It may reach past the pane.
    xs: Rangef,
    row: usize,
}

/// The bars that an axis shows.
#[derive(Default)]
pub(super) struct Bars {
    bars: Vec<Bar>,
    rows: usize,
}

impl Bars {
    pub fn along(cx: &Context, axis: &Axis, pane_height: f32) -> Self {
        let (objects, road) = (&cx.world().objects, roads::with_id(cx.world(), axis.road));
        let mut bars = Vec::new();
        for object in objects.spans().chain(objects.scatters()).filter(|object| !cx.visibility.is_hidden(object.id)) {
            let Some(stretch) = road.stretch_of(object) else { continue };
            for start_m in [stretch.start_m, stretch.start_m - road.length_m()] {
                let end_m = start_m + stretch.length_m;
                if end_m > axis.start_m + 0.01 && start_m < axis.end_m {
                    bars.push(Bar { id: object.id, xs: Rangef::new(axis.x_of(start_m), axis.x_of(end_m)), row: 0 });
                }
            }
        }
        bars.sort_by(|a, b| a.xs.min.total_cmp(&b.xs.min));
        let most_rows = ((pane_height * MOST_OF_PANE / ROW_HEIGHT) as usize).max(1);
        let mut row_ends: Vec<f32> = Vec::new();
        for bar in &mut bars {
            let free = row_ends.iter().position(|end| *end <= bar.xs.min + 0.5);
            bar.row = free.unwrap_or(row_ends.len()).min(most_rows - 1);
            row_ends.resize(row_ends.len().max(bar.row + 1), f32::MIN);
            row_ends[bar.row] = row_ends[bar.row].max(bar.xs.max);
        }
        Self { bars, rows: row_ends.len() }
    }

    pub fn height(&self) -> f32 {
        self.rows as f32 * ROW_HEIGHT
    }

    /// The rows share `room`, which holds still during a drag however many there come to be.
    fn rect_of(&self, bar: &Bar, room: Rect) -> Rect {
        let height = room.height() / self.rows as f32;
        let top = room.top() + height * bar.row as f32;
        Rect::from_x_y_ranges(bar.xs.min..=bar.xs.max.max(bar.xs.min + 2.0), top..=top + height)
    }

    /// The shown part of an object's first bar.
    pub fn find(&self, id: Id, room: Rect) -> Option<Rect> {
        Some(self.rect_of(self.bars.iter().find(|bar| bar.id == id)?, room).intersect(room))
    }

    /// What a press would hold. Of bars that overlap it takes a selected one, or else the shortest.
    pub fn under(&self, cx: &Context, pointer: Pos2, room: Rect) -> Option<(Id, Hold)> {
        let is_under = |bar: &&Bar| self.rect_of(bar, room).expand2(vec2(END_REACH / 2.0, 0.0)).contains(pointer);
        let rank = |bar: &&Bar| (!cx.document.selection.contains(&bar.id), bar.xs.span() as u32);
        let bar = self.bars.iter().filter(is_under).filter(|bar| cx.visibility.can_pick(bar.id)).min_by_key(rank)?;
        let reach = END_REACH.min(bar.xs.span() / 4.0);
        let hold = match pointer.x {
            x if x < bar.xs.min + reach => Hold::Start,
            x if x > bar.xs.max - reach => Hold::End,
            _ => Hold::Whole,
        };
        Some((bar.id, hold))
    }

    pub fn paint(&self, painter: &Painter, cx: &Context, room: Rect) {
        for bar in &self.bars {
            let Some(object) = cx.level().objects.get(bar.id) else { continue };
            let block = self.rect_of(bar, room).intersect(room).shrink2(vec2(0.0, 1.0));
            let colour =
                if cx.document.selection.contains(&bar.id) { theme::ACCENT } else { outline::look(&object.kind).1 };
            painter.rect(
                block,
                2,
                colour.gamma_multiply(0.25),
                Stroke::new(1.0, colour.gamma_multiply(0.7)),
                StrokeKind::Inside,
            );
            if block.width() >= NAMED_WIDTH {
                let (place, name) = (pos2(block.left() + 4.0, block.center().y), name_of(cx.world(), object));
                let clipped = painter.with_clip_rect(block.shrink2(vec2(2.0, 0.0)));
                clipped.text(place, Align2::LEFT_CENTER, name, theme::regular(8.5), theme::STRONG);
            }
        }
    }
}

/// Moves one end of a stretch along its road, or the whole of it.
pub(super) fn shift(edit: &mut Edit<'_>, id: Id, hold: Hold, ahead_m: f64) -> Option<()> {
    let object = edit.before.level.objects.get(id)?;
    let road = roads::of_object(edit.before, object);
    if hold == Hold::Whole {
        edit.level.objects.insert(placement::slid(road, object, ahead_m)?);
        return Some(());
    }
    let stretch = road.stretch_of(object)?;
    // On a loop, two ends that met would leave it no length at all.
    let longest_m = road.length_m() - if road.is_closed() { SHORTEST_M } else { 0.0 };
    let gain_m = if hold == Hold::End { ahead_m } else { -ahead_m };
    let length_m = (stretch.length_m + gain_m).min(longest_m).max(SHORTEST_M);
    let start_m = if hold == Hold::End { stretch.start_m } else { stretch.start_m + stretch.length_m - length_m };
    let [start, end] = [start_m, start_m + length_m].map(|distance_m| road.anchor_at(road.confine(distance_m)));
    let moved = edit.level.objects.get_mut(id)?;
    (moved.place, *moved.kind.end_mut()?) = (Place::by_road(start?, 0.0), end?);
    Some(())
}
