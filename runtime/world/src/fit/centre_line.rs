//! The steps from a file's chosen lines to a clean, smooth line of the size that was asked for.

use chicane_formats::track::{NamedTrack, Survey, Units};
use chicane_formats::{Location, limits};
use glam::DVec2;

use super::laps::{Chosen, SideLine, Stretch};
use super::line::Line;
use super::{Change, ImportError, ImportOptions, SHORTEST_ROAD_M, Size, clean, placing, shape};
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
    /// Where the origin was moved to.
    pub shift: DVec2,
    /// In driving order. It is empty if the line was cut.
    pub stretches: Vec<Stretch>,
}

/// What a centre line is made from.
#[derive(Clone, Copy)]
pub(super) struct Source<'file> {
    pub survey: &'file Survey,
    pub named: &'file NamedTrack,
    pub chosen: &'file Chosen,
    /// The scale that `chosen` is at.
    pub scale: f64,
}

impl CentreLine {
    pub fn at_size(source: Source<'_>, options: &ImportOptions, cancel: &Cancel) -> Result<Self, ImportError> {
        match options.size {
            Size::Scale(scale) => Self::at_scale(source, scale, options, cancel),
            Size::LengthM(length_m) => {
                // Cleaning changes the length, so a first try shows how far off the plain ratio is.
                let scale = source.scale * length_m / source.chosen.main.length_m().max(f64::EPSILON);
                let first_try = Self::at_scale(source, scale, options, cancel)?;
                Self::at_scale(source, scale * length_m / first_try.line.length_m(), options, cancel)
            }
        }
    }

    fn at_scale(source: Source<'_>, scale: f64, options: &ImportOptions, cancel: &Cancel) -> Result<Self, ImportError> {
        let Source { survey, named, chosen, .. } = source;
        let Chosen { main: mut line, mut sides, mut stretches, has_widths, .. } = chosen.clone();
        let mut changes = [chosen.changes.clone(), placing::first_changes(survey, named, has_widths, options)].concat();
        for line in sides.iter_mut().map(|side| &mut side.line).chain([&mut line]) {
            placing::resize(line, scale / source.scale, has_widths, options);
        }
        let mut location = placing::location_of(survey, scale);
        let shift = placing::bring_near_origin(
            &mut line,
            sides.iter_mut().map(|side| &mut side.line),
            &mut location,
            &mut changes,
        );
        let source_line = line.points.iter().map(|point| point.map).collect();
        if survey.units == Units::Pixels && options.size == Size::default() {
            changes.push(Change::PixelsAsMetres);
        }
        let whole_m = line.length_m();
        check_length(whole_m)?;

        let noisy = if named.is_mapped() {
            // A map has no noise and no second lap, and says whether it closes.
            clean::drop_repeats(&mut line, &mut Vec::new());
            clean::drop_reversals(&mut line, false, &mut changes);
            line.closed = options.closed.unwrap_or(line.closed) && line.points.len() > 2;
            false
        } else {
            clean::tidy(&mut line, survey.recorded, options.closed, &mut changes)
        };
        if (line.length_m() / whole_m - 1.0).abs() > 0.02 {
            stretches.clear();
        }
        if options.reversed {
            line.reverse();
            stretches.reverse();
            for stretch in &mut stretches {
                stretch.shares = [1.0 - stretch.shares[1], 1.0 - stretch.shares[0]];
            }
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
        Ok(Self { line, sides, smoothing_m, source_line, changes, noisy, scale, location, shift, stretches })
    }
}

pub(super) fn check_length(length_m: f64) -> Result<(), ImportError> {
    match length_m {
        length_m if length_m < SHORTEST_ROAD_M => Err(ImportError::TooShort(length_m)),
        length_m if length_m <= limits::ROAD_LENGTH_M => Ok(()),
        length_m => Err(ImportError::TooLong(length_m)),
    }
}
