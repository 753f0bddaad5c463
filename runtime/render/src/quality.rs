//! How much the 3D view asks of the graphics device: first by its name, and then by how it copes.

use wgpu::DeviceType;

/// A frame slower than this is too slow.
const SLOW_FRAME_S: f64 = 1.0 / 40.0;
/// Frames that keep up with a 60 Hz screen may hide spare time, so the next level is worth one try.
const SMOOTH_FRAME_S: f64 = 1.0 / 56.0;
/// A level that has failed is tried again only when frames take this share of what they did just after.
const RETRY_SHARE: f64 = 0.6;
/// Frames are judged by their median, over at least this long and this many, so that a hitch counts for nothing.
const WINDOW: (f64, usize) = (1.0, 8);
/// Smooth windows in a row that earn a step up. Each step down doubles it.
const FIRST_PATIENCE: u32 = 4;

/// A level of quality.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub enum Quality {
    /// Drawn at 75% of the size that is shown, with no shadows or anti-aliasing. For software drivers.
    Lowest,
    /// Drawn at 85% of the size, with a shadow map of 512 pixels.
    Low,
    /// Drawn at full size, with a shadow map of 1,024 pixels.
    Medium,
    /// Drawn at full size, with a shadow map of 2,048 pixels and the most distant detail.
    High,
}

impl Quality {
    /// From the cheapest to the best.
    pub const ALL: [Self; 4] = [Self::Lowest, Self::Low, Self::Medium, Self::High];

    /// Its name in a menu.
    pub fn label(self) -> &'static str {
        ["Lowest", "Low", "Medium", "High"][self as usize]
    }

    /// The size of the picture that is drawn, as a share of the one that is shown.
    pub(crate) fn render_scale(self) -> f32 {
        [0.75, 0.85, 1.0, 1.0][self as usize]
    }

    /// The side of the shadow map, if there is one.
    pub(crate) fn shadow_px(self) -> Option<u32> {
        [None, Some(512), Some(1024), Some(2048)][self as usize]
    }

    pub(crate) fn has_fxaa(self) -> bool {
        self > Self::Lowest
    }

    /// Scales the distances at which land grows coarser and props are left out.
    pub(crate) fn detail_reach(self) -> f64 {
        [0.45, 0.8, 1.5, 2.5][self as usize]
    }

    /// The level to start an adapter at.
    pub fn for_adapter(name: &str, kind: DeviceType) -> Self {
        let name = name.to_lowercase().replace("(r)", "").replace("(tm)", "");
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        if kind == DeviceType::Cpu || has(&["llvmpipe", "swiftshader", "basic render", "v3d", "videocore"]) {
            Self::Lowest
        } else if has(&["rtx", "radeon rx", "radeon pro", "arc a", "arc b", "apple m"]) && !has(&["vega 8", "vega 11"])
        {
            Self::High
        } else if let Some(model) = number_after(&name, "gtx") {
            if model >= 960 { Self::High } else { Self::Medium }
        } else if let Some(model) = number_after(&name, "adreno") {
            if (500..640).contains(&model) { Self::Low } else { Self::Medium }
        } else if let Some(model) = number_after(&name, " hd graphics") {
            // Four digits came before three.
            if model >= 1000 { Self::Lowest } else { Self::Low }
        } else if has(&["uhd graphics", "mali", "geforce gt ", "geforce mx"]) {
            Self::Low
        } else if matches!(kind, DeviceType::DiscreteGpu | DeviceType::IntegratedGpu) {
            Self::Medium
        } else {
            Self::Low
        }
    }
}

fn number_after(name: &str, word: &str) -> Option<u32> {
    name.split_once(word)?.1.split(|letter: char| !letter.is_ascii_digit()).find_map(|digits| digits.parse().ok())
}

/// Follows the measured frame time: down at once when it is slow, and up only with care.
#[derive(Clone, Debug)]
pub struct QualityGovernor {
    /// The user's choice, which overrides the measured one.
    pub pinned: Option<Quality>,
    level: Quality,
    window_s: Vec<f64>,
    smooth_windows: u32,
    patience: u32,
    /// For each level, the frame time that it must beat to try the next. Infinite until the next has failed.
    to_beat_s: [f64; Quality::ALL.len()],
    just_fell: bool,
}

impl QualityGovernor {
    /// Starts at `level`, with nothing pinned.
    pub fn new(level: Quality) -> Self {
        Self {
            pinned: None,
            level,
            window_s: Vec::new(),
            smooth_windows: 0,
            patience: FIRST_PATIENCE,
            to_beat_s: [f64::INFINITY; Quality::ALL.len()],
            just_fell: false,
        }
    }

    /// The level to draw the next frame at: the pinned one, or else the measured one.
    pub fn quality(&self) -> Quality {
        self.pinned.unwrap_or(self.level)
    }

    /// Takes the time from one frame to the next. Give it only frames that were drawn back to back.
    pub fn record(&mut self, frame_s: f64) {
        if self.pinned.is_some() || !frame_s.is_finite() || frame_s <= 0.0 {
            return;
        }
        self.window_s.push(frame_s);
        if self.window_s.len() >= WINDOW.1 && self.window_s.iter().sum::<f64>() >= WINDOW.0 {
            let mut window_s = std::mem::take(&mut self.window_s);
            window_s.sort_by(f64::total_cmp);
            self.judge(window_s[window_s.len() / 2]);
        }
    }

    fn judge(&mut self, median_s: f64) {
        let index = self.level as usize;
        if std::mem::take(&mut self.just_fell) {
            self.to_beat_s[index] = median_s * RETRY_SHARE;
        }
        let smooth = median_s <= SMOOTH_FRAME_S.min(self.to_beat_s[index]);
        self.smooth_windows = if smooth { self.smooth_windows + 1 } else { 0 };
        if median_s > SLOW_FRAME_S && index > 0 {
            (self.level, self.just_fell) = (Quality::ALL[index - 1], true);
            self.patience = self.patience.saturating_mul(2);
        } else if self.smooth_windows >= self.patience && self.level < Quality::High {
            (self.level, self.smooth_windows) = (Quality::ALL[index + 1], 0);
        }
    }
}
