//! The program of a playable build. It plays the pack beside it, and keeps every run there for the designer.

#![windows_subsystem = "windows"]

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Context;
use chicane_formats::pack::{PACK_ENDING, Pack};
use chicane_formats::paths;
use chicane_play::window::{open_window, show_failure};
use chicane_play::{Levels, Options, PlayApp};
use clap::Parser;

/// Play a Chicane pack. Runs and notes collect in the folder "replays", beside the pack.
#[derive(Parser)]
#[command(name = "chicane-play", version)]
struct Args {
    /// The .chpack file [default: the one beside this program]
    pack: Option<PathBuf>,
    /// The tester's name, for their car, notes and replays [default: the name that they are logged in under]
    #[arg(long)]
    name: Option<String>,
}

fn main() -> ExitCode {
    let Err(error) = play(Args::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    show_failure(&error);
    ExitCode::FAILURE
}

fn play(args: Args) -> anyhow::Result<()> {
    let file = match args.pack {
        Some(file) => file,
        None => pack_in(paths::folder_of(&std::env::current_exe()?))?,
    };
    let (pack, folder) = (Pack::open(&file)?, paths::folder_of(&file));
    let title = pack.title().to_owned();
    let mut options = Options::new(Arc::new(pack), folder.join(".fastest-laps"), folder.join("replays"));
    options.player_name =
        args.name.or_else(|| ["USER", "USERNAME"].into_iter().find_map(|name| std::env::var(name).ok()));
    options.keeps_every_run = true;
    open_window(&title, PlayApp::WINDOW_SIZE, |window| {
        Box::new(PlayApp::new(&window.egui_ctx, window.wgpu_render_state.as_ref(), options))
    })
}

fn pack_in(folder: &Path) -> anyhow::Result<PathBuf> {
    let files = folder.read_dir()?.flatten().map(|entry| entry.path());
    let packs: Vec<PathBuf> = files.filter(|file| paths::has_ending(file, PACK_ENDING)).collect();
    anyhow::ensure!(packs.len() < 2, "there are several packs in {}: name the one to play", folder.display());
    packs.into_iter().next().with_context(|| {
        format!("there is no pack in {}. Unzip the whole build, and start the program there", folder.display())
    })
}
