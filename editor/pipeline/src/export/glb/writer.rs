//! Lays scenes out as a `.glb` file. Equal data is stored once.

use std::borrow::Cow;
use std::collections::BTreeMap;

use chicane_assets::Model;
use chicane_formats::key_of;
use serde::Serialize;
use serde_json::{Value, json};

use super::scene::{Look, Node, Part, Scene, Shape};
use crate::export::Output;

// glTF's names for these are OpenGL's.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
const LINEAR: u32 = 9729;
const REPEAT: u32 = 10497;
const CLAMP_TO_EDGE: u32 = 33071;

#[derive(Default)]
pub(super) struct Writer {
    /// The document's top-level arrays, other than its nodes.
    lists: BTreeMap<&'static str, Vec<Value>>,
    /// Where each entry of those lists is, by its list and a hash of its content.
    indices: BTreeMap<(&'static str, u64), usize>,
    nodes: Vec<NodeJson>,
    credits: std::collections::BTreeSet<String>,
    buffer: Vec<u8>,
    bytes_by_part: BTreeMap<Part, u64>,
}

/// A level can have a million nodes, so they are kept out of the loosely typed lists.
#[derive(Serialize)]
struct NodeJson {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    translation: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotation: Option<[f32; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scale: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mesh: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    children: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    extras: Option<Box<serde_json::value::RawValue>>,
}

#[derive(Serialize)]
struct Document<'writer> {
    asset: Value,
    scene: usize,
    #[serde(flatten)]
    lists: &'writer BTreeMap<&'static str, Vec<Value>>,
    nodes: &'writer [NodeJson],
}

impl Writer {
    pub fn add(&mut self, scene: Scene) {
        let meshes: Vec<usize> = scene.shapes.iter().map(|shape| self.mesh(shape, &scene.palette)).collect();
        let name = scene.root.name.clone();
        self.credits.extend(Some(scene.credit).filter(|credit| !credit.is_empty()));
        let root = self.node(scene.root, &meshes);
        self.entry("scenes", json!({ "name": name, "nodes": [root] }));
    }

