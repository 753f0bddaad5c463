//! Gears that exist only for the ear. No game has any.

use chicane_world::maths::lerp;

const IDLE_RPM: f64 = 1_100.0;
/// Pulling away, the clutch slips at this.
const LAUNCH_RPM: f64 = 3_400.0;
const LIMIT_RPM: f64 = 7_000.0;
/// The share of the car's top speed at which each gear reaches the limit.
const GEARS: [f64; 5] = [0.26, 0.44, 0.63, 0.83, 1.06];
/// It changes down only this far into the lower gear, so a steady speed never hunts between two.
const CHANGE_DOWN: f64 = 0.85;
/// Boosts and hills take a car past its top speed.
const MOST_OVER_REV: f64 = 1.15;

#[derive(Default)]
pub struct Gearbox {
    gear: usize,
}

impl Gearbox {
    /// The engine's speed, at a share of the car's top speed.
    pub fn rpm(&mut self, pace: f64, throttle: f64) -> f64 {
        while self.gear + 1 < GEARS.len() && pace > GEARS[self.gear] {
            self.gear += 1;
        }
        while self.gear > 0 && pace < GEARS[self.gear - 1] * CHANGE_DOWN {
            self.gear -= 1;
        }
        let in_gear_rpm = (pace / GEARS[self.gear]).min(MOST_OVER_REV) * LIMIT_RPM;
        let slipping_rpm = lerp(IDLE_RPM, LAUNCH_RPM, throttle);
        in_gear_rpm.max(slipping_rpm)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn revs_climb_with_speed_and_fall_at_each_change_of_gear() {
        let mut gearbox = Gearbox::default();
        let revs: Vec<f64> = (0..=100).map(|percent| gearbox.rpm(f64::from(percent) / 100.0, 1.0)).collect();
        assert_eq!(revs.windows(2).filter(|pair| pair[1] < pair[0]).count(), GEARS.len() - 1);
        assert!(revs.iter().all(|rpm| (LAUNCH_RPM..=LIMIT_RPM).contains(rpm)));
    }

    #[test]
    fn a_speed_that_wavers_about_a_change_of_gear_stays_in_one() {
        let mut gearbox = Gearbox::default();
        let [above, below] = [0.01, -0.01].map(|waver| gearbox.rpm(GEARS[1] + waver, 1.0));
        assert!(below < above);
    }
}
