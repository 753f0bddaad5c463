//! Tables of sections or of centre-line points, as people and spreadsheets save them.

mod layout;
mod number;

use self::layout::{Column, Table, names};
pub use self::number::DecimalMark;
use super::{NamedTrack, Survey, SurveyLine, SurveyPoint, Track, Units, fault, fault_at, within_point_limit};
use crate::io::TextError;
use crate::{Section, Tunable, limits};

const SECTION: [Column; 5] =
    [&["enter", "enter_m"], &["hold", "hold_m"], &["leave", "leave_m"], &["curve"], &["hill", "hill_m"]];
const X: Column = &["x_m", "x", "east", "easting"];
const Y: Column = &["y_m", "y", "north", "northing"];
const Z: Column = &["z_m", "z", "height", "height_m", "elevation", "ele", "altitude", "alt"];
const LONGITUDE: Column = &["longitude", "lon", "lng", "long"];
const LATITUDE: Column = &["latitude", "lat"];
const LEFT: Column = &["w_tr_left_m", "w_tr_left", "left_m", "width_left", "left_width"];
const RIGHT: Column = &["w_tr_right_m", "w_tr_right", "right_m", "width_right", "right_width"];
const BANK: Column = &["bank_deg", "bank", "banking", "banking_deg"];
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
    if holds_sections { Ok(NamedTrack::plain(Track::Sections(sections(&table)?))) } else { centre_line(&table) }
}

fn sections(table: &Table) -> Result<Vec<Section>, TextError> {
    let mut sections = Vec::new();
    table.each_row(&SECTION, &[], |figures| {
        if sections.len() == limits::ROAD_PIECES {
            return Err(format!("is past the limit of {} road pieces", limits::ROAD_PIECES));
        }
        let mut section = Section::default();
        for (column, &value) in SECTION.iter().zip(figures) {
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
    let (units, mut columns) = match (exported, table.has(X) && table.has(Y)) {
        (true, _) => (Units::Metres, vec![X, Z]),
        (_, false) if table.has(LONGITUDE) => (Units::Degrees, vec![LONGITUDE, LATITUDE]),
        _ => (Units::Metres, vec![X, Y]),
    };
    let (has_widths, has_heights) = (table.has(LEFT) || table.has(RIGHT), table.has(Z));
    columns.extend([LEFT, RIGHT].iter().filter(|_| has_widths));
    columns.extend(has_heights.then_some(if exported { Y } else { Z }));

    columns.extend([BANK, CORNER_RADIUS].iter().filter(|column| table.has(column)));

    let (mut points, mut banks_deg, mut corner_radii_m) = (Vec::new(), Vec::new(), Vec::new());
    table.each_row(&columns, &[BANK, CORNER_RADIUS], |figures| {
        let figure = |wanted: Column| Some(figures[columns.iter().position(|column| *column == wanted)?]);
        if let Some(bank_deg) = figure(BANK).filter(|bank_deg| bank_deg.abs() > 45.0) {
            return Err(format!("`bank_deg` is {bank_deg}, but its limits are -45 and 45"));
        }
        if let Some(radius_m) = figure(CORNER_RADIUS).filter(|radius_m| *radius_m < 0.0) {
            return Err(format!("`corner_radius_m` is {radius_m}: a radius can't be negative, whichever way it turns"));
        }
        banks_deg.extend(figure(BANK));
        corner_radii_m.extend(figure(CORNER_RADIUS));

        within_point_limit(points.len() + 1).map_err(|error| error.message)?;
        let widths_m = has_widths.then(|| [figures[2], figures[3]]);
        if let Some(width_m) = widths_m.into_iter().flatten().find(|&width_m| width_m < 0.0) {
            return Err(format!("has a width of {width_m}: both widths are measured outward, and can't be negative"));
        }
        let north = if exported { -figures[1] } else { figures[1] };
        points.push(SurveyPoint { east: figures[0], north, height_m: figure(if exported { Y } else { Z }), widths_m });
        Ok(())
    })?;
    let unread = table.headings.iter().filter(|heading| !columns.iter().any(|column| names(heading, column)));
    let unread_columns = unread.filter(|heading| !heading.is_empty()).map(str::to_owned).collect();
    let survey = Survey { unread_columns, ..Survey::new(units, vec![SurveyLine { points, closed: false }]) };
    Ok(NamedTrack { banks_deg, corner_radii_m, ..NamedTrack::plain(survey.checked()?) })
}
