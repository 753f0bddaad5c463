//! What is in a `.glb`. Whether it is valid is for `scripts/validate-gltf`.

use chicane_formats::details::Owner;
use chicane_formats::{CustomAsset, IdSource, Kind, Object, Place, Property, Ramp};
use serde_json::Value;

use crate::studio::{Studio, sprite};

fn export(studio: &Studio) -> Value {
    studio.ok("export a.level.ron -o a.glb");
    document_of(studio)
}

/// The JSON in the studio's `a.glb`.
pub fn document_of(studio: &Studio) -> Value {
    const JSON_CHUNK: usize = 20;
    let bytes = studio.bytes("a.glb");
    serde_json::Deserializer::from_slice(&bytes[JSON_CHUNK..]).into_iter().next().unwrap().unwrap()
}

fn nodes(document: &Value) -> impl Iterator<Item = &Value> {
    document["nodes"].as_array().unwrap().iter()
}

pub fn named<'a>(document: &'a Value, name: &str) -> &'a Value {
    nodes(document).find(|node| node["name"] == name).unwrap_or_else(|| panic!("no node is called {name}"))
}

#[test]
fn a_race_has_its_parts_as_nodes_shares_prop_meshes_and_carries_its_gameplay_in_extras() {
    let studio = Studio::with_level("race");
    studio.write("statue.png", sprite(1));
    studio.use_asset("a.level.ron", "statue", "statue.png");
    studio.edit("a.level.ron", |level| {
        let mut ramp = Object::new(Kind::Ramp(Ramp::default()), Place::Free { x_m: -400.0, z_m: 0.0 });
        ramp.properties.insert("boost".into(), Property::Flag(true));
        level.add(ramp, &mut IdSource::random());
    });
    let document = export(&studio);
    assert!(document["extensionsRequired"].is_null());
    for part in ["Road", "Terrain", "Structures", "Props", "Collision"] {
        assert!(named(&document, part)["children"].is_array(), "{part}");
    }
    assert!(
        ["Track-colonly", "Navigation-navmesh", "statue"].iter().all(|name| named(&document, name)["mesh"].is_u64())
    );
    assert_eq!(named(&document, "Ramp")["extras"]["properties"]["boost"], true);

    let props = named(&document, "Props")["children"].as_array().unwrap().len();
    assert_eq!(studio.json("info a.level.ron")["props"], props);
    let shown = nodes(&document).filter(|node| node["extras"]["asset"].is_string());
    let pairs: std::collections::BTreeSet<_> =
        shown.map(|node| (node["extras"]["asset"].as_str(), node["mesh"].as_u64())).collect();
    assert!(pairs.len() * 5 < props);

    let extras = &named(&document, "a")["extras"];
    assert!(["/route/nodes/1", "/checkpoints/1", "/grid/1"].iter().all(|pointer| extras.pointer(pointer).is_some()));
}

#[test]
fn a_designers_names_give_godot_no_orders_and_are_kept_in_extras() {
    let studio = Studio::with_level("arcade");
    let names = ["Tree-colonly", "big_NAVMESH 2", "a$col b", "post.noimp", "-rigid"];
    studio.edit("a.level.ron", |level| {
        level.name = "Coast-navmesh".into();
        for name in names {
            let prop = Object::prop("oak", Place::Free { x_m: -80.0, z_m: 0.0 });
            level.add(Object { name: name.into(), ..prop }, &mut IdSource::random());
        }
    });
    let document = export(&studio);
    let root = named(&document, "Coast navmesh");
    let own = names.map(|name| nodes(&document).find(|node| node["extras"]["name"] == name).unwrap());
    assert!(own.into_iter().chain([root]).all(|node| !node["name"].as_str().unwrap().contains(['-', '_', '$', '.'])));
}

#[test]
fn a_prop_stands_and_faces_as_the_json_says() {
    let studio = Studio::with_level("arcade");
    studio.edit("a.level.ron", |level| {
        let barn = Object::prop("barn", Place::Free { x_m: -80.0, z_m: -30.0 });
        level.add(Object { yaw_deg: 90.0, scale: 2.0, ..barn }, &mut IdSource::random());
    });
    let document = export(&studio);
    studio.ok("export a.level.ron -o a.json");
    let level: Value = serde_json::from_slice(&studio.bytes("a.json")).unwrap();
    let (node, prop) = (named(&document, "Barn"), level["props"].as_array().unwrap().last().unwrap());
    assert_eq!((&node["translation"], &node["scale"][1]), (&prop["position"], &prop["scale"]));
    let rotation: glam::Quat = serde_json::from_value(node["rotation"].clone()).unwrap();
    assert!((rotation * glam::Vec3::NEG_Z).abs_diff_eq(glam::Vec3::X, 1e-6), "a quarter turn from north faces east");
}

#[test]
fn a_balloon_level_has_a_node_for_each_tile_with_its_markers() {
    let studio = Studio::with_level("balloon");
    let document = export(&studio);
    let tiles = named(&document, "a")["children"].as_array().unwrap().len();
    assert_eq!(studio.json("info a.level.ron")["painted_tiles"], tiles);
    assert!(nodes(&document).any(|node| node["extras"]["kind"] == "drop_zone"));
}

#[test]
fn decals_and_a_roads_own_picture_reach_gltf_json_and_packs() {
    let studio = Studio::with_level("race");
    studio.write("tarmac.png", sprite(1));
    studio.edit("a.level.ron", |level| {
        level.assets.push(CustomAsset { id: "tarmac".into(), path: "tarmac.png".into(), ..CustomAsset::default() });
        level.change_paintwork(Owner::Road(level.roads[0].id), |paint| paint.road_picture = Some("tarmac".into()));
        let place = Place::Road { piece: level.roads[0].piece_ids().next().unwrap(), along: 0.5, offset: 0.0 };
        level.add(Object::prop("road-arrow", place), &mut IdSource::random());
    });
    let document = export(&studio);
    let wrap_along = |name: &str| {
        let entry = |list: &str, index: &Value| &document[list][index.as_u64().unwrap() as usize];
        let material =
            entry("materials", &entry("meshes", &named(&document, name)["mesh"])["primitives"][0]["material"]);
        assert_eq!(material["alphaMode"], "BLEND");
        let texture = entry("textures", &material["pbrMetallicRoughness"]["baseColorTexture"]["index"]);
        entry("samplers", &texture["sampler"])["wrapT"].as_u64()
    };
    let (repeat, clamp) = (Some(10497), Some(33071));
    assert_eq!([wrap_along("Road 1 tarmac"), wrap_along("Arrow")], [repeat, clamp]);

    studio.ok("export a.level.ron -o a.json");
    let level: Value = serde_json::from_slice(&studio.bytes("a.json")).unwrap();
    let decals: Vec<_> = level["props"].as_array().unwrap().iter().filter(|prop| prop["decal"] == true).collect();
    assert!(decals.len() == 1 && decals[0]["asset"] == "road-arrow" && level["assets"]["tarmac"].is_object());

    studio.ok("export a.level.ron -o a.chpack");
    studio.write("tarmac.png", "no longer a picture");
    studio.ok("export a.chpack -o a.glb");
    assert_eq!(document_of(&studio)["images"], document["images"]);
}
