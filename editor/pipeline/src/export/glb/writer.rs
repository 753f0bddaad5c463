//! Lays scenes out as a `.glb` file. Equal data is stored once.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use chicane_assets::Model;
use chicane_formats::key_of;
use chicane_world::maths::rounded;
use gltf::json::accessor::{ComponentType, GenericComponentType, Type};
use gltf::json::buffer::{Target, View};
use gltf::json::image::MimeType;
use gltf::json::material::{AlphaMode, PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::scene::UnitQuaternion;
use gltf::json::texture::{Info, MagFilter, MinFilter, Sampler, WrappingMode};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Accessor, Buffer, Image, Index, Material, Mesh, Root, Texture};
use serde::Serialize;

use super::scene::{Look, Node, Part, Scene, Shape};
use crate::export::Output;

#[derive(Default)]
pub(super) struct Writer {
    root: Root,
    /// Where each entry of the root's lists is, by a hash of its type and its content.
    indices: BTreeMap<u64, u32>,
    credits: BTreeSet<String>,
    buffer: Vec<u8>,
    bytes_by_part: BTreeMap<Part, u64>,
}

impl Writer {
    pub fn add(&mut self, scene: Scene) {
        let meshes: Vec<Index<Mesh>> = scene.shapes.iter().map(|shape| self.mesh(shape, &scene.palette)).collect();
        let name = Some(scene.root.name.clone());
        self.credits.extend(Some(scene.credit).filter(|credit| !credit.is_empty()));
        let nodes = vec![self.node(scene.root, &meshes)];
        self.root.push(json::Scene { name, nodes, extensions: None, extras: None });
    }

