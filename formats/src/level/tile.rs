//! Painted terrain, and its text form: a line for each row, so that a stroke changes only the rows it touched.

use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::SwatchId;

/// Cells along one side of a tile.
pub const TILE_CELLS: usize = 32;

/// A tile's place on the map grid. Tile (0, 0) has its north-west corner at the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileCoord {
    /// Tiles to the east.
    pub x: i32,
    /// Tiles to the south.
    pub z: i32,
}

impl TileCoord {
    /// The tile that holds a place on the map.
    pub fn at(x_m: f64, z_m: f64, cell_size_m: f64) -> Self {
        let side_m = cell_size_m * TILE_CELLS as f64;
        Self { x: (x_m / side_m).floor() as i32, z: (z_m / side_m).floor() as i32 }
    }
}

/// What is painted over the seeded base, on `SIDE` by `SIDE` vertices. Indices are `[row][column]`,
/// with rows from north to south. `None` leaves the base showing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paint<const SIDE: usize> {
    /// Each vertex's height above the base.
    pub raise_cm: [[i16; SIDE]; SIDE],
    /// How far along its gradient each vertex is.
    pub shade: [[Option<u8>; SIDE]; SIDE],
    /// The swatch of each triangle, two to a cell.
    pub swatch: [[Option<SwatchId>; 2 * TILE_CELLS]; TILE_CELLS],
}

/// A driving level's tile. Its south and east edges belong to its neighbours, so seams can't open.
pub type MapTile = Paint<TILE_CELLS>;
/// A balloon level's tile, which has no fixed neighbours and so holds all four of its edges.
pub type FlightPaint = Paint<{ TILE_CELLS + 1 }>;

impl<const SIDE: usize> Default for Paint<SIDE> {
    fn default() -> Self {
        Self { raise_cm: [[0; SIDE]; SIDE], shade: [[None; SIDE]; SIDE], swatch: [[None; 2 * TILE_CELLS]; TILE_CELLS] }
    }
}

/// Heights, shades and swatches. Each is a list of values, where `5*0` is five zeros and `-` is unpainted.
pub(super) type Row = (String, String, String);

impl<const SIDE: usize> Paint<SIDE> {
    /// Whether nothing is painted on it.
    pub fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn rows(&self) -> Vec<Row> {
        (0..SIDE)
            .map(|row| {
                let swatches = self.swatch.get(row).map(|ids| write_runs(&ids.map(|id| id.map(|id| id.0))));
                (write_runs(&self.raise_cm[row].map(Some)), write_runs(&self.shade[row]), swatches.unwrap_or_default())
            })
            .collect()
    }

    fn from_rows(rows: &[Row]) -> Result<Self, String> {
        if rows.len() != SIDE {
            return Err(format!("a tile has {SIDE} rows, but this one has {}", rows.len()));
        }
        let mut paint = Self::default();
        for (row, (heights, shades, swatches)) in rows.iter().enumerate() {
            let in_row = |cause: String| format!("row {} of this tile {cause}", row + 1);
            paint.raise_cm[row] = read_runs(heights).map_err(in_row)?.map(Option::unwrap_or_default);
            paint.shade[row] = read_runs(shades).map_err(in_row)?;
            if let Some(ids) = paint.swatch.get_mut(row) {
                *ids = read_runs(swatches).map_err(in_row)?.map(|id| id.map(SwatchId));
            } else if !swatches.trim().is_empty() {
                return Err(in_row("has swatches, but it is the south edge and has no cells: leave them empty".into()));
            }
        }
        Ok(paint)
    }
}

fn write_runs<T: Display + PartialEq>(values: &[Option<T>]) -> String {
    let runs = values.chunk_by(|a, b| a == b).map(|run| {
        let value = run[0].as_ref().map_or("-".to_owned(), T::to_string);
        if run.len() > 1 { format!("{}*{value}", run.len()) } else { value }
    });
    runs.collect::<Vec<_>>().join(" ")
}

fn read_runs<T: FromStr + Copy, const COUNT: usize>(text: &str) -> Result<[Option<T>; COUNT], String> {
    let wrong_count = || format!("doesn't have {COUNT} values in {text:?}");
    let mut values = [None; COUNT];
    let mut unfilled = values.as_mut_slice();
    for run in text.split_whitespace() {
        let (count, value) = run.split_once('*').unwrap_or(("1", run));
        let unreadable = || format!("has {run:?}, which is not a value that fits");
        let count: usize = count.parse().map_err(|_| unreadable())?;
        let value = (value != "-").then(|| value.parse().map_err(|_| unreadable())).transpose()?;
        unfilled.split_off_mut(..count).ok_or_else(wrong_count)?.fill(value);
    }
    if unfilled.is_empty() { Ok(values) } else { Err(wrong_count()) }
}

impl<const SIDE: usize> Serialize for Paint<SIDE> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rows().serialize(serializer)
    }
}

impl<'de, const SIDE: usize> Deserialize<'de> for Paint<SIDE> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_rows(&Vec::<Row>::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

impl<const SIDE: usize> Paint<SIDE> {
    /// A hash of its heights, shades and swatches, which is far quicker than [`crate::key_of`] on the text form.
    pub fn key(&self) -> u64 {
        crate::key_of(&(self.raise_cm.as_flattened(), self.shade.as_flattened(), self.swatch.as_flattened()))
    }
}
