//! The laps and stages that a file's lines make, and the choice among them.

mod choose;
mod chosen;
mod graph;
mod joints;
mod search;
mod sides;
mod start;
mod traits;
mod turns;
mod walk;
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use chicane_formats::limits;
use chicane_formats::track::{LineFacts, NamedTrack, Survey, Track, Units};
use glam::DVec2;

pub(super) use self::choose::LAP_LENGTH_SLACK;
pub(super) use self::chosen::{Chosen, SideLine, Stretch};
use self::graph::{Graph, Step};
use self::joints::Source;
use self::search::Trail;
pub use self::start::StartClue;
use self::traits::Traits;
pub(super) use self::words::Name;
use super::line::Line;
use super::{Change, ImportError, Imported, clean, placing};
use crate::maths::enclosing;
use crate::{Cancel, Cancelled};

/// Lines that reach this far are no track, and aren't joined.
const FARTHEST_M: f64 = 1e9;
/// A drawing of another size is measured as if it were the middle one, so that gaps and junctions are found alike.
const DRAWING_SIZES: [f64; 3] = [200.0, 1_000.0, 5_000.0];
/// A map with more laps than this, and no raceway, is a town.
const MOST_STREET_LAPS: usize = 12;

/// Which lap or stage of a file to import.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Pick {
    /// The one that looks most like the main track.
    #[default]
    Best,
    /// By its index in [`Candidates::list`].
    Candidate(usize),
    /// The lap nearest to this length, at the size that it is imported at. It must be within 5%.
    LapLengthM(f64),
    /// The one that these make, by their indices in [`Candidates::lines`].
    Lines(Vec<usize>),
}

/// One lap or stage of a file. It prints as a few words, such as "a lap of 5891 m".
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// Its circuit's name, or else those of the lines that set it apart. It may be empty.
    pub name: String,
    /// At a scale of 1, before it is smoothed.
    pub length_m: f64,
    /// Whether it is a lap.
    pub closed: bool,
    /// Whether most of it is tagged or named as a track for karts, motocross or the like.
    pub is_minor: bool,
    /// The indices in [`Candidates::lines`] of those that it runs along.
    pub lines: Vec<usize>,
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.is_minor { "minor " } else { "" };
        write!(f, "a {kind}{} of {:.0} m", if self.closed { "lap" } else { "stage" }, self.length_m)
    }
}

/// The laps and stages in a track file. Finding them takes no account of the import's options.
#[derive(Default)]
pub struct Candidates {
    list: Vec<Candidate>,
    lines: Vec<Vec<DVec2>>,
    /// Metres on this map for each of the file's own units.
    pub(super) scale: f64,
    has_widths: bool,
    /// The file's longest line, where there is no graph to find a trail in.
    lone_line: Option<Line>,
    graph: Graph,
    trails: Vec<Trail>,
    /// One for each of `list`.
    listed: Vec<Trail>,
    /// The start lines, if it is a map.
    marks: Option<Vec<DVec2>>,
    /// Whether it is a map of a circuit, so that a stage would be a mistake.
    expects_lap: bool,
    is_town: bool,
}

impl Candidates {
    /// Joins a track's lines, and ranks the ways along them. A table of sections has none.
    pub fn of(named: &NamedTrack, cancel: &Cancel) -> Result<Self, Cancelled> {
        let Track::Survey(survey) = &named.track else { return Ok(Self::default()) };
        let scale = working_scale(survey);
        let lines = placing::lines_of(survey, named, scale);
        let has_widths = survey.points().any(|point| point.widths_m.is_some());
        let mut found = Self { scale, has_widths, ..Self::default() };
        let is_in_reach = lines.iter().flat_map(|line| &line.points).all(|point| point.map.length() < FARTHEST_M);
        if (lines.len() > 1 || named.is_mapped()) && is_in_reach {
            found.search(survey, named, &lines, cancel)?;
        }
        if found.listed.is_empty() && !found.expects_lap {
            found.take_longest(lines, survey.recorded);
        }
        Ok(found)
    }

