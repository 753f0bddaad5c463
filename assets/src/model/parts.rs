//! The language of `models/*.ron`, and its meshing.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3, vec2, vec3};
use ron::extensions::Extensions;
use serde::{Deserialize, Deserializer};

use super::solid::{Solid, polygon};
use super::{Model, crowd, lettering};
use crate::palette::{material_square, square_uv};

/// A shape, or a group that paints, moves or repeats the parts in it. Lengths are in metres.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum Part {
    /// Standing on `at`. `top` scales the width and length of its top face.
    Box { at: Vec3, size: Vec3, top: Option<Vec2> },
    /// (radius, height) rings, listed upward. With a `stripe` it has no ends, and every other side is that material.
    Lathe {
        at: Option<Vec3>,
        sides: u32,
        rings: Vec<(f32, f32)>,
        jitter: Option<f32>,
        seed: Option<u64>,
        stripe: Option<Material>,
    },
    /// A faceted ball, cut off at the ground.
    Blob { at: Vec3, radii: Vec3, sides: Option<u32>, rings: Option<u32>, jitter: Option<f32>, seed: Option<u64> },
    /// Along (x, y, z, radius) points.
    Tube { sides: u32, path: Vec<(f32, f32, f32, f32)> },
    /// Through (z, bottom, top, half-width at the bottom, half-width at the top) sections.
    Hull(Vec<(f32, f32, f32, f32, f32)>),
    /// A convex (x, y) profile, drawn out between two values of z.
    Extrude { z: (f32, f32), profile: Vec<Vec2> },
    /// A one-sided rectangle centred on `at`, such as a window.
    Panel { facing: Facing, at: Vec3, size: Vec2 },
    /// A one-sided regular polygon.
    Disc { facing: Facing, at: Vec3, radius: f32, sides: u32 },
    /// A two-sided fan from its first point, such as a leaf or a sail.
    Sheet(Vec<Vec3>),
    /// One-sided text that faces +Z, centred on `at`.
    Lettering { at: Vec3, height: f32, text: String },
    /// A row of spectators in their own colours, centred on `at`.
    Crowd { at: Vec3, width: f32, count: u32, seed: u64, seated: bool },
    /// A material, and the shades at the bottom and the top of each shape.
    Paint(Material, (f32, f32), Vec<Part>),
    /// Turned about X, Y and then Z, and moved.
    Place { at: Option<Vec3>, turn_deg: Option<Vec3>, parts: Vec<Part> },
    /// As given, and mirrored in X.
    Mirror(Vec<Part>),
    /// This many copies round the Y axis.
    Around(u32, Vec<Part>),
    /// This many copies, a step apart.
    Row(u32, Vec3, Vec<Part>),
}

#[derive(Clone, Copy, Deserialize)]
enum Facing {
    Front,
    Back,
    Right,
    Up,
}

impl Facing {
    /// Stands a flat outline at `at`, with its front this way.
    fn face(self, at: Vec3, outline: impl Iterator<Item = Vec2>) -> Solid {
        let (right, up) = match self {
            Self::Front => (Vec3::NEG_X, Vec3::Y),
            Self::Back => (Vec3::X, Vec3::Y),
            Self::Right => (Vec3::NEG_Z, Vec3::Y),
            Self::Up => (Vec3::X, Vec3::NEG_Z),
        };
        Solid::face(outline.map(|point| at + right * point.x + up * point.y).collect())
    }
}

/// A material's square in the palette image, written as its name.
#[derive(Clone, Copy)]
struct Material(u32);

impl<'de> Deserialize<'de> for Material {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        material_square(&name).map(Self).ok_or_else(|| serde::de::Error::custom(format!("no material {name:?}")))
    }
}

/// What the enclosing groups have settled for a part.
#[derive(Clone, Copy)]
struct Context {
    model_from_part: Affine3A,
    material: Material,
    shades: (f32, f32),
}

const SQUARE: [Vec2; 4] = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];

