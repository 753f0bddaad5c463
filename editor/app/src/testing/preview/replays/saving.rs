//! Writing a run to a file, and adding it to the results.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_core::context::PathRequest;
use chicane_core::runs::run_of;
use chicane_core::ui::notices::Notices;
use chicane_core::{Context, Request, Subject, names};
use chicane_formats::replay::{Note, Replay};
use chicane_game::replay::Recording;
use chicane_pipeline::{LevelSource, replays};
use chicane_player::{Player, Session};

use super::{KINDS, Preview, Replays};

/// All that another thread needs to make a replay of a run.
struct Ingredients {
    recording: Recording,
    /// The run's notes, as they now read.
    notes: Vec<Note>,
    /// Where the level's own art is looked for.
    level_file: Option<PathBuf>,
    /// The replay that the run's level came in, which has its art instead.
    carrier: Option<Arc<Replay>>,
}

impl Ingredients {
    fn bundle(&self) -> Replay {
        let world = self.recording.venue().world.clone();
        let source = LevelSource::Open { world, file: self.level_file.clone() };
        let mut replay = replays::bundle(&self.recording, &source);
        replay.heading.notes.clone_from(&self.notes);
        if let Some(carrier) = &self.carrier {
            replay.assets = carrier.assets.clone();
        }
        replay
    }
}

impl Preview {
    pub(in crate::testing::preview) fn ask_to_save_replay(&mut self, cx: &mut Context) {
        // Taken now, because the preview plays on behind the dialog.
        let Some(session) = self.run_to_save(&cx.player).cloned() else { return };
        let save = self.address().with_path(move |preview, cx, path| preview.replays.save(cx, &session, path));
        PathRequest::save("Save replay", KINDS, &names::file_stem(&cx.document)).ask(cx, save);
    }

    /// The run that a replay would hold: a person's own, without the bot's driving after it, where there is one.
    fn run_to_save<'a>(&'a self, player: &'a Player) -> Option<&'a Session> {
        let shown = player.session().filter(|session| session.recording().is_some())?;
        match &self.last_driven {
            Some(driven) if self.continues_last_driven && driven.notes == shown.notes => Some(driven),
            _ => Some(shown),
        }
    }
}

impl Replays {
    /// Adds a run to the results, with its replay, if it is one that can be ranked.
    pub fn rank(&self, cx: &mut Context, session: &Session) {
        if !session.is_ranked() {
            return;
        }
        let Some(ingredients) = self.ingredients(cx, session) else { return };
        let make_run = move || run_of(&ingredients.recording, &ingredients.bundle());
        cx.request(Request::KeepRun(Box::new(make_run)));
    }

    fn save(&mut self, cx: &Context, session: &Session, path: PathBuf) {
        let ingredients = self.ingredients(cx, session);
        self.saver.push(&cx.egui, move || {
            let replay = ingredients.ok_or("There is no recording.")?.bundle();
            replay.save(&path).map_err(|error| error.to_string())?;
            Ok(names::file_name(&path))
        });
    }

    pub(super) fn report_saves(&mut self, notices: &mut Notices) {
        for saved in self.saver.finished() {
            match saved {
                Ok(name) => notices.done(format!("Saved {name}")),
                Err(cause) => notices.error(format!("The replay wasn't saved.\n{cause}")),
            }
        }
    }

    /// Waits for every save, when there is no window left to report it in.
    pub fn finish_saves(&mut self) {
        for cause in self.saver.wait().into_iter().filter_map(Result::err) {
            chicane_cli::output::message(format!("The replay wasn't saved.\n{cause}"));
        }
    }

    fn ingredients(&self, cx: &Context, session: &Session) -> Option<Ingredients> {
        Some(Ingredients {
            recording: session.recording()?.clone(),
            notes: session.notes.iter().filter_map(|pinned| cx.notebook.get(pinned.id)).cloned().collect(),
            level_file: cx.document.path().map(Path::to_owned),
            carrier: self.shown_under(session).map(|opened| &opened.replay).or(cx.document.source_replay()).cloned(),
        })
    }
}
