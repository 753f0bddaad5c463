use crate::tunable::{COORDINATE, tunable};

tunable! {
    /// What the navmesh takes a car to be able to do.
    #[derive(Copy)]
    pub struct NavSettings {
        /// The steepest face that counts as drivable. Bots take anything steeper for a wall.
        max_slope_deg: f64 = 35.0, "Slope limit", "°", 1.0..=80.0;
        /// The highest ledge that a car can mount.
        step_height_m: f64 = 0.5, "Step height", "m", 0.05..=5.0;
        /// How far the mesh keeps from walls and edges.
        agent_radius_m: f64 = 1.0, "Agent radius", "m", 0.0..=10.0;
        /// The headroom that a car needs.
        agent_height_m: f64 = 2.0, "Agent height", "m", 0.5..=20.0;
        /// Smaller cells follow edges more closely, and bake more slowly.
        cell_size_m: f64 = 0.5, "Cell size", "m", 0.1..=2.0;
    }

    /// A solid wall along a polyline.
    pub struct Wall {
        /// Its corners as (right, ahead) in metres, from its object's place and turn.
        points: Vec<(f64, f64)> = Vec::new();
        /// How far it rises above the ground.
        height_m: f64 = 1.5, "Height", "m", 0.05..=100.0;
        /// From one face to the other.
        thickness_m: f64 = 0.6, "Thickness", "m", 0.02..=50.0;
    }

    /// A wedge, centred on its object's place, that rises in the direction that it faces.
    #[derive(Copy)]
    pub struct Ramp {
        /// From the foot to the lip, on the map.
        length_m: f64 = 14.0, "Length", "m", 0.5..=500.0;
        /// From side to side.
        width_m: f64 = 8.0, "Width", "m", 0.5..=500.0;
        /// How far the lip is above the foot.
        height_m: f64 = 2.5, "Height", "m", 0.05..=100.0;
    }

    /// A box, centred on its object's place, whose top can be driven on.
    #[derive(Copy)]
    pub struct Platform {
        /// In the direction that it faces.
        length_m: f64 = 20.0, "Length", "m", 0.5..=1_000.0;
        /// From side to side.
        width_m: f64 = 10.0, "Width", "m", 0.5..=1_000.0;
        /// How far its top is above its base.
        height_m: f64 = 2.5, "Height", "m", 0.05..=100.0;
    }

    /// The start line. Cars line up behind it.
    #[derive(Copy)]
    pub struct StartGrid {
        /// Cars side by side.
        columns: u32 = 2, "Columns", "", 1.0..=8.0;
        /// From one row to the next.
        row_gap_m: f64 = 8.0, "Row gap", "m", 3.0..=50.0;
        /// From one car to the one beside it.
        column_gap_m: f64 = 4.0, "Column gap", "m", 2.2..=30.0;
    }

    /// A gate that cars must pass. In a timed stage it adds time.
    #[derive(Copy)]
    pub struct Checkpoint {
        /// Gates are passed from the lowest number up, and in road order where numbers are equal.
        order: u32 = 0, "Order", "", 0.0..=9_999.0;
        /// From post to post. 0 spans the road.
        width_m: f64 = 0.0, "Width", "m", 0.0..=1_000.0;
        /// Time added to the clock of an arcade stage.
        extra_time_s: f64 = 30.0, "Extra time", "s", 0.0..=3_600.0;
    }

    /// A picture under the map, for tracing.
    pub struct ReferencePicture {
        /// Relative to the level, with `/`.
        path: String = String::new();
        /// Position of its centre to the east.
        x_m: f64 = 0.0, "X", "m", COORDINATE;
        /// Position of its centre to the south.
        z_m: f64 = 0.0, "Z", "m", COORDINATE;
        /// How wide the picture is on the map.
        width_m: f64 = 1_000.0, "Width", "m", 1.0..=200_000.0;
        /// 0 hides it, and 1 hides the ground under it.
        opacity: f64 = 0.6, "Opacity", "", 0.0..=1.0;
    }
}
