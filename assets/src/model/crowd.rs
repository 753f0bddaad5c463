//! Spectators, with as few triangles as still read as people.

use glam::{Vec3, vec3};

use super::solid::Solid;

const SHIRTS: [&str; 10] = ["red", "yellow", "white", "blue", "orange", "teal", "red", "pink", "white", "purple"];
const SKINS: [&str; 4] = ["plaster", "timber", "plaster", "bark"];

/// A row of people who face -Z, as shapes and their materials. Those who sit have their backs to a wall at `at`.
pub(super) fn row(at: Vec3, width_m: f32, count: u32, seed: u64, seated: bool) -> Vec<(Solid, &'static str)> {
    let mut random = fastrand::Rng::with_seed(seed);
    let (mut shapes, mut shirt) = (Vec::new(), 0);
    for index in 0..count {
        let [aside, ahead, growth] = [(); 3].map(|()| f32::from(random.i8(-100..=100)) / 100.0);
        let x = ((index as f32 + 0.5 + 0.15 * aside) / count as f32 - 0.5) * width_m;
        let foot = at + vec3(x, 0.0, if seated { 0.0 } else { 0.25 * ahead });
        // No two neighbours are dressed alike.
        shirt = (shirt + usize::from(random.u8(1..4))) % SHIRTS.len();
        let skin = SKINS[usize::from(random.u8(..)) % SKINS.len()];
        let person = if seated { sitting(SHIRTS[shirt], skin) } else { standing(SHIRTS[shirt], skin) };
        for (mut solid, material) in person {
            for point in &mut solid.points {
                *point = foot + *point * (1.0 + 0.08 * growth);
            }
            shapes.push((solid, material));
        }
    }
    shapes
}

/// Each shape is folded down its middle, so that it shows from along the road and from above too.
fn sitting(shirt: &'static str, skin: &'static str) -> Vec<(Solid, &'static str)> {
    let folded = |bottom: Vec3, top: Vec3, side: Vec3| Solid::face(vec![bottom, side.with_x(-side.x), top, side]);
    vec![
        (folded(vec3(0.0, -0.25, -1.1), vec3(0.0, 1.05, -0.35), vec3(0.66, 0.7, 0.0)), shirt),
        (folded(vec3(0.0, 0.85, -0.62), vec3(0.0, 1.55, -0.3), vec3(0.33, 1.25, -0.1)), skin),
    ]
}

fn standing(shirt: &'static str, skin: &'static str) -> Vec<(Solid, &'static str)> {
    let ring = |half_width: f32, y: f32| {
        [(-1.0, 0.4), (1.0, 0.4), (0.0, -0.8)].map(|(x, z)| vec3(x * half_width, y, z * half_width)).to_vec()
    };
    vec![
        (Solid::loft(&[ring(0.0, 0.0), ring(0.33, 1.0)]), "slate"),
        (Solid::loft(&[ring(0.0, 0.45), ring(0.52, 1.5), ring(0.0, 1.7)]), shirt),
        (Solid::loft(&[ring(0.0, 1.5), ring(0.27, 1.88), ring(0.0, 2.08)]), skin),
    ]
}
