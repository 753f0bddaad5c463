//! Training the learner in the background, and keeping what it learnt.

use std::sync::mpsc::{Receiver, channel};

use chicane_core::Context;
use chicane_core::document::Document;
use chicane_core::ui::notices::Notices;
use chicane_core::ui::text;
use chicane_core::worker::Worker;
use chicane_formats::Kind;
use chicane_game::race::{Offsets, Track, Training, offsets, train};
use chicane_game::{Lap, StartError, Venue};

use super::TRAINING_PANE;

const USUAL_LAPS: u32 = 10;

/// Has the learner drive alone, and holds what it learns.
pub struct Trainer {
    pub(super) wanted_laps: u32,
    /// Those of the training that is under way, or else of the last.
    pub laps: Vec<Lap>,
    run: Option<Run>,
    /// Until it is kept or discarded.
    result: Option<Training>,
    worker: Worker<Result<Training, StartError>>,
}

/// One spell of training.
struct Run {
    venue: Venue,
    finished_laps: Receiver<Lap>,
}

impl Default for Trainer {
    fn default() -> Self {
        Self { wanted_laps: USUAL_LAPS, laps: Vec::new(), run: None, result: None, worker: Worker::default() }
    }
}

impl Trainer {
    pub(super) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// What was learnt but is not in the level yet, and the track whose nodes it is on.
    pub(super) fn unkept(&self) -> Option<(&Track, &Offsets)> {
        let training = self.result.as_ref()?;
        Some((self.track()?, &training.offsets))
    }

    /// The track that it trains on, or last did.
    pub(super) fn track(&self) -> Option<&Track> {
        self.run.as_ref()?.venue.track.as_deref()
    }

    pub(super) fn can_start(&self, cx: &Context) -> bool {
        !self.is_busy() && cx.derived.exact_venue(cx.raced()).is_some_and(|venue| venue.track.is_some())
    }

    pub(super) fn start(&mut self, cx: &mut Context) {
        let Some(venue) = cx.derived.exact_venue(cx.raced()) else { return };
        let (sender, finished_laps) = channel();
        self.laps.clear();
        self.result = None;
        self.run = Some(Run { venue: venue.clone(), finished_laps });

        let wanted_laps = self.wanted_laps;
        let egui = cx.egui.clone();
        self.worker.request(&cx.egui, move |(), cancel| {
            train(&venue, wanted_laps, cancel, |lap| {
                if sender.send(lap).is_ok() {
                    egui.request_repaint();
                }
            })
        });
        cx.reveal(TRAINING_PANE);
    }

    pub(super) fn cancel(&mut self) {
        self.worker.cancel();
    }

    pub(super) fn update(&mut self, notices: &mut Notices) {
        // Polled first, so that once it has ended every lap is there to be read.
        let answer = self.worker.poll();
        if let Some(run) = &self.run {
            self.laps.extend(run.finished_laps.try_iter());
        }
        match answer {
            Some(Ok(Ok(training))) => self.finish(training, notices),
            Some(Ok(Err(StartError(cause))) | Err(cause)) => notices.error(format!("Training failed: {cause}")),
            None => {}
        }
    }

    fn finish(&mut self, training: Training, notices: &mut Notices) {
        if training.laps.len() < self.wanted_laps as usize {
            let laps = text::counted(training.laps.len(), "lap");
            notices.warning(format!("The learner got stuck after {laps}. The Problems pane may say where."));
        }
        let has_learnt = !training.offsets.is_empty() && !training.laps.is_empty();
        self.result = has_learnt.then_some(training);
    }

    pub(super) fn keep(&mut self, document: &mut Document) {
        let Some(training) = self.result.take() else { return };
        let Some(Run { venue, .. }) = &self.run else { return };
        let Some(track) = &venue.track else { return };
        document.edit("Keep what was learnt", |edit| {
            offsets::keep(edit.level, &training.offsets, &venue.world, track, edit.ids);
            // Pieces of road may have been deleted since it trained.
            edit.level.objects.remove_where(|object| {
                let is_offset = matches!(object.kind, Kind::BotOffset(_));
                is_offset && edit.before.pose_of(object).is_none()
            });
        });
    }

    pub(super) fn discard(&mut self) {
        self.result = None;
    }
}
