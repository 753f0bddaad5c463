//! Logs, cone maps, drawings and recordings, with the quirks that each kind has.

use std::f64::consts::TAU;
use std::io::{Cursor, Write};

use chicane_formats::track::{NamedTrack, TrackFormat};
use chicane_world::{Random, Road};
use glam::DVec2;

use crate::{import_text, road_of};

/// A lap with a hollow in one side, anticlockwise, of 1,000 m at a `size` of 1.
fn on_lap(share: f64, size: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(TAU * share);
    DVec2::new(cos, sin) * (1.0 + 0.3 * libm::cos(2.0 * TAU * share)) * size * 146.4
}

fn beside_lap(share: f64, size: f64, left_m: f64) -> DVec2 {
    on_lap(share, size) + (on_lap(share + 1e-5, size) - on_lap(share, size)).normalize().perp() * left_m
}

fn shares(count: u32) -> impl DoubleEndedIterator<Item = f64> + Clone {
    (0..count).map(move |step| f64::from(step) / f64::from(count))
}

fn degrees(map: DVec2) -> [f64; 2] {
    [10.0 + map.x / 55_800.0, 60.0 + map.y / 111_412.0]
}

#[track_caller]
fn road(text: &str, format: TrackFormat, closed: bool, length_m: f64) -> Road {
    let road = road_of(&import_text(text, format).unwrap());
    assert!(
        road.is_closed() == closed && (road.length_m() / length_m - 1.0).abs() < 0.025,
        "{} {}",
        road.is_closed(),
        road.length_m()
    );
    road
}

fn rise_m(road: &Road) -> f64 {
    road.segments().iter().map(|segment| segment.near.position.y).fold(0.0, f64::max)
}

fn table(points: impl Iterator<Item = DVec2>) -> String {
    points.fold("x_m,y_m\n".to_owned(), |text, map| text + &format!("{:.3},{:.3}\n", map.x, map.y))
}

/// A recording with a fix about every 8 m along these corners, each up to a metre out.
fn recording(corners: &[[f64; 2]]) -> String {
    let (mut random, mut fixes) = (Random::new(&[3]), String::new());
    for leg in corners.windows(2) {
        let [from, to] = [leg[0], leg[1]].map(DVec2::from);
        for share in shares((from.distance(to) / 8.0).ceil() as u32) {
            let [lon, lat] =
                degrees(from.lerp(to, share) + DVec2::new(random.between(-1.0, 1.0), random.between(-1.0, 1.0)));
            fixes += &format!(r#"<trkpt lon="{lon}" lat="{lat}"/>"#);
        }
    }
    format!("<gpx><trk><trkseg>{fixes}</trkseg></trk></gpx>")
}

#[test]
fn a_lap_timers_log_keeps_its_heights_whatever_its_headings() {
    let headers = [
        "Session,Sunday\n\ntimestamp,latitude,longitude,altitude,speed,speed\nunix time,deg,deg,ft,m/s,m/s\n,100: gps,100: gps,100: gps,calc,200: obd",
        "# Logger 4.2\n\"Time\",\"Latitude\",\"Longitude\",\"Altitude (ft)\",\"X\",\"Y\"",
        "Time (s),GPS Latitude [°],GPS Longitude [°],GPS Altitude [feet],Latitude,Longitude",
    ];
    let rows = shares(200).map(|share| {
        let ([lon, lat], feet) = (degrees(on_lap(share, 1.0)), 500.0 + 50.0 * libm::sin(TAU * share));
        format!("{share},{lat},{lon},{feet},1,2\n{share},,,,1,2\n")
    });
    let rows: String = rows.collect();
    for header in headers {
        let road = road(&format!("{header}\n0,0,0,0,0,0\n{rows}"), TrackFormat::Csv, true, 1_000.0);
        assert!((rise_m(&road) - 30.5).abs() < 1.0, "{header}: {}", rise_m(&road));
    }
}

#[test]
fn cones_in_any_order_give_the_road_between_them_with_blue_on_the_left() {
    let cone = |colour: &str, map: DVec2| format!("{colour},{},{}\n", map.x, map.y);
    let mut rows: Vec<String> = shares(70).map(|share| cone("yellow", beside_lap(share, 0.3, 2.0))).collect();
    rows.extend(shares(83).map(|share| cone("blue", beside_lap(share, 0.3, -2.0))));
    rows.push(cone("big_orange", beside_lap(0.25, 0.3, 2.5)));
    let mut random = Random::new(&[1]);
    for index in 0..rows.len() {
        rows.swap(index, random.below(index + 1));
    }
    let road = road(&format!("tag,x,y\n{}", rows.concat()), TrackFormat::Csv, true, 300.0);
    let start = road.frame_at(0.0);
    assert!(start.forward().x > 0.9 && start.position.x.abs() < 4.0 && (start.left_m - 2.0).abs() < 0.3, "{start:?}");
}

fn svg(body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-400 -400 800 800" width="800" height="800">{body}</svg>"#
    )
}

