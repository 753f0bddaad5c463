//! From ticks to the screen and back.

use std::ops::RangeInclusive;

use chicane_core::ui::theme;
use chicane_game::TICK_RATE;
use chicane_player::{Session, Wheel};
use egui::{Align2, Painter, Rect, Stroke, pos2};

const TICKS_PER_S: u64 = TICK_RATE as u64;
/// The ruler grows by doubling from this, so that it seldom moves under the pointer.
const SHORTEST_TICKS: u64 = 30 * TICKS_PER_S;
/// The least room for one time, in points.
const LABEL_GAP: f32 = 70.0;
/// The gaps between times that read well. Any longer one is a multiple of the last.
const STEPS_S: [u64; 10] = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600];

pub(super) struct Ruler {
    first_tick: u64,
    last_tick: u64,
    xs: RangeInclusive<f64>,
}

impl Ruler {
    pub fn new(session: &Session, rect: Rect) -> Self {
        let (first_tick, last_recorded) = session.ticks().into_inner();
        let recorded = last_recorded - first_tick;
        let length = if session.wheel == Wheel::Spectator {
            recorded.max(1)
        } else {
            SHORTEST_TICKS * recorded.div_ceil(SHORTEST_TICKS).next_power_of_two()
        };
        Self { first_tick, last_tick: first_tick + length, xs: rect.left().into()..=rect.right().into() }
    }

    pub fn x_of(&self, tick: u64) -> f32 {
        egui::remap(tick as f64, self.ticks(), self.xs.clone()) as f32
    }

    pub fn tick_at(&self, x: f32) -> u64 {
        egui::remap_clamp(x.into(), self.xs.clone(), self.ticks()).round() as u64
    }

    fn ticks(&self) -> RangeInclusive<f64> {
        self.first_tick as f64..=self.last_tick as f64
    }

    /// Paints round times along the top of `rect`, each with a line down through it.
    pub fn paint_times(&self, painter: &Painter, rect: Rect) {
        let step_ticks = self.step_ticks(rect.width());
        let first_marked = self.first_tick.next_multiple_of(step_ticks);
        for tick in (first_marked..=self.last_tick).step_by(step_ticks as usize) {
            let x = self.x_of(tick);
            painter.vline(x, rect.top() + 4.0..=rect.bottom(), Stroke::new(1.0, theme::HOVER));
            if x + LABEL_GAP / 2.0 > rect.right() {
                break;
            }
            let seconds = tick / TICKS_PER_S;
            let time = format!("{}:{:02}", seconds / 60, seconds % 60);
            let corner = pos2(x + 4.0, rect.top() + 2.0);
            painter.text(corner, Align2::LEFT_TOP, time, theme::regular(theme::SMALL_SIZE), theme::SUBDUED);
        }
    }

    /// The shortest gap between times that leaves room for each.
    fn step_ticks(&self, width: f32) -> u64 {
        let length = self.last_tick - self.first_tick;
        let least = (length as f32 * LABEL_GAP / width.max(LABEL_GAP)) as u64;
        let steps = STEPS_S.map(|step_s| step_s * TICKS_PER_S);
        let [.., longest] = steps;
        steps.into_iter().find(|&step| step >= least).unwrap_or(least.next_multiple_of(longest))
    }
}