    /// The file and its size by part. `None` if it is more than the format can hold.
    pub fn finish(mut self) -> Option<Output> {
        if !self.buffer.is_empty() {
            self.root.push(Buffer {
                byte_length: self.buffer.len().into(),
                name: None,
                uri: None,
                extensions: None,
                extras: None,
            });
        }
        self.root.scene = Some(Index::new(0));
        self.root.asset.generator = Some("Chicane".to_owned());
        self.root.asset.copyright = (!self.credits.is_empty()).then(|| Vec::from_iter(self.credits).join("; "));
        let json = self.root.to_vec().ok()?;
        let parts = self.bytes_by_part.into_iter().chain([("Nodes and extras", json.len() as u64)]).collect();
        // The header's length, and each chunk's own heading and padding, with room to spare.
        u32::try_from(json.len() + self.buffer.len() + 64).ok()?;
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let bin = Some(Cow::Owned(self.buffer)).filter(|buffer: &Cow<'_, [u8]>| !buffer.is_empty());
        Some(Output { bytes: gltf::Glb { header, json: json.into(), bin }.to_vec().ok()?, parts, ..Output::default() })
    }

    fn node(&mut self, node: Node, meshes: &[Index<Mesh>]) -> Index<json::Node> {
        let children = node.children.into_iter().filter(Node::has_content);
        let children: Vec<_> = children.map(|child| self.node(child, meshes)).collect();
        let extensions = node.light.map(|light| self.lamp(&light));
        // Headings run clockwise from above, and rotations about Y the other way.
        let (sine, cosine) = libm::sincos(-node.pose.heading_rad / 2.0);
        self.root.push(json::Node {
            name: Some(node.name),
            translation: Some(node.pose.position.to_array().map(|metres| rounded(metres, 4) as f32))
                .filter(|position| *position != [0.0; 3]),
            rotation: (sine != 0.0).then_some(UnitQuaternion([0.0, sine as f32, 0.0, cosine as f32])),
            scale: (node.scale != 1.0).then_some([node.scale as f32; 3]),
            mesh: node.shape.map(|shape| meshes[shape]),
            children: Some(children).filter(|children| !children.is_empty()),
            extras: node.extras,
            extensions,
            ..json::Node::default()
        })
    }

    /// A point light that gives about 20 lux in the middle of its pool. A viewer is free to ignore it.
    fn lamp(&mut self, light: &chicane_world::climate::Light) -> json::extensions::scene::Node {
        use json::extensions::scene::khr_lights_punctual::{KhrLightsPunctual, Light, Type};
        self.root.extensions_used = vec!["KHR_lights_punctual".to_owned()];
        let range = light.reach_m as f32;
        let (color, intensity, type_) =
            (light.colour.to_f32().map(|level| level * level), 2.0 * range * range, Valid(Type::Point));
        let lamp = Light {
            color,
            intensity,
            range: Some(range),
            type_,
            name: None,
            spot: None,
            extensions: None,
            extras: None,
        };
        let list: fn(&mut Root) -> &mut Vec<Light> = |root| root.as_mut();
        json::extensions::scene::Node {
            khr_lights_punctual: Some(KhrLightsPunctual { light: self.shared(list, lamp) }),
        }
    }

    fn mesh(&mut self, shape: &Shape, palette: &[u8]) -> Index<Mesh> {
        let Shape { name, part, model, normals, look } = shape;
        let (low, high) = model.bounds();
        let positions = Accessor {
            min: Some(low.to_array().into()),
            max: Some(high.to_array().into()),
            ..self.vectors(&model.positions, Type::Vec3, part)
        };
        let mut attributes = vec![(Semantic::Positions, positions)];
        if !matches!(look, Look::Clear) {
            attributes.push((Semantic::Normals, self.vectors(normals, Type::Vec3, part)));
            attributes.push((Semantic::TexCoords(0), self.vectors(&model.uvs, Type::Vec2, part)));
        }
        let attributes = attributes
            .into_iter()
            .map(|(semantic, accessor)| (Valid(semantic), self.shared(|root| &mut root.accessors, accessor)))
            .collect();
        let (indices, material) = (Some(self.triangles(model, part)), Some(self.material(shape, palette)));
        let primitive = Primitive {
            attributes,
            indices,
            material,
            mode: Valid(Mode::Triangles),
            targets: None,
            extensions: None,
            extras: None,
        };
        let mesh = Mesh {
            name: Some(name.clone()),
            primitives: vec![primitive],
            weights: None,
            extensions: None,
            extras: None,
        };
        self.shared(|root| &mut root.meshes, mesh)
    }

    fn vectors<const SIZE: usize>(&mut self, vectors: &[[f32; SIZE]], kind: Type, part: Part) -> Accessor {
        let bytes: Vec<u8> = vectors.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect();
        accessor(self.view(&bytes, Some(Target::ArrayBuffer), part), vectors.len(), ComponentType::F32, kind)
    }

    fn triangles(&mut self, model: &Model, part: Part) -> Index<Accessor> {
        let indices = model.indices.iter();
        let (component, bytes): (_, Vec<u8>) = if model.positions.len() < u16::MAX.into() {
            (ComponentType::U16, indices.flat_map(|&index| (index as u16).to_le_bytes()).collect())
        } else {
            (ComponentType::U32, indices.flat_map(|index| index.to_le_bytes()).collect())
        };
        let view = self.view(&bytes, Some(Target::ElementArrayBuffer), part);
        self.shared(|root| &mut root.accessors, accessor(view, model.indices.len(), component, Type::Scalar))
    }

    fn material(&mut self, shape: &Shape, palette: &[u8]) -> Index<Material> {
        let clamped = |along: WrappingMode| Sampler {
            wrap_s: Valid(WrappingMode::ClampToEdge),
            wrap_t: Valid(along),
            ..Sampler::default()
        };
        let (name, alpha_mode, surface) = match &shape.look {
            Look::Palette => {
                // Without mipmaps, which would blend one swatch into the next.
                let sampler = Sampler {
                    mag_filter: Some(Valid(MagFilter::Linear)),
                    min_filter: Some(Valid(MinFilter::Linear)),
                    ..Sampler::default()
                };
                ("Palette", AlphaMode::Opaque, self.matt(palette, sampler))
            }
            Look::Sprite(picture) => {
                (shape.name.as_str(), AlphaMode::Mask, self.matt(picture, clamped(WrappingMode::ClampToEdge)))
            }
            Look::Paint { name, png, repeats } => {
                let along = if *repeats { WrappingMode::Repeat } else { WrappingMode::ClampToEdge };
                (name.as_str(), AlphaMode::Blend, self.matt(png, clamped(along)))
            }
            Look::Clear => (
                "Clear",
                AlphaMode::Mask,
                PbrMetallicRoughness {
                    base_color_factor: PbrBaseColorFactor([1.0, 1.0, 1.0, 0.0]),
                    ..Default::default()
                },
            ),
        };
        let material = Material {
            name: Some(name.to_owned()),
            alpha_mode: Valid(alpha_mode),
            double_sided: matches!(shape.look, Look::Sprite(_)),
            pbr_metallic_roughness: surface,
            ..Material::default()
        };
        self.shared(|root| &mut root.materials, material)
    }

    fn matt(&mut self, png: &[u8], sampler: Sampler) -> PbrMetallicRoughness {
        let (buffer_view, mime_type) = (Some(self.view(png, None, "Textures")), Some(MimeType("image/png".to_owned())));
        let source = self.shared(
            |root| &mut root.images,
            Image { buffer_view, mime_type, name: None, uri: None, extensions: None, extras: None },
        );
        let sampler = Some(self.shared(|root| &mut root.samplers, sampler));
        let index = self
            .shared(|root| &mut root.textures, Texture { source, sampler, name: None, extensions: None, extras: None });
        let base_color_texture = Some(Info { index, tex_coord: 0, extensions: None, extras: None });
        PbrMetallicRoughness { base_color_texture, metallic_factor: StrengthFactor(0.0), ..Default::default() }
    }

    fn view(&mut self, bytes: &[u8], target: Option<Target>, part: Part) -> Index<View> {
        let key = key_of(&(target.map(|target| target as u32), bytes));
        if let Some(&known) = self.indices.get(&key) {
            return Index::new(known);
        }
        let view = self.root.push(View {
            buffer: Index::new(0),
            byte_offset: Some(self.buffer.len().into()),
            byte_length: bytes.len().into(),
            target: target.map(Valid),
            byte_stride: None,
            name: None,
            extensions: None,
            extras: None,
        });
        self.buffer.extend_from_slice(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        *self.bytes_by_part.entry(part).or_default() += bytes.len() as u64;
        self.indices.insert(key, view.value() as u32);
        view
    }

    /// Adds to one of the root's lists, unless it has an equal entry.
    fn shared<T: Serialize>(&mut self, list: fn(&mut Root) -> &mut Vec<T>, entry: T) -> Index<T> {
        let key = key_of(&(std::any::type_name::<T>(), serde_json::to_string(&entry).unwrap_or_default()));
        Index::new(*self.indices.entry(key).or_insert_with(|| Index::push(list(&mut self.root), entry).value() as u32))
    }
}

fn accessor(view: Index<View>, count: usize, component: ComponentType, kind: Type) -> Accessor {
    Accessor {
        buffer_view: Some(view),
        count: count.into(),
        component_type: Valid(GenericComponentType(component)),
        type_: Valid(kind),
        byte_offset: None,
        min: None,
        max: None,
        name: None,
        normalized: false,
        sparse: None,
        extensions: None,
        extras: None,
    }
}
