//! The hour and the weather at each place, and the lamps that light it after dark.

mod lights;

use std::f64::consts::PI;
use std::sync::Arc;

use chicane_formats::{Id, Level, Passage, Weather, details};
use glam::{DVec2, DVec3};

pub use self::lights::{Light, light_of, lights};
use crate::maths::lerp;
use crate::road::{Stretch, THEME_BLEND_M};
use crate::{Network, ObjectIndex, Road};

/// The hour at which the sun is nearest to where it stands in a level that has none.
pub const USUAL_HOUR: f64 = 14.5;
const NOON_ELEVATION_DEG: f64 = 60.0;

/// The hour and the weather at one place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Air {
    /// `None` in a level that sets none.
    pub hour: Option<f64>,
    /// From 0 to 1. Where one weather gives way to another there is some of each.
    pub rain: f64,
    /// The same for fog.
    pub fog: f64,
    /// The same for snow.
    pub snow: f64,
    /// Whether a tunnel keeps the weather off.
    pub is_sheltered: bool,
}

impl Air {
    fn new(hour: Option<f64>, weather: Weather) -> Self {
        let [rain, fog, snow] =
            [Weather::Rain, Weather::Fog, Weather::Snow].map(|kind| f64::from(u8::from(kind == weather)));
        Self { hour, rain, fog, snow, is_sheltered: false }
    }

    /// The hour goes the short way round the clock.
    fn mix(self, other: Self, share: f64) -> Self {
        let hours = self.hour.zip(other.hour);
        let hour =
            hours.map(|(from, to)| (from + ((to - from + 12.0).rem_euclid(24.0) - 12.0) * share).rem_euclid(24.0));
        let [rain, fog, snow] = [(self.rain, other.rain), (self.fog, other.fog), (self.snow, other.snow)]
            .map(|(from, to)| lerp(from, to, share));
        Self { hour, rain, fog, snow, ..self }
    }

    fn shares(&self) -> impl Iterator<Item = (Weather, f64)> + use<> {
        let outdoors = f64::from(u8::from(!self.is_sheltered));
        [
            (Weather::Rain, self.rain * outdoors),
            (Weather::Fog, self.fog * outdoors),
            (Weather::Snow, self.snow * outdoors),
        ]
        .into_iter()
    }

    /// The share of its dry grip that the ground has.
    pub fn grip(&self) -> f64 {
        1.0 - self.shares().map(|(weather, share)| (1.0 - weather.grip()) * share).sum::<f64>()
    }

    /// How far the weather lets a driver see. Infinite in clear air.
    pub fn sight_m(&self) -> f64 {
        1.0 / self.shares().filter_map(|(weather, share)| Some(share / weather.sight_m()?)).sum::<f64>()
    }

    /// The unit vector to the sun, which rises in the east at 6 and sets in the west at 18.
    pub fn to_sun(&self) -> Option<DVec3> {
        let (past_noon, tilt) =
            (libm::sincos((self.hour? - 12.0) / 12.0 * PI), libm::sincos(NOON_ELEVATION_DEG.to_radians()));
        Some(DVec3::new(-past_noon.0, past_noon.1 * tilt.0, past_noon.1 * tilt.1))
    }

    /// From 0 by day to 1 at night. Lamps shine by this much.
    pub fn darkness(&self) -> f64 {
        self.to_sun().map_or(0.0, |to_sun| 1.0 - crate::maths::smoothstep(-0.14, 0.2, to_sun.y))
    }
}

/// A span's own hour or weather.
#[derive(Debug, PartialEq)]
struct Spell {
    road: Id,
    stretch: Stretch,
    hour: Option<f64>,
    weather: Option<Weather>,
}

/// The hour and the weather of a whole level.
#[derive(Debug, Default, PartialEq)]
pub struct Climate {
    hour: Option<f64>,
    weather: Weather,
    /// The longest first, so that a shorter one wins.
    spells: Vec<Spell>,
    /// Without it, every place is alike.
    network: Option<Arc<Network>>,
}

