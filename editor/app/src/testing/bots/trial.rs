//! The learner's own lap, which follows its offsets while they are on show.

use chicane_core::Context;
use chicane_core::derived::Stage;
use chicane_core::ui::{text, theme};
use chicane_core::view::Overlay;
use chicane_game::{Driver, EventKind};
use chicane_pipeline::verdict::{Verdict, verdict_by};
use chicane_world::World;
use egui::Ui;
use lucide_icons::Icon;

/// Changes in lap time smaller than this round to nothing.
const LEAST_CHANGE_S: f64 = 0.005;

pub(super) struct Trial {
    stage: Stage<World, Verdict>,
    /// Its lap when the level was last at rest, and the one before that.
    settled_s: [Option<f64>; 2],
}

impl Default for Trial {
    fn default() -> Self {
        Self { stage: Stage::new("learner's lap"), settled_s: [None; 2] }
    }
}

impl Trial {
    pub fn is_busy(&self) -> bool {
        self.stage.is_running()
    }

    pub fn update(&mut self, cx: &Context, is_wanted: bool) {
        if !is_wanted {
            self.settled_s = [None; 2];
            return self.stage.forget();
        }
        let world = cx.raced();
        self.stage.poll();
        // Offsets need no new bake, so any track of this road will do.
        let venue = cx.derived.venue(world).ok().filter(|venue| {
            venue.track.as_ref().is_some_and(|track| track.course().world.road.key() == world.road.key())
        });
        if let Some(venue) = venue.filter(|_| self.stage.is_due(world) && !self.stage.is_running()) {
            // All through a drag, the change is from before it began.
            if let Some(settled_s) = self.settled_s[0].take() {
                self.settled_s[1] = Some(settled_s);
            }
            self.stage.start(&cx.egui, world, move |_, (), cancel| verdict_by(Driver::Learner, &venue, cancel).ok());
        } else if let Some(newest) =
            self.stage.newest(world).filter(|newest| newest.is_current && !cx.document.in_gesture())
        {
            self.settled_s[0] = newest.value.outcome.lap_s();
        }
    }

    pub fn paint(&self, overlay: &Overlay<'_>) {
        let Some(verdict) = self.stage.last() else { return };
        overlay.bold_path(verdict.speeds.samples().iter().map(|sample| sample.position), (1.5, theme::INFO));
        for incident in &verdict.incidents {
            overlay.badge(
                incident.position,
                if incident.kind == EventKind::OffRoad { Icon::Sprout } else { Icon::Zap },
                theme::ERROR,
            );
        }
    }

    pub fn show(&self, ui: &mut Ui) {
        let Some(verdict) = self.stage.last() else { return };
        let hits = verdict.incidents.iter().filter(|incident| matches!(incident.kind, EventKind::Hit(_))).count();
        let figure = verdict.outcome.lap_s().map_or("can't finish".to_owned(), |lap_s| {
            let change_s =
                self.settled_s[1].map(|before_s| lap_s - before_s).filter(|change_s| change_s.abs() >= LEAST_CHANGE_S);
            let change = change_s.map(|change_s| format!(" ({change_s:+.2})")).unwrap_or_default();
            format!("{}{change}, {}", text::lap_time(lap_s), text::counted(hits, "hit"))
        });
        let colour = if hits > 0 || verdict.outcome.lap_s().is_none() { theme::WARNING } else { theme::INFO };
        let help =
            "The learner's lap from a standing start, with the level's offsets, and its change since the last edit.";
        ui.colored_label(colour, format!("Learner {figure}")).on_hover_text(help);
    }
}
