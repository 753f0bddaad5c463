//! The built-in art, as other crates see it.

use chicane_assets::*;
use chicane_formats::{Colour, SwatchId};
use glam::{Vec3, vec3};

fn triangles(model: &Model) -> Vec<[Vec3; 3]> {
    let corners = model.indices.as_chunks::<3>().0.iter();
    corners.map(|corners| corners.map(|index| Vec3::from(model.positions[index as usize]))).collect()
}

/// How far along the ray it meets the triangle, and whether it meets its front.
fn hit([a, b, c]: [Vec3; 3], from: Vec3, along: Vec3) -> Option<(f32, bool)> {
    let normal = (b - a).cross(c - a);
    let distance = (a - from).dot(normal) / along.dot(normal);
    let point = from + along * distance;
    let inside = [(a, b), (b, c), (c, a)].iter().all(|&(p, q)| (q - p).cross(point - p).dot(normal) >= 0.0);
    inside.then_some((distance, along.dot(normal) < 0.0))
}

#[test]
fn every_asset_has_a_picture_with_something_in_it() {
    for asset in Catalog::builtin().assets() {
        let picture = asset.picture(64);
        assert_eq!(picture.width().max(picture.height()), 64, "{}", asset.id);
        assert!(picture.pixels().filter(|pixel| pixel[3] > 128).count() > 20, "{}", asset.id);
    }
    assert_eq!(app_icon(32).dimensions(), (32, 32));
}

#[test]
fn models_stand_on_the_ground_at_their_catalog_size_and_stay_low_poly() {
    for asset in Catalog::builtin().assets() {
        let Some(model) = asset.model() else { continue };
        let points = triangles(model).concat();
        let [low, high] = [Vec3::min, Vec3::max].map(|pick| points.iter().copied().reduce(pick).unwrap());
        assert!(low.y.abs() < 1e-3 && (high.y - asset.height_m as f32).abs() < 1e-3, "{}", asset.id);
        assert!((high.x - low.x - asset.width_m as f32).abs() < 1e-3, "{}", asset.id);
        assert_eq!(model.positions.len(), model.uvs.len());
        let budget = match (asset.group.as_str(), asset.role) {
            ("Trees", _) => 90,
            (_, Role::Vehicle | Role::Player) => 300,
            _ => 450,
        };
        assert!(points.len() / 3 <= budget, "{} has {} triangles", asset.id, points.len() / 3);
    }
}

#[test]
fn a_ray_from_outside_meets_the_front_of_a_model() {
    let mut random = fastrand::Rng::with_seed(1);
    for asset in Catalog::builtin().assets() {
        let Some(model) = asset.model() else { continue };
        let faces = triangles(model);
        let meets_a_back = |[a, b, c]: &&[Vec3; 3]| {
            let along = vec3(random.f32() - 0.5, -0.4 * random.f32(), random.f32() - 0.5).normalize();
            let from = (a + b + c) / 3.0 - along * 100.0;
            let hits: Vec<_> = faces.iter().filter_map(|&face| hit(face, from, along)).collect();
            let nearest = |front| hits.iter().filter(|hit| hit.1 == front).map(|hit| hit.0).fold(f32::MAX, f32::min);
            // Windows and lamps float just off their walls, so a ray can graze the back of one.
            nearest(false) + 0.3 < nearest(true)
        };
        let backs = faces.iter().filter(meets_a_back).count();
        assert!(backs * 20 <= faces.len(), "{} shows {backs} backs of {}", asset.id, faces.len());
    }
}

#[test]
fn theme_backdrops_exist_tile_and_have_an_opaque_sky() {
    let catalog = Catalog::builtin();
    for (layer, id) in catalog.themes().iter().flat_map(|theme| theme.backdrops.iter().enumerate()) {
        let picture = catalog[catalog.find(id).unwrap()].picture(1280);
        assert_eq!(picture.dimensions(), (1280, 480));
        assert_eq!(picture[(640, 0)][3], if layer == 0 { 255 } else { 0 }, "{id}");
        let differs = |&y: &u32| (0..4).any(|c| picture[(0, y)][c].abs_diff(picture[(1279, y)][c]) > 40);
        assert!((0..480).filter(differs).count() < 16, "{id} has a seam");
    }
}

#[test]
fn atlas_pictures_lie_inside_it_and_apart() {
    let catalog = Catalog::builtin();
    let atlas = Atlas::pack(&catalog);
    let mut rects: Vec<AtlasRect> = Vec::new();
    for (asset, index) in catalog.assets().iter().zip(0..) {
        let rect = atlas.rect(AssetIndex(index));
        assert_eq!(rect.is_none(), matches!(asset.role, Role::Backdrop | Role::Matcap));
        let Some(rect) = rect else { continue };
        assert!(rect.x + rect.width <= atlas.image().width() && rect.y + rect.height <= atlas.image().height());
        let before = |a: &AtlasRect, b: &AtlasRect| a.x + a.width + 8 <= b.x || a.y + a.height + 8 <= b.y;
        assert!(rects.iter().all(|other| before(other, &rect) || before(&rect, other)), "{}", asset.id);
        rects.push(rect);
    }
}

