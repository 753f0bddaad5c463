use std::path::{Path, PathBuf};

use anyhow::bail;
use chicane_formats::io::FileError;
use chicane_pipeline::export::{ExportError, Format, Watch, export, export_each, export_lines};
use chicane_world::Cancel;
use serde_json::json;

use crate::exit::wrong_usage;
use crate::file_kind::FileKind;
use crate::output;
use crate::source::Source;
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The file to write. Its ending chooses the format: .chpack, .glb, .json, .csv (segments) or .png (heightmap)
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Write a file for each level of a pack, named after OUT
    #[arg(long, conflicts_with_all = ["lines", "json"])]
    each: bool,
    /// Write each way's centre line and racing line, as CSV files named after OUT
    #[arg(long, conflicts_with = "json")]
    lines: bool,
    /// How many levels to build at once [default: one for each processor]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if Format::of(&args.output).is_none() {
        return Err(wrong_usage(ExportError::UnknownEnding(args.output)));
    }
    if args.lines && Format::of(&args.output) != Some(Format::SegmentTable) {
        return Err(wrong_usage("--lines writes CSV files, so its output must end in .csv"));
    }
    let check_output =
        |file: &Path| FileKind::of_name(file).map_or(Ok(()), |kind| args.source.check_output(file, kind));
    let is_several = args.each || args.lines;
    if !is_several {
        check_output(&args.output)?;
    }
    if let Some(jobs) = args.jobs {
        rayon::ThreadPoolBuilder::new().num_threads(jobs.into()).build_global()?;
    }
    let playlist = args.source.playlist()?;
    let bar = output::progress("Exporting", playlist.levels.len());
    let watch = Watch { cancel: &Cancel::default(), level_done: &|| bar.inc(1) };
    if is_several {
        let may_write = |file: &Path| check_output(file).map_err(|error| FileError::new(&args.output, error));
        let written = match args.lines {
            true => export_lines(&playlist, &args.output, watch.cancel, &may_write),
            false => export_each(&playlist, &args.output, watch, &may_write),
        };
        bar.finish_and_clear();
        return explained(written)?.iter().try_for_each(|file| output::line(file.display()));
    }
    let exported = export(&playlist, &args.output, watch);
    bar.finish_and_clear();
    let report = explained(exported)?;
    for warning in &report.warnings {
        output::message(warning);
    }
    output::message(format_args!("Exported {}", args.output.display()));
    if args.json {
        let parts: Vec<_> = report.parts.iter().map(|(part, bytes)| json!({ "part": part, "bytes": bytes })).collect();
        output::json(
            &json!({ "file": args.output.to_string_lossy(), "bytes": report.bytes, "parts": parts, "note": report.note }),
        )
    } else {
        output::line(report)
    }
}

/// Lists the errors that stopped an export, each on its line.
pub fn explained<T>(exported: Result<T, ExportError>) -> anyhow::Result<T> {
    match exported {
        Err(ExportError::Errors(errors)) => {
            for error in &errors {
                output::message(error);
            }
            bail!("nothing was written, because of {}", counted(errors.len(), "error"));
        }
        Err(error @ ExportError::SeveralLevels(_)) => Err(wrong_usage(format!("{error}: choose one with --level"))),
        other => Ok(other?),
    }
}
