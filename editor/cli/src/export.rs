use std::path::PathBuf;

use anyhow::bail;
use chicane_pipeline::export::{ExportError, Format, Watch, export};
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
    /// The file to write. Its ending chooses the format: .chpack, .glb, .json or .csv
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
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
    if let Some(kind) = FileKind::of_name(&args.output) {
        args.source.check_output(&args.output, kind)?;
    }
    if let Some(jobs) = args.jobs {
        rayon::ThreadPoolBuilder::new().num_threads(jobs.into()).build_global()?;
    }
    let playlist = args.source.playlist()?;
    let bar = output::progress("Exporting", playlist.levels.len());
    let watch = Watch { cancel: &Cancel::default(), level_done: &|| bar.inc(1) };
    let exported = export(&playlist, &args.output, watch);
    bar.finish_and_clear();
    let report = match exported {
        Err(ExportError::Errors(errors)) => {
            for error in &errors {
                output::message(error);
            }
            bail!("nothing was written, because of {}", counted(errors.len(), "error"));
        }
        Err(error @ ExportError::SeveralLevels(_)) => {
            return Err(wrong_usage(format!("{error}: choose one with --level")));
        }
        other => other?,
    };
    for warning in &report.warnings {
        output::message(warning);
    }
    output::message(format_args!("Exported {}", args.output.display()));
    if args.json {
        let parts: Vec<_> = report.parts.iter().map(|(part, bytes)| json!({ "part": part, "bytes": bytes })).collect();
        output::json(&json!({ "file": args.output.to_string_lossy(), "bytes": report.bytes, "parts": parts }))
    } else {
        output::line(report)
    }
}