#[test]
fn an_atlas_does_not_depend_on_the_order_asked_for() {
    let catalog = Catalog::builtin();
    let [palm, bus] = ["palm", "bus"].map(|id| catalog.resolve(id));
    assert!(Atlas::pack_only(&catalog, &[palm, bus]).image() == Atlas::pack_only(&catalog, &[bus, palm, bus]).image());
}

#[test]
fn palettes_share_their_swatch_roles_and_uvs_find_their_colours() {
    let catalog = Catalog::builtin();
    for palette in catalog.palettes() {
        let (layout, image) = (PaletteLayout::new(palette), PaletteImage::new(palette));
        assert_eq!(layout, PaletteLayout::new(&catalog.palettes()[0]));
        assert_eq!(layout.uv(SwatchId(200), 0.5), layout.uv(SwatchId(0), 0.5));
        for (swatch, shade) in palette.swatches.iter().flat_map(|swatch| [(swatch, 0.0), (swatch, 1.0)]) {
            let uv = layout.uv(swatch.id, shade);
            assert_eq!(image.colour_at(uv), swatch.colour_at(shade));
            assert_eq!((WATER_V_RANGE[0]..WATER_V_RANGE[1]).contains(&uv[1]), swatch.water);
        }
    }
}

#[test]
fn a_swatch_with_a_materials_name_recolours_it() {
    let mut palette = Catalog::builtin().palettes()[0].clone();
    palette.swatches[0].name = "Asphalt".into();
    palette.swatches[0].stops = vec![(0.0, Colour([1, 2, 3]))];
    assert_eq!(PaletteImage::new(&palette).colour_at(material_uv("asphalt", 0.5)), Colour([1, 2, 3]));
}

#[test]
fn only_the_team_material_lies_in_the_tinted_rectangle() {
    let [left, top, right, bottom] = TEAM_UV_RECT;
    let tinted = |[u, v]: [f32; 2]| (left..right).contains(&u) && (top..bottom).contains(&v);
    assert!(tinted(material_uv("team", 0.0)) && tinted(material_uv("team", 1.0)));
    assert!(!tinted(material_uv("asphalt", 0.0)) && !tinted(material_uv("no such material", 0.0)));
}

#[test]
fn circuit_models_are_centred_on_their_footprint() {
    for asset in Catalog::builtin().assets().iter().filter(|asset| asset.group == "Circuit") {
        let (low, high) = asset.model().unwrap().bounds();
        let [width_m, depth_m] = asset.footprint_m().map(|side_m| side_m as f32);
        assert!((high.x - width_m / 2.0).abs() < 0.05 && (high.z - low.z - depth_m).abs() < 0.3, "{}", asset.id);
    }
}

#[test]
fn a_footbridge_is_six_metres_clear_between_its_towers() {
    let catalog = Catalog::builtin();
    let bridge = catalog[catalog.resolve("footbridge")].model().unwrap();
    assert!(bridge.positions.iter().all(|[x, y, _]| x.abs() > 16.5 || *y > 5.99));
}

#[test]
fn an_asset_knows_its_front_and_the_ground_that_it_covers() {
    let catalog = Catalog::builtin();
    let [stand, oak, sign, arrow] =
        ["stand-open", "oak", "billboard-surf", "road-arrow"].map(|id| &catalog[catalog.resolve(id)]);
    assert!(stand.faces_road() && !oak.faces_road());
    assert!(arrow.is_decal() && !sign.is_decal());
    assert!((stand.footprint_m()[1] - 9.7).abs() < 0.05);
    assert_eq!([sign.footprint_m(), arrow.footprint_m()], [[12.0, 12.0], [2.4, 7.0]]);
}

#[test]
fn a_plan_shows_a_model_from_above_with_its_front_at_the_top() {
    let catalog = Catalog::builtin();
    let plan = catalog[catalog.resolve("paddock-lorry")].plan(100).unwrap();
    assert_eq!(plan.dimensions(), (20, 100));
    let [cab, trailer] = [10, 60].map(|y| plan[(4, y)].0);
    assert!(cab[1] > cab[0] + 80 && trailer[0] > 200, "{cab:?} {trailer:?}");
    assert!(catalog[catalog.resolve("billboard-surf")].plan(100).is_none());
}
