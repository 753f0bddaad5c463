use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use chicane_formats::io::FileError;
use chicane_pipeline::checks::{Finding, Severity, check_source};
use chicane_pipeline::{LevelSource, Playlist};
use chicane_world::Cancel;
use clap::ValueHint;
use serde_json::json;

use crate::output;
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// Levels and packs, or folders to search for them
    #[arg(required = true, value_name = "LEVEL|PACK|FOLDER", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// Fail on warnings too, other than those that the designer has accepted
    #[arg(long)]
    strict: bool,
    /// Check only this layout of each level [default: the level as it is, and every layout]
    #[arg(long, value_name = "NAME")]
    layout: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let sources = sources(&args.paths);
    let bar = output::progress("Checking", sources.len());
    let checked = chicane_pipeline::map_levels(&sources, |_, source| {
        let chosen = args.layout.as_ref().map(|name| source.in_layout(name).unwrap_or_else(LevelSource::Missing));
        let findings = check_source(chosen.as_ref().unwrap_or(source), &Cancel::default()).findings;
        bar.inc(1);
        findings
    });
    let (accepted, findings): (Vec<_>, Vec<_>) = checked.flatten().partition(|finding| finding.accepted);
    bar.finish_and_clear();

    let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
    let ok = errors == 0 && (findings.is_empty() || !args.strict);
    if args.json {
        let problems: Vec<_> = findings.iter().map(to_json).collect();
        let accepted: Vec<_> = accepted.iter().map(to_json).collect();
        output::json(&json!({ "ok": ok, "levels": sources.len(), "problems": problems, "accepted": accepted }))?;
    } else {
        for finding in &findings {
            print(finding)?;
        }
    }
    let counts = match (errors, findings.len() - errors) {
        (0, 0) => "no problems".to_owned(),
        (0, warnings) => counted(warnings, "warning"),
        (errors, warnings) => format!("{} and {}", counted(errors, "error"), counted(warnings, "warning")),
    };
    ensure!(ok, "{counts} in {}", counted(sources.len(), "level"));
    output::message(format_args!("Checked {}: {counts}", counted(sources.len(), "level")));
    Ok(())
}

/// A file that can't be read is a failure to check, and so a message. The rest are the result.
fn print(finding: &Finding) -> anyhow::Result<()> {
    if finding.code == Finding::UNREADABLE {
        output::message(finding);
        return Ok(());
    }
    output::line(finding)
}

fn to_json(finding: &Finding) -> serde_json::Value {
    let Finding { file, line, column, severity, code, message, subject, .. } = finding;
    json!({
        "severity": severity.name(),
        "code": code,
        "message": message,
        "file": file.to_string_lossy(),
        "line": line,
        "column": column,
        "subject": subject,
    })
}

/// Every level behind the paths, once each. What can't be opened is listed as missing.
fn sources(paths: &[PathBuf]) -> Vec<LevelSource> {
    let mut sources = Vec::new();
    for path in paths {
        let count_before = sources.len();
        gather(path, &mut sources);
        if sources.len() == count_before {
            sources.push(LevelSource::Missing(FileError::new(path, "this folder holds no levels or packs")));
        }
    }
    let mut seen = BTreeSet::new();
    sources.retain(|source| match source {
        LevelSource::File(file) => seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())),
        _ => true,
    });
    sources
}

fn gather(path: &Path, sources: &mut Vec<LevelSource>) {
    if !path.is_dir() {
        match Playlist::open(path) {
            Ok(playlist) => sources.extend(playlist.levels),
            Err(error) => sources.push(LevelSource::Missing(error)),
        }
        return;
    }
    match entries_to_check(path) {
        Ok(entries) => {
            for entry in &entries {
                gather(entry, sources);
            }
        }
        Err(error) => sources.push(LevelSource::Missing(FileError::new(path, format!("can't be read: {error}")))),
    }
}

/// Hidden entries are passed over, and so are links to folders, which could lead in a circle.
fn entries_to_check(folder: &Path) -> std::io::Result<BTreeSet<PathBuf>> {
    let mut wanted = BTreeSet::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let path = entry.path();
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let may_hold_levels = if path.is_dir() { !path.is_symlink() } else { Playlist::takes(&path) };
        if may_hold_levels && !is_hidden {
            wanted.insert(path);
        }
    }
    Ok(wanted)
}
