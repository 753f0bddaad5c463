use std::path::PathBuf;

use chicane_cli::Source;
use chicane_pipeline::{LevelSource, home_folder};
use chicane_play::PlayApp;
use chicane_play::window::open_window;
use clap::ValueHint;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Start in full screen. F11 switches
    #[arg(long)]
    fullscreen: bool,
    /// The tester's name, for their car, notes and replays
    #[arg(long)]
    name: Option<String>,
    /// Where replays and their notes are saved [default: "replays" in Chicane's own folder]
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    replays: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let playlist = args.source.playlist()?;
    // With no other level to offer, a fault is better told here than in an empty window.
    let only_level = match playlist.levels.as_slice() {
        [only] => Some(LevelSource::level(only)?),
        _ => None,
    };
    let title = only_level.map_or(playlist.title.clone(), |level| level.name.clone());
    let home = home_folder();
    let replay_folder = args.replays.unwrap_or_else(|| home.join("replays"));
    open_window(&title, PlayApp::WINDOW_SIZE, move |window| {
        window.egui_ctx.send_viewport_cmd(egui::ViewportCommand::Fullscreen(args.fullscreen));
        let mut options = crate::play::options(playlist, home, replay_folder);
        options.player_name = args.name;
        Box::new(PlayApp::new(&window.egui_ctx, window.wgpu_render_state.as_ref(), options))
    })
}
