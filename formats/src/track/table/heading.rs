//! What a column's heading names, and in what unit.

/// A column's usual heading, then others that mean the same.
pub(super) type Column = &'static [&'static str];

/// Each unit that a heading may carry, and what makes metres or degrees of it.
const UNITS: [(&str, f64); 16] = [
    ("m", 1.0),
    ("meters", 1.0),
    ("metres", 1.0),
    ("km", 1_000.0),
    ("cm", 0.01),
    ("mm", 0.001),
    ("ft", 0.3048),
    ("feet", 0.3048),
    ("deg", 1.0),
    ("degree", 1.0),
    ("degrees", 1.0),
    ("dd", 1.0),
    ("rad", 180.0 / std::f64::consts::PI),
    ("radians", 180.0 / std::f64::consts::PI),
    ("s", 1.0),
    ("sec", 1.0),
];
/// Words that say only where a figure came from.
const SOURCES: [&str; 9] = ["gps", "gnss", "pos", "position", "center", "centre", "ref", "msl", "wgs84"];

/// A heading as letters and digits alone, whatever its case, spacing and punctuation.
#[derive(Default)]
pub(super) struct Heading {
    whole: String,
    /// Without its unit and its source.
    bare: String,
    /// What makes metres or degrees of its figures, if it says.
    pub factor: Option<f64>,
}

impl Heading {
    pub fn new(text: &str) -> Self {
        let text = text.to_lowercase();
        let mut words: Vec<&str> = text.split(|letter: char| !letter.is_alphanumeric()).collect();
        words.retain(|word| !word.is_empty());
        let whole = words.concat();
        words.retain(|word| !SOURCES.contains(word));
        let factor = words.last().filter(|_| words.len() > 1).and_then(|word| factor_of(word));
        Self { whole, bare: words[..words.len() - usize::from(factor.is_some())].concat(), factor }
    }

    pub fn names(&self, column: Column) -> bool {
        let is = |name: &str, letters: &str| name.bytes().filter(|&byte| byte != b'_').eq(letters.bytes());
        column.iter().any(|name| is(name, &self.whole) || is(name, &self.bare))
    }

    pub fn is_spelt_as(&self, other: &Self) -> bool {
        self.bare == other.bare
    }
}

/// What makes metres or degrees of a unit, such as `(ft)`.
pub(super) fn factor_of(unit: &str) -> Option<f64> {
    let unit = unit.trim_matches(|letter: char| !letter.is_alphanumeric());
    UNITS.iter().find(|(name, _)| unit.eq_ignore_ascii_case(name)).map(|&(_, factor)| factor)
}
