//! How height, widths and bank change along a piece.

/// Height, left width, right width and bank.
pub(super) type Channels = [f64; 4];

/// The bank's place among the channels.
pub(super) const BANK: usize = 3;
/// A corner holds its bank all the way round, unless that would leave less road than this to change it on.
const LEAST_TWIST_M: f64 = 40.0;

/// A cubic for each channel, from one end of a piece to the other.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Easing {
    pub values: [Channels; 2],
    /// How fast each channel changes at each end of its cubic, over the whole of that.
    pub rises: [Channels; 2],
    /// The shares of the piece at its start and its end that the bank's cubic leaves out.
    pub bank_holds: [f64; 2],
}

impl Easing {
    /// `slopes` are for each metre, and `corners_m` are the parts of `length_m` that corners take at each end.
    pub fn new(values: [Channels; 2], slopes: [Channels; 2], length_m: f64, corners_m: [f64; 2]) -> Self {
        let cornering_m = corners_m[0] + corners_m[1];
        let held_m = cornering_m.min(length_m - LEAST_TWIST_M);
        let bank_holds =
            corners_m.map(|corner_m| if held_m > 0.0 { corner_m / cornering_m * held_m / length_m } else { 0.0 });
        let mut rises = slopes.map(|slopes| slopes.map(|slope| slope * length_m));
        for rises in &mut rises {
            rises[BANK] *= 1.0 - bank_holds[0] - bank_holds[1];
        }
        Self { values, rises, bank_holds }
    }

    /// Each channel's value `share` of the way along the piece, and how fast that changes there, over the whole piece.
    #[inline]
    pub fn at(&self, share: f64) -> [Channels; 2] {
        let both: [[f64; 2]; 4] = std::array::from_fn(|channel| {
            let [start, end] = if channel == BANK { self.twist() } else { [0.0, 1.0] };
            let t = (share - start) / (end - start);
            let [value, rise] = cubic(
                self.values.map(|values| values[channel]),
                self.rises.map(|rises| rises[channel]),
                t.clamp(0.0, 1.0),
            );
            let is_held = !(-1e-6..=1.0 + 1e-6).contains(&t);
            [value, if is_held { 0.0 } else { rise / (end - start) }]
        });
        [0, 1].map(|order| both.map(|channel| channel[order]))
    }

    /// The shares of the piece between which the bank changes.
    pub fn twist(&self) -> [f64; 2] {
        // A trim can ask for too much once its points have been moved.
        let start = self.bank_holds[0].clamp(0.0, 0.9999);
        [start, (1.0 - self.bank_holds[1]).min(1.0).max(start + 1e-4)]
    }

    /// Whether the bank changes at all.
    pub fn twists(&self) -> bool {
        self.values[0][BANK] != self.values[1][BANK] || self.rises.iter().any(|rises| rises[BANK] != 0.0)
    }
}

/// Its value and its slope.
fn cubic([from, to]: [f64; 2], [leaving, arriving]: [f64; 2], t: f64) -> [f64; 2] {
    let rise = to - from;
    let (square, cube) = (3.0 * rise - 2.0 * leaving - arriving, leaving + arriving - 2.0 * rise);
    [from + t * (leaving + t * (square + t * cube)), leaving + t * (2.0 * square + 3.0 * t * cube)]
}
