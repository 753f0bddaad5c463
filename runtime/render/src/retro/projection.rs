//! Where the road lands on the screen. Curves are faked by shifting each segment sideways.

use chicane_formats::RetroCamera;
use chicane_game::arcade::CURVE_LIMIT;
use chicane_world::Road;
use chicane_world::maths::lerp;
use chicane_world::road::{Frame, Segment, UNIT_CURVE_RADIUS_M};

/// The shape of screen that the field of view is for. A wider one shows more to the sides.
const USUAL_ASPECT: f64 = 4.0 / 3.0;
/// A narrower screen than this shows more above and below, and no less to the sides.
const NARROWEST_ASPECT: f64 = 1.0;
/// The share of a tall screen's extra height that goes to the sky.
const SKY_SHARE: f64 = 0.65;
/// A curve of 1 adds this much to the sideways slope in each metre.
const SLOPE_PER_CURVE: f64 = 1.0 / 200.0;
/// Nothing nearer the eye than this is drawn.
pub(super) const NEAR_M: f64 = 0.05;

/// A pixel, and how many metres ahead of the camera it is.
pub(super) type Spot = [f32; 3];

/// Where the view is from.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    /// Of the car that the camera follows.
    pub distance_m: f64,
    /// That car's place across the road, where -1 and +1 are the left and right edges.
    pub offset: f64,
    /// Whether the road's start follows its end. If not, the road runs straight on past both.
    pub wraps: bool,
}

/// What becomes of the view near a junction.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Swing {
    /// From 0 where curves are drawn sharper than they are, to 1 where they are true, as other roads are beside them.
    pub truth: f64,
    /// How far the camera is turned to the right of the road.
    pub turn_rad: f64,
}

/// A cross-section of the road on the screen, in pixels from the top left.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row {
    /// Ahead of the camera.
    pub z_m: f64,
    /// Of the centre line.
    pub x_px: f64,
    /// Of the road's surface, counted down from the top.
    pub y_px: f64,
    /// The size of a metre across the road, and of a metre of anything that stands on it.
    pub px_per_m: f64,
    /// From the centre line to the left edge.
    pub left_m: f64,
    /// From the centre line to the right edge.
    pub right_m: f64,
    /// How many segments along the road it is. Past an end that doesn't wrap, it is out of range.
    pub(super) segments: f64,
    shift_m: f64,
    height_m: f64,
    /// How far the surface drops for each metre to the right.
    tilt: f64,
}

/// One segment in view.
#[derive(Clone, Copy, Debug)]
pub struct Slice<'road> {
    /// Its place in [`Road::segments`]. Past an end that doesn't wrap, it is out of range.
    pub index: isize,
    /// The segment, or past an end that doesn't wrap, the one at that end.
    pub segment: &'road Segment,
    /// The end that is closer to the camera.
    pub near: Row,
    /// The end that is further from the camera.
    pub far: Row,
    /// Its centre line, and whatever stands on that, is hidden below this line.
    pub clip_y_px: f64,
    /// Off where it faces away, lies behind a crest, or covers no row of pixels.
    pub drawn: bool,
    /// The share of its colour that shows through the fog.
    pub clear: f64,
}

/// The road as one camera sees it.
pub struct Projection<'road> {
    /// From the camera's own segment outward.
    pub slices: Vec<Slice<'road>>,
    pub(super) size_px: [f64; 2],
    /// The height of the screen that the picture is scaled for, which a tall one exceeds.
    pub(super) usual_height_px: f64,
    pub(super) horizon_px: f64,
    /// The camera's distance along the road. It may be negative.
    pub(super) camera_m: f64,
    depth: f64,
    eye_lateral_m: f64,
    eye_height_m: f64,
}

impl<'road> Projection<'road> {
    /// Projects the road ahead of `from`, out to the camera's draw distance, onto a screen of this width and height.
    pub fn new(road: &'road Road, camera: &RetroCamera, from: Viewpoint, size_px: [u32; 2]) -> Self {
        Self::raised(road, camera, from, size_px, 0.0, Swing::default())
    }

    /// The same, for a car that is `rise_m` above the road, and may be near a junction.
    pub(super) fn raised(
        road: &'road Road,
        camera: &RetroCamera,
        from: Viewpoint,
        size_px: [u32; 2],
        rise_m: f64,
        swing: Swing,
    ) -> Self {
        let [width_px, height_px] = size_px.map(f64::from);
        let usual_height_px = height_px.min(width_px / NARROWEST_ASPECT);
        let car = road.frame_at(from.distance_m);
        let camera_m = from.distance_m - camera.car_ahead_m();
        let mut projection = Self {
            slices: Vec::with_capacity(camera.draw_distance as usize),
            size_px: [width_px, height_px],
            usual_height_px,
            horizon_px: usual_height_px / 2.0 + (height_px - usual_height_px) * SKY_SHARE,
            camera_m: if from.wraps { road.wrap(camera_m) } else { camera_m },
            depth: camera.depth(),
            eye_lateral_m: car.lateral_m(from.offset),
            eye_height_m: car.point(car.lateral_m(from.offset)).y + rise_m + camera.height_m,
        };
        if !road.is_empty() {
            projection.walk(road, camera, from.wraps, swing);
        }
        projection
    }

    /// The cross-section `z_m` ahead of the camera and the slice that it is on, if that is within sight.
    pub(super) fn at(&self, z_m: f64) -> Option<(Row, &Slice<'road>)> {
        let slice = self.slices.get(self.slices.partition_point(|slice| slice.far.z_m <= z_m))?;
        (z_m >= NEAR_M).then(|| (self.within(slice, z_m), slice))
    }

