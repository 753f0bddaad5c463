//! The player's controls as CSV.

use std::path::Path;

use chicane_formats::io::{self, FileError, TextPosition};
use chicane_game::Input;

const COLUMNS: [&str; 3] = ["throttle", "brake", "steer"];

/// A row a tick. Other columns are passed over, so a telemetry file drives the run that wrote it.
pub fn read(path: &Path) -> Result<Vec<Input>, FileError> {
    let text = io::read_text(path)?;
    let on_line = |place: Option<&csv::Position>, message: String| FileError {
        position: Some(TextPosition { line: place.map_or(1, |place| place.line() as usize), column: 1 }),
        ..FileError::new(path, message)
    };
    let unreadable = |error: csv::Error| on_line(error.position(), error.to_string());
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).flexible(true).from_reader(text.as_bytes());
    let header = reader.headers().map_err(unreadable)?.clone();
    let columns = COLUMNS.map(|name| header.iter().position(|heading| heading.eq_ignore_ascii_case(name)));
    let [Some(throttle), Some(brake), Some(steer)] = columns else {
        return Err(on_line(None, format!("the first line must name the columns {}", COLUMNS.join(", "))));
    };
    let mut inputs = Vec::new();
    for row in reader.records() {
        let row = row.map_err(unreadable)?;
        let figure = |column: usize| {
            let field = row.get(column).unwrap_or_default();
            match field.parse::<f64>() {
                Ok(figure) if figure.is_finite() => Ok(figure),
                _ => Err(on_line(row.position(), format!("{} is {field:?}, which is not a number", &header[column]))),
            }
        };
        inputs.push(Input::new(figure(throttle)?, figure(brake)?, figure(steer)?));
    }
    Ok(inputs)
}