impl Model {
    pub(crate) fn from_parts(source: &str) -> Result<Self, ron::error::SpannedError> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let parts: Vec<Part> = options.from_str(source)?;
        let material = Material(material_square("white").unwrap_or_default());
        let context = Context { model_from_part: Affine3A::IDENTITY, material, shades: (0.0, 1.0) };
        let mut model = Self::default();
        model.add_group(&parts, context, [Affine3A::IDENTITY]);
        Ok(model)
    }

    fn add_group(&mut self, parts: &[Part], context: Context, copies: impl IntoIterator<Item = Affine3A>) {
        for copy in copies {
            for part in parts {
                self.add_part(part, Context { model_from_part: context.model_from_part * copy, ..context });
            }
        }
    }

    fn add_part(&mut self, part: &Part, context: Context) {
        match *part {
            Part::Box { at, size, top } => {
                let ring = |y: f32, scale: Vec2| SQUARE.map(|c| at + size * level(c * scale, y)).to_vec();
                self.add(Solid::loft(&[ring(0.0, Vec2::ONE), ring(1.0, top.unwrap_or(Vec2::ONE))]), context);
            }
            Part::Lathe { at, sides, ref rings, jitter, seed, stripe } => {
                let rings = lathe(at.unwrap_or_default(), sides, rings, Jitter::new(jitter.unwrap_or(0.0), seed));
                if let Some(material) = stripe {
                    self.add(Solid::walls(&rings, |side| side % 2 == 0), context);
                    self.add(Solid::walls(&rings, |side| side % 2 == 1), Context { material, ..context });
                } else {
                    self.add(Solid::loft(&rings), context);
                }
            }
            Part::Blob { at, radii, sides, rings, jitter, seed } => {
                let mut ball = ball(sides.unwrap_or(5), rings.unwrap_or(2), Jitter::new(jitter.unwrap_or(0.12), seed));
                for point in ball.iter_mut().flatten() {
                    *point = at + *point * radii;
                    point.y = point.y.max(0.0);
                }
                self.add(Solid::loft(&ball), context);
            }
            Part::Tube { sides, ref path } => self.add(Solid::loft(&tube(sides, path)), context),
            Part::Hull(ref sections) => {
                let ring = |&(z, bottom, top, below, above): &(f32, f32, f32, f32, f32)| {
                    vec![vec3(-below, bottom, z), vec3(below, bottom, z), vec3(above, top, z), vec3(-above, top, z)]
                };
                self.add(Solid::loft(&sections.iter().map(ring).collect::<Vec<_>>()), context);
            }
            Part::Extrude { z, ref profile } => {
                let rings = [z.0, z.1].map(|z| profile.iter().map(|point| point.extend(z)).collect());
                self.add(Solid::loft(&rings), context);
            }
            Part::Panel { facing, at, size } => {
                self.add(facing.face(at, SQUARE.into_iter().map(|corner| corner * size)), context);
            }
            Part::Disc { facing, at, radius, sides } => {
                self.add(facing.face(at, polygon(sides, 0.0).map(|corner| corner * radius)), context);
            }
            Part::Sheet(ref points) => self.add(Solid::face(points.clone()).two_sided(), context),
            Part::Lettering { at, height, ref text } => {
                for corners in lettering::outlines(text) {
                    self.add(Facing::Back.face(at, corners.into_iter().map(|corner| corner * height)), context);
                }
            }
            Part::Crowd { at, width, count, seed, seated } => {
                for (solid, name) in crowd::row(at, width, count, seed, seated) {
                    let material = material_square(name).map_or(context.material, Material);
                    self.add(solid, Context { material, shades: (0.55, 1.0), ..context });
                }
            }
            Part::Paint(material, shades, ref parts) => {
                self.add_group(parts, Context { material, shades, ..context }, [Affine3A::IDENTITY]);
            }
            Part::Place { at, turn_deg, ref parts } => {
                let turn = turn_deg.unwrap_or_default() * (PI / 180.0);
                let rotation = Quat::from_euler(EulerRot::ZYX, turn.z, turn.y, turn.x);
                self.add_group(parts, context, [Affine3A::from_rotation_translation(rotation, at.unwrap_or_default())]);
            }
            Part::Mirror(ref parts) => {
                self.add_group(parts, context, [1.0, -1.0].map(|x| Affine3A::from_scale(vec3(x, 1.0, 1.0))));
            }
            Part::Around(count, ref parts) => {
                let turns = (0..count).map(|copy| Affine3A::from_rotation_y(TAU * copy as f32 / count as f32));
                self.add_group(parts, context, turns);
            }
            Part::Row(count, step, ref parts) => {
                self.add_group(parts, context, (0..count).map(|copy| Affine3A::from_translation(step * copy as f32)));
            }
        }
    }

    /// Places a solid and shades it by height.
    fn add(&mut self, solid: Solid, Context { model_from_part, material, shades: (dark, light) }: Context) {
        let first = self.positions.len();
        let points = solid.points.iter().map(|&point| model_from_part.transform_point3(point));
        let (low, high) = points.clone().fold((f32::MAX, f32::MIN), |(low, high), p| (low.min(p.y), high.max(p.y)));
        for point in points {
            let share = if high - low > 1e-4 { (point.y - low) / (high - low) } else { 1.0 };
            self.positions.push(point.to_array());
            self.uvs.push(square_uv(material.0, dark + (light - dark) * share));
        }
        let mirrored = model_from_part.matrix3.determinant() < 0.0;
        for [a, b, c] in solid.triangles {
            self.indices.extend(if mirrored { [c, b, a] } else { [a, b, c] }.map(|corner| (first + corner) as u32));
        }
    }
}

