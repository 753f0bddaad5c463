use super::{BalloonSettings, CarSettings, Horizon, NavSettings, RaceSettings, TerrainSettings};
use crate::limits;
use crate::tunable::{FLAG, SEED, tunable};

tunable! {
    /// Every figure that holds for a level as a whole.
    pub struct Settings {
        /// The id of the theme wherever no span sets another.
        theme: String = "coast".into();
        /// The retro view's camera.
        camera: RetroCamera = RetroCamera::default();
        /// How the arcade car drives.
        handling: Handling = Handling::default();
        /// The cars that share the road, in either driving game.
        traffic: Traffic = Traffic::default();
        /// The arcade game's goal and clock.
        stage: Stage = Stage::default();
        /// Lap times to beat.
        medals: Medals = Medals::default();
        /// The unpainted land, and how it meets the road.
        terrain: TerrainSettings = TerrainSettings::default();
        /// What the navmesh takes a car to be able to do.
        nav: NavSettings = NavSettings::default();
        /// The rules of a race.
        race: RaceSettings = RaceSettings::default();
        /// How the race car drives.
        car: CarSettings = CarSettings::default();
        /// The rules of the balloon game.
        balloon: BalloonSettings = BalloonSettings::default();
        /// How the balloon's world curves away and fades.
        horizon: Horizon = Horizon::default();
    }

    /// The retro view's camera.
    #[derive(Copy)]
    pub struct RetroCamera {
        /// How far above the road the camera rides.
        height_m: f64 = 5.0, "Height", "m", 1.0..=50.0;
        /// A wider view feels faster.
        field_of_view_deg: f64 = 100.0, "Field of view", "°", 40.0..=150.0;
        /// How many road segments are drawn. Each is about 1 m long.
        draw_distance: u32 = 300, "Draw distance", "m", 20.0..=2_000.0;
        /// How quickly the distance fades. 0 is clear air.
        fog_density: f64 = 5.0, "Fog", "", 0.0..=50.0;
        /// Segments in each light or dark band of road.
        stripe_length: u32 = 3, "Stripe length", "m", 1.0..=50.0;
    }

    /// How the arcade car drives.
    #[derive(Copy)]
    pub struct Handling {
        /// The fastest that the car goes.
        top_speed_mps: f64 = 60.0, "Top speed", "m/s", 5.0..=200.0;
        /// Speed gained at full throttle.
        acceleration_mps2: f64 = 12.0, "Acceleration", "m/s²", 0.5..=200.0;
        /// Speed lost under the brake.
        braking_mps2: f64 = 60.0, "Braking", "m/s²", 1.0..=400.0;
        /// Speed lost with neither pedal down.
        coasting_mps2: f64 = 12.0, "Coasting", "m/s²", 0.0..=200.0;
        /// Half-widths of road crossed in a second, at top speed.
        steering: f64 = 2.0, "Steering", "/s", 0.1..=10.0;
        /// How hard curves push the car outward.
        centrifugal: f64 = 0.3, "Centrifugal", "", 0.0..=2.0;
        /// Further speed lost off the road.
        off_road_drag_mps2: f64 = 30.0, "Off-road drag", "m/s²", 0.0..=400.0;
        /// The speed below which leaving the road costs no more.
        off_road_speed_mps: f64 = 15.0, "Off-road speed", "m/s", 0.0..=200.0;
        /// The speed that a solid prop drops the car to.
        crash_speed_mps: f64 = 12.0, "Crash speed", "m/s", 0.0..=200.0;
    }

    /// The cars that share the road.
    #[derive(Copy)]
    pub struct Traffic {
        /// How many there are, over the whole road.
        cars: u32 = 200, "Cars", "", 0.0..=limits::TRAFFIC_CARS as f64;
        /// The cruising speed of the slowest.
        slowest_mps: f64 = 15.0, "Slowest", "m/s", 1.0..=200.0;
        /// The cruising speed of the fastest.
        fastest_mps: f64 = 45.0, "Fastest", "m/s", 1.0..=200.0;
        /// The cruising speed of the fastest lorry or bus.
        fastest_lorry_mps: f64 = 30.0, "Fastest lorry", "m/s", 1.0..=200.0;
        /// How far from the centre they drive. 1 is the road's edge.
        spread: f64 = 0.8, "Spread", "", 0.0..=1.0;
        /// How many segments ahead each driver looks.
        look_ahead: u32 = 20, "Look-ahead", "m", 5.0..=200.0;
        /// Another seed gives other traffic in the preview.
        seed: u32 = 0, "Seed", "", SEED;
    }

    /// An arcade run against the clock.
    #[derive(Copy)]
    pub struct Stage {
        /// The run ends at the end of the road, instead of wrapping into another lap.
        ends_at_goal: bool = false, "Ends at a goal", "", FLAG;
        /// Time on the clock at the start, which checkpoints add to. 0 sets no limit.
        time_limit_s: f64 = 0.0, "Time limit", "s", 0.0..=36_000.0;
    }

    /// Lap times to beat. 0 awards none.
    #[derive(Copy)]
    pub struct Medals {
        /// The slowest lap that wins gold.
        gold_s: f64 = 0.0, "Gold", "s", 0.0..=360_000.0;
        /// The slowest lap that wins silver.
        silver_s: f64 = 0.0, "Silver", "s", 0.0..=360_000.0;
        /// The slowest lap that wins bronze.
        bronze_s: f64 = 0.0, "Bronze", "s", 0.0..=360_000.0;
    }
}

impl RetroCamera {
    /// The distance from the eye to a screen two units high.
    pub fn depth(&self) -> f64 {
        1.0 / libm::tan((self.field_of_view_deg / 2.0).to_radians())
    }

    /// How far the car is ahead of the camera, which is also where it starts.
    pub fn car_ahead_m(&self) -> f64 {
        self.height_m * self.depth()
    }
}
