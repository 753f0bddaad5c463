use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{bail, ensure};
use chicane_cli::{FileKind, Source, output};
use chicane_formats::{Mode, io, limits};
use chicane_game::{Game, Scene, Setup, Venue};
use chicane_pipeline::checks::{Problem, check_world};
use chicane_pipeline::map_picture;
use chicane_render::{Gpu, RetroRenderer, Target, View3d};
use chicane_world::World;
use image::{ImageFormat, RgbaImage};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The picture to write
    #[arg(short, long, value_name = "PNG")]
    output: PathBuf,
    /// How to look at the level. Only map needs no graphics driver [default: the level's own game's view]
    #[arg(long)]
    view: Option<View>,
    /// How far along the road or the flight to look from, in metres
    #[arg(long, value_name = "M", default_value_t = 0.0, value_parser = distance, allow_negative_numbers = true)]
    at: f64,
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [u32; 2],
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum View {
    #[value(name = "3d")]
    Solid,
    Retro,
    Map,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    args.source.check_output(&args.output, FileKind::Picture)?;
    let (_, world) = args.source.one()?;
    let usual = if world.level.mode == Mode::Arcade { View::Retro } else { View::Solid };
    let picture = match args.view.unwrap_or(usual) {
        View::Map => map_picture(&world, args.size[0], args.size[1]),
        View::Solid => {
            let scene = if world.level.mode == Mode::Balloon {
                flown_to(&world, args.at)?
            } else {
                Scene::at_distance(&world, args.at)
            };
            on_gpu(args.size, |gpu, target| View3d::for_stills(gpu).draw(gpu, target, &world, &scene))?
        }
        View::Retro => retro(&world, &args)?,
    };
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png)?;
    io::write_atomically(&args.output, png.get_ref())?;
    output::message(format_args!("Wrote {}", args.output.display()));
    let missing: Vec<String> =
        check_world(&world).into_iter().filter(is_missing_art).map(|problem| problem.message).collect();
    ensure!(missing.is_empty(), "the picture has a placeholder where art is missing:\n{}", missing.join("\n"));
    Ok(())
}

fn is_missing_art(problem: &Problem) -> bool {
    problem.code == "missing-asset"
}

/// The autopilot's flight after `distance_m`, or where it ends.
fn flown_to(world: &Arc<World>, distance_m: f64) -> anyhow::Result<Scene> {
    ensure!(distance_m <= limits::ROAD_LENGTH_M, "--at is past the limit of {} m", limits::ROAD_LENGTH_M);
    let venue = Venue::from(world.clone());
    let mut game = Game::start(Mode::Balloon, &venue, &Setup::default())?;
    while !game.is_over() && game.racers(&venue).iter().any(|balloon| balloon.distance_m < distance_m) {
        game.step(&venue, None, &mut Vec::new());
    }
    Ok(game.scene(&venue, 1.0))
}

fn retro(world: &Arc<World>, args: &Args) -> anyhow::Result<RgbaImage> {
    if world.road.is_empty() {
        bail!("the retro view looks along a road, and this level has none");
    }
    on_gpu(args.size, |gpu, target| {
        RetroRenderer::new(gpu).draw(gpu, target, world, &Scene::at_distance(world, args.at));
    })
}

fn on_gpu(size_px: [u32; 2], draw: impl FnOnce(&Gpu, &Target)) -> anyhow::Result<RgbaImage> {
    let gpu = Gpu::headless()?;
    let target = Target::new(&gpu, size_px);
    ensure!(target.size() == size_px, "this graphics device draws {}x{} at most", target.size()[0], target.size()[1]);
    draw(&gpu, &target);
    Ok(target.read(&gpu)?)
}

fn distance(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|metres: &f64| metres.is_finite()).ok_or("it must be a number of metres")
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |side: &str| side.parse().ok().filter(|pixels| (1..=limits::IMAGE_SIDE_PX).contains(pixels));
    let (width, height) = text.split_once(['x', 'X']).unwrap_or_default();
    match (side(width), side(height)) {
        (Some(width_px), Some(height_px)) => Ok([width_px, height_px]),
        _ => Err(format!("write it like 1280x720, with sides from 1 to the limit of {} pixels", limits::IMAGE_SIDE_PX)),
    }
}
