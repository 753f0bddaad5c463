//! The steps from a centre line to a race level.

use chicane_formats::track::Units;
use chicane_formats::{IdSource, Level, Mode, RoadPlan, Surface};

use super::centre_line::{CentreLine, Source};
use super::side_roads::{Added, Treatment};
use super::{
    Change, ImportError, ImportOptions, Imported, bridges, features, knots, layouts, markers, shape, side_roads,
};
use crate::{Cancel, Road};

pub(super) fn level(
    source: Source<'_>,
    name: &str,
    options: &ImportOptions,
    ids: &mut IdSource,
    cancel: &Cancel,
) -> Result<Imported, ImportError> {
    let Source { survey, named, chosen, .. } = source;
    let CentreLine { mut line, sides, smoothing_m, source_line, mut changes, noisy, scale, location, shift, stretches } =
        CentreLine::at_size(source, options, cancel)?;
    let limits_grade = noisy || survey.units == Units::Degrees;
    if limits_grade {
        shape::limit_grade(&mut line, &mut changes);
    }
    shape::narrow_hairpins(&mut line, &mut changes);
    if options.width_m.is_none() && survey.points().any(|point| point.widths_m.is_some()) {
        shape::ease_between_edges(&mut line);
    }
    cancel.check()?;
    let crossings = bridges::raise(&mut line, &|share| features::layer_at(&stretches, share), &mut changes)?;
    let mut points = knots::fit(&line, noisy, limits_grade, cancel)?;
    knots::unfold(&mut points, line.closed, &mut changes);

    let mut level = Level::new(name, Mode::Race, ids);
    level.set_location(location);
    points.iter_mut().for_each(|point| point.id = ids.fresh());
    let plan = RoadPlan::from_points(ids.fresh(), points, line.closed);
    let road = Road::of_plan(&plan);
    level.roads.push(plan);
    let treatment = Treatment { smoothing_m, noisy, limits_grade, reversed: options.reversed };
    let Added { network, mut circuits } =
        side_roads::add(&mut level, &road, sides, treatment, &mut changes, ids, cancel)?;

    // A real circuit's links are for its other layouts, and are shut while its main lap is raced.
    let is_real_circuit = named.credit.is_some() && road.is_closed();
    let start = markers::add(&mut level, &network, is_real_circuit.then_some(0.0), &mut changes, ids);
    bridges::add_spans(&mut level, &road, &crossings, ids);
    features::add_passages(&mut level, &road, &stretches, &crossings, &mut changes, ids);
    features::add_names(&mut level, &road, &stretches);
    if chosen.is_unpaved {
        level.roads.iter_mut().for_each(|plan| plan.style.surface = Surface::Dirt);
        changes.push(Change::Unpaved);
    }
    circuits.push((road.id(), chosen.circuit.clone()));
    layouts::add(&mut level, &network, start, &circuits, &mut changes);
    if is_real_circuit && let Some(Ok(in_full_lap)) = level.layouts().first().map(|full| level.in_layout(&full.name)) {
        level = in_full_lap;
    }
    Ok(Imported { level, changes, source_line, scale, shift, lines: Vec::new() })
}
