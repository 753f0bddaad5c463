use chicane_formats::{Medals, Tunable};

/// Gold, silver and bronze, as multiples of the bot's time on an empty road.
const ALLOWANCES: [f64; 3] = [1.05, 1.15, 1.3];

/// Medal times for a level that the bot laps in `lap_s`, rounded up to a tenth of a second.
pub fn medals_for(lap_s: f64) -> Medals {
    let [gold_s, silver_s, bronze_s] = ALLOWANCES.map(|allowance| (lap_s * allowance * 10.0).ceil() / 10.0);
    let mut medals = Medals { gold_s, silver_s, bronze_s };
    medals.clamp_to_ranges();
    medals
}
