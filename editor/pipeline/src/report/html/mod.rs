//! The report as one page that needs no other file. A level's own text is escaped wherever it goes.

mod map;
mod plots;

use chicane_formats::details;
use chicane_world::Cancel;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Comparison, KMH_PER_MPS, Racing, Report};
use crate::checks::Problem;
use crate::dress::ENOUGH_RUN_OFF;
use crate::verdict::laps_by_weather;

/// The places with the most passes that are listed.
const MOST_PLACES: usize = 6;

/// The whole page. `against` is an older version, with how this one differs from it.
pub fn page(report: &Report, racing: Option<&Racing>, against: Option<(&Report, &Comparison)>) -> String {
    let level = &report.venue.world.level;
    let findings: Vec<&Problem> = report.findings.iter().filter(|finding| !finding.accepted).collect();
    let comparison = against.map(|(_, comparison)| comparison);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (level.name) ": design report" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                p.kicker { "Design report" @if let Some(layout) = level.chosen_layout() { " · " (layout.name) } }
                h1 { (level.name) }
                (figures(report))
                (map::of(report, &findings, against.map(|(old, _)| old)))
                (changes_to_make(&findings, report.findings.len() - findings.len()))
                @if let Some(comparison) = comparison { (differences(report, comparison)) }
                h2 { "The lap" }
                (plots::speed(report, comparison))
                @if report.lap.height_range_m >= 1.0 { (plots::height(report)) }
                (corners(report))
                (ways(report))
                (weathers(report))
                @if let Some(racing) = racing { (overtaking(racing)) }
                footer {
                    @let car = &level.settings.car;
                    p {
                        "Made by Chicane from a bot's " (report.drive.kind()) " lap, alone on the road, in a car with "
                        (car.grip_mps2) " m/s² of grip, " (car.engine_mps2) " m/s² of drive and a top speed of "
                        (kmh(car.top_speed_mps)) " km/h."
                    }
                    p { (level.detail(&details::CREDIT, level.id)) }
                }
            }
        }
    };
    page.into_string()
}

fn kmh(speed_mps: f64) -> String {
    whole(speed_mps * KMH_PER_MPS)
}

fn whole(figure: f64) -> String {
    format!("{figure:.0}")
}

fn clock(time_s: f64) -> String {
    let hundredths = (time_s * 100.0).round() as u64;
    format!("{}:{:02}.{:02}", hundredths / 6_000, hundredths / 100 % 60, hundredths % 100)
}

/// A, B and so on, and then AA. Numbers are for corners.
fn letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.into() } else { format!("{}{last}", letters(index / 26 - 1)) }
}

fn figures(report: &Report) -> Markup {
    let lap = &report.lap;
    let lefts = report.corners.iter().filter(|corner| corner.turn == "left").count();
    let flying = lap.flying_s.map(|time_s| ("Flying lap", clock(time_s)));

    let others = [
        ("From a standing start", clock(lap.standing_s)),
        ("Length", format!("{:.3} km", lap.length_m / 1_000.0)),
        ("Left and right corners", format!("{lefts} and {}", report.corners.len() - lefts)),
        ("Full throttle", format!("{:.0}%", lap.full_throttle * 100.0)),
        ("Mean speed", format!("{} km/h", kmh(report.drive.length_m() / report.drive.time_s))),
        ("Top speed", format!("{} km/h", kmh(lap.top_speed_mps))),
        ("Longest straight", format!("{:.0} m", lap.longest_straight_m)),
        ("Climb", format!("{:.0} m", lap.climb_m)),
        ("Lowest to highest", format!("{:.0} m", lap.height_range_m)),
    ];
    html! { dl.figures { @for (name, figure) in flying.into_iter().chain(others) { div { dt { (name) } dd { (figure) } } } } }
}

fn changes_to_make(findings: &[&Problem], accepted: usize) -> Markup {
    html! {
        h2 { "What to change" }
        @if findings.is_empty() { p.good { "Nothing. No cut gains time, every corner can be seen in time, and each has its run-off." } }
        ol.findings {
            @for (index, finding) in findings.iter().enumerate() {
                // The last fix of each only accepts it.
                @let fixes: Vec<String> = finding.fixes.iter().rev().skip(1).rev().map(|fix| fix.label()).collect();
                li {
                    a href={ "#finding-" (letters(index)) } { (finding.message) "." }
                    @if !fixes.is_empty() { " " span.note { (fixes.join(", or ").replace(", or A", ", or a")) "." } }
                }
            }
        }
        @if accepted > 0 { p.note { "Findings that the designer has accepted, and that are left out: " (accepted) "." } }
    }
}