    /// The file and its size by part. `None` if it is more than the format can hold.
    pub fn finish(mut self) -> Option<Output> {
        if !self.buffer.is_empty() {
            self.entry("buffers", json!({ "byteLength": self.buffer.len() }));
        }
        let mut asset = json!({ "version": "2.0", "generator": "Chicane" });
        if !self.credits.is_empty() {
            asset["copyright"] = Vec::from_iter(self.credits).join("; ").into();
        }
        let json = serde_json::to_vec(&Document { asset, scene: 0, lists: &self.lists, nodes: &self.nodes }).ok()?;
        let parts = self.bytes_by_part.into_iter().chain([("Nodes and extras", json.len() as u64)]).collect();
        // The header's length, and each chunk's own heading and padding, with room to spare.
        u32::try_from(json.len() + self.buffer.len() + 64).ok()?;
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let bin = Some(Cow::Owned(self.buffer)).filter(|buffer: &Cow<'_, [u8]>| !buffer.is_empty());
        Some(Output { bytes: gltf::Glb { header, json: json.into(), bin }.to_vec().ok()?, parts, warnings: Vec::new() })
    }

    fn node(&mut self, node: Node, meshes: &[usize]) -> usize {
        let children = node.children.into_iter().filter(Node::has_content);
        let children = children.map(|child| self.node(child, meshes)).collect();
        // Headings run clockwise from above, and rotations about Y the other way.
        let (sine, cosine) = libm::sincos(-node.pose.heading_rad / 2.0);
        let position = node.pose.position.to_array().map(|metres| chicane_world::maths::rounded(metres, 4));
        self.nodes.push(NodeJson {
            name: node.name,
            translation: Some(position).filter(|position| *position != [0.0; 3]),
            rotation: (sine != 0.0).then_some([0.0, sine as f32, 0.0, cosine as f32]),
            scale: (node.scale != 1.0).then_some([node.scale as f32; 3]),
            mesh: node.shape.map(|shape| meshes[shape]),
            children,
            extras: node.extras,
        });
        self.nodes.len() - 1
    }

    fn mesh(&mut self, shape: &Shape, palette: &[u8]) -> usize {
        let Shape { name, part, model, look } = shape;
        let mut attributes = json!({ "POSITION": self.positions(model, part) });
        if !matches!(look, Look::Clear) {
            let bytes = model.uvs.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect();
            let layout = json!({ "type": "VEC2", "componentType": FLOAT, "count": model.uvs.len() });
            attributes["TEXCOORD_0"] = self.accessor(bytes, ARRAY_BUFFER, layout, part).into();
        }
        let (indices, material) = (self.triangles(model, part), self.material(shape, palette));
        let primitive = json!({ "attributes": attributes, "indices": indices, "material": material });
        self.entry("meshes", json!({ "name": name, "primitives": [primitive] }))
    }

    fn positions(&mut self, model: &Model, part: Part) -> usize {
        let ((low, high), count) = (model.bounds(), model.positions.len());
        let layout = json!({ "type": "VEC3", "componentType": FLOAT, "count": count, "min": low, "max": high });
        let bytes = model.positions.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect();
        self.accessor(bytes, ARRAY_BUFFER, layout, part)
    }

    fn triangles(&mut self, model: &Model, part: Part) -> usize {
        let indices = model.indices.iter();
        let (kind, bytes) = if model.positions.len() < u16::MAX.into() {
            (UNSIGNED_SHORT, indices.flat_map(|&index| (index as u16).to_le_bytes()).collect())
        } else {
            (UNSIGNED_INT, indices.flat_map(|index| index.to_le_bytes()).collect())
        };
        let layout = json!({ "type": "SCALAR", "componentType": kind, "count": model.indices.len() });
        self.accessor(bytes, ELEMENT_ARRAY_BUFFER, layout, part)
    }

    fn material(&mut self, shape: &Shape, palette: &[u8]) -> usize {
        let matt = |texture: usize| json!({ "baseColorTexture": { "index": texture }, "metallicFactor": 0.0 });
        let material = match &shape.look {
            Look::Palette => {
                // Without mipmaps, which would blend one swatch into the next.
                let texture = self.texture(palette, json!({ "magFilter": LINEAR, "minFilter": LINEAR }));
                json!({ "name": "Palette", "pbrMetallicRoughness": matt(texture) })
            }
            Look::Sprite(picture) => {
                let texture = self.texture(picture, json!({ "wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE }));
                json!({ "name": shape.name, "pbrMetallicRoughness": matt(texture), "alphaMode": "MASK", "doubleSided": true })
            }
            Look::Paint { name, png, repeats } => {
                let along = if *repeats { REPEAT } else { CLAMP_TO_EDGE };
                let texture = self.texture(png, json!({ "wrapS": CLAMP_TO_EDGE, "wrapT": along }));
                json!({ "name": name, "pbrMetallicRoughness": matt(texture), "alphaMode": "BLEND" })
            }
            Look::Clear => {
                json!({ "name": "Clear", "pbrMetallicRoughness": { "baseColorFactor": [1, 1, 1, 0] }, "alphaMode": "MASK" })
            }
        };
        self.entry("materials", material)
    }

    fn texture(&mut self, png: &[u8], sampler: Value) -> usize {
        let view = self.view(png, None, "Textures");
        let source = self.entry("images", json!({ "bufferView": view, "mimeType": "image/png" }));
        let sampler = self.entry("samplers", sampler);
        self.entry("textures", json!({ "source": source, "sampler": sampler }))
    }

    fn accessor(&mut self, bytes: Vec<u8>, target: u32, mut layout: Value, part: Part) -> usize {
        layout["bufferView"] = self.view(&bytes, Some(target), part).into();
        self.entry("accessors", layout)
    }

    fn view(&mut self, bytes: &[u8], target: Option<u32>, part: Part) -> usize {
        let key = ("bufferViews", key_of(&(target, bytes)));
        if let Some(&known) = self.indices.get(&key) {
            return known;
        }
        let mut view = json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.buffer.extend_from_slice(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        *self.bytes_by_part.entry(part).or_default() += bytes.len() as u64;
        self.keyed_entry(key, view)
    }

    /// Adds to a list, unless it has an equal entry, and returns the index.
    fn entry(&mut self, list: &'static str, entry: Value) -> usize {
        self.keyed_entry((list, key_of(&entry.to_string())), entry)
    }

    fn keyed_entry(&mut self, key: (&'static str, u64), entry: Value) -> usize {
        let list = self.lists.entry(key.0).or_default();
        *self.indices.entry(key).or_insert_with(|| {
            list.push(entry);
            list.len() - 1
        })
    }
}
