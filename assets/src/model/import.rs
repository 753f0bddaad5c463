//! Reads glTF, and moves its colours onto the palette image's colour cube.

use std::collections::BTreeMap;
use std::f32::consts::PI;
use std::panic::{AssertUnwindSafe, catch_unwind};

use glam::{Affine2, Mat4, Vec2, Vec3};
use gltf::mesh::Mode;
use gltf::texture::{Info, WrappingMode};
use gltf::{Gltf, Primitive, Texture, buffer};
use image::RgbaImage;

use super::Model;
use crate::ReadFile;
use crate::error::LoadError;
use crate::palette::colour_uv;
use crate::sprite::decode_texture;

const MAX_TRIANGLES: usize = 500_000;
const CUT_SHORT: LoadError = LoadError::DamagedModel("its data is cut short");

impl Model {
    /// The file's scene as one mesh, centred on the Y axis, in the file's own units.
    pub(crate) fn from_gltf(bytes: &[u8], path: &str, read: ReadFile) -> Result<Self, LoadError> {
        // The gltf crate trusts a file's accessors and lengths, and panics on some that contradict each other.
        let mut model = catch_unwind(AssertUnwindSafe(|| Importer::import(bytes, path, read)))
            .unwrap_or(Err(LoadError::DamagedModel("its accessors don't describe its data")))?;
        let (low, high) = model.bounds();
        let size = high - low;
        if !size.is_finite() || size.x <= size.max_element() * 1e-4 {
            return Err(LoadError::EmptyModel);
        }
        let middle = low.midpoint(high);
        for position in &mut model.positions {
            *position = (Vec3::from(*position) - middle).to_array();
        }
        Ok(model)
    }
}

struct Importer<'a> {
    /// The glTF's folder, with its closing slash.
    folder: &'a str,
    read: ReadFile<'a>,
    buffers: Vec<Vec<u8>>,
    /// The images decoded so far, by index.
    images: BTreeMap<usize, RgbaImage>,
    model: Model,
}

impl<'a> Importer<'a> {
    fn import(bytes: &[u8], path: &'a str, read: ReadFile<'a>) -> Result<Model, LoadError> {
        refuse_compression(bytes)?;
        let Gltf { document, mut blob } = Gltf::from_slice(bytes)?;
        let folder = path.trim_end_matches(|letter| letter != '/');
        let mut importer = Self { folder, read, buffers: Vec::new(), images: BTreeMap::new(), model: Model::default() };
        for buffer in document.buffers() {
            let data = match buffer.source() {
                buffer::Source::Bin => blob.take().ok_or(CUT_SHORT)?,
                buffer::Source::Uri(uri) => importer.fetch(uri)?,
            };
            if data.len() < buffer.length() {
                return Err(CUT_SHORT);
            }
            importer.buffers.push(data);
        }

        let scene = document.default_scene().or_else(|| document.scenes().next()).ok_or(LoadError::EmptyModel)?;
        // glTF's models face +Z, and ours face -Z.
        let mut pending: Vec<_> = scene.nodes().map(|node| (node, Mat4::from_rotation_y(PI))).collect();
        let mut visited = vec![false; document.nodes().len()];
        while let Some((node, model_from_parent)) = pending.pop() {
            if std::mem::replace(&mut visited[node.index()], true) {
                return Err(LoadError::DamagedModel("its nodes don't form a tree"));
            }
            let model_from_node = model_from_parent * Mat4::from_cols_array_2d(&node.transform().matrix());
            for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
                importer.add_primitive(&primitive, model_from_node)?;
            }
            pending.extend(node.children().map(|child| (child, model_from_node)));
        }
        Ok(importer.model)
    }

    fn fetch(&self, uri: &str) -> Result<Vec<u8>, LoadError> {
        if uri.starts_with("data:") {
            return Ok(buffer::Data::from_source(buffer::Source::Uri(uri), None)?.0);
        }
        let path = format!("{}{}", self.folder, String::from_utf8_lossy(&urlencoding::decode_binary(uri.as_bytes())));
        (self.read)(&path).map_err(|reason| LoadError::ReadLinked { path, reason })
    }

    fn decode_image(&mut self, image: &gltf::Image) -> Result<(), LoadError> {
        if !self.images.contains_key(&image.index()) {
            let pixels = match image.source() {
                gltf::image::Source::Uri { uri, .. } => decode_texture(&self.fetch(uri)?)?,
                gltf::image::Source::View { view, .. } => {
                    let range = view.offset()..view.offset().saturating_add(view.length());
                    decode_texture(self.buffers[view.buffer().index()].get(range).ok_or(CUT_SHORT)?)?
                }
            };
            self.images.insert(image.index(), pixels);
        }
        Ok(())
    }

    fn add_primitive(&mut self, primitive: &Primitive, model_from_node: Mat4) -> Result<(), LoadError> {
        let accessors = primitive.attributes().map(|(_, accessor)| accessor).chain(primitive.indices());
        if accessors.map(|accessor| accessor.count()).any(|count| count > 3 * MAX_TRIANGLES) {
            return Err(LoadError::TooManyTriangles(MAX_TRIANGLES));
        }
        let material = primitive.material();
        let surface = material.pbr_metallic_roughness();
        let texture = surface.base_color_texture();
        if let Some(info) = &texture {
            self.decode_image(&info.texture().source())?;
        }

        let reader = primitive.reader(|buffer| self.buffers.get(buffer.index()).map(Vec::as_slice));
        let positions = reader.read_positions().ok_or(CUT_SHORT)?;
        let positions: Vec<_> = positions.map(|point| model_from_node.transform_point3(point.into())).collect();
        if !positions.iter().all(|point| point.is_finite()) {
            return Err(LoadError::DamagedModel("a position is not a finite number"));
        }
        let indices: Vec<usize> = match primitive.indices() {
            Some(_) => reader.read_indices().ok_or(CUT_SHORT)?.into_u32().map(|index| index as usize).collect(),
            None => (0..positions.len()).collect(),
        };
        if indices.iter().any(|&index| index >= positions.len()) {
            return Err(LoadError::DamagedModel("a triangle names a vertex that isn't there"));
        }
        let colours: Vec<_> = reader.read_colors(0).into_iter().flat_map(|colours| colours.into_rgb_f32()).collect();
        let uvs = texture.as_ref().and_then(|info| reader.read_tex_coords(uv_set(info)));
        let uvs: Vec<_> = uvs.into_iter().flat_map(|uvs| uvs.into_f32()).collect();

        let mirrored = model_from_node.determinant() < 0.0;
        for corners in triangles(primitive.mode(), &indices) {
            let tint: Vec3 = corners.iter().map(|&corner| colours.get(corner).map_or(Vec3::ONE, |&c| c.into())).sum();
            let mut colour = Vec3::from_slice(&surface.base_color_factor()) * tint / 3.0;
            if let Some(info) = &texture {
                let uv: Vec2 = corners.iter().filter_map(|&corner| uvs.get(corner)).map(|&uv| Vec2::from(uv)).sum();
                colour *= self.sample(&info.texture(), uv_transform(info).transform_point2(uv / 3.0));
            }
            let first = self.model.positions.len() as u32;
            self.model.positions.extend(corners.map(|corner| positions[corner].to_array()));
            self.model.uvs.extend([colour_uv(colour.to_array().map(srgb_from_linear)); 3]);
            if !mirrored || material.double_sided() {
                self.model.indices.extend([first, first + 1, first + 2]);
            }
            if mirrored || material.double_sided() {
                self.model.indices.extend([first + 2, first + 1, first]);
            }
        }
        if self.model.positions.len() > 3 * MAX_TRIANGLES {
            return Err(LoadError::TooManyTriangles(MAX_TRIANGLES));
        }
        Ok(())
    }

    /// The linear colour of the texel at `uv`.
    fn sample(&self, texture: &Texture, uv: Vec2) -> Vec3 {
        let (image, sampler) = (&self.images[&texture.source().index()], texture.sampler());
        let texel = (wrap(uv.x, sampler.wrap_s(), image.width()), wrap(uv.y, sampler.wrap_t(), image.height()));
        Vec3::from_slice(&image[texel].0.map(|channel| linear_from_srgb(f32::from(channel) / 255.0)))
    }
}

