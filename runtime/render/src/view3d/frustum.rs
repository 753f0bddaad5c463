use chicane_assets::Model;
use glam::{DMat4, Vec3, Vec4};

/// The middle of the box round a model, and from there to the box's greatest corner.
pub(super) fn box_round(model: &Model) -> (Vec3, Vec3) {
    let corners = model.positions.iter().map(|&position| [Vec3::from(position); 2]);
    let [low, high] = corners.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
    ((low + high) / 2.0, (high - low) / 2.0)
}

/// The four sides of a view, as planes that face inward.
pub(super) struct Frustum([Vec4; 4]);

impl Frustum {
    pub fn new(clip_from_local: DMat4) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| clip_from_local.row(row).as_vec4());
        Self([w + x, w - x, w + y, w - y])
    }

    /// Whether any part of a box may be inside it. `half` is from the box's middle to its greatest corner.
    pub fn touches(&self, centre: Vec3, half: Vec3) -> bool {
        self.0.iter().all(|plane| {
            let reach = plane.x.abs() * half.x + plane.y.abs() * half.y + plane.z.abs() * half.z;
            plane.x * centre.x + plane.y * centre.y + plane.z * centre.z + plane.w + reach >= 0.0
        })
    }
}
