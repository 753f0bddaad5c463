//! Tables of sections or of centre-line points, as people and spreadsheets save them.

mod cones;
mod heading;
mod layout;
mod number;

use self::heading::Column;
use self::layout::{Row, Table};
pub use self::number::DecimalMark;
use super::{NamedTrack, Survey, SurveyLine, SurveyPoint, Track, Units, fault, fault_at, within_point_limit};
use crate::io::TextError;
use crate::{Section, Tunable, limits};

const SECTION: [Column; 5] =
    [&["enter", "enter_m"], &["hold", "hold_m"], &["leave", "leave_m"], &["curve"], &["hill", "hill_m"]];
const X: Column = &["x_m", "x", "east", "easting", "centerx", "centrex", "posx", "cx"];
const Y: Column = &["y_m", "y", "north", "northing", "centery", "centrey", "posy", "cy"];
const Z: Column = &["z_m", "z", "height", "height_m", "elevation", "ele", "altitude", "alt", "elev", "gpsaltitude"];
const LONGITUDE: Column = &["longitude", "lon", "lng", "long", "gpslongitude"];
const LATITUDE: Column = &["latitude", "lat", "gpslatitude"];
const LEFT: Column = &["w_tr_left_m", "w_tr_left", "left_m", "width_left", "left_width", "w_left"];
const RIGHT: Column = &["w_tr_right_m", "w_tr_right", "right_m", "width_right", "right_width", "w_right"];
const WIDTH: Column = &["width_m", "width", "track_width", "road_width"];
/// A table in degrees with this column is a log.
const TIME: Column = &["time", "timestamp", "utc_time", "elapsed_time", "date_time"];
const BANK: Column = &["bank_deg", "bank", "banking", "banking_deg", "bank_angle"];
const CORNER_RADIUS: Column = &["corner_radius_m", "corner_radius"];
/// Together these mark the segment table that Chicane exports, in which y is the height.
const SEGMENT_TABLE: [Column; 3] = [&["index"], &["distance_m"], &["bank_deg"]];

pub(super) fn read(text: &str, decimal_mark: Option<DecimalMark>) -> Result<NamedTrack, TextError> {
    let known = [&SECTION[..], &[X, Y, Z, LONGITUDE, LATITUDE, LEFT, RIGHT]].concat();
    let table = Table::find(text, &known, decimal_mark).ok_or_else(|| {
        fault_at(
            1,
            1,
            "has no header that names its columns: a centre line needs x_m,y_m and sections need enter,hold,leave,curve,hill",
        )
    })?;
    let holds_sections = SECTION.iter().filter(|column| table.has(column)).count() > 1;
    if holds_sections {
        return Ok(NamedTrack::plain(Track::Sections(sections(&table)?)));
    }
    cones::read(&table)?.map_or_else(|| centre_line(&table), Ok)
}

fn sections(table: &Table) -> Result<Vec<Section>, TextError> {
    let mut sections = Vec::new();
    table.each_row(&SECTION, |row| {
        if sections.len() == limits::ROAD_PIECES {
            return Err(format!("is past the limit of {} road pieces", limits::ROAD_PIECES));
        }
        let mut section = Section::default();
        for column in SECTION {
            let value = row.figure(column)?;
            let Some(field) = Section::FIELDS.iter().find(|field| column.contains(&field.name)) else { continue };
            (field.write)(&mut section, value);
            let (name, least, most) = (column[0], field.range.start(), field.range.end());
            if !field.range.contains(&value) {
                return Err(format!("`{name}` is {value}, but its limits are {least} and {most}"));
            } else if (field.read)(&section) != value {
                return Err(format!("`{name}` is {value}, but must be a whole number of metres"));
            }
        }
        sections.push(section);
        Ok(())
    })?;
    if sections.iter().all(|section| section.length_m() == 0) {
        return Err(fault("has no section of any length under its header"));
    }
    Ok(sections)
}