    /// The best first. It has at most 30, and [`Pick::LapLengthM`] looks among many more.
    pub fn list(&self) -> &[Candidate] {
        &self.list
    }

    /// The file's lines, from one junction to the next, on a map of their own.
    pub fn lines(&self) -> &[Vec<DVec2>] {
        &self.lines
    }

    /// Where a place on an imported level's map is on the map of [`Self::lines`].
    pub fn place_of(&self, imported: &Imported, map: DVec2) -> DVec2 {
        if self.lines.is_empty() { map } else { (map + imported.shift) * self.scale / imported.scale }
    }

    fn search(
        &mut self,
        survey: &Survey,
        named: &NamedTrack,
        lines: &[Line],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let is_mapped = named.is_mapped();
        let source = if is_mapped {
            Source::Map
        } else if survey.recorded {
            Source::Recording
        } else {
            Source::Drawing
        };
        let lines: Vec<Line> = lines.iter().map(Line::opened).collect();
        let lengths_m: Vec<f64> = lines.iter().map(Line::length_m).collect();
        self.graph = Graph::new(lines, Traits::of_all(&named.lines, &lengths_m), source);
        cancel.check()?;
        let found = search::all(&self.graph, is_mapped, cancel)?;

        let has_raceways = named.lines.iter().any(LineFacts::is_raceway);
        let laps = found.trails.iter().filter(|trail| trail.closed).count();
        self.is_town = is_mapped && !has_raceways && (found.is_maze || laps > MOST_STREET_LAPS);
        self.expects_lap = has_raceways && (lengths_m.len() > 1 || named.credit.is_some());
        if let Some(location) = placing::location_of(survey, self.scale).filter(|_| is_mapped) {
            self.marks = Some(named.starts.iter().map(|&start| location.map_of(start).into()).collect());
        }
        self.trails = found.trails;
        self.listed = choose::shortlist(&self.graph, &self.trails, self.expects_lap);
        self.list = self.listed.iter().map(|trail| self.candidate(trail)).collect();
        let links = self.graph.links.iter().map(|link| self.graph.line_along(&link.pieces, false));
        self.lines = links.map(|line| line.points.iter().map(|point| point.map).collect()).collect();
        Ok(())
    }

    fn take_longest(&mut self, lines: Vec<Line>, is_recorded: bool) {
        let longest = lines.into_iter().rev().max_by(|a, b| a.length_m().total_cmp(&b.length_m()));
        let line = longest.unwrap_or(Line { points: vec![Default::default()], closed: false });
        let mut tidied = line.clone();
        if line.length_m() <= limits::ROAD_LENGTH_M {
            clean::tidy(&mut tidied, is_recorded, None, &mut Vec::new());
        }
        let length_m = tidied.length_m() / self.scale;
        self.list =
            vec![Candidate { name: String::new(), length_m, closed: tidied.closed, is_minor: false, lines: vec![0] }];
        self.lines = vec![line.opened().points.iter().map(|point| point.map).collect()];
        self.lone_line = Some(line);
    }

    fn candidate(&self, trail: &Trail) -> Candidate {
        Candidate {
            name: if trail.circuit.is_empty() { self.telling_names(trail) } else { trail.circuit.clone() },
            length_m: trail.tally.length_m / self.scale,
            closed: trail.closed,
            is_minor: trail.tally.is_minor(),
            lines: trail.steps.iter().map(|step| step.index).collect(),
        }
    }

    /// The longest few names on a trail that the best one doesn't pass.
    fn telling_names(&self, trail: &Trail) -> String {
        const MOST: usize = 3;
        let known: BTreeSet<usize> =
            self.listed.first().filter(|best| best.steps != trail.steps).map(Trail::links).unwrap_or_default();
        let own: Vec<Step> = trail.steps.iter().copied().filter(|step| !known.contains(&step.index)).collect();
        let mut lengths_m = BTreeMap::<&str, f64>::new();
        for piece in self.graph.pieces_along(&own) {
            *lengths_m.entry(&self.graph.traits_of(piece).name).or_default() += self.graph.pieces[piece.index].length_m;
        }
        lengths_m.remove("");
        let mut names: Vec<(&str, f64)> = lengths_m.into_iter().collect();
        names.sort_by(|a, b| b.1.total_cmp(&a.1));
        names.iter().take(MOST).map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
    }

