//! Each format, as people save it.

use chicane_formats::track::{DecimalMark, Track, TrackFormat};
use chicane_world::fit::Change;

use crate::{import_text, oval, road_of};

fn table(header: &str, row: impl Fn([f64; 2]) -> String) -> String {
    oval(300).into_iter().map(row).fold(format!("{header}\n"), |text, row| text + &row + "\n")
}

fn plain() -> String {
    table("# x_m,y_m,w_tr_right_m,w_tr_left_m", |[x, y]| format!("{x:.2},{y:.2},4.5,6.25"))
}

fn refusal(text: &str) -> String {
    import_text(text, TrackFormat::Csv).unwrap_err()
}

#[test]
fn a_table_gives_the_same_level_however_it_was_saved() {
    let wanted = import_text(&plain(), TrackFormat::Csv).unwrap().level.to_ron();
    let variants = [
        plain().replace(',', ";").replace('.', ","),
        plain().replace(',', "\t"),
        plain().replace(',', ", "),
        plain().replace('\n', "\r\n"),
        plain().replace('\n', "\r"),
        plain().replace('\n', "\n\n,,,\n# a \"note\n"),
        plain().replace('-', "\u{2212}"),
        plain().to_uppercase(),
        format!("My track, surveyed in May\n\n{}", plain().replacen('\n', "\nm,m,m,m\n", 1)),
        table("W tr left (m);Note;Y (m);X (m);W tr right (m)", |[x, y]| format!("6.25;\"a;b\";{y:.2};{x:.2};4.5")),
    ];
    for text in variants {
        assert!(import_text(&text, TrackFormat::Csv).unwrap().level.to_ron() == wanted, "{:.80}", text);
    }
}

#[test]
fn north_is_up_and_each_width_is_on_its_own_side() {
    let start = road_of(&import_text(&plain(), TrackFormat::Csv).unwrap()).frame_at(0.0);
    assert!(start.forward().y < -0.99);
    assert_eq!((start.position.x, start.right_m), (1_200.0, 4.5));
}

#[test]
fn a_number_that_could_be_read_two_ways_is_refused_until_the_mark_is_given() {
    let text = "x_m;y_m\n0;0\n\n1.250;0\n";
    assert!(refusal(text).starts_with("4:1: `x_m` is \"1.250\""), "{}", refusal(text));
    for (mark, east) in [(DecimalMark::Point, 1.25), (DecimalMark::Comma, 1_250.0)] {
        let Ok(Track::Survey(survey)) = Track::parse(text, TrackFormat::Csv, Some(mark)) else { panic!("refused") };
        assert_eq!(survey.lines[0].points[1].east, east);
    }
}

#[test]
fn a_broken_table_is_refused_with_its_line_and_cause() {
    for (text, wanted) in [
        ("x_m,y_m\n0,0\n1,5,2,5\n", "3:1: has 4 cells under 2 headings"),
        ("x_m,y_m\r\n0,0\r\n# note\r\n100,NaN\r\n", "4:1: `y_m` is \"NaN\""),
        ("x_m,y_m\n0,0\n#DIV/0!,5\n100,0\n", "3:1: starts with the spreadsheet error"),
        ("x_m,y_m\n0,0\n100,\n", "3:1: `y_m` is empty"),
        ("x_m;y_m\n0,5;0\n100.25;0\n", "3:1: `x_m` is \"100.25\", whose decimal mark differs"),
        ("x_m,y_m,w_tr_left_m\n0,0,1\n", "1:1: the header has no `w_tr_right_m`"),
        ("0,0\n100,0\n", "1:1: has no header"),
        ("enter,hold,leave,curve,hill\n1,2.5,1,0,0\n", "2:1: `hold` is 2.5, but must be a whole"),
        ("enter,hold,leave,curve,hill\n1,-2,1,0,0\n", "2:1: `hold` is -2, but its limits"),
        ("x_m,y_m\n0,0\n1,1\n", "its line is 1.4 m long"),
        ("x_m,y_m\n0,0\n1e9,0\n", "1000000.0 km of road is past the limit"),
    ] {
        assert!(refusal(text).starts_with(wanted), "{}", refusal(text));
    }
}

