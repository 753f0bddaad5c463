//! Reading elevation files. GDAL wrote the GeoTIFFs, which all hold the slope of [`slope_m`].

use std::io::Cursor;
use std::path::{Path, PathBuf};

use chicane_formats::elevation::{ElevationFile, Raster};
use chicane_formats::land::{Land, Layer};
use chicane_formats::{Level, key_of};
use tiff::encoder::{Compression, TiffEncoder, colortype};
use tiff::tags::Tag;

const MIDDLE_DEG: [f64; 2] = [-1.02, 52.07];
const WHOLE: [[f64; 2]; 2] = [[0.0; 2], [40.0; 2]];

fn slope_m([longitude, latitude]: [f64; 2]) -> f64 {
    500.0 + 20_000.0 * (longitude - MIDDLE_DEG[0]) + 30_000.0 * (latitude - MIDDLE_DEG[1])
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/land").join(name)
}

fn open(name: &str, bytes: Vec<u8>) -> Result<ElevationFile, String> {
    ElevationFile::from_reader(Path::new(name), Cursor::new(bytes)).map_err(|error| error.message)
}

fn read(file: &mut ElevationFile, corners: [[f64; 2]; 2], step: u32) -> Result<Raster, String> {
    file.read(corners, step, &|| false).map_err(|error| error.message)
}

/// The header of a compressed GeoTIFF of floats, all of whose tiles are the same few bytes.
fn hollow_tiff(side_px: u32, tile_px: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap();
    let mut tags = encoder.image_directory().unwrap();
    let sizes = [
        (Tag::ImageWidth, side_px),
        (Tag::ImageLength, side_px),
        (Tag::TileWidth, tile_px),
        (Tag::TileLength, tile_px),
    ];
    for (tag, value) in sizes {
        tags.write_tag(tag, value).unwrap();
    }
    for (tag, value) in [
        (Tag::BitsPerSample, 32_u16),
        (Tag::SampleFormat, 3),
        (Tag::Compression, 8),
        (Tag::PhotometricInterpretation, 1),
    ] {
        tags.write_tag(tag, value).unwrap();
    }
    let tiles = vec![8_u32; side_px.div_ceil(tile_px).pow(2) as usize];
    tags.write_tag(Tag::TileOffsets, &tiles[..]).unwrap();
    tags.write_tag(Tag::TileByteCounts, &tiles[..]).unwrap();
    tags.write_tag(Tag::ModelPixelScaleTag, &[1e-6, 1e-6, 0.0][..]).unwrap();
    tags.write_tag(Tag::ModelTiepointTag, &[0.0; 6][..]).unwrap();
    tags.write_tag(Tag::GeoKeyDirectoryTag, &[1_u16, 1, 0, 1, 1024, 0, 1, 2][..]).unwrap();
    tags.finish().unwrap();
    bytes.into_inner()
}

#[test]
fn every_kind_of_geotiff_gives_the_same_heights_at_the_same_places() {
    let kinds = [
        "utm-strips-lzw",
        "degrees-tiles-deflate",
        "points-big-endian-plain",
        "national-grid-feet",
        "turned-two-bands",
    ];
    for (kind, step) in kinds.into_iter().flat_map(|kind| [(kind, 1), (kind, 3)]) {
        let mut file = ElevationFile::open(&fixture(&format!("{kind}.tif"))).unwrap();
        let raster = read(&mut file, [[5.0, 3.0], [38.0, 60.0]], step).unwrap();
        for [east, north] in [[0.0, 0.0], [0.002, 0.001], [-0.0021, 0.0007], [0.001, -0.0015]] {
            let place = [MIDDLE_DEG[0] + east, MIDDLE_DEG[1] + north];
            let height_m = raster.value_at(file.georeference().unwrap().pixel_at(place).unwrap());
            // Half a pixel's error would be 4 m or more.
            assert!((height_m - slope_m(place)).abs() < 1.0, "{kind}, step {step}: {height_m} at {place:?}");
        }
    }
}

#[test]
fn a_gap_is_filled_from_its_edges_and_known_as_a_gap() {
    let mut file = ElevationFile::open(&fixture("sparse.tif")).unwrap();
    let raster = read(&mut file, WHOLE, 1).unwrap();
    assert!(raster.is_known([15.0, 20.0]) && !raster.is_known([16.0, 20.0]) && !raster.is_known([41.0, 3.0]));
    for pixel in [[16.0, 16.0], [24.0, 23.0], [30.0, 18.0]] {
        let wanted_m = slope_m(file.georeference().unwrap().degrees_at(pixel).unwrap());
        assert!((raster.value_at(pixel) - wanted_m).abs() < 8.0, "{} for {wanted_m}", raster.value_at(pixel));
    }
}

