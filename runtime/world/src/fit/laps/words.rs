//! What a line's name says that it is, in the languages that circuits are mapped in.

/// A word that starts or ends with `-` matches the end or the start of one. One with both matches any part.
type Words = &'static [&'static str];

const PIT: Words = &[
    "pit",
    "pits",
    "pitlan-",
    "pitlaan",
    "pitroad",
    "pitstra-",
    "pitexit",
    "pitentry",
    "box",
    "boxes",
    "boxen-",
    "boxov-",
    "boxutca",
    "bokszutca",
    "boksy",
    "stands",
    "puits",
    "fosos",
    "depå-",
    "varikko-",
    "пит",
    "питлейн",
    "-ピット-",
    "-维修-",
    "-維修-",
    "-피트-",
];
/// Beside a word for the pits, these make it a part of the lap, such as "Pit Straight".
const LAP: Words = &[
    "straight",
    "straightaway",
    "corner",
    "bend",
    "curve",
    "turn",
    "hairpin",
    "chicane",
    "complex",
    "hill",
    "recta",
    "reta",
    "rettifilo",
    "rettilineo",
    "curva",
    "droite",
    "virage",
    "courbe",
    "-gerade",
    "-kurve",
    "-bocht",
    "-rakan",
    "-suora",
    "-ストレート-",
    "-コーナー-",
    "-直道-",
];
/// And these make it the pit lane all the same, such as "Pit exit to Turn 2".
const LANE: Words = &["lane", "road", "entry", "entrance", "exit", "voie", "corsia", "calle"];
const ALTERNATIVE: Words = &["joker", "link", "cut", "shortcut", "bypass", "kurzanbindung", "raccordo", "bretelle"];
/// Roads that are at a circuit, but that its cars seldom race on.
const UNUSUAL: Words = &[
    "moto",
    "motogp",
    "motorcycle-",
    "motorrad-",
    "bike",
    "-二輪-",
    "penalty",
    "escape",
    "runoff",
    "service",
    "access",
    "old",
    "former",
    "disused",
    "ancien-",
    "alternat-",
    "support",
    "paddock",
];
const MINOR: Words = &["kart-", "-kart", "motocross", "mx", "skid-", "-カート-", "-卡丁-"];
const CIRCUIT: Words = &["circuit-", "raceway", "speedway", "autodrom-", "autódrom-", "-サーキット-"];

/// A name, as small words.
pub(in crate::fit) struct Name(Vec<String>);

impl Name {
    pub fn new(text: &str) -> Self {
        let (mut words, mut before) = (vec![String::new()], ' ');
        for letter in text.chars() {
            if !letter.is_alphabetic() || (before.is_lowercase() && letter.is_uppercase()) {
                words.push(String::new());
            }
            if let Some(word) = words.last_mut().filter(|_| letter.is_alphabetic()) {
                word.extend(letter.to_lowercase());
            }
            before = letter;
        }
        words.retain(|word| !word.is_empty());
        Self(words)
    }

    pub fn is_of_pits(&self) -> bool {
        self.has(PIT) && (self.has(LANE) || !self.has(LAP))
    }

    /// Whether it says "pit lane" and no more, as a circuit's main one does.
    pub fn is_only_of_pits(&self) -> bool {
        let is_filler = |word: &str| is_among(word, LANE) || ["de", "des", "dos", "dei"].contains(&word);
        self.has(PIT) && self.0.iter().all(|word| is_among(word, PIT) || is_filler(word))
    }

    pub fn is_of_alternative(&self) -> bool {
        self.has(ALTERNATIVE) && !self.has(LAP)
    }

    pub fn is_of_joker(&self) -> bool {
        self.has(&["joker"])
    }

    pub fn is_unusual(&self) -> bool {
        // A "Paddock Hill Bend" is on the lap, and a "Motorcycle chicane" is not.
        (self.has(UNUSUAL) && (self.has(&["chicane"]) || !self.has(LAP)))
            || self.0.windows(2).any(|pair| pair == ["long", "lap"])
    }

    pub fn is_of_minor_track(&self) -> bool {
        self.has(MINOR) && !self.has(LAP)
    }

    pub fn is_of_whole_circuit(&self) -> bool {
        self.has(CIRCUIT)
    }

    fn has(&self, words: Words) -> bool {
        self.0.iter().any(|word| is_among(word, words))
    }
}

fn is_among(word: &str, words: Words) -> bool {
    words.iter().any(|known| match (known.starts_with('-'), known.ends_with('-'), known.trim_matches('-')) {
        (true, true, part) => word.contains(part),
        (true, false, end) => word.ends_with(end),
        (false, true, start) => word.starts_with(start),
        (false, false, whole) => word == whole,
    })
}

#[cfg(test)]
mod tests {
    use super::Name;

    #[test]
    fn a_pit_lane_is_told_from_the_straight_beside_it_in_many_languages() {
        for name in
            ["Pitlane", "Boxengasse", "Voie des stands", "Corsia box", "ピットレーン", "Pit exit to Turn 2", "ClubPit"]
        {
            assert!(Name::new(name).is_of_pits(), "{name}");
        }
        for name in ["Pit Straight", "Reta dos Boxes", "Ligne droite des stands", "Boxengerade", "Hospital", "Pitt"] {
            assert!(!Name::new(name).is_of_pits(), "{name}");
        }
    }
}
