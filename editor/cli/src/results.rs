use std::path::PathBuf;

use chicane_formats::{Level, io};
use chicane_pipeline::home_folder;
use chicane_pipeline::results::{self, Outcome, ResultsError, Store, StoredRun};
use clap::ValueHint;
use serde_json::json;

use crate::output;
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// Only the runs of this level, in any of its revisions
    #[arg(long, value_hint = ValueHint::FilePath)]
    level: Option<PathBuf>,
    /// Write the runs to this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    csv: Option<PathBuf>,
    /// Print the runs as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let level = args.level.as_deref().map(Level::load).transpose()?.map(|level| level.id);
    let home = home_folder();
    let runs = match Store::open(&home).and_then(|store| store.runs(level)) {
        Err(error) if error.is_damage() => {
            let (_, aside) = Store::start_afresh(&home)?;
            anyhow::bail!("the results file was damaged: it is now {}, and a new one is begun", aside.display());
        }
        Err(error @ (ResultsError::Database(_) | ResultsError::File(_))) => {
            anyhow::bail!("{}: {error}", home.display())
        }
        runs => runs?,
    };
    if let Some(path) = &args.csv {
        let inputs = args.level.into_iter().chain([home.join(results::FILE_NAME)]);
        inputs.into_iter().try_for_each(|input| output::refuse_to_replace_input(path, &input))?;
        let mut table = Vec::new();
        results::write_csv(&runs, &mut table)?;
        io::write_atomically(path, &table)?;
        output::message(format_args!("Wrote {} to {}", counted(runs.len(), "run"), path.display()));
    }
    if args.json {
        output::json(&json!({ "runs": runs }))?;
    } else if args.csv.is_none() {
        list(&runs)?;
    }
    Ok(())
}

fn list(runs: &[StoredRun]) -> anyhow::Result<()> {
    /// Enough of a revision's hash to tell it from the others.
    const HASH_LETTERS: usize = 7;
    if runs.is_empty() {
        output::message("No runs yet. Finish a lap or a flight in the editor, or open a colleague's replay.");
    }
    let widest = |text: fn(&StoredRun) -> &str| runs.iter().map(|run| text(run).chars().count()).max().unwrap_or(0);
    let (level_width, player_width) = (widest(|run| &run.level), widest(|run| &run.player));
    runs.iter().try_for_each(|StoredRun { level, revision, player, time_s, score, won, played, .. }| {
        let outcome = time_s.map(Outcome::Time).or(score.map(Outcome::Score)).map(|outcome| outcome.to_string());
        let (outcome, verdict) =
            (outcome.unwrap_or_default(), won.map_or("", |won| if won { "  won" } else { "  lost" }));
        output::line(format_args!(
            "{played}  {level:level_width$}  {revision:.HASH_LETTERS$}  {player:player_width$}  {outcome:>9}{verdict}"
        ))
    })
}
