//! A studio's own files, sound and damaged.

use std::io::Cursor;
use std::sync::Arc;

use chicane_assets::{Atlas, Catalog, PaletteImage, Role};
use chicane_formats::{Colour, CustomAsset, Palette};
use image::{ImageFormat, RgbaImage};

/// One triangle, 2 wide and 1 high, whose yellow material is multiplied by a texture.
const GLTF: &str = r#"{
    "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "translation": [5, 5, 5]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 0, 1], "baseColorTexture": {"index": 0}}}],
    "textures": [{"source": 0}], "images": [{"uri": "paint.png"}],
    "accessors": [
        {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [2, 1, 0]}
    ],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "the%20data.bin", "byteLength": 36}]
}"#;

fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::from_pixel(width, height, [255, 0, 255, 255].into()).write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A catalog with the first of `files` as an asset called `id`.
fn catalog_with(id: &str, files: &[(&str, &[u8])]) -> Arc<Catalog> {
    let settings = CustomAsset { id: id.into(), path: files[0].0.into(), width_m: 4.0, ..Default::default() };
    let read = |path: &str| files.iter().find(|file| file.0 == path).map(|file| file.1.to_vec()).ok_or("gone".into());
    Catalog::with_custom(&[settings], &read)
}

fn catalog_with_gltf(gltf: &str) -> Arc<Catalog> {
    let data = [0.0f32, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 1.0, 0.0].map(f32::to_le_bytes).concat();
    catalog_with("own", &[("art/a.gltf", gltf.as_bytes()), ("art/the data.bin", &data), ("art/paint.png", &png(1, 1))])
}

#[test]
fn an_image_takes_its_height_from_its_shape_and_leaves_built_in_indices_alone() {
    let svg = br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 4"><rect width="8" height="4"/></svg>"#;
    for file in [("a.PNG", png(8, 4).as_slice()), ("a.svg", svg)] {
        let catalog = catalog_with("own", &[file]);
        let own = catalog.find("own").unwrap();
        assert_eq!((catalog[own].height_m, catalog[own].picture(4).dimensions()), (2.0, (4, 2)));
        assert_eq!(catalog.find("bus"), Catalog::builtin().find("bus"));
        assert!(Atlas::pack_only(&catalog, &[own]).rect(own).is_some());
    }
}

#[test]
fn text_in_an_svg_is_drawn() {
    let svg = br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20"><text y="15">Pits</text></svg>"#;
    let catalog = catalog_with("own", &[("a.svg", svg)]);
    assert!(catalog[catalog.resolve("own")].picture(80).pixels().any(|pixel| pixel[3] > 128));
}

#[test]
fn a_custom_asset_replaces_the_built_in_one_of_its_id() {
    let catalog = catalog_with("player-left", &[("a.png", &png(8, 4))]);
    let asset = &catalog[Catalog::builtin().resolve("player-left")];
    assert_eq!((asset.width_m, asset.role), (4.0, Role::Player));
}

#[test]
fn the_key_follows_the_files_contents() {
    let key = |width| catalog_with("own", &[("a.png", &png(width, 4))]).key();
    assert!(key(8) == key(8) && key(8) != key(9) && key(8) != Catalog::builtin().key());
}

#[test]
fn a_bad_file_becomes_the_placeholder_and_is_listed() {
    let (whole, huge) = (png(64, 64), png(8193, 1));
    let cases: [(&str, &[u8], &str); 6] = [
        ("a.png", &whole[..whole.len() / 2], "cut short"),
        ("a.png", &huge, "8192"),
        ("a.svg", b"<svg", "SVG"),
        ("a.glb", b"glTF\x02\0\0\0\x01\0\0\0", "glTF"),
        ("a.gltf", GLTF.as_bytes(), "the data.bin"),
        ("a.psd", b"", "not a PNG"),
    ];
    for (path, bytes, reason) in cases {
        let catalog = catalog_with("own", &[(path, bytes)]);
        assert!(catalog.failures()[0].reason.contains(reason), "{:?}", catalog.failures());
        let [own, placeholder] = ["own", "missing"].map(|id| catalog[catalog.find(id).unwrap()].picture(16));
        assert_eq!(own, placeholder);
    }
}

#[test]
fn a_gltf_is_centred_scaled_and_coloured_by_material_times_texture() {
    let catalog = catalog_with_gltf(GLTF);
    assert_eq!(catalog.failures(), []);
    let model = catalog[catalog.resolve("own")].model().unwrap();
    let rounded: Vec<_> = model.positions.iter().map(|point| point.map(f32::round)).collect();
    assert_eq!(rounded, [[2.0, 0.0, 0.0], [-2.0, 0.0, 0.0], [2.0, 2.0, 0.0]]);
    assert_eq!(PaletteImage::new(&Palette::default()).colour_at(model.uvs[0]), Colour([255, 0, 0]));
}

