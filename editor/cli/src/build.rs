use std::path::PathBuf;

use chicane_formats::paths;
use chicane_pipeline::export::{System, Watch, export_playable};
use chicane_world::Cancel;
use clap::ValueHint;

use crate::export::explained;
use crate::{FileKind, Source, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The .zip file to write, or else the folder
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// What the testers use [default: this system]
    #[arg(long = "for", value_name = "SYSTEM", ignore_case = true)]
    system: Option<Target>,
    /// That system's chicane-play program [default: the one beside this program]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    player: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    Linux,
    Windows,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if paths::has_ending(&args.output, ".zip") {
        args.source.check_output(&args.output, FileKind::Zip)?;
    }
    let system = match args.system {
        Some(Target::Linux) => System::Linux,
        Some(Target::Windows) => System::Windows,
        None => System::here(),
    };
    let player = args.player.unwrap_or_else(|| system.usual_player());
    let playlist = args.source.playlist()?;
    let bar = output::progress("Exporting", playlist.levels.len());
    let watch = Watch { cancel: &Cancel::default(), level_done: &|| bar.inc(1) };
    let exported = export_playable(&playlist, system, &player, &args.output, watch);
    bar.finish_and_clear();
    let report = explained(exported)?;
    report.warnings.iter().for_each(output::message);
    output::message(format_args!("Exported {}, for {}", args.output.display(), system.label()));
    output::line(report)
}
