//! Carrying a run over an edit of its level.

use chicane_formats::Id;
use chicane_world::World;
use chicane_world::network::RoadPlace;

use super::Arcade;
use super::along::carried_over;
use super::clock::start_line_m;
use super::journey::Journey;
use super::solids::Solids;
use super::traffic::Flow;

impl Arcade {
    pub(super) fn carry_over(&mut self, before: &World, after: &World) {
        let road = self.carry_car_over(before, after);
        // A car on the start line mustn't find the line moved just ahead of it.
        if self.tick == 0 && self.clock.lap_counts {
            self.car.distance_m = start_line_m(after);
            self.car_before = self.car;
        }
        self.ignores_ramps = false;
        let journey = self.additions.journey.take().or_else(|| Journey::new(after.network(), 0.0));
        self.additions.journey = journey.and_then(|journey| journey.carried_over(after.network(), road, self.car));
        self.clock.survey(after, self.road(after));
        self.solids = Solids::of(after);
        self.adapt_traffic(before, after);
    }

    /// Keeps the car where it was over an edit, and returns its road. If that is gone, it goes to the main road.
    fn carry_car_over(&mut self, before: &World, after: &World) -> Id {
        let own = self.road(before);
        let Some(kept) = after.network().get(own.id).filter(|kept| kept.bypass.is_some()) else {
            for car in [&mut self.car, &mut self.car_before] {
                let progress_m = before.network().progress_m(RoadPlace::new(own.id, car.distance_m));
                car.distance_m = carried_over(progress_m.unwrap_or_default(), &before.road, &after.road);
            }
            return after.road.id();
        };
        for car in [&mut self.car, &mut self.car_before] {
            car.distance_m = carried_over(car.distance_m, &own.road, &kept.road);
        }
        kept.id
    }

    fn adapt_traffic(&mut self, before: &World, after: &World) {
        let (place, progress_m) = (self.place(after), self.progress_m());
        match &self.additions.flow {
            Some(flow) if flow.outlives(before, after) => return,
            Some(_) => self.traffic.spawn(after, progress_m),
            None => self.traffic.adapt(before, after, progress_m),
        }
        self.additions.flow = Flow::replacing(&mut self.traffic, after, place);
    }
}
