//! What a line's tags and name say about racing on it.

use chicane_formats::Passage;
use chicane_formats::track::LineFacts;

use super::words::Name;

const MOTOR_SPORTS: [&str; 5] = ["motor", "motorsport", "auto_racing", "car_racing", "rallycross"];
const UNPAVED: [&str; 10] =
    ["unpaved", "dirt", "gravel", "fine_gravel", "ground", "earth", "grass", "sand", "mud", "compacted"];
/// A width outside these is a mistake, or is not the road's.
const WIDTHS_M: std::ops::RangeInclusive<f64> = 3.0..=60.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Traits {
    pub name: String,
    pub circuits: Vec<String>,
    /// An ordinary road in a file that has raceways. Only a lap that is built by hand takes one.
    pub is_street: bool,
    pub is_pit: bool,
    /// For karts, motocross or a sport with no engines.
    pub is_minor: bool,
    pub is_unpaved: bool,
    /// From 0 to 1: how sure it is that the usual lap keeps off it.
    pub doubt: f64,
    /// Whether it is driven against the order of its points, if it is driven one way only.
    pub one_way_backwards: Option<bool>,
    pub width_m: Option<f64>,
    pub passage: Passage,
    /// Where two roads cross, the higher layer is on top.
    pub layer: i32,
}

impl Traits {
    pub fn of_all(lines: &[LineFacts], lengths_m: &[f64]) -> Vec<Self> {
        let has_raceways = lines.iter().any(LineFacts::is_raceway);
        let mut all: Vec<Self> = lines.iter().map(|facts| Self::of(facts, has_raceways)).collect();
        all.resize(lengths_m.len(), Self::default());
        // Where most of a file is named after the pits, that is the track's own name.
        let length_of = |wanted: fn(&Self) -> bool| -> f64 {
            all.iter().zip(lengths_m).filter(|(traits, _)| wanted(traits)).map(|(_, length_m)| length_m).sum()
        };
        if length_of(|traits| traits.is_pit) > 2.0 * length_of(|traits| !traits.is_pit && !traits.is_street) {
            for traits in &mut all {
                traits.is_pit = false;
            }
        }
        all
    }

    fn of(facts: &LineFacts, has_raceways: bool) -> Self {
        let is_set = |key: &str| facts.tag(key).is_some_and(|value| !["no", "false", "0"].contains(&value));
        let labels = ["ref", "description"].iter().filter_map(|key| facts.tag(key)).filter(|_| facts.name.is_empty());
        let names: Vec<Name> = facts.names().chain(labels).map(Name::new).collect();
        let is_named = |test: fn(&Name) -> bool| names.iter().any(test);

        let is_public = facts.tag("highway").is_some() && !facts.is_raceway();
        let is_tagged_pit =
            ["raceway", "service"].iter().filter_map(|key| facts.tag(key)).any(|kind| kind.contains("pit"));
        let is_pit = is_tagged_pit
            || is_set("pit_lane")
            || is_named(if is_public { Name::is_only_of_pits } else { Name::is_of_pits });
        let is_for_cars =
            facts.tag("sport").map(|sports| sports.split(';').any(|sport| MOTOR_SPORTS.contains(&sport.trim())));
        let is_slow = facts.number("maxspeed").is_some_and(|limit| limit <= 100.0);
        let is_aside = is_named(Name::is_of_alternative) || is_named(Name::is_unusual) || is_set("service");
        let is_disused = is_set("disused") || is_set("abandoned") || is_set("disused:highway");
        let is_limited = is_slow && facts.tag("highway") == Some("raceway");

        let passage = match (is_set("bridge"), is_set("tunnel") && facts.tag("tunnel") != Some("building_passage")) {
            (true, _) => Passage::Bridge,
            (_, true) => Passage::Tunnel,
            _ => Passage::Ground,
        };
        let usual_layer = i32::from(passage == Passage::Bridge) - i32::from(is_set("tunnel") || is_set("covered"));
        Self {
            name: facts.name.clone(),
            circuits: facts.circuits.clone(),
            is_street: has_raceways && is_public && !is_pit,
            is_pit,
            is_minor: is_for_cars == Some(false) || is_named(Name::is_of_minor_track),
            is_unpaved: facts.tag("surface").is_some_and(|surface| UNPAVED.contains(&surface)),
            doubt: if is_aside || is_disused {
                1.0
            } else if is_limited {
                0.5
            } else {
                0.0
            },
            one_way_backwards: one_way_backwards(facts),
            width_m: facts.metres("width").or(facts.metres("est_width")).filter(|width_m| WIDTHS_M.contains(width_m)),
            passage,
            layer: facts.tag("layer").and_then(|layer| layer.parse().ok()).unwrap_or(usual_layer),
        }
    }
}

fn one_way_backwards(facts: &LineFacts) -> Option<bool> {
    // A race doesn't keep to the traffic's rules, so on a public road only its relation's word counts.
    let is_closed_for_racing = facts.is_raceway() && facts.tag("highway").is_some_and(|kind| kind != "raceway");
    match facts.tag("circuit:direction").or(facts.tag("oneway").filter(|_| !is_closed_for_racing))? {
        "yes" | "true" | "1" | "forward" => Some(false),
        "-1" | "reverse" | "backward" => Some(true),
        _ => None,
    }
}
