//! The steps from a survey to a clean, smooth line of the size that was asked for.

use chicane_formats::track::{NamedTrack, Survey, Units};
use chicane_formats::{Location, limits};
use glam::DVec2;

use super::line::Line;
use super::untangle::SideLine;
use super::{Change, ImportError, ImportOptions, SHORTEST_ROAD_M, Size, clean, gather, placing, shape};
use crate::Cancel;

/// The smoothing that a recording gets unless another is asked for.
const RECORDING_SMOOTHING_M: f64 = 6.0;
/// The same for a line that was traced on a map or drawn, whose corners are a few clicks each.
const TRACING_SMOOTHING_M: f64 = 3.0;

/// A survey as one smooth line in metres, with a point about every metre.
pub(super) struct CentreLine {
    pub line: Line,
    /// As the file has them, at the same size.
    pub sides: Vec<SideLine>,
    pub smoothing_m: f64,
    pub source_line: Vec<DVec2>,
    pub changes: Vec<Change>,
    pub noisy: bool,
    pub scale: f64,
    pub location: Option<Location>,
}

impl CentreLine {
    pub fn at_size(
        survey: &Survey,
        named: &NamedTrack,
        options: &ImportOptions,
        cancel: &Cancel,
    ) -> Result<Self, ImportError> {
        match options.size {
            Size::Scale(scale) => Self::at_scale(survey, named, scale, options, cancel),
            Size::LengthM(length_m) => {
                // Cleaning changes the length, so a first try shows how far off the plain ratio is.
                let lines = placing::lines_of(survey, named, 1.0, options, &mut Vec::new());
                let (main, _) = gather::sort_out(lines, &named.line_names, &mut Vec::new());
                let scale = length_m / main.length_m().max(f64::EPSILON);
                let first_try = Self::at_scale(survey, named, scale, options, cancel)?;
                Self::at_scale(survey, named, scale * length_m / first_try.line.length_m(), options, cancel)
            }
        }
    }

    fn at_scale(
        survey: &Survey,
        named: &NamedTrack,
        scale: f64,
        options: &ImportOptions,
        cancel: &Cancel,
    ) -> Result<Self, ImportError> {
        let mut changes = Vec::new();
        let lines = placing::lines_of(survey, named, scale, options, &mut changes);
        let (mut line, mut sides) = gather::sort_out(lines, &named.line_names, &mut changes);
        let mut location = placing::location_of(survey, scale);
        placing::bring_near_origin(&mut line, sides.iter_mut().map(|side| &mut side.line), &mut location, &mut changes);
        let source_line = line.points.iter().map(|point| point.map).collect();
        if survey.units == Units::Pixels && options.size == Size::default() {
            changes.push(Change::PixelsAsMetres);
        }
        check_length(line.length_m())?;
        clean::drop_repeats(&mut line, &mut changes);
        let noisy = survey.recorded || clean::is_noisy(&line);
        if noisy {
            clean::trim_parking(&mut line, &mut changes);
        }
        clean::drop_reversals(&mut line, noisy, &mut changes);
        if options.closed != Some(false) {
            clean::keep_one_lap(&mut line, noisy, &mut changes);
        }
        line.closed =
            options.closed.unwrap_or_else(|| line.closed || clean::ends_meet(&line, noisy)) && line.points.len() > 2;
        if options.reversed {
            line.reverse();
        }
        check_length(line.length_m())?;

        cancel.check()?;
        let mut line = shape::curve_through(&line);
        let usual_smoothing_m = match (noisy, survey.units) {
            (true, _) => RECORDING_SMOOTHING_M,
            (false, Units::Metres) => 0.0,
            (false, Units::Degrees | Units::Pixels) => TRACING_SMOOTHING_M,
        };
        let smoothing_m = options.smoothing_m.unwrap_or(usual_smoothing_m);
        shape::smooth(&mut line, smoothing_m, noisy, &mut changes, cancel)?;
        shape::round_kinks(&mut line, &mut changes, cancel)?;
        check_length(line.length_m())?;
        Ok(Self { line, sides, smoothing_m, source_line, changes, noisy, scale, location })
    }
}

pub(super) fn check_length(length_m: f64) -> Result<(), ImportError> {
    match length_m {
        length_m if length_m < SHORTEST_ROAD_M => Err(ImportError::TooShort(length_m)),
        length_m if length_m <= limits::ROAD_LENGTH_M => Ok(()),
        length_m => Err(ImportError::TooLong(length_m)),
    }
}
