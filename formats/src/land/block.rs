//! A square of heights, and its text form: each height's difference from what its neighbours suggest, in base 64.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Heights along one side of a block.
pub const BLOCK_SIDE: usize = 16;
pub(super) const STEPS_PER_M: f64 = 10.0;
/// 100 km, in steps.
const HIGHEST: i32 = 1_000_000;

/// Heights in tenths of a metre, by row and column.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Block(pub Box<[[i32; BLOCK_SIDE]; BLOCK_SIDE]>);

impl Block {
    pub fn new(height_m: impl Fn(usize, usize) -> f64) -> Self {
        let steps = |row, column| ((height_m(row, column) * STEPS_PER_M).round() as i32).clamp(-HIGHEST, HIGHEST);
        Self(Box::new(std::array::from_fn(|row| std::array::from_fn(|column| steps(row, column)))))
    }

    /// The height that the plane through the three earlier neighbours has here.
    fn suggested(&self, row: usize, column: usize) -> i32 {
        match (row, column) {
            (0, 0) => 0,
            (0, _) => self.0[0][column - 1],
            (_, 0) => self.0[row - 1][0],
            _ => self.0[row][column - 1] + self.0[row - 1][column] - self.0[row - 1][column - 1],
        }
    }

    fn to_text(&self) -> String {
        let differences: Vec<i32> =
            places().map(|(row, column)| self.0[row][column] - self.suggested(row, column)).collect();
        STANDARD_NO_PAD.encode(postcard::to_stdvec(&differences).expect("a list of numbers is plain data"))
    }

    fn from_text(text: &str) -> Option<Self> {
        let differences: Vec<i32> = postcard::from_bytes(&STANDARD_NO_PAD.decode(text).ok()?).ok()?;
        if differences.len() != BLOCK_SIDE * BLOCK_SIDE {
            return None;
        }
        let mut block = Self(Box::default());
        for ((row, column), difference) in places().zip(differences) {
            let steps = block.suggested(row, column).checked_add(difference)?;
            block.0[row][column] = (-HIGHEST..=HIGHEST).contains(&steps).then_some(steps)?;
        }
        Some(block)
    }
}

fn places() -> impl Iterator<Item = (usize, usize)> {
    (0..BLOCK_SIDE).flat_map(|row| (0..BLOCK_SIDE).map(move |column| (row, column)))
}

impl Serialize for Block {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_text())
    }
}

impl<'de> Deserialize<'de> for Block {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let block = Self::from_text(&String::deserialize(deserializer)?);
        block.ok_or_else(|| D::Error::custom("this block of the land's heights is damaged"))
    }
}