fn centre_line(table: &Table) -> Result<NamedTrack, TextError> {
    let exported = SEGMENT_TABLE.iter().all(|column| table.has(column));
    // A log's X and Y are its accelerations.
    let is_log = table.has(TIME) && table.has(LONGITUDE) && table.has(LATITUDE);
    let (units, [east, north, height]) = match (exported, table.has(X) && table.has(Y)) {
        (true, _) => (Units::Metres, [X, Z, Y]),
        (_, true) if is_log => (Units::Degrees, [LONGITUDE, LATITUDE, &Z[2..]]),
        (_, false) if table.has(LONGITUDE) => (Units::Degrees, [LONGITUDE, LATITUDE, Z]),
        _ => (Units::Metres, [X, Y, Z]),
    };
    let widths: &[Column] = match (table.has(LEFT) || table.has(RIGHT), table.has(WIDTH)) {
        (true, _) => &[LEFT, RIGHT],
        (_, true) => &[WIDTH],
        _ => &[],
    };
    let mut columns = [&[east, north], widths].concat();
    columns.extend([height, BANK, CORNER_RADIUS].iter().filter(|column| table.has(column)));

    let (mut points, mut banks_deg, mut corner_radii_m, mut unfixed) = (Vec::new(), Vec::new(), Vec::new(), 0);
    table.each_row(&columns, |row| {
        within_point_limit(points.len() + 1).map_err(|error| error.message)?;
        // A log has rows for its other sensors, and for the time before its receiver knew where it was.
        if is_log && row.figure_if_any(east)?.unwrap_or(0.0) == 0.0 && row.figure_if_any(north)?.unwrap_or(0.0) == 0.0 {
            unfixed += 1;
            return Ok(());
        }
        points.push(SurveyPoint {
            east: row.figure(east)?,
            north: if exported { -row.figure(north)? } else { row.figure(north)? },
            height_m: row.figure_if_any(height)?,
            widths_m: widths_of(row, widths)?,
        });
        banks_deg.push(bank_of(row)?);
        corner_radii_m.push(radius_of(row)?);
        Ok(())
    })?;
    for (column, figures) in [(BANK, &mut banks_deg), (CORNER_RADIUS, &mut corner_radii_m)] {
        if !table.has(column) {
            *figures = Vec::new();
        }
    }
    let notes = (unfixed > 0).then(|| format!("Left out the rows with no position: {unfixed}")).into_iter().collect();
    let lines = vec![SurveyLine { points, closed: false }];
    let survey = Survey { units, recorded: is_log, lines, unread_columns: table.unread(&columns) };
    Ok(NamedTrack { banks_deg, corner_radii_m, notes, ..NamedTrack::plain(survey.checked()?) })
}

fn widths_of(row: &Row<'_>, columns: &[Column]) -> Result<Option<[f64; 2]>, String> {
    let widths_m = match columns {
        [overall] => [row.figure(overall)? / 2.0; 2],
        [left, right] => [row.figure(left)?, row.figure(right)?],
        _ => return Ok(None),
    };
    match widths_m.iter().find(|width_m| **width_m < 0.0) {
        Some(width_m) => Err(format!("has a width of {width_m}: widths are measured outward, and can't be negative")),
        None => Ok(Some(widths_m)),
    }
}

fn bank_of(row: &Row<'_>) -> Result<f64, String> {
    match row.figure_if_any(BANK)?.unwrap_or(0.0) {
        bank_deg if bank_deg.abs() > 45.0 => Err(format!("`bank_deg` is {bank_deg}, but its limits are -45 and 45")),
        bank_deg => Ok(bank_deg),
    }
}

fn radius_of(row: &Row<'_>) -> Result<f64, String> {
    match row.figure_if_any(CORNER_RADIUS)?.unwrap_or(0.0) {
        radius_m if radius_m < 0.0 => {
            Err(format!("`corner_radius_m` is {radius_m}, but can't be negative, whichever way it turns"))
        }
        radius_m => Ok(radius_m),
    }
}