/// Repeatable factors near 1, which make shapes look hewn.
struct Jitter {
    amount: f32,
    generator: fastrand::Rng,
}

impl Jitter {
    fn new(amount: f32, seed: Option<u64>) -> Self {
        Self { amount, generator: fastrand::Rng::with_seed(seed.unwrap_or_default()) }
    }

    fn factor(&mut self) -> f32 {
        1.0 + self.amount * f32::from(self.generator.i8(-100..=100)) / 100.0
    }
}

/// Lays a point of a flat outline level at height `y`, so that counter-clockwise is seen from above.
fn level(point: Vec2, y: f32) -> Vec3 {
    vec3(point.x, y, -point.y)
}

fn lathe(at: Vec3, sides: u32, rings: &[(f32, f32)], mut jitter: Jitter) -> Vec<Vec<Vec3>> {
    let ring = |&(radius, y): &(f32, f32)| {
        polygon(sides, 0.0).map(|corner| at + level(corner * radius * jitter.factor(), y)).collect()
    };
    rings.iter().map(ring).collect()
}

/// A unit ball whose rings are staggered, so that five sides and two rings make an icosahedron.
fn ball(sides: u32, rings: u32, mut jitter: Jitter) -> Vec<Vec<Vec3>> {
    let start = (jitter.factor() - 1.0) * 10.0;
    let mut all = vec![vec![Vec3::NEG_Y; sides as usize]];
    for ring in 1..=rings {
        let (radius, depth) = libm::sincosf(PI * ring as f32 / (rings + 1) as f32);
        let corners = polygon(sides, start - 0.5 * (ring - 1) as f32);
        all.push(corners.map(|corner| level(corner * radius, -depth) * jitter.factor()).collect());
    }
    all.push(vec![Vec3::Y; sides as usize]);
    all
}

fn tube(sides: u32, path: &[(f32, f32, f32, f32)]) -> Vec<Vec<Vec3>> {
    let centre = |index: usize| vec3(path[index].0, path[index].1, path[index].2);
    // Each ring's frame is the last one turned as little as possible, so the tube doesn't twist.
    let mut frame = Quat::IDENTITY;
    let ring = |index: usize| {
        let along = (centre((index + 1).min(path.len() - 1)) - centre(index.saturating_sub(1))).normalize();
        frame = Quat::from_rotation_arc(frame * Vec3::Y, along) * frame;
        polygon(sides, 0.0).map(|corner| centre(index) + frame * level(corner * path[index].3, 0.0)).collect()
    };
    (0..path.len()).map(ring).collect()
}