fn differences(report: &Report, comparison: &Comparison) -> Markup {
    let Comparison { gain_s, old_time_s, old_length_m, .. } = *comparison;
    html! {
        h2 { "Against the older version" }
        p {
            "The " (report.drive.kind()) " lap was " (clock(old_time_s)) " and is " (clock(report.drive.time_s)) ": "
            b { (format!("{:.2} s {}", gain_s.abs(), if gain_s < 0.0 { "slower" } else { "quicker" })) }
            ". The road was " (whole(old_length_m)) " m long and is " (whole(report.lap.length_m)) " m."
        }
        ul { @for change in &comparison.corners { li { (change) } } }
        (plots::gain(report, comparison))
    }
}

fn corners(report: &Report) -> Markup {
    const HEADINGS: [(&str, &str); 11] = [
        ("Corner", ""),
        ("At", "m"),
        ("Turn", ""),
        ("Radius", "m"),
        ("Time", "s"),
        ("Entry", "km/h"),
        ("Apex", "km/h"),
        ("Exit", "km/h"),
        ("Braking", "m"),
        ("Run-off", "m"),
        ("Needs", "m"),
    ];
    html! {
        h2 { "Corners" }
        table {
            thead { tr { @for (name, unit) in HEADINGS { th { (name) @if !unit.is_empty() { ", " (unit) } } } } }
            @for corner in &report.corners {
                tr {
                    td { a href={ "#corner-" (corner.number) } { (corner.title()) } }
                    td { (whole(corner.at_m)) }
                    td { (whole(corner.angle_deg)) "° " (corner.turn) }
                    td { (whole(corner.radius_m)) }
                    td { (format!("{:.2}", corner.time_s)) }
                    @for speed_mps in [corner.entry_mps, corner.apex_mps, corner.exit_mps] { td { (kmh(speed_mps)) } }
                    td { @if corner.braking_m > 0.0 { (whole(corner.braking_m)) } @else { "–" } }
                    @if corner.run_off.departure.is_some() {
                        td.short[!corner.run_off.has(ENOUGH_RUN_OFF)] { (whole(corner.run_off_m)) }
                        td { (whole(corner.run_off_needed_m)) }
                    } @else { td { "–" } td { "–" } }
                }
            }
        }
        p.note {
            "Entry is where braking starts, and braking runs from there to the slowest point. Run-off is the clear ground, up to 400 m, "
            "for a car that brakes 30 m late and goes straight on. It needs what stops that car on that ground."
        }
    }
}

fn ways(report: &Report) -> Markup {
    let time = |time_s: Option<f64>| time_s.map_or("can't be driven".to_owned(), clock);
    let heading = if report.drive.is_flying() { "Flying lap" } else { "From a standing start" };
    html! {
        @if report.ways.len() > 1 {
            h2 { "Ways round" }
            table {
                thead { tr { th { "By" } th { "Costs, s" } th { (heading) } } }
                @for way in &report.ways {
                    tr { td { (way.name) } td { @if let Some(cost_s) = way.cost_s { (format!("{cost_s:+.1}")) } } td { (time(way.time_s)) } }
                }
            }
        }
        @if !report.layouts.is_empty() {
            h2 { "Layouts" }
            table {
                thead { tr { th { "Layout" } th { "Length, m" } th { "Corners" } th { (heading) } } }
                @for layout in &report.layouts {
                    tr { td { (layout.name) } td { (whole(layout.length_m)) } td { (layout.corners) } td { (time(layout.time_s)) } }
                }
            }
        }
    }
}

fn weathers(report: &Report) -> Markup {
    html! {
        h2 { "Weather" }
        table {
            thead { tr { th { "Weather" } th { "Grip" } th { "From a standing start" } } }
            @for lap in laps_by_weather(&report.venue.world, &Cancel::default()) {
                tr {
                    td { (lap.weather.label()) }
                    td { (whole(lap.weather.grip() * 100.0)) "%" }
                    td { (lap.time_s.map_or("can't be driven".to_owned(), clock)) }
                }
            }
        }
    }
}

fn overtaking(racing: &Racing) -> Markup {
    html! {
        h2 { "Racing" }
        p {
            "Bots of mixed skill change places " b { (whole(racing.passes)) " times" } " in a race"
            @if let Some(spread_s) = racing.spread_s { ", and finish " b { (format!("{spread_s:.1} s")) } " from first to last" } "."
        }
        table {
            thead { tr { th { "Where they pass" } th { "At, m" } th { "Share" } } }
            @for place in racing.places.iter().take(MOST_PLACES) {
                tr { td { (place.place) } td { (whole(place.at_m)) } td { (whole(place.share * 100.0)) "%" } }
            }
        }
        p.note { "Races: " (racing.races) ". Laps in each: " (racing.laps) "." }
    }
}
