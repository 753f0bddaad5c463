//! The level from above, with the ace's speed, the corners and the findings on it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chicane_formats::Colour;
use chicane_world::maths::on_map;
use chicane_world::{Road, World};
use glam::{DVec2, DVec3};
use image::DynamicImage;
use image::codecs::jpeg::JpegEncoder;
use maud::{Markup, html};

use super::{kmh, letters};
use crate::checks::Problem;
use crate::map_picture::{View, map_picture};
use crate::report::Report;

const WIDTH_PX: f64 = 1_400.0;
const HEIGHTS_PX: [f64; 2] = [560.0, 1_200.0];
/// The racing line is drawn in this many strokes at most, each of one colour.
const MOST_STROKES: usize = 600;
const MOST_POINTS: usize = 1_500;
/// How far a corner's number stands from the road's edge.
const LABEL_PX: f64 = 24.0;
const SPEEDS: [Colour; 3] = [Colour([240, 64, 56]), Colour([255, 214, 64]), Colour([96, 224, 255])];
const INK: &str = "#1b2030";
const FAULT: &str = "#c2410c";
const CUT: &str = "#ff4fd8";

pub(super) fn of(report: &Report, findings: &[&Problem], old: Option<&Report>) -> Markup {
    let (world, moments) = (&report.venue.world, &report.drive.moments);
    let [low, high] = world.network().built().bounds().unwrap_or_default();
    let size_px = DVec2::new(
        WIDTH_PX,
        (WIDTH_PX * (high.y - low.y) / (high.x - low.x).max(1.0)).clamp(HEIGHTS_PX[0], HEIGHTS_PX[1]).round(),
    );
    let view = View::fitting(world, size_px);
    let px = |position: DVec3| view.to_px(on_map(position)).map(|px| (px * 10.0).round() / 10.0);
    let points =
        |line: &mut dyn Iterator<Item = DVec3>| line.map(px).map(|[x, y]| format!("{x},{y} ")).collect::<String>();
    let slowest_mps =
        report.corners.iter().map(|corner| corner.apex_mps).fold(report.lap.top_speed_mps * 0.9, f64::min);
    let colour = |speed_mps: f64| {
        let place = 2.0 * ((speed_mps - slowest_mps) / (report.lap.top_speed_mps - slowest_mps)).clamp(0.0, 1.0) as f32;
        css(if place < 1.0 { SPEEDS[0].mix(SPEEDS[1], place) } else { SPEEDS[1].mix(SPEEDS[2], place - 1.0) })
    };
    let stride = moments.len().div_ceil(MOST_STROKES);
    html! {
        svg.map viewBox={ "0 0 " (size_px.x) " " (size_px.y) } role="img" aria-label="The level from above" {
            image width=(size_px.x) height=(size_px.y) href=(picture(world, size_px)) {}
            @if let Some(old) = old {
                polyline points=(points(&mut centre_line(&old.venue.world.road))) stroke="#fff" stroke-width="3" stroke-dasharray="7 7" {}
            }
            @for first in (0..moments.len()).step_by(stride) {
                @let ends = [first, (first + stride).min(moments.len() - 1)].map(|tick| moments[tick].position);
                polyline points=(points(&mut ends.into_iter())) stroke=(colour(moments[first].speed_mps)) stroke-width="3" {}
            }
            @for cut in &report.cuts { polyline points=(points(&mut cut.path.iter().copied())) stroke=(CUT) stroke-width="4" {} }
            @for corner in &report.corners {
                @let (frame, side) = (world.road.frame_at(corner.middle_m()), corner.run_off.turn.turn_deg.signum());
                @let [x, y] = px(frame.point(frame.lateral_m(side) + side * LABEL_PX / view.px_per_m));
                g id={ "corner-" (corner.number) } { circle cx=(x) cy=(y) r="13" fill=(INK) stroke="#fff" stroke-width="1.5" {} text x=(x) y=(y) { (corner.number) } }
            }
            @for (index, finding) in findings.iter().enumerate() {
                @if let Some([x, y]) = finding.position.map(px) {
                    g id={ "finding-" (letters(index)) } {
                        title { (finding.message) }
                        circle cx=(x) cy=(y) r="12" fill=(FAULT) stroke="#fff" stroke-width="1.5" {}
                        text x=(x) y=(y) { (letters(index)) }
                    }
                }
            }
        }
        div.key.note {
            span { (kmh(slowest_mps)) i style={ "width: 90px; background: linear-gradient(90deg," (SPEEDS.map(css).join(",")) ")" } {} (kmh(report.lap.top_speed_mps)) " km/h" }
            @if !report.cuts.is_empty() { span { i style={ "background:" (CUT) } {} "A cut" } }
            @if old.is_some() { span { "Dashed: the older road" } }
            span { "Numbers are corners, and letters are findings. North is up, and the map is " (format!("{:.1}", size_px.x / view.px_per_m / 1_000.0)) " km wide." }
        }
    }
}

fn css(Colour([red, green, blue]): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn centre_line(road: &Road) -> impl Iterator<Item = DVec3> {
    let points = MOST_POINTS.min(road.segments().len());
    (0..=points).map(move |point| road.frame_at(road.length_m() * point as f64 / points as f64).position)
}

fn picture(world: &World, size_px: DVec2) -> String {
    let picture = DynamicImage::from(map_picture(world, size_px.x as u32, size_px.y as u32)).into_rgb8();
    let mut bytes = Vec::new();
    picture
        .write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, 85))
        .expect("any picture of this size makes a JPEG");
    format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(bytes))
}
