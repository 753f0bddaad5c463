//! From a recording to a row of the results.

use chicane_formats::replay::Replay;
use chicane_game::replay::Recording;
use chicane_pipeline::results::Run;

/// A recording's result, taken at its end, with its replay. `None` without a lap or a score.
pub fn run_of(recording: &Recording, replay: &Replay) -> Option<Run> {
    let mut ended = recording.clone();
    ended.seek(u64::MAX);
    let replay_bytes = replay.to_bytes().ok()?;
    Run::of(ended.game(), ended.venue(), replay_bytes)
}
