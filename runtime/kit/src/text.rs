//! Figures as designers read them.

/// A count with commas between its thousands: `1,204`.
pub fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// A length to the nearest metre: `1,204 m`.
pub fn metres(length_m: f64) -> String {
    let sign = if length_m <= -0.5 { "-" } else { "" };
    format!("{sign}{} m", grouped(length_m.abs().round() as u64))
}

/// A count and its noun, which must take a plain "s": `1 prop` or `12 props`.
pub fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(count as u64))
}

/// Minutes, seconds and hundredths: `1:32.41`. A negative time shows as zero.
pub fn lap_time(time_s: f64) -> String {
    let hundredths = (time_s * 100.0).round() as u64;
    let minutes = hundredths / 6000;
    let seconds = hundredths / 100 % 60;
    format!("{minutes}:{seconds:02}.{:02}", hundredths % 100)
}

/// Hours and minutes: `18:30` for 18.5.
pub fn time_of_day(hour: f64) -> String {
    let minutes = (hour * 60.0).round() as u32;
    format!("{:02}:{:02}", minutes / 60, minutes % 60)
}

/// The smallest of 1, 2, 5, 10, 20 and so on that is at least `least`: a step for rulers and grids.
pub fn round_step(least: f64) -> f64 {
    let decade = 10_f64.powf(least.log10().floor());
    let steps = [decade, 2.0 * decade, 5.0 * decade];
    steps.into_iter().find(|&step| step >= least).unwrap_or(10.0 * decade)
}

/// Whether every word of `query` is somewhere in `text`, in any letter case.
pub fn matches(query: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    query.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_that_rounds_up_carries_into_the_minutes() {
        assert_eq!(lap_time(59.999), "1:00.00");
        assert_eq!(lap_time(92.41), "1:32.41");
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!(metres(1_002_004.4), "1,002,004 m");
        assert_eq!(metres(-0.2), "0 m");
    }
}
