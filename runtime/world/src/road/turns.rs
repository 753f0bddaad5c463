//! A road's corners as a driver counts them, whatever points they are made of.

use chicane_formats::{Level, details};

use super::{Road, UNIT_CURVE_RADIUS_M};

/// A bend that is gentler than this is a straight.
const WIDEST_RADIUS_M: f64 = 300.0;
/// Bends the same way that are closer together than this are one turn.
const SHORTEST_STRAIGHT_M: f64 = 25.0;
const LEAST_TURN_DEG: f64 = 15.0;
/// A turn that leans outward by more than this is off camber.
const OFF_CAMBER_DEG: f64 = 0.5;

/// One bend of a road that is tighter than 300 m, and turns by 15° or more.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turn {
    /// How far along the road it begins.
    pub start_m: f64,
    /// It may run on past the start line.
    pub length_m: f64,
    /// Positive turns right.
    pub turn_deg: f64,
    /// Of the centre line, at its tightest.
    pub radius_m: f64,
    /// From its start to the middle of its turning.
    pub to_middle_m: f64,
}

impl Road {
    /// Its turns, in order from its start. Turn 1 is the first.
    pub fn turns(&self) -> Vec<Turn> {
        let bends = self.segments_with(|most| most.curve * WIDEST_RADIUS_M > UNIT_CURVE_RADIUS_M);
        let mut turns: Vec<Turn> = Vec::new();
        for segment in bends {
            let bend = Turn {
                start_m: segment.distance_m,
                length_m: segment.length_m,
                turn_deg: (segment.curve * segment.length_m / UNIT_CURVE_RADIUS_M).to_degrees(),
                radius_m: UNIT_CURVE_RADIUS_M / segment.curve.abs(),
                to_middle_m: segment.length_m / 2.0,
            };
            if !turns.last_mut().is_some_and(|last| last.join(&bend, 0.0)) {
                turns.push(bend);
            }
        }
        if let [first, .., last] = &mut turns[..]
            && self.is_closed()
            && last.join(first, self.length_m())
        {
            turns.remove(0);
        }
        turns.retain(|turn| turn.turn_deg.abs() >= LEAST_TURN_DEG);
        turns
    }

    /// The start and the length of each stretch that leans by at least `least_rad`, to either side.
    pub fn banked_stretches_m(&self, least_rad: f64) -> Vec<[f64; 2]> {
        let mut stretches_m: Vec<[f64; 2]> = Vec::new();
        for segment in self.segments_with(|most| most.bank_rad >= least_rad) {
            match stretches_m.last_mut().filter(|[start_m, length_m]| segment.distance_m - start_m - length_m < 0.01) {
                Some([_, length_m]) => *length_m += segment.length_m,
                None => stretches_m.push([segment.distance_m, segment.length_m]),
            }
        }
        stretches_m
    }
}

impl Turn {
    /// How far along the road its middle is. It may be past the start line.
    pub fn middle_m(&self) -> f64 {
        self.start_m + self.to_middle_m
    }

    /// The bank at its middle. Positive leans into the turn.
    pub fn camber_deg(&self, road: &Road) -> f64 {
        road.frame_at(self.middle_m()).bank_rad.to_degrees() * self.turn_deg.signum()
    }

    /// Whether it leans outward, and so throws a car off.
    pub fn is_off_camber(&self, road: &Road) -> bool {
        self.camber_deg(road) < -OFF_CAMBER_DEG
    }

    /// The name of a piece that starts in it, or else of the one that its middle is on. It may be empty.
    pub fn name<'level>(&self, level: &'level Level, road: &Road) -> &'level str {
        let piece_at = |distance_m: f64| road.segments()[road.index_at(road.confine(distance_m))].piece as usize;
        let (first, last, count) =
            (piece_at(self.start_m), piece_at(self.start_m + self.length_m), road.pieces().len());
        let within = (1..=(last + count - first) % count).map(|step| (first + step) % count);
        let holder = (first == last).then_some(first);
        let mut names = within.chain(holder).map(|index| level.detail(&details::PIECE_NAME, road.pieces()[index].id));
        names.find(|name| !name.is_empty()).map_or("", String::as_str)
    }

    /// Extends it over `next`, which lies a further `lap_m` on, if the two are one. Says whether they were.
    fn join(&mut self, next: &Self, lap_m: f64) -> bool {
        let start_m = next.start_m + lap_m - self.start_m;
        let joins = self.turn_deg * next.turn_deg > 0.0 && start_m - self.length_m < SHORTEST_STRAIGHT_M;
        if joins {
            self.length_m = start_m + next.length_m;
            self.turn_deg += next.turn_deg;
            self.to_middle_m += (start_m + next.to_middle_m - self.to_middle_m) * next.turn_deg / self.turn_deg;
            self.radius_m = self.radius_m.min(next.radius_m);
        }
        joins
    }
}
