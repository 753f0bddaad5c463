//! The kinds of circuit that dressing makes.

use chicane_formats::circuit::Barrier;

/// A kind of circuit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Gravel traps and tyre walls, guard rail behind a wide verge, and woods.
    #[default]
    Permanent,
    /// Walls and fences close by, and short paved escapes.
    Street,
    /// Open verges, guard rail round the bends alone, and forest close by.
    Rally,
}

/// What a style decides.
pub(super) struct Rules {
    /// The barrier along the whole road, and its distance from the edge.
    pub barrier: Barrier,
    pub barrier_m: f64,
    /// The barrier at the end of a run-off.
    pub trap_barrier: Barrier,
    /// The share of the run-off that a car needs that it is given, and the most.
    pub run_off_share: f64,
    pub deepest_m: f64,
    /// From behind the barrier to the nearest trees and the farthest.
    pub woods_m: [f64; 2],
    /// The share of the road's length that has woods by it.
    pub wooded_share: f64,
    pub trees: &'static [&'static str],
}

impl Style {
    /// In the order that the editor lists them.
    pub const ALL: [Self; 3] = [Self::Permanent, Self::Street, Self::Rally];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Permanent => "permanent",
            Self::Street => "street",
            Self::Rally => "rally",
        }
    }

    /// What designers call it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Permanent => "Permanent circuit",
            Self::Street => "Street circuit",
            Self::Rally => "Rally stage",
        }
    }

    pub(super) fn rules(self) -> Rules {
        let permanent = Rules {
            barrier: Barrier::GuardRail,
            barrier_m: 7.0,
            trap_barrier: Barrier::Tyres,
            run_off_share: 1.0,
            deepest_m: 120.0,
            woods_m: [9.0, 60.0],
            wooded_share: 0.7,
            trees: &["oak", "oak", "pine", "birch"],
        };
        match self {
            Self::Permanent => permanent,
            Self::Street => Rules {
                barrier: Barrier::CatchFence,
                barrier_m: 1.6,
                run_off_share: 0.5,
                deepest_m: 28.0,
                woods_m: [9.0, 16.0],
                wooded_share: 0.85,
                trees: &["house", "house", "oak", "cypress"],
                ..permanent
            },
            Self::Rally => Rules {
                barrier: Barrier::None,
                barrier_m: 0.0,
                trap_barrier: Barrier::GuardRail,
                run_off_share: 0.3,
                deepest_m: 14.0,
                woods_m: [8.0, 45.0],
                wooded_share: 0.9,
                trees: &["pine", "pine", "pine", "birch"],
            },
        }
    }
}