#[test]
fn every_map_format_gives_the_same_lap() {
    // At 60° north a degree is 55,800 m eastward and 111,412 m northward. The lap straddles the date line.
    let degrees = |[x, y]: [f64; 2]| [(x / 55_800.0 + 360.0) % 360.0 - 180.0, 60.0 + y / 111_412.0];
    let points: Vec<[f64; 2]> = oval(300).into_iter().map(degrees).collect();
    let list = |each: fn(&[f64; 2]) -> String| points.iter().map(each).collect::<String>();
    let backwards: Vec<_> = points[100..=220].iter().rev().collect();
    let rest = [&points[220..], &points[..1]].concat();
    let files = [
        (TrackFormat::GeoJson, format!(r#"{{"type":"LineString","coordinates":{points:?}}}"#)),
        (
            TrackFormat::GeoJson,
            format!(r#"{{"type":"MultiLineString","coordinates":[{:?},{rest:?},{backwards:?}]}}"#, &points[..=100]),
        ),
        (
            TrackFormat::Kml,
            format!(
                "<kml><LineString><coordinates>{}</coordinates></LineString></kml>",
                list(|[x, y]| format!("{x}, {y},0\n"))
            ),
        ),
        (TrackFormat::Kml, format!("<kml><Track>{}</Track></kml>", list(|[x, y]| format!("<coord>{x} {y} 9</coord>")))),
        (
            TrackFormat::Gpx,
            format!(
                r#"<gpx version="1.1"><trk><trkseg>{}</trkseg></trk></gpx>"#,
                list(|[x, y]| format!(r#"<trkpt lon="{x}" lat="{y}"/>"#))
            ),
        ),
        (TrackFormat::Csv, format!("lat,lon\n{}", list(|[x, y]| format!("{y},{x}\n")))),
    ];
    let wanted_m = road_of(&import_text(&plain(), TrackFormat::Csv).unwrap()).length_m();
    for (format, text) in files {
        let road = road_of(&import_text(&text, format).unwrap());
        assert!(
            road.is_closed() && (road.length_m() / wanted_m - 1.0).abs() < 0.003,
            "{text:.60}: {}",
            road.length_m()
        );
        assert!(road.frame_at(0.0).forward().y < -0.9, "{text:.60}");
    }
}

#[test]
fn a_drawing_gives_its_stroked_path_and_not_its_background() {
    let text = r#"<svg xmlns="http://www.w3.org/2000/svg" width="900" height="900"><rect width="900" height="900"/>
        <g transform="scale(2)"><circle cx="200" cy="200" r="100" fill="none" stroke="red"/></g></svg>"#;
    let imported = import_text(text, TrackFormat::Svg).unwrap();
    assert!((road_of(&imported).length_m() - 400.0 * std::f64::consts::PI).abs() < 2.0);
    assert!(imported.changes.contains(&Change::PixelsAsMetres));
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    for (format, text) in [
        (TrackFormat::Kml, "<kml><Placemark><LineString><coordinates>1,2 3,4"),
        (TrackFormat::Gpx, "<gpx version=\"1.1\"><trk>"),
        (TrackFormat::GeoJson, "{\"type\":\"LineString\",\"coordinates\":[[1,2],"),
        (TrackFormat::Svg, "<svg><path d=\"M0 0"),
    ] {
        assert!(import_text(text, format).unwrap_err().contains("is not"));
    }
}

#[test]
fn a_width_or_a_height_too_large_to_add_up_is_refused() {
    for row in ["1e308,5,0", "5,1e308,0", "5,5,-1e308"] {
        let text = format!("x_m,y_m,w_tr_right_m,w_tr_left_m,z_m\n0,0,5,5,0\n100,0,{row}\n100,100,5,5,0\n");
        assert!(refusal(&text).contains("point 2 has a width or a height past the limit"), "{row}");
    }
}

#[test]
fn a_level_in_degrees_knows_where_on_earth_its_points_are() {
    let text = table("lon,lat", |[x, y]| format!("{},{}", 10.0 + x / 55_800.0, 60.0 + y / 111_412.0));
    let options =
        chicane_world::fit::ImportOptions { size: chicane_world::fit::Size::Scale(0.5), ..Default::default() };
    let imported = crate::import_text_with(&text, TrackFormat::Csv, options).unwrap();
    let road = road_of(&imported);
    let far_end = road.frame_at(road.length_m() / 2.0).map();
    let [longitude, latitude] = imported.level.location().unwrap().degrees_of(far_end.into());
    assert!(((longitude - 10.0) * 55_800.0 + 1_200.0).abs() < 3.0 && (latitude - 60.0).abs() < 1e-4);
    assert_eq!(import_text(&plain(), TrackFormat::Csv).unwrap().level.location(), None);
}
