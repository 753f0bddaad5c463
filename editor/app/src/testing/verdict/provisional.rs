//! A lap time that keeps up with a drag, until the bot has driven the new road.

use chicane_core::Context;
use chicane_core::derived::Stage;
use chicane_game::race::estimated_change_s;
use chicane_world::World;

pub(super) struct Provisional {
    stage: Stage<World, Option<f64>>,
}

impl Default for Provisional {
    fn default() -> Self {
        Self { stage: Stage::new("provisional verdict") }
    }
}

impl Provisional {
    /// The last verdict's lap, corrected by solving again round what has changed since.
    pub fn lap_s(&self) -> Option<f64> {
        *self.stage.last()?
    }

    pub fn is_busy(&self) -> bool {
        self.stage.is_running()
    }

    pub fn update(&mut self, cx: &Context) {
        self.stage.poll();
        let world = cx.raced();
        let behind = cx
            .derived
            .judge
            .latest()
            .filter(|(_, judged)| world.level.mode.has_bots() && judged.road.key() != world.road.key());
        let Some((lap_s, judged)) =
            behind.and_then(|(verdict, judged)| Some((verdict.outcome.lap_s()?, judged.clone())))
        else {
            return self.stage.clear();
        };
        // One under way is left to finish, or a drag would never show any.
        if self.stage.is_due(world) && !self.stage.is_running() {
            self.stage.start(&cx.egui, world, move |world, (), _| {
                Some(estimated_change_s(&judged, &world).map(|change_s| lap_s + change_s))
            });
        }
    }
}
