//! Gathers the lines of a file that may have several.

use super::{
    LineFacts, MOST_LINES, NamedTrack, OPENSTREETMAP_CREDIT, Survey, SurveyLine, Units, fault, within_point_limit,
};
use crate::io::TextError;
use crate::surroundings::Area;

#[derive(Default)]
pub(super) struct Reading {
    lines: Vec<(SurveyLine, LineFacts)>,
    points: usize,
    pub starts: Vec<[f64; 2]>,
    pub notes: Vec<String>,
    pub areas: Vec<Area>,
    pub is_recorded: bool,
    pub is_from_openstreetmap: bool,
}

impl Reading {
    pub fn add(&mut self, line: SurveyLine, facts: LineFacts) -> Result<(), TextError> {
        if line.has_length() {
            self.points += line.points.len();
            self.lines.push((line, facts));
        }
        within_point_limit(self.points)
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn finish(mut self, units: Units) -> Result<NamedTrack, TextError> {
        let has_roads = self.lines.iter().any(|(_, facts)| facts.is_road());
        if has_roads || self.is_from_openstreetmap {
            self.keep_roads(has_roads)?;
        }
        if self.lines.len() > MOST_LINES {
            return Err(fault(format!("has more than the limit of {MOST_LINES} lines: cut it down to the track")));
        }
        let (lines, facts) = self.lines.into_iter().unzip();
        let survey = Survey { recorded: self.is_recorded, ..Survey::new(units, lines) };
        let credit = self.is_from_openstreetmap.then_some(OPENSTREETMAP_CREDIT);
        self.starts.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
        self.areas.sort_by_cached_key(|area| {
            area.outline.concat().concat().into_iter().map(f64::to_bits).collect::<Vec<_>>()
        });
        Ok(NamedTrack {
            lines: facts,
            areas: self.areas,
            starts: self.starts,
            credit,
            notes: self.notes,
            ..NamedTrack::plain(survey.checked()?)
        })
    }

    /// Leaves out the rest of a map, and puts its roads in an order of their own, so that the file's has no effect.
    fn keep_roads(&mut self, has_roads: bool) -> Result<(), TextError> {
        let count = self.lines.len();
        // Beside tagged roads, a bare ring is part of some area. A bare line may be the user's own.
        let is_bare_line = |line: &SurveyLine, facts: &LineFacts| {
            *facts == LineFacts::named(&facts.name) && line.points.first() != line.points.last() && !line.closed
        };
        let has_users_lines = !self.is_from_openstreetmap;
        self.lines.retain(|(line, facts)| match has_roads {
            true => facts.is_road() || (has_users_lines && is_bare_line(line, facts)),
            false => !facts.is_other_feature(),
        });
        if self.lines.is_empty() && count > 0 {
            return Err(fault(format!("has no road among its {count} ways, only areas, paths and the like")));
        }
        let bits = |line: &SurveyLine| -> Vec<[u64; 2]> {
            line.points.iter().map(|point| [point.east, point.north].map(f64::to_bits)).collect()
        };
        self.lines.sort_by_cached_key(|(line, facts)| (!facts.is_raceway(), bits(line), facts.clone()));
        Ok(())
    }
}