/// Says how to export again a file that can't be read without a decompressor.
fn refuse_compression(bytes: &[u8]) -> Result<(), LoadError> {
    let file = Gltf::from_slice_without_validation(bytes)?;
    for extension in file.extensions_required() {
        match extension {
            "KHR_draco_mesh_compression" => return Err(LoadError::CompressedModel("Draco")),
            "EXT_meshopt_compression" | "KHR_meshopt_compression" => return Err(LoadError::CompressedModel("meshopt")),
            _ => {}
        }
    }
    Ok(())
}

fn uv_set(info: &Info) -> u32 {
    info.texture_transform().and_then(|transform| transform.tex_coord()).unwrap_or(info.tex_coord())
}

/// glTF turns its coordinates anticlockwise as seen on the picture, where v points down.
fn uv_transform(info: &Info) -> Affine2 {
    info.texture_transform().map_or(Affine2::IDENTITY, |transform| {
        Affine2::from_scale_angle_translation(
            transform.scale().into(),
            -transform.rotation(),
            transform.offset().into(),
        )
    })
}

fn triangles(mode: Mode, indices: &[usize]) -> Vec<[usize; 3]> {
    let threes = indices.windows(3);
    match mode {
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        Mode::TriangleStrip => {
            threes.enumerate().map(|(nth, run)| [run[0], run[1 + nth % 2], run[2 - nth % 2]]).collect()
        }
        Mode::TriangleFan => threes.map(|run| [indices[0], run[1], run[2]]).collect(),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => Vec::new(),
    }
}

fn wrap(coordinate: f32, mode: WrappingMode, side_px: u32) -> u32 {
    let share = match mode {
        WrappingMode::ClampToEdge => coordinate,
        WrappingMode::Repeat => coordinate.rem_euclid(1.0),
        WrappingMode::MirroredRepeat => 1.0 - (coordinate.rem_euclid(2.0) - 1.0).abs(),
    };
    ((share * side_px as f32) as u32).min(side_px - 1)
}

fn linear_from_srgb(srgb: f32) -> f32 {
    if srgb <= 0.04045 { srgb / 12.92 } else { libm::powf((srgb + 0.055) / 1.055, 2.4) }
}

fn srgb_from_linear(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * libm::powf(linear, 1.0 / 2.4) - 0.055 }
}
