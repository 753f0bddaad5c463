//! Numbers as spreadsheets write them. A file shows its decimal mark, or is asked for it: it is never guessed.

/// What parts whole numbers from fractions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    /// As in `1.5`.
    Point,
    /// As in `1,5`.
    Comma,
}

impl DecimalMark {
    /// This mark, and the one that then groups thousands.
    fn characters(self) -> (char, char) {
        match self {
            Self::Point => ('.', ','),
            Self::Comma => (',', '.'),
        }
    }
}

/// How one file writes its numbers, as far as is known.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Notation {
    pub decimal_mark: Option<DecimalMark>,
    /// Whether some number can only be read with its thousands grouped.
    pub groups_thousands: bool,
}

impl Notation {
    /// Learns from a cell that reads with one mark and not with the other.
    pub fn learn_from(&mut self, cell: &str) {
        let mark = match readings(cell) {
            [Some(_), None] => DecimalMark::Point,
            [None, Some(_)] => DecimalMark::Comma,
            _ => return,
        };
        if *self.decimal_mark.get_or_insert(mark) == mark {
            self.groups_thousands |= cell.contains(mark.characters().1);
        }
    }

    /// The number in `cell`, or what is wrong with it.
    pub fn read(self, cell: &str) -> Result<f64, String> {
        let ambiguous = || {
            format!(
                "is {cell:?}, where the mark could be decimal or could group thousands: \
                 say which is the decimal mark (--decimal point or --decimal comma)"
            )
        };
        let (ours, other) = match (readings(cell), self.decimal_mark) {
            ([None, None], _) if cell.is_empty() => return Err("is empty".into()),
            ([None, None], _) => return Err(format!("is {cell:?}, which is not a finite number")),
            ([Some(a), Some(b)], _) if a == b => return Ok(a),
            (_, None) => return Err(ambiguous()),
            ([point, _], Some(DecimalMark::Point)) => (point, ','),
            ([_, comma], Some(DecimalMark::Comma)) => (comma, '.'),
        };
        match ours {
            Some(_) if cell.contains(other) && !self.groups_thousands => Err(ambiguous()),
            Some(value) => Ok(value),
            None => Err(format!("is {cell:?}, whose decimal mark differs from the other numbers': use one throughout")),
        }
    }
}

pub(super) fn is_number(cell: &str) -> bool {
    readings(cell) != [None, None]
}

/// The value of `cell` with a decimal point, and with a decimal comma.
fn readings(cell: &str) -> [Option<f64>; 2] {
    [DecimalMark::Point, DecimalMark::Comma].map(|mark| read_with(cell, mark))
}

fn read_with(cell: &str, mark: DecimalMark) -> Option<f64> {
    let (decimal, grouping) = mark.characters();
    let cell = cell.strip_suffix(['m', '°']).map_or(cell, str::trim_end);
    let digits = cell.strip_prefix(['-', '\u{2212}']);
    let sign = if digits.is_some() { -1.0 } else { 1.0 };
    let digits = digits.or(cell.strip_prefix('+')).unwrap_or(cell);
    let (whole, fraction) = digits.split_once(decimal).unwrap_or((digits, ""));
    let groups: Vec<&str> = whole.split(|letter: char| letter == grouping || letter.is_whitespace()).collect();
    let well_grouped = (1..=3).contains(&groups[0].len())
        && !whole.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit()));
    if (groups.len() > 1 && !well_grouped) || whole.starts_with(['-', '+']) {
        return None;
    }
    let point = if digits.contains(decimal) { "." } else { "" };
    let value: f64 = format!("{}{point}{fraction}", groups.concat()).parse().ok()?;
    // Adding zero turns -0 into 0.
    value.is_finite().then_some(sign * value + 0.0)
}
