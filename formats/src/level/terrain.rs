use crate::tunable::{SEED, tunable};

tunable! {
    /// The land wherever nobody has painted, and how it meets the road.
    pub struct TerrainSettings {
        /// The id of the built-in palette, for a level without one of its own.
        palette: String = "meadow".into();
        /// The id of the matcap that lights the 3D view.
        matcap: String = "daylight".into();
        /// The side of one cell. A tile is 32 cells across.
        cell_size_m: f64 = 4.0, "Cell size", "m", 1.0..=32.0;
        /// Another seed gives other hills.
        seed: u32 = 0, "Seed", "", SEED;
        /// How far the unpainted hills rise and fall.
        hill_height_m: f64 = 18.0, "Hill height", "m", 0.0..=300.0;
        /// The usual distance from one hilltop to the next.
        hill_spacing_m: f64 = 320.0, "Hill spacing", "m", 20.0..=5_000.0;
        /// Land below this height is under water.
        water_level_m: f64 = -7.0, "Water level", "m", -1_000.0..=1_000.0;
        /// Level ground beside each edge of the road.
        road_margin_m: f64 = 6.0, "Road margin", "m", 0.0..=60.0;
        /// The distance over which the land returns to its own height.
        road_falloff_m: f64 = 36.0, "Road falloff", "m", 1.0..=150.0;
        /// How far away the 3D view's fog hides everything.
        view_distance_m: f64 = 700.0, "View distance", "m", 100.0..=4_000.0;
    }
}