impl Climate {
    pub(crate) fn build(level: &Level, objects: &ObjectIndex, network: &Arc<Network>) -> Self {
        let mut spells = Vec::new();
        for span in objects.spans() {
            let (hour, weather) =
                (*level.detail(&details::SPAN_HOUR, span.id), *level.detail(&details::SPAN_WEATHER, span.id));
            if hour.is_some() || weather.is_some() {
                let on =
                    network.built().roads().iter().find_map(|member| Some((member.id, member.road.stretch_of(span)?)));
                spells.extend(on.map(|(road, stretch)| Spell { road, stretch, hour, weather }));
            }
        }
        spells.sort_by(|a, b| b.stretch.length_m.total_cmp(&a.stretch.length_m));
        let weather = *level.detail(&details::WEATHER, level.id);
        let hour =
            level.detail(&details::HOUR, level.id).or(spells.iter().find_map(|spell| spell.hour.and(Some(USUAL_HOUR))));
        let is_tunnel = |road: &Road| road.segments().iter().any(|segment| segment.style.passage == Passage::Tunnel);
        let has_air = hour.is_some() || weather != Weather::Clear;
        let varies =
            !spells.is_empty() || (has_air && network.built().roads().iter().any(|member| is_tunnel(&member.road)));
        Self { hour, weather, spells, network: varies.then(|| network.clone()) }
    }

    /// Whether the level sets neither an hour nor any weather, anywhere.
    pub fn is_plain(&self) -> bool {
        self.hour.is_none() && self.weather == Weather::Clear && self.spells.is_empty()
    }

    /// The level's own, where no span sets another.
    pub fn usual(&self) -> Air {
        Air::new(self.hour, self.weather)
    }

    /// At the nearest place on any road.
    pub fn at(&self, map: DVec2) -> Air {
        let nearest = self.network.as_ref().and_then(|network| Some((network.built(), network.built().nearest(map)?)));
        let Some((network, (id, near))) = nearest else { return self.usual() };
        let Some(road) = network.road(id) else { return self.usual() };
        let is_sheltered = road.segments()[near.segment].style.passage == Passage::Tunnel && near.offset.abs() < 1.5;
        Air { is_sheltered, ..self.on(network, id, near.distance_m) }
    }

    /// The share of its dry grip that the ground has there.
    pub fn grip_at(&self, map: DVec2) -> f64 {
        if self.least_grip() == 1.0 { 1.0 } else { self.at(map).grip() }
    }

    /// The same at the level's most slippery place.
    pub fn least_grip(&self) -> f64 {
        self.spells.iter().filter_map(|spell| spell.weather).map(Weather::grip).fold(self.weather.grip(), f64::min)
    }

    /// A side road starts in the air of the place that it leaves. Each spell blends in after its start, and out after its end.
    fn on(&self, network: &Network, id: Id, distance_m: f64) -> Air {
        let Some(member) = network.get(id) else { return self.usual() };
        let mut air =
            member.leaves.map_or(self.usual(), |mouth| self.on(network, mouth.parent.road, mouth.parent.distance_m));
        for spell in self.spells.iter().filter(|spell| spell.road == id) {
            let (road, Stretch { start_m, length_m, .. }) = (&member.road, spell.stretch);
            let past_m = distance_m - start_m;
            let share_at = |past_m: f64| {
                (past_m / THEME_BLEND_M).clamp(0.0, 1.0) - ((past_m - length_m) / THEME_BLEND_M).clamp(0.0, 1.0)
            };
            let share = match road.is_closed() {
                true => share_at(road.wrap(past_m)) + share_at(road.wrap(past_m) + road.length_m()),
                // There is nothing behind the start of a stage to blend from.
                false if start_m < 1.0 && member.leaves.is_none() => {
                    1.0 - ((past_m - length_m) / THEME_BLEND_M).clamp(0.0, 1.0)
                }
                false => share_at(past_m),
            };
            let own =
                Air { hour: spell.hour.or(air.hour), ..spell.weather.map_or(air, |weather| Air::new(None, weather)) };
            air = air.mix(own, share.min(1.0));
        }
        air
    }
}
