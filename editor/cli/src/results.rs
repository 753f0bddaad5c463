use std::path::{Path, PathBuf};

use anyhow::bail;
use chicane_formats::{Id, Level, io};
use chicane_pipeline::home_folder;
use chicane_pipeline::results::{self, Outcome, ResultsError, Store, StoredRun};
use clap::ValueHint;
use serde_json::json;

use crate::file_kind::FileKind;
use crate::text::counted;
use crate::{output, overwrite};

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
    let level = args.level.as_deref().map(Level::load).transpose()?;
    let home = home_folder();
    let runs = stored_runs(&home, level.map(|level| level.id))?;
    if let Some(path) = &args.csv {
        overwrite::refuse_input(path, &home.join(results::FILE_NAME))?;
        if let Some(level) = &args.level {
            overwrite::refuse_input(path, level)?;
        }
        overwrite::refuse_other_kind(path, FileKind::Table)?;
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

/// The runs of one level, or of all. A damaged results file is set aside, so that the next call works.
fn stored_runs(home: &Path, level: Option<Id>) -> anyhow::Result<Vec<StoredRun>> {
    match Store::open(home).and_then(|store| store.runs(level)) {
        Err(error) if error.is_damage() => {
            let (_, aside) = Store::start_afresh(home)?;
            bail!("the results file was damaged: it is now {}, and a new one is begun", aside.display());
        }
        Err(error @ (ResultsError::Database(_) | ResultsError::File(_))) => bail!("{}: {error}", home.display()),
        runs => Ok(runs?),
    }
}

fn list(runs: &[StoredRun]) -> anyhow::Result<()> {
    /// Enough of a revision's hash to tell it from the others.
    const HASH_LETTERS: usize = 7;
    if runs.is_empty() {
        output::message("No runs yet. Finish a lap or a flight in the editor, or open a colleague's replay.");
    }
    let level_width = widest(runs.iter().map(|run| &run.level));
    let player_width = widest(runs.iter().map(|run| &run.player));
    for run in runs {
        let StoredRun { revision, played, .. } = run;
        let level = output::printable(&run.level);
        let player = output::printable(&run.player);
        let outcome = outcome_text(run);
        let verdict = match run.won {
            Some(true) => "  won",
            Some(false) => "  lost",
            None => "",
        };
        output::line(format_args!(
            "{played}  {level:level_width$}  {revision:.HASH_LETTERS$}  {player:player_width$}  {outcome:>9}{verdict}"
        ))?;
    }
    Ok(())
}

fn widest<'run>(column: impl Iterator<Item = &'run String>) -> usize {
    column.map(|cell| output::printable(cell).chars().count()).max().unwrap_or(0)
}

fn outcome_text(run: &StoredRun) -> String {
    match (run.time_s, run.score) {
        (Some(time_s), _) => Outcome::Time(time_s).to_string(),
        (None, Some(score)) => Outcome::Score(score).to_string(),
        (None, None) => String::new(),
    }
}