#[test]
fn an_srtm_tile_is_placed_by_its_name_with_heights_on_its_edges() {
    let heights: [i16; 9] = [10, 20, 30, 40, i16::MIN, 60, 70, 80, -90];
    let bytes: Vec<u8> = heights.into_iter().flat_map(i16::to_be_bytes).collect();
    let mut file = open("copy of S34W071.SRTMGL1.HGT", bytes.clone()).unwrap();
    assert_eq!(file.georeference().unwrap().pixel_at([-70.0, -34.0]), Some([2.0, 2.0]));
    assert_eq!(file.georeference().unwrap().pixel_at([289.0, -33.0]), Some([0.0, 0.0]));
    let raster = read(&mut file, WHOLE, 1).unwrap();
    assert_eq!([[2.0, 2.0], [1.0, 1.0]].map(|pixel| raster.value_at(pixel)), [-90.0, 50.0]);

    assert!(open("hills.hgt", bytes.clone()).err().unwrap().contains("N34W119.hgt"));
    assert!(open("N34W119.hgt", bytes[..16].to_vec()).err().unwrap().contains("cut short"));
}

#[test]
fn a_heightmap_runs_from_black_to_white_and_has_no_place() {
    let mut file = ElevationFile::open(&fixture("ramp.png")).unwrap();
    assert!(file.georeference().is_none() && file.size_px() == [40, 32]);
    for step in [1, 4] {
        assert!((read(&mut file, WHOLE, step).unwrap().value_at([19.5, 9.0]) - 0.5).abs() < 0.001);
    }
}

#[test]
fn a_picture_is_refused_with_what_it_lacks() {
    let mut png = Vec::new();
    png::Encoder::new(&mut png, 1, 1).write_header().unwrap().write_image_data(&[7]).unwrap();
    assert!(open("a.png", png).err().unwrap().contains("16-bit"));

    let [mut colour, mut grey] = [(); 2].map(|()| Cursor::new(Vec::new()));
    TiffEncoder::new(&mut colour).unwrap().write_image::<colortype::RGB8>(1, 1, &[1, 2, 3]).unwrap();
    TiffEncoder::new(&mut grey)
        .unwrap()
        .with_compression(Compression::Lzw)
        .write_image::<colortype::Gray16>(1, 1, &[1])
        .unwrap();
    assert!(open("a.tif", colour.into_inner()).err().unwrap().contains("is a picture"));
    assert!(open("a.tif", grey.into_inner()).err().unwrap().contains("where on Earth"));
}

#[test]
fn a_tiff_that_unpacks_hugely_is_refused_before_any_of_it_is_unpacked() {
    assert!(open("a.tif", hollow_tiff(60_000, 60_000)).err().unwrap().contains("limit of 384 MiB"));
    assert!(open("a.tif", hollow_tiff(2_000_000, 500_000)).err().unwrap().contains("limit of 1000000"));
    let mut file = open("a.tif", hollow_tiff(60_000, 4_096)).unwrap();
    assert!(read(&mut file, [[0.0; 2], [60_000.0; 2]], 1).err().unwrap().contains("limit of 1024 MiB"));
}

#[test]
fn a_damaged_file_is_read_or_refused_and_never_gives_a_height_that_is_no_number() {
    let random = &mut fastrand::Rng::with_seed(1);
    let mut paths: Vec<PathBuf> = fixture("").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        let (name, sound) = (path.to_str().unwrap(), std::fs::read(&path).unwrap());
        let mut halved = open(name, sound[..sound.len() / 2].to_vec());
        assert!(halved.as_mut().map_or(true, |file| read(file, WHOLE, 1).is_err()), "{name}");
        for _ in 0..300 {
            let mut bytes = sound.clone();
            for _ in 0..random.usize(1..4) {
                bytes[random.usize(..sound.len().min(500))] = random.u8(..);
            }
            if let Ok(raster) = open(name, bytes).and_then(|mut file| read(&mut file, WHOLE, 1)) {
                assert!(raster.value_at([20.0, 20.0]).is_finite(), "{name}");
            }
        }
    }
}

#[test]
fn land_is_saved_a_block_to_a_line_and_a_damaged_block_is_refused_at_its_line() {
    let mut layer = Layer::new(10.0);
    for x in [-1, 0] {
        layer.fill_block(x, 0, |x_m, z_m| 0.1 * x_m - 0.25 * z_m);
    }
    let mut level = Level::default();
    level.set_land(Some(Land::new("hill.tif", 800.0, 5.0, vec![layer])));
    let text = level.to_ron();
    let land = Level::from_ron(&text).unwrap().land().unwrap().clone();
    assert_eq!((Some(&land), key_of(&land)), (level.land(), key_of(&land.key())));
    assert!((land.height_at(-3.0, 42.0) - (5.0 - 0.3 - 10.5)).abs() < 1e-9 && land.height_at(900.0, 0.0) == 5.0);

    let error = Level::from_ron(&text.replace("(0, 0): \"", "(0, 0): \"AAAA")).unwrap_err();
    let line = text.lines().nth(error.position.unwrap().line - 1).unwrap();
    assert!(error.message.contains("damaged") && line.trim_start().starts_with("(0, 0)"), "{error}");
    assert!(Level::from_ron(&text.replace("cell_m: 10.0", "cell_m: 0.0")).unwrap_err().message.contains("cell_m"));
}
