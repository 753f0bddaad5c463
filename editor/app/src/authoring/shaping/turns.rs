//! The overlay that numbers and names the lap's turns, and shows its bank.

use std::cell::RefCell;

use chicane_core::ui::theme;
use chicane_core::view::Overlay;
use chicane_world::road::Turn;
use chicane_world::{Road, World};
use egui::{Shape, Stroke};

use super::tags::Tags;

/// Less bank than this isn't shown.
const LEAST_BANK_DEG: f64 = 1.0;
/// A mark's length on the screen for each degree of bank, and its longest.
const POINTS_PER_DEG: f64 = 0.9;
const LONGEST_POINTS: f64 = 14.0;
/// In 3D, a turn is too far away to be named where a point of the screen covers more than this.
const FARTHEST_M_PER_POINT: f64 = 4.0;

/// What was last found on a road.
#[derive(Default)]
pub(super) struct Turns(RefCell<Found>);

#[derive(Default)]
struct Found {
    road_key: u64,
    turns: Vec<Turn>,
    /// The start and the length of each stretch that has bank to show.
    banked_m: Vec<[f64; 2]>,
}

impl Turns {
    pub fn paint(&self, world: &World, overlay: &Overlay<'_>, tags: &mut Tags) {
        let (road, mut found) = (&*world.road, self.0.borrow_mut());
        if found.road_key != road.key() {
            let banked_m = road.banked_stretches_m(LEAST_BANK_DEG.to_radians());
            *found = Found { road_key: road.key(), turns: road.turns(), banked_m };
        }
        if overlay.view.is_map() {
            found.paint_bank(road, overlay);
        }
        for (index, turn) in found.turns.iter().enumerate() {
            let frame = road.frame_at(turn.middle_m());
            let is_near = overlay.view.is_map() || overlay.view.metres_per_point(frame.position) < FARTHEST_M_PER_POINT;
            if is_near && overlay.on_screen(frame.position).is_some() {
                let colour = if turn.is_off_camber(road) { theme::WARNING } else { theme::TEXT };
                tags.beside(overlay, &frame, -turn.turn_deg.signum(), &describe(world, index + 1, turn), colour);
            }
        }
    }
}

impl Found {
    /// Marks along the higher edge, as on a map's embankment. They are longer where the bank is steeper.
    fn paint_bank(&self, road: &Road, overlay: &Overlay<'_>) {
        let off_camber: Vec<&Turn> = self.turns.iter().filter(|turn| turn.is_off_camber(road)).collect();
        for &[start_m, length_m] in &self.banked_m {
            for (distance_m, frame) in overlay.frames_along(road, start_m, length_m) {
                let (bank_deg, side) = (frame.bank_rad.to_degrees().abs(), -frame.bank_rad.signum());
                let mark_m = (2.0 + bank_deg * POINTS_PER_DEG).min(LONGEST_POINTS)
                    * overlay.view.metres_per_point(frame.position);
                let ends =
                    [0.0, mark_m].map(|out_m| overlay.on_screen(frame.point(frame.lateral_m(side) + side * out_m)));
                if let [Some(from), Some(to)] = ends {
                    let is_wrong = off_camber.iter().any(|turn| road.wrap(distance_m - turn.start_m) < turn.length_m);
                    let colour = if is_wrong { theme::WARNING } else { theme::MARKER };
                    overlay.under_all(Shape::line_segment([from, to], Stroke::new(1.2, colour)));
                }
            }
        }
    }
}

fn describe(world: &World, number: usize, turn: &Turn) -> String {
    let title = format!("T{number} {}", turn.name(&world.level, &world.road));
    let (title, camber_deg) = (title.trim_end(), turn.camber_deg(&world.road));
    if turn.is_off_camber(&world.road) {
        format!("{title} · {:.0}° off camber", -camber_deg)
    } else if camber_deg >= LEAST_BANK_DEG {
        format!("{title} · {camber_deg:.0}° bank")
    } else {
        title.to_owned()
    }
}