    /// The lines to fit, and the candidate that they are. `scale` is the import's, and `takes_stage` says that a
    /// circuit with no whole lap will do.
    pub(super) fn choose(
        &self,
        pick: &Pick,
        scale: f64,
        takes_stage: bool,
    ) -> Result<(Chosen, Candidate), ImportError> {
        if let Pick::Candidate(index) = *pick
            && index >= self.list.len()
        {
            return Err(ImportError::NoSuchCandidate { number: index + 1, count: self.list.len() });
        }
        if let Some(line) = &self.lone_line {
            return Ok((Chosen::of_line(line.clone(), self.has_widths), self.list[0].clone()));
        }
        let trail = match pick {
            Pick::Best | Pick::LapLengthM(_) if self.is_town => return Err(ImportError::OnlyStreets),
            Pick::Best => self.best(takes_stage)?.clone(),
            Pick::Candidate(index) => self.listed[*index].clone(),
            Pick::LapLengthM(length_m) => self.of_length(*length_m, scale)?.clone(),
            Pick::Lines(lines) => choose::by_hand(&self.graph, lines).ok_or(ImportError::LinesApart)?,
        };
        let mut chosen = Chosen::of_trail(&self.graph, &trail, self.marks.as_deref(), self.has_widths);
        let candidate = self.candidate(&trail);
        let others: Vec<Candidate> = self.list.iter().filter(|other| other.lines != candidate.lines).cloned().collect();
        if !others.is_empty() && matches!(pick, Pick::Best | Pick::LapLengthM(_)) {
            chosen.changes.insert(0, Change::OthersPassedOver { chosen: candidate.clone(), others });
        }
        Ok((chosen, candidate))
    }

    fn best(&self, takes_stage: bool) -> Result<&Trail, ImportError> {
        let best = self.listed.first();
        let lap_m = best.filter(|best| best.closed).map(|lap| lap.tally.length_m);
        let broken = choose::longest_broken(&self.graph, &self.trails).filter(|_| self.expects_lap);
        match (best, broken.filter(|(_, off_lap_m)| *off_lap_m > lap_m.unwrap_or(0.0))) {
            (_, Some((stage, _))) if takes_stage => Ok(stage),
            (_, Some((stage, _))) => Err(ImportError::NoWholeLap { stage_m: stage.tally.length_m, lap_m }),
            (Some(best), None) if best.closed || takes_stage || !self.expects_lap => Ok(best),
            (best, None) => {
                Err(ImportError::NoWholeLap { stage_m: best.map_or(0.0, |stage| stage.tally.length_m), lap_m })
            }
        }
    }

    fn of_length(&self, length_m: f64, scale: f64) -> Result<&Trail, ImportError> {
        choose::of_length(&self.trails, length_m * self.scale / scale).ok_or_else(|| {
            let laps_m =
                self.trails.iter().filter(|trail| trail.closed).map(|lap| lap.tally.length_m * scale / self.scale);
            let nearest_m = laps_m.min_by(|a, b| (a - length_m).abs().total_cmp(&(b - length_m).abs()));
            ImportError::NoLapOfLength { length_m, nearest_m }
        })
    }
}

fn working_scale(survey: &Survey) -> f64 {
    let places = survey.points().map(|point| [DVec2::new(point.east, point.north); 2]);
    let size = enclosing(places).map_or(0.0, |[low, high]| (high - low).max_element());
    let [least, usual, most] = DRAWING_SIZES;
    if survey.units == Units::Pixels && size.is_normal() && !(least..most).contains(&size) { usual / size } else { 1.0 }
}
