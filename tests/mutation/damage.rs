//! Ways to damage a file. The fuzz targets in `fuzz/` use them too.

use chicane_formats::pack::{Pack, PackEntry, write_pack};
use fastrand::Rng;

const EXTREMES: [&str; 12] = ["0", "-1", "1", "2", "0.001", "0.5", "45", "200", "4999", "999999", "1e308", "NaN"];

pub fn damage_bytes(random: &mut Rng, bytes: &mut Vec<u8>) {
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..=bytes.len());
        let run = at..(at + random.usize(1..9)).min(bytes.len());
        match random.u8(..8) {
            0 => bytes.truncate(at),
            1 => drop(bytes.drain(run)),
            2 => bytes[run].fill(0xff),
            _ => bytes[run].iter_mut().take(1).for_each(|byte| *byte = random.u8(..)),
        }
    }
}

/// Mostly keeps the syntax, so that the damage gets past the parser.
pub fn damage_text(random: &mut Rng, bytes: &[u8]) -> Vec<u8> {
    let mut lines: Vec<String> = String::from_utf8_lossy(bytes).lines().map(str::to_owned).collect();
    for _ in 0..random.usize(1..5) {
        let figured = (0..lines.len()).filter(|&line| lines[line].contains(|letter: char| letter.is_ascii_digit()));
        let Some(line) = random.choice(figured.filter(|&line| !lines[line].contains("//")).collect::<Vec<_>>()) else {
            break;
        };
        match random.u8(..8) {
            0 => drop(lines.remove(line)),
            1 => lines.insert(line, lines[line].clone()),
            _ => lines[line] = with_extreme(random, &lines[line]),
        }
    }
    let mut bytes = lines.join("\n").into_bytes();
    if random.u8(..6) == 0 {
        damage_bytes(random, &mut bytes);
    }
    bytes
}

fn with_extreme(random: &mut Rng, line: &str) -> String {
    let mut words: Vec<String> = line.split_inclusive([' ', ',', ')', ']', '"', '<', '>']).map(str::to_owned).collect();
    let numbers =
        words.iter_mut().filter(|word| word.get(..word.len() - 1).is_some_and(|word| word.parse::<f64>().is_ok()));
    if let Some(word) = random.choice(numbers.collect::<Vec<_>>()) {
        word.replace_range(..word.len() - 1, EXTREMES[random.usize(..EXTREMES.len())]);
    }
    words.concat()
}

/// The pack with its entries passed through `change` and its hashes made good, so that the damage gets past them.
///
/// Its pictures and JSON are emptied, because a game reads neither.
pub fn resealed(pack: &Pack, mut change: impl FnMut(&str, Vec<u8>) -> Vec<u8>) -> Vec<u8> {
    let manifest = pack.manifest();
    let entries = manifest.files.keys().map(|name| {
        let is_unread = name.ends_with(".png") || name.ends_with(".json");
        let bytes = if is_unread { Vec::new() } else { change(name, pack.read(name).unwrap()) };
        PackEntry::new(name, &bytes).unwrap()
    });
    write_pack(&manifest.title, manifest.levels.clone(), entries.collect()).unwrap()
}
