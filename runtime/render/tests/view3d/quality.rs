use chicane_render::Quality::{self, *};
use chicane_render::QualityGovernor;
use wgpu::DeviceType::*;

#[test]
fn real_adapters_start_at_a_level_that_suits_them() {
    let adapters = [
        ("llvmpipe (LLVM 19.1.7, 256 bits)", Cpu, Lowest),
        ("Microsoft Basic Render Driver", Other, Lowest),
        ("SwiftShader Device (Subzero)", Cpu, Lowest),
        ("V3D 7.1.7.0", IntegratedGpu, Lowest),
        ("Intel(R) HD Graphics 4000", IntegratedGpu, Lowest),
        ("Intel(R) HD Graphics 620 (KBL GT2)", IntegratedGpu, Low),
        ("Intel(R) UHD Graphics 630", IntegratedGpu, Low),
        ("Mali-G610", IntegratedGpu, Low),
        ("Adreno (TM) 618", IntegratedGpu, Low),
        ("NVIDIA GeForce GT 1030", DiscreteGpu, Low),
        ("virgl", VirtualGpu, Low),
        ("Qualcomm(R) Adreno(TM) X1-85 GPU", IntegratedGpu, Medium),
        ("Intel(R) Iris(R) Xe Graphics", IntegratedGpu, Medium),
        ("AMD Radeon(TM) RX Vega 11 Graphics", IntegratedGpu, Medium),
        ("AMD Radeon 780M (RADV PHOENIX)", IntegratedGpu, Medium),
        ("NVIDIA GeForce GTX 750 Ti", DiscreteGpu, Medium),
        ("NVIDIA GeForce GTX 1050 Ti", DiscreteGpu, High),
        ("NVIDIA GeForce RTX 4070 Laptop GPU", DiscreteGpu, High),
        ("AMD Radeon RX 6700 XT (RADV NAVI22)", DiscreteGpu, High),
        ("Intel(R) Arc(TM) A770 Graphics", DiscreteGpu, High),
        ("Apple M2 Pro", IntegratedGpu, High),
    ];
    for (name, kind, level) in adapters {
        assert_eq!(Quality::for_adapter(name, kind), level, "{name}");
    }
}

/// The levels passed through in a run whose frames take `frame_ms`, given their number and their level.
fn levels(start: Quality, frames: usize, frame_ms: impl Fn(usize, Quality) -> f64) -> Vec<Quality> {
    let (mut governor, mut levels) = (QualityGovernor::new(start), vec![start]);
    for frame in 0..frames {
        governor.record(frame_ms(frame, governor.quality()) / 1000.0);
        levels.push(governor.quality());
    }
    levels.dedup();
    levels
}

#[test]
fn slow_frames_lower_the_quality_and_quick_ones_raise_it() {
    assert_eq!(levels(High, 300, |_, _| 70.0), [High, Medium, Low, Lowest]);
    assert_eq!(levels(Lowest, 3_000, |_, _| 16.7), [Lowest, Low, Medium, High]);
}

#[test]
fn hitches_and_middling_frames_change_nothing() {
    assert_eq!(levels(High, 5_000, |frame, _| if frame % 20 == 0 { 400.0 } else { 12.0 }), [High]);
    assert_eq!(levels(Medium, 5_000, |frame, _| 19.0 + (frame % 5) as f64), [Medium]);
}

#[test]
fn a_device_between_two_levels_tries_the_higher_once_and_settles() {
    for smooth_ms in [8.0, 16.7] {
        let run = levels(Low, 200_000, |frame, level| {
            (frame % 3) as f64 * 0.3 + if level == High { 33.0 } else { smooth_ms }
        });
        assert_eq!(run, [Low, Medium, High, Medium]);
    }
}

#[test]
fn quality_returns_when_the_load_goes_away() {
    let frame_ms =
        |frame: usize, level: Quality| [4.0, 5.0, 6.0, 10.0][level as usize] * if frame < 600 { 3.0 } else { 1.0 };
    assert_eq!(levels(High, 5_000, frame_ms), [High, Medium, High]);
}

#[test]
fn a_pinned_quality_stays() {
    let mut governor = QualityGovernor::new(Low);
    governor.pinned = Some(High);
    (0..500).for_each(|_| governor.record(0.2));
    assert_eq!(governor.quality(), High);
}
