use super::StoredRun;

const HEADINGS: [&str; 10] =
    ["level", "level_id", "revision", "mode", "player", "team", "time_s", "score", "won", "played"];

/// A table of runs, with a header even if there are none.
pub fn write_csv(runs: &[StoredRun], out: impl std::io::Write) -> csv::Result<()> {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    writer.write_record(HEADINGS)?;
    for run in runs {
        let (level, player, team) = (as_text(&run.level), as_text(&run.player), run.team.as_deref().map(as_text));
        writer.serialize(StoredRun { level, player, team, ..run.clone() })?;
    }
    Ok(writer.flush()?)
}

/// A spreadsheet would work out a cell that starts like a formula. An apostrophe before it keeps it text.
fn as_text(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']) || name.starts_with(['\t', '\r']);
    if is_formula { format!("'{name}") } else { name.to_owned() }
}
