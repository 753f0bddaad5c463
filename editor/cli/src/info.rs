use std::fmt::Display;

use chicane_formats::Id;
use chicane_formats::network::Role;
use chicane_world::World;
use chicane_world::flight::Land;
use chicane_world::maths::rounded;
use serde::Serialize;

use crate::output;
use crate::source::{Source, world_of};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// A level's figures, or the sums of a pack's.
#[derive(Serialize)]
struct Figures {
    name: String,
    mode: &'static str,
    length_m: f64,
    closed: bool,
    segments: usize,
    props: usize,
    objects: usize,
    painted_tiles: usize,
    own_assets: usize,
    /// For a pack, those of each level in turn.
    roads: Vec<RoadFigures>,
    layouts: Vec<LayoutFigures>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    levels: Vec<Figures>,
}

#[derive(Clone, Serialize)]
struct RoadFigures {
    id: Id,
    name: String,
    role: &'static str,
    length_m: f64,
}

#[derive(Clone, Serialize)]
struct LayoutFigures {
    name: String,
    /// `None` if its roads make no lap.
    length_m: Option<f64>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let playlist = args.source.playlist()?;
    let mut levels = Vec::new();
    for source in &playlist.levels {
        let world = world_of(source)?;
        levels.push(Figures::of_level(&world));
    }
    let is_pack = levels.len() > 1 || !playlist.title.is_empty();
    let figures = if is_pack { Figures::of_pack(playlist.title, levels) } else { levels.swap_remove(0) };
    if args.json { output::json(&figures) } else { figures.print() }
}

impl Figures {
    fn of_level(world: &World) -> Self {
        let level = &world.level;
        let on_tiles = level.flight_tiles.iter().flat_map(|tile| Land::props(world, tile));
        let network = world.network().built();
        let roads = network.roads().iter().take(level.roads.len()).map(|member| RoadFigures {
            id: member.id,
            name: level.road_label(member.id),
            role: member.role.map_or("main", Role::name),
            length_m: rounded(member.road.length_m(), 3),
        });
        let layouts = level.layouts().iter().map(|layout| LayoutFigures {
            name: layout.name.clone(),
            length_m: network.way_of_layout(level, layout).ok().map(|way| rounded(way.length_m(), 3)),
        });
        Self {
            name: level.name.clone(),
            mode: level.mode.name(),
            length_m: rounded(world.road.length_m(), 3),
            closed: world.road.is_closed(),
            segments: world.road.segments().len(),
            props: world.scenery.props().count() + on_tiles.count(),
            objects: level.objects.len(),
            painted_tiles: level.tiles.len() + level.flight_tiles.len(),
            own_assets: level.assets.len(),
            roads: roads.collect(),
            layouts: layouts.collect(),
            levels: Vec::new(),
        }
    }

    fn of_pack(title: String, levels: Vec<Self>) -> Self {
        let sum = |figure: fn(&Self) -> usize| levels.iter().map(figure).sum();
        let has_one_mode = levels.iter().all(|level| level.mode == levels[0].mode);
        Self {
            name: title,
            mode: if has_one_mode { levels[0].mode } else { "mixed" },
            length_m: rounded(levels.iter().map(|level| level.length_m).sum(), 3),
            closed: levels.iter().all(|level| level.closed),
            segments: sum(|level| level.segments),
            props: sum(|level| level.props),
            objects: sum(|level| level.objects),
            painted_tiles: sum(|level| level.painted_tiles),
            own_assets: sum(|level| level.own_assets),
            roads: levels.iter().flat_map(|level| level.roads.clone()).collect(),
            layouts: levels.iter().flat_map(|level| level.layouts.clone()).collect(),
            levels,
        }
    }

    fn print(&self) -> anyhow::Result<()> {
        let shape = if self.closed { "closed" } else { "open" };
        print_row("Name", &self.name)?;
        print_row("Mode", self.mode)?;
        print_row("Road", format_args!("{:.0} m, {shape}", self.length_m))?;
        if self.levels.is_empty() {
            self.print_network()?;
        }
        print_row("Segments", self.segments)?;
        print_row("Placed props", self.props)?;
        print_row("Stored objects", self.objects)?;
        print_row("Painted tiles", self.painted_tiles)?;
        print_row("Own assets", self.own_assets)?;
        for (index, level) in self.levels.iter().enumerate() {
            let label = format!("Level {}", index + 1);
            print_row(&label, format_args!("{} ({}, {:.0} m)", level.name, level.mode, level.length_m))?;
        }
        Ok(())
    }

    fn print_network(&self) -> anyhow::Result<()> {
        for RoadFigures { id, name, role, length_m } in self.roads.iter().skip(1) {
            print_row("Side road", format_args!("{name} ({role}, {length_m:.0} m, id {id})"))?;
        }
        for LayoutFigures { name, length_m } in &self.layouts {
            let length = length_m.map_or("no lap".to_owned(), |length_m| format!("{length_m:.0} m"));
            print_row("Layout", format_args!("{name} ({length})"))?;
        }
        Ok(())
    }
}

fn print_row(label: &str, value: impl Display) -> anyhow::Result<()> {
    output::line(format_args!("{label:<16}{}", output::printable(value)))
}