#[test]
fn a_gltf_that_contradicts_itself_is_a_failure_and_not_a_crash() {
    let damage = [
        (r#""count": 3"#, r#""count": 30"#),
        (r#""count": 3"#, r#""count": 0"#),
        (r#""count": 3"#, r#""count": 4000000000"#),
        (r#""mesh": 0"#, r#""mesh": 0, "children": [0]"#),
        (r#""POSITION": 0"#, r#""POSITION": 7"#),
    ];
    for (sound, damaged) in damage {
        assert_eq!(catalog_with_gltf(&GLTF.replace(sound, damaged)).failures().len(), 1, "{damaged}");
    }
}

#[test]
fn a_levels_own_assets_keep_the_indices_that_old_replays_store() {
    let own = ["tram", "crowd"].map(|id| CustomAsset { id: id.into(), ..CustomAsset::default() });
    let catalog = Catalog::with_custom(&own, &|_| Err("gone".into()));
    let indices = ["moonlight", "tram", "crowd", "stand-covered"].map(|id| catalog.resolve(id).0);
    assert_eq!(indices, [78, 79, 80, 81]);
    assert_eq!(catalog.assets().len(), Catalog::builtin().assets().len() + 1);
    assert!(catalog[catalog.resolve("pit-garage")].model().is_some());
}

#[test]
fn a_photograph_stands_as_its_camera_held_it() {
    let stored = image::RgbImage::from_fn(32, 16, |x, _| if x < 16 { [255, 0, 0].into() } else { [0, 0, 255].into() });
    let mut jpeg = Cursor::new(Vec::new());
    stored.write_to(&mut jpeg, ImageFormat::Jpeg).unwrap();
    // Orientation 6: the stored left edge is the top.
    let exif = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let jpeg = [&jpeg.get_ref()[..2], exif, &jpeg.get_ref()[2..]].concat();
    let catalog = catalog_with("own", &[("a.jpg", &jpeg)]);
    let own = &catalog[catalog.find("own").unwrap()];
    let picture = own.picture(32);
    assert_eq!(own.height_m, 8.0);
    assert!(picture[(8, 2)][0] > 200 && picture[(8, 29)][2] > 200);
}

/// The model's colour, where its texture has red, green, black and white quarters and its corners' middle is at (⅓, ⅙).
fn colour_with(transform: &str) -> [f32; 2] {
    let gltf = GLTF
        .replace(r#""index": 0}"#, &format!(r#""index": 0, "extensions": {{"KHR_texture_transform": {transform}}}}}"#))
        .replace("[1, 1, 0, 1]", "[1, 1, 1, 1]")
        .replace(r#""POSITION": 0"#, r#""POSITION": 0, "TEXCOORD_0": 1"#)
        .replace(
            "[2, 1, 0]}",
            r#"[2, 1, 0]}, {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"}"#,
        )
        .replace(r#""byteLength": 36"#, r#""byteLength": 60"#);
    let data =
        [0.0f32, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.5].map(f32::to_le_bytes).concat();
    let quarters = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 0, 255], [255; 4]].concat();
    let mut paint = Cursor::new(Vec::new());
    RgbaImage::from_raw(2, 2, quarters).unwrap().write_to(&mut paint, ImageFormat::Png).unwrap();
    let catalog =
        catalog_with("own", &[("a.gltf", gltf.as_bytes()), ("the data.bin", &data), ("paint.png", paint.get_ref())]);
    catalog[catalog.find("own").unwrap()].model().unwrap().uvs[0]
}

#[test]
fn a_textures_offset_scale_and_turn_choose_its_colours() {
    let palette = PaletteImage::new(&Palette::default());
    let cases = [
        ("{}", [255, 0, 0]),
        (r#"{"offset": [0.5, 0]}"#, [0, 255, 0]),
        (r#"{"scale": [2, 4]}"#, [255, 255, 255]),
        // A quarter turn takes (u, v) to (v, -u).
        (r#"{"rotation": 1.5708}"#, [0, 0, 0]),
    ];
    for (transform, wanted) in cases {
        let ([u, v], image) = (colour_with(transform), palette.image());
        assert_eq!(
            image[((u * image.width() as f32) as u32, (v * image.height() as f32) as u32)].0[..3],
            wanted,
            "{transform}"
        );
    }
}

#[test]
fn a_model_may_require_common_extensions_and_a_compressed_one_says_what_to_do() {
    let requiring = |name: &str| {
        let lists = format!(r#""extensionsUsed": ["{name}"], "extensionsRequired": ["{name}"], "scenes""#);
        catalog_with_gltf(&GLTF.replace(r#""scenes""#, &lists))
    };
    for name in ["KHR_texture_transform", "KHR_materials_unlit", "KHR_lights_punctual"] {
        let catalog = requiring(name);
        assert!(catalog.failures().is_empty() && catalog[catalog.resolve("own")].height_m == 2.0, "{name}");
    }
    assert!(
        requiring("KHR_draco_mesh_compression").failures()[0]
            .reason
            .contains("Draco: export it again with compression off")
    );
}
