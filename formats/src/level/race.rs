use crate::limits;
use crate::tunable::{FLAG, tunable};

tunable! {
    /// The rules of a race.
    #[derive(Copy)]
    pub struct RaceSettings {
        /// Laps of a closed road. An open road is raced once, from end to end.
        laps: u32 = 3, "Laps", "", 1.0..=999.0;
        /// Cars on the grid, the player's included. They alternate between the two teams.
        racers: u32 = 8, "Racers", "", 1.0..=limits::RACERS as f64;
        /// How close to the limit rivals drive.
        bot_skill: f64 = 0.7, "Bot skill", "", 0.0..=1.0;
        /// The share of rivals that are learners. The rest are aces.
        learner_share: f64 = 0.25, "Learners", "", 0.0..=1.0;
        /// The wait on the grid.
        countdown_s: f64 = 3.0, "Countdown", "s", 0.0..=10.0;
    }

    /// The race car, which players and bots share.
    #[derive(Copy)]
    pub struct CarSettings {
        /// The most that the tyres give on asphalt, for braking, turning and driving together.
        grip_mps2: f64 = 20.0, "Grip", "m/s²", 2.0..=100.0;
        /// Acceleration at full throttle.
        engine_mps2: f64 = 12.0, "Engine", "m/s²", 1.0..=100.0;
        /// The speed at which the engine gives no more.
        top_speed_mps: f64 = 60.0, "Top speed", "m/s", 5.0..=200.0;
        /// The radius of a turn at full lock.
        tightest_turn_m: f64 = 5.0, "Tightest turn", "m", 1.0..=50.0;
        /// The size of the disc that collides.
        radius_m: f64 = 1.0, "Radius", "m", 0.3..=5.0;
    }

    /// A correction to the learner bot at one place, learnt or set by hand.
    #[derive(Copy)]
    pub struct BotOffset {
        /// Shifts the bot's aim to the right of the route, or to the left if negative.
        right_m: f64 = 0.0, "Right", "m", -50.0..=50.0;
        /// Shifts the bot's aim along the route.
        ahead_m: f64 = 0.0, "Ahead", "m", -50.0..=50.0;
        /// The fastest that the bot passes here. 0 sets no cap.
        speed_cap_mps: f64 = 0.0, "Speed cap", "m/s", 0.0..=200.0;
        /// Training leaves a locked offset as it is.
        locked: bool = false, "Locked", "", FLAG;
        /// A hash of the road nearby when the offset was made. It is stale once that differs.
        road_key: u32 = 0;
    }
}
