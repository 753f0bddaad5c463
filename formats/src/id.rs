use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

const ALPHABET: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// One more than the alphabet, so that no letter is zero and `"0a"` differs from `"a"`.
const RADIX: u64 = 37;
const MOST_LETTERS: usize = 12;
const GENERATED_LETTERS: usize = 8;

/// The lasting name of a road, piece, object or tile: up to 12 small letters and digits.
///
/// The default id is the empty one, which [`IdSource`] never makes.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u64);

impl Id {
    /// The id as a number, for seeding.
    pub fn bits(self) -> u64 {
        self.0
    }
}

impl FromStr for Id {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digit = |letter: u8| ALPHABET.iter().position(|&known| known == letter);
        (text.len() <= MOST_LETTERS)
            .then(|| text.bytes().try_fold(0, |sum, letter| Some(sum * RADIX + digit(letter)? as u64 + 1)))
            .flatten()
            .map(Self)
            .ok_or_else(|| format!("{text:?} is not an id: use up to {MOST_LETTERS} small letters and digits"))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = (0..=MOST_LETTERS as u32).rev().map(|place| self.0 / RADIX.pow(place) % RADIX);
        let text: String =
            digits.filter(|&digit| digit > 0).map(|digit| ALPHABET[digit as usize - 1] as char).collect();
        f.pad(&text)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{self}")
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() { serializer.collect_str(self) } else { self.0.serialize(serializer) }
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
        } else {
            u64::deserialize(deserializer).map(Self)
        }
    }
}

/// Makes new ids. They are random so that two git branches don't hand out the same one.
#[derive(Clone, Debug)]
pub struct IdSource(fastrand::Rng);

impl IdSource {
    /// A source that differs in every run.
    pub fn random() -> Self {
        Self(fastrand::Rng::new())
    }

    /// A source that repeats, for output that must be the same every time.
    pub fn seeded(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// The next id.
    pub fn fresh(&mut self) -> Id {
        Id((0..GENERATED_LETTERS).fold(0, |sum, _| sum * RADIX + self.0.u64(1..RADIX)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_reads_back_as_it_was_typed() {
        for text in ["a", "0a", "start", "zzzzzzzzzzzz", "00000000"] {
            assert_eq!(text.parse::<Id>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn capitals_and_long_names_are_not_ids() {
        assert!("Start".parse::<Id>().is_err());
        assert!("abcdefghijklm".parse::<Id>().is_err());
    }
}
