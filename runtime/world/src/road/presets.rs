//! Ready-made runs of sections.

use chicane_formats::{IdSource, Section};

use crate::maths::rounded;

/// A run of sections that a designer adds in one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Preset {
    /// 120 m, level.
    Straight,
    /// 150 m, tightening to a radius of 125 m.
    LeftCurve,
    /// 150 m, tightening to a radius of 125 m.
    RightCurve,
    /// Left, right and left again, over 345 m.
    SCurves,
    /// A climb of 24 m over 180 m.
    Hill,
    /// A descent of 24 m over 180 m.
    Dip,
    /// Two rises and two falls of about 10 m, with a slight weave.
    RollingHills,
    /// Three short humps of about 3 m.
    Bumps,
    /// Climbs or descends by whatever brings the road back to the height that it started at.
    BackToStartHeight,
}

impl Preset {
    /// In the order of a menu.
    pub const ALL: [Self; 9] = [
        Self::Straight,
        Self::LeftCurve,
        Self::RightCurve,
        Self::SCurves,
        Self::Hill,
        Self::Dip,
        Self::RollingHills,
        Self::Bumps,
        Self::BackToStartHeight,
    ];

    /// Its name in a menu.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Straight => "Straight",
            Self::LeftCurve => "Left curve",
            Self::RightCurve => "Right curve",
            Self::SCurves => "S-curves",
            Self::Hill => "Hill",
            Self::Dip => "Descent",
            Self::RollingHills => "Rolling hills",
            Self::Bumps => "Bumps",
            Self::BackToStartHeight => "Back to start height",
        }
    }

    /// Its sections, to follow those `before` it, and as wide as the last of them.
    pub fn sections(self, before: &[Section], ids: &mut IdSource) -> Vec<Section> {
        // The length of each of the three phases, the curve, and the hill.
        let rows: &[(u32, f64, f64)] = match self {
            Self::Straight => &[(40, 0.0, 0.0)],
            Self::LeftCurve => &[(50, -4.0, 0.0)],
            Self::RightCurve => &[(50, 4.0, 0.0)],
            Self::SCurves => &[(35, -3.0, 0.0), (45, 5.0, 0.0), (35, -3.0, 0.0)],
            Self::Hill => &[(60, 0.0, 24.0)],
            Self::Dip => &[(60, 0.0, -24.0)],
            Self::RollingHills => &[(28, 0.0, 8.0), (28, 1.0, -11.0), (28, -1.0, 12.0), (28, 0.0, -9.0)],
            Self::Bumps => {
                &[(9, 0.0, 2.5), (9, 0.0, -3.0), (9, 0.0, 3.5), (9, 0.0, -4.0), (9, 0.0, 3.0), (9, 0.0, -2.0)]
            }
            Self::BackToStartHeight => {
                let height_m: f64 = before.iter().map(|section| section.hill_m * hill_share(section)).sum();
                let phase = ((height_m.abs() * 3.0) as u32).clamp(40, 2_000);
                let share = hill_share(&Section { hold: 3 * phase, ..Section::default() });
                &[(phase, 0.0, rounded(-height_m / share, 3))]
            }
        };
        let last = before.last().copied().unwrap_or_default();
        let sections = rows.iter().map(|&(phase, curve, hill_m)| Section {
            id: ids.fresh(),
            enter: phase,
            hold: phase,
            leave: phase,
            curve,
            hill_m,
            bank_deg: 0.0,
            ..last
        });
        sections.collect()
    }
}

/// The share of its hill that a section really climbs: its last segment stops just short of the top.
pub fn hill_share(section: &Section) -> f64 {
    let count = f64::from(section.length_m().max(1));
    (1.0 - libm::cos(std::f64::consts::PI * (count - 1.0) / count)) / 2.0
}