    /// A slice's near end, or as near as can be drawn. `None` if all of it is behind the eye.
    pub(super) fn visible_near(&self, slice: &Slice) -> Option<Row> {
        (slice.far.z_m > NEAR_M).then(|| if slice.near.z_m < NEAR_M { self.within(slice, NEAR_M) } else { slice.near })
    }

    fn walk(&mut self, road: &'road Road, camera: &RetroCamera, wraps: bool, swing: Swing) {
        let segments = road.segments();
        let slope_per_curve = lerp(SLOPE_PER_CURVE, 1.0 / UNIT_CURVE_RADIUS_M, swing.truth);
        let (first, driven_m) = match self.camera_m {
            ..0.0 => (self.camera_m.floor() as isize, self.camera_m - self.camera_m.floor()),
            _ => {
                let index = road.index_at(self.camera_m);
                (index as isize, self.camera_m - segments[index].distance_m)
            }
        };
        let (mut z_m, mut shift_m, mut slope, mut clip_y_px) = (-driven_m, 0.0, 0.0, self.size_px[1]);
        for count in 0..camera.draw_distance as isize {
            let index = if wraps { (first + count) % segments.len() as isize } else { first + count };
            let nearest = index.clamp(0, segments.len() as isize - 1) as usize;
            let segment = &segments[nearest];
            let (ends, curve, length_m) = match index - nearest as isize {
                0 => ([&segment.near, road.far(nearest)], segment.curve, segment.length_m),
                ..0 => ([&segment.near; 2], 0.0, 1.0),
                _ => ([road.far(nearest); 2], 0.0, 1.0),
            };
            let bend = curve.clamp(-CURVE_LIMIT, CURVE_LIMIT) * slope_per_curve;
            if count == 0 {
                // It turns about the car, which stays in the middle.
                slope = -bend * driven_m - swing.turn_rad;
                shift_m = swing.turn_rad * (camera.car_ahead_m() + driven_m);
            }
            let near = self.row_of(ends[0], index, z_m, shift_m);
            (z_m, shift_m, slope) = (z_m + length_m, shift_m + slope * length_m, slope + bend * length_m);
            let far = self.row_of(ends[1], index + 1, z_m, shift_m);
            let (near_row, far_row) = (near.y_px.round(), far.y_px.round());
            let drawn = near.z_m >= NEAR_M && far_row < near_row && far_row < clip_y_px;
            let depth_share = count as f64 / f64::from(camera.draw_distance);
            let clear = (-camera.fog_density * depth_share * depth_share).exp();
            self.slices.push(Slice { index, segment, near, far, clip_y_px, drawn, clear });
            if drawn {
                clip_y_px = near_row;
            }
        }
    }

    fn row_of(&self, frame: &Frame, segment: isize, z_m: f64, shift_m: f64) -> Row {
        let (left_m, right_m, height_m) = (frame.left_m, frame.right_m, frame.position.y);
        let (segments, tilt) = (segment as f64, frame.bank_rad.tan());
        self.projected(Row { z_m, segments, shift_m, height_m, tilt, left_m, right_m, ..Row::default() })
    }

    fn within(&self, Slice { near, far, .. }: &Slice, z_m: f64) -> Row {
        let share = (z_m - near.z_m) / (far.z_m - near.z_m);
        self.projected(Row {
            z_m,
            segments: near.segments + share,
            tilt: lerp(near.tilt, far.tilt, share),
            shift_m: lerp(near.shift_m, far.shift_m, share),
            height_m: lerp(near.height_m, far.height_m, share),
            left_m: lerp(near.left_m, far.left_m, share),
            right_m: lerp(near.right_m, far.right_m, share),
            ..Row::default()
        })
    }

    fn projected(&self, row: Row) -> Row {
        let (scale, half_height_px) = (self.depth / row.z_m.max(NEAR_M), self.usual_height_px / 2.0);
        let px_per_m = scale * half_height_px * USUAL_ASPECT;
        let x_px = self.size_px[0] / 2.0 + (row.shift_m - self.eye_lateral_m) * px_per_m;
        Row {
            x_px,
            y_px: self.horizon_px - half_height_px * scale * (row.height_m - self.eye_height_m),
            px_per_m,
            ..row
        }
    }
}

impl Row {
    /// The pixel `lateral_m` to the right of the centre line, and `up_m` above the road.
    pub(super) fn point(&self, lateral_m: f64, up_m: f64) -> [f32; 2] {
        let drop_m = lateral_m.clamp(-self.left_m, self.right_m) * self.tilt;
        let y_px = self.raised(-drop_m).y_px - up_m * self.px_per_m;
        [(self.x_px + lateral_m * self.px_per_m) as f32, y_px as f32]
    }

    /// The same on the road's surface, or level with its edge.
    pub(super) fn spot(&self, lateral_m: f64) -> Spot {
        let [x_px, y_px] = self.point(lateral_m, 0.0);
        [x_px, y_px, self.z_m as f32]
    }

    /// The row on ground that is `rise_m` higher. Like hills, that is drawn flatter than what stands on it.
    pub(super) fn raised(&self, rise_m: f64) -> Self {
        Self { y_px: self.y_px - rise_m * self.px_per_m / USUAL_ASPECT, height_m: self.height_m + rise_m, ..*self }
    }

    /// The height in the world of the road's surface, or of its nearer edge.
    pub(super) fn surface_height_m(&self, lateral_m: f64) -> f64 {
        self.height_m - lateral_m.clamp(-self.left_m, self.right_m) * self.tilt
    }

    /// How far clockwise the surface is turned on the screen.
    pub(super) fn lean_rad(&self) -> f64 {
        (self.tilt / USUAL_ASPECT).atan()
    }
}
