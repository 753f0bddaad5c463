//! One level's nodes and meshes, before they are laid out as glTF.

use std::sync::Arc;

use chicane_assets::Model;
use chicane_world::Pose;
use chicane_world::climate::Light;
use glam::DVec3;
use serde_json::value::RawValue;

use super::normals;

/// What the report lists a mesh under.
pub(super) type Part = &'static str;

pub(super) struct Scene {
    pub root: Node,
    pub shapes: Vec<Shape>,
    /// A PNG.
    pub palette: Vec<u8>,
    /// Whose data the level was made from. It may be empty.
    pub credit: String,
}

/// A mesh that any number of nodes can show.
pub(super) struct Shape {
    pub name: String,
    pub part: Part,
    pub model: Model,
    /// One for each vertex, if it is drawn.
    pub normals: Vec<[f32; 3]>,
    pub look: Look,
}

impl Shape {
    pub fn new(name: String, part: Part, mut model: Model, look: Look) -> Self {
        let crease_deg = match part {
            "Terrain" => 180.0,
            "Road" | "Decals" => 30.0,
            _ => 1.0,
        };
        let normals = if matches!(look, Look::Clear) { Vec::new() } else { normals::add_to(&mut model, crease_deg) };
        Self { name, part, model, normals, look }
    }
}

pub(super) enum Look {
    Palette,
    /// A PNG with cut-out edges, seen from both sides.
    Sprite(Vec<u8>),
    /// A PNG that is blended over what it lies on, and the name of its material.
    Paint {
        name: String,
        png: Arc<[u8]>,
        repeats: bool,
    },
    /// For what an engine uses but doesn't draw. A viewer that knows nothing of that shows nothing either.
    Clear,
}

pub(super) struct Node {
    pub name: String,
    pub pose: Pose,
    pub scale: f64,
    /// An index into the scene's shapes.
    pub shape: Option<usize>,
    pub light: Option<Light>,
    pub extras: Option<Box<RawValue>>,
    pub children: Vec<Node>,
}

impl Node {
    pub fn group(name: impl Into<String>, children: impl IntoIterator<Item = Self>) -> Self {
        let (name, children) = (name.into(), children.into_iter().collect());
        Self { name, pose: Pose::default(), scale: 1.0, shape: None, light: None, extras: None, children }
    }

    pub fn at(name: impl Into<String>, position: DVec3, heading_rad: f64) -> Self {
        Self { pose: Pose { position, heading_rad }, ..Self::group(name, []) }
    }

    /// Whether it shows, holds or says anything.
    pub fn has_content(&self) -> bool {
        self.shape.is_some() || self.light.is_some() || self.extras.is_some() || !self.children.is_empty()
    }
}
