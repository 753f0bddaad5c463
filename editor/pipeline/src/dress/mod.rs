//! Dresses a circuit from the ace's lap, as a circuit engineer would.
//!
//! All that it adds is ordinary objects, each marked as its own. Run again, it replaces those that nobody has changed.

mod buildings;
mod furniture;
mod kerbs;
mod site;
mod style;
mod traps;
mod woods;
mod works;

use std::fmt;
use std::sync::Arc;

use chicane_assets::Catalog;
use chicane_formats::network::Role;
use chicane_formats::{Invalid, Level, Mode};
use chicane_game::race::Track;
use chicane_world::course::CourseBuilder;
use chicane_world::{Cancel, Cancelled, Road, World, WorldBuilder};

use self::site::Site;
pub use self::style::Style;
pub(crate) use self::traps::RUN_OFF;
use self::works::Works;
use crate::run_off::{Pass, RunOff, passes, run_offs};

/// A turn with this share of the run-off that it needs has enough.
pub const ENOUGH_RUN_OFF: f64 = 0.9;
/// From paving to gravel, and from gravel to sand.
const SOFTENINGS: usize = 2;

/// A dressed level. It prints as a summary of what was done.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dressed {
    /// It is valid, and so can be saved as it is.
    pub level: Level,
    /// How many of each thing were added, by its name in the plural.
    pub added: Vec<(&'static str, usize)>,
    /// How many objects of an earlier dressing were taken away.
    pub replaced: usize,
    /// Each turn of the main road, as it now is.
    pub run_offs: Vec<RunOff>,
}

/// Why a level was not dressed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum DressError {
    /// It is a flight, an arena, or empty.
    #[error("it has no road to dress")]
    NoRoad,
    /// The ace has no lap to read.
    #[error("no car can get round it: mend the problems that its checks list first")]
    NoLap,
    /// The result would pass one of the format's limits.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// The caller stopped it.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// Gives a level kerbs, run-off, barriers and trackside things. The same level always gives the same result.
pub fn dress(level: &Level, catalog: &Arc<Catalog>, style: Style, cancel: &Cancel) -> Result<Dressed, DressError> {
    let mut bare = level.clone();
    // Every road is dressed, whichever layout is raced.
    bare.clear_chosen_layout();
    bare.objects.remove_where(|object| level.is_dressing(object.id));
    let chosen = level.chosen_layout();
    let replaced = level.objects.len() - bare.objects.len();
    let (mut worlds, mut courses) = (WorldBuilder::default(), CourseBuilder::default());
    let world = worlds.build(Arc::new(Level { mode: Mode::Race, ..bare.clone() }), catalog.clone());
    if !level.mode.has_road() || world.road.is_empty() {
        return Err(DressError::NoRoad);
    }
    let track = Track::build(courses.build(&world, cancel, &|_| {})?, cancel)?;
    if !track.course().route.is_complete() && world.level.road().is_some_and(|plan| plan.sections().is_empty()) {
        return Err(DressError::NoLap);
    }

    let mut works = Works::new(bare, style);
    let lap = passes(&world, &world.road, track.line());
    dress_roads(&mut works, &world, &track, &lap, &mut courses, cancel)?;
    cancel.check()?;

    let mut fenced = worlds.build(Arc::new(works.level.clone()), catalog.clone());
    for _ in 0..SOFTENINGS {
        let short = run_offs(&fenced, &courses.collision(&fenced), track.line())
            .into_iter()
            .filter(|run_off| !run_off.has(ENOUGH_RUN_OFF));
        traps::soften(&mut works, &fenced.road, &short.collect::<Vec<_>>());
        fenced = worlds.build(Arc::new(works.level.clone()), catalog.clone());
    }
    let mut site = Site::of(&fenced);
    buildings::add(&mut works, &fenced, &mut site, &lap);
    furniture::add(&mut works, &fenced, &mut site, &lap);
    if replaced == 0 {
        furniture::mark_the_grid(&mut works);
    }
    woods::plant(&mut works, &fenced, &mut site);
    cancel.check()?;

    let (mut level, added) = works.finish();
    level.validate()?;
    let dressed = worlds.build(Arc::new(level.clone()), catalog.clone());
    let run_offs = run_offs(&dressed, &courses.collision(&dressed), track.line());
    if let Some(layout) = chosen {
        level.choose_layout(&layout.name).expect("dressing removes no layout");
    }
    Ok(Dressed { level, added, replaced, run_offs })
}

/// Gives the cars that leave from `passes` a trap to stop in, in place of the plain barrier on that side of the road.
pub(crate) fn dig_trap(level: &mut Level, road: &Road, passes: &[Pass]) {
    let mut works = Works::overruling(level.clone());
    traps::dig(&mut works, road, passes);
    *level = works.without_plain_barriers();
}

fn dress_roads(
    works: &mut Works,
    world: &World,
    track: &Track,
    lap: &[Pass],
    courses: &mut CourseBuilder,
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    for member in world.network().built().roads().iter().filter(|member| !member.road.is_empty()) {
        let road = &member.road;
        let side_passes;
        let passes = match (member.role, track.side_line(member.id)) {
            (None, _) => lap,
            (Some(Role::Pit), _) => {
                traps::line_pit_lane(works, member);
                continue;
            }
            (Some(Role::Scenery), _) => continue,
            (Some(_), Some(side)) => {
                side_passes = passes(world, road, side.line());
                &side_passes[..]
            }
            (Some(_), None) => {
                side_passes = passes_in_its_layout(world, road, courses, cancel)?;
                &side_passes[..]
            }
        };
        traps::line_road(works, road);
        kerbs::lay(works, road, passes);
        traps::dig(works, road, passes);
    }
    Ok(())
}

/// A link that misses the full lap's checkpoints is driven only as part of a layout's lap.
fn passes_in_its_layout(
    world: &World,
    road: &Road,
    courses: &mut CourseBuilder,
    cancel: &Cancel,
) -> Result<Vec<Pass>, Cancelled> {
    let layout = world.level.layouts().iter().find(|layout| !layout.reverse && layout.via.contains(&road.id()));
    let Some(raced) = layout.and_then(|layout| world.in_layout(&layout.name).ok()) else { return Ok(Vec::new()) };
    let track = Track::build(courses.build(&raced, cancel, &|_| {})?, cancel)?;
    Ok(passes(world, road, track.line()))
}

impl Dressed {
    /// The numbers of the turns that have less than [`ENOUGH_RUN_OFF`].
    pub fn short_turns(&self) -> Vec<usize> {
        self.run_offs.iter().filter(|run_off| !run_off.has(ENOUGH_RUN_OFF)).map(|run_off| run_off.number).collect()
    }
}

impl fmt::Display for Dressed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let added: Vec<String> = self.added.iter().map(|(name, count)| format!("{name} {count}")).collect();
        write!(f, "Added: {}.", if added.is_empty() { "nothing".to_owned() } else { added.join(", ") })?;
        if self.replaced > 0 {
            write!(f, "\nObjects of the last dressing that were replaced: {}.", self.replaced)?;
        }
        let short: Vec<String> = self.short_turns().iter().map(|number| format!("T{number}")).collect();
        if !short.is_empty() {
            write!(f, "\nOf {} turns, these have too little run-off: {}.", self.run_offs.len(), short.join(", "))?;
        }
        Ok(())
    }
}