fn path(points: impl Iterator<Item = DVec2>) -> String {
    format!("M{}", points.map(|map| format!("{:.2} {:.2} ", map.x, map.y)).collect::<String>())
}

#[test]
fn a_filled_ribbon_gives_its_middle_as_a_ring_a_cut_ring_or_a_strip() {
    let edge = |left_m: f64, part: f64| shares(300).map(move |share| beside_lap(share * part, 1.0, left_m));
    let strip = |part: f64| path(edge(6.0, part).chain(edge(-6.0, part).rev())) + "Z";
    let ring = format!("{}Z{}Z", path(edge(6.0, 1.0)), path(edge(-6.0, 1.0).rev()));
    for (data, closed, length_m) in [(ring, true, 1_000.0), (strip(0.995), true, 1_000.0), (strip(0.5), false, 495.0)] {
        let body = format!(r#"<path d="{data}"/><path d="M180 0h30" stroke="red"/>"#);
        road(&svg(&body), TrackFormat::Svg, closed, length_m);
    }
}

#[test]
fn frames_hidden_guides_and_second_coats_of_paint_are_no_part_of_a_drawing() {
    let sector = |from: f64, count: u32| {
        let points = shares(count).chain([1.0]).map(|share| on_lap(from + share * 0.33, 1.0));
        format!(r#"<path d="{}" fill="none" stroke="black"/>"#, path(points))
    };
    let sectors: String = [40, 57]
        .iter()
        .flat_map(|&count| shares(3).map(move |from| (from, count)))
        .map(|(from, count)| sector(from, count))
        .collect();
    let guides = r#"<rect x="-390" y="-390" width="780" height="780" rx="20" fill="none" stroke="grey"/>
        <g opacity="0"><circle r="380" stroke="blue"/></g><circle r="370" fill="none" stroke="blue" stroke-opacity="0"/>
        <circle r="360" stroke="blue" visibility="hidden"/><circle r="350" stroke="blue" display="none"/>"#;
    road(&svg(&format!("{guides}{sectors}")), TrackFormat::Svg, true, 1_000.0);
}

#[test]
fn a_lap_of_thousands_of_tiny_lines_is_one_lap() {
    let lines = shares(2_000).map(|share| path([share, share + 0.0005].map(|share| on_lap(share, 1.0)).into_iter()));
    road(
        &svg(&format!(r#"<path d="{}" fill="none" stroke="red"/>"#, lines.collect::<String>())),
        TrackFormat::Svg,
        true,
        1_000.0,
    );
}

#[test]
fn laps_that_overlap_side_by_side_or_are_tiny_give_one_lap() {
    let drifting = shares(300).map(|share| beside_lap(share * 1.3, 1.0, 4.0 * share));
    road(&table(drifting), TrackFormat::Csv, true, 990.0);
    road(&table(shares(120).map(|share| on_lap(share * 3.0, 0.08))), TrackFormat::Csv, true, 80.0);
}

#[test]
fn a_stage_loses_its_dead_ends_and_extra_turns_and_keeps_its_hairpins() {
    let dead_end = [[0.0, 0.0], [500.0, 0.0], [500.0, 200.0], [504.0, 200.0], [504.0, 0.0], [1_000.0, 0.0]];
    road(&recording(&dead_end), TrackFormat::Gpx, false, 1_000.0);
    let there_and_back = [[0.0, 0.0], [600.0, 0.0], [600.0, 400.0], [603.0, 400.0], [603.0, -3.0], [0.0, -3.0]];
    road(&recording(&there_and_back), TrackFormat::Gpx, false, 1_000.0);
    let block = [[1_000.0, 0.0], [1_000.0, 100.0], [850.0, 100.0], [850.0, 0.0]];
    road(
        &recording(&[&[[0.0, 0.0]], &block[..], &block, &[[3_000.0, 0.0]]].concat()),
        TrackFormat::Gpx,
        false,
        3_000.0,
    );
    let hairpin = [[0.0, 0.0], [500.0, 0.0], [510.0, 9.0], [500.0, 18.0], [100.0, 18.0]];
    road(&recording(&hairpin), TrackFormat::Gpx, false, 920.0);
}

fn kml(mode: &str, between: &str, height: fn(f64) -> String) -> String {
    let tuples = shares(120)
        .map(|share| format!("{},{}{}", degrees(on_lap(share, 1.0))[0], degrees(on_lap(share, 1.0))[1], height(share)));
    format!(
        "<kml><LineString>{mode}<coordinates>{}</coordinates></LineString></kml>",
        tuples.collect::<Vec<_>>().join(between)
    )
}

#[test]
fn kml_reads_with_commas_alone_and_keeps_only_heights_that_are_above_the_sea() {
    let hill = |share: f64| format!(",{}", 60.0 + 10.0 * libm::sin(TAU * share));
    let clamped = "<altitudeMode>clampToGround</altitudeMode>";
    for (text, wanted_m) in
        [(kml("", ",", hill), 20.0), (kml("", ",", |_| String::new()), 0.0), (kml(clamped, " ", hill), 0.0)]
    {
        assert_eq!(rise_m(&road(&text, TrackFormat::Kml, true, 1_000.0)).round(), wanted_m);
    }
}

fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in entries {
        archive.start_file(*name, zip::write::SimpleFileOptions::DEFAULT).unwrap();
        archive.write_all(contents).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_kmz_gives_its_main_document_unless_that_unpacks_hugely() {
    let (text, read) =
        (kml("", " ", |_| String::new()), |bytes: &[u8]| NamedTrack::from_bytes(bytes, TrackFormat::Kmz, None));
    let mut archive = zipped(&[("files/legend.kml", b"<kml/>"), ("Track.KML", text.as_bytes())]);
    assert_eq!(read(&archive), NamedTrack::parse(&text, TrackFormat::Kml, None));
    assert_eq!(read(&zipped(&[("photo.png", b"")])).unwrap_err().message, "holds no .kml file");
    assert!(read(text.as_bytes()).unwrap_err().message.starts_with("is not a sound zip archive"));
    // The last entry's unpacked size, in the archive's directory.
    let size = archive.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap() + 24;
    archive[size..size + 4].copy_from_slice(&(1_u32 << 31).to_le_bytes());
    assert_eq!(read(&archive).unwrap_err().message, "unpacks to more than the limit of 128 MiB");
}

#[test]
fn a_file_of_too_many_lines_is_refused() {
    let lines = vec!["[[0,0],[0,1]]"; 50_001].join(",");
    let refusal =
        import_text(&format!(r#"{{"type":"MultiLineString","coordinates":[{lines}]}}"#), TrackFormat::GeoJson);
    assert!(refusal.unwrap_err().contains("more than the limit of 50000 lines"));
}
