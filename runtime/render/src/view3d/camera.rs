use glam::dcamera::rh::{proj::directx, view};
use glam::{DMat4, DVec2, DVec3};

const NEAR_M: f64 = 0.25;
/// How far an orthographic camera sees.
const ORTHOGRAPHIC_DEPTH_M: f64 = 4_000.0;

/// How a camera flattens the world. A wider picture shows more to the sides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    /// Things shrink with distance.
    Perspective {
        /// The angle from the bottom of the picture to its top.
        vertical_fov_deg: f64,
    },
    /// Things keep their size at any distance.
    Orthographic {
        /// How much of the world fits from the bottom of the picture to its top.
        height_m: f64,
    },
}

/// A point of view. Places in its picture run from (0, 0) at the top left to (1, 1) at the bottom right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where it stands in the world.
    pub eye: DVec3,
    /// The place that it looks at.
    pub target: DVec3,
    /// Roughly towards the top of the picture. It need not be square to the line of sight.
    pub up: DVec3,
    /// How much it takes in.
    pub lens: Lens,
}

impl Camera {
    /// An upright camera with a perspective lens.
    pub fn looking_at(eye: DVec3, target: DVec3, vertical_fov_deg: f64) -> Self {
        Self { eye, target, up: DVec3::Y, lens: Lens::Perspective { vertical_fov_deg } }
    }

    /// Unit vectors to the picture's right, to its top, and into it.
    pub fn axes(&self) -> [DVec3; 3] {
        let forward = (self.target - self.eye).normalize_or(DVec3::NEG_Z);
        let right = forward.cross(self.up).normalize_or(forward.any_orthonormal_vector());
        [right, right.cross(forward), forward]
    }

    /// The height of all that it sees at a depth.
    pub fn height_seen_m(&self, depth_m: f64) -> f64 {
        match self.lens {
            Lens::Perspective { vertical_fov_deg } => 2.0 * depth_m * (vertical_fov_deg / 2.0).to_radians().tan(),
            Lens::Orthographic { height_m } => height_m,
        }
    }

    /// Where a point falls in a picture `aspect` times as wide as it is high, unless it is behind the camera.
    pub fn project(&self, point: DVec3, aspect: f64) -> Option<DVec2> {
        let [across_m, up_m, depth_m] = self.axes().map(|axis| axis.dot(point - self.eye));
        (depth_m >= NEAR_M).then(|| DVec2::new(across_m / aspect, -up_m) / self.height_seen_m(depth_m) + 0.5)
    }

    /// The start and the unit direction of the ray through a place in the picture.
    pub fn ray(&self, place: DVec2, aspect: f64) -> (DVec3, DVec3) {
        let [right, up, forward] = self.axes();
        let aside = (right * (place.x - 0.5) * aspect - up * (place.y - 0.5)) * self.height_seen_m(1.0);
        match self.lens {
            Lens::Perspective { .. } => (self.eye, (forward + aside).normalize()),
            Lens::Orthographic { .. } => (self.eye + aside, forward),
        }
    }

    /// For places that are measured from `origin`. Depth is reversed, from 1 nearby to 0 far off, for precision.
    pub(super) fn clip_from_local(&self, origin: DVec3, aspect: f64) -> DMat4 {
        let [_, up, forward] = self.axes();
        let clip_from_view = match self.lens {
            Lens::Perspective { vertical_fov_deg } => {
                directx::perspective_infinite_reverse(vertical_fov_deg.to_radians(), aspect, NEAR_M)
            }
            Lens::Orthographic { height_m } => {
                let (across_m, up_m) = (height_m * aspect / 2.0, height_m / 2.0);
                directx::orthographic(-across_m, across_m, -up_m, up_m, ORTHOGRAPHIC_DEPTH_M, 0.0)
            }
        };
        clip_from_view * view::look_to_mat4(self.eye - origin, forward, up)
    }
}
