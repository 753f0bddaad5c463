//! Feeds the program damaged levels, packs, replays and track files. It may refuse them, but never crash or hang.
//!
//! Each test tries a few dozen. `CHICANE_MUTATION_SECONDS` keeps it going for that long instead, and
//! `CHICANE_MUTATION_SEED` gives other damage.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use chicane_formats::Level;
use chicane_formats::pack::{Pack, PackEntry, write_pack};
use chicane_formats::replay::Replay;
use fastrand::Rng;

const USUAL_CASES: usize = 24;
const HANG: Duration = Duration::from_secs(120);
const TEMPLATES: [&str; 3] = ["arcade", "race", "balloon"];
const EXTREMES: [&str; 12] = ["0", "-1", "1", "2", "0.001", "0.5", "45", "200", "4999", "999999", "1e308", "NaN"];

struct Trial {
    folder: tempfile::TempDir,
    random: Rng,
}

impl Trial {
    fn new() -> Self {
        let seed = std::env::var("CHICANE_MUTATION_SEED").map_or(1, |seed| seed.parse().unwrap());
        Self { folder: tempfile::tempdir().unwrap(), random: Rng::with_seed(seed) }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Whether the program took its input, or how it went wrong.
    fn run(&self, line: &str) -> Result<bool, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_chicane"));
        command.args(line.split(' ')).current_dir(&self.folder).env("CHICANE_HOME", self.folder.path());
        let mut child =
            command.stdout(Stdio::null()).stderr(fs::File::create(self.path("said")).unwrap()).spawn().unwrap();
        let started = Instant::now();
        while child.try_wait().unwrap().is_none() && started.elapsed() < HANG {
            std::thread::sleep(Duration::from_millis(2));
        }
        child.kill().unwrap();
        let said = String::from_utf8_lossy(&fs::read(self.path("said")).unwrap()).into_owned();
        match child.wait().unwrap().code() {
            Some(code @ 0..=2) if !said.contains("panicked") => Ok(code == 0),
            code => Err(format!("`{line}` ended with {code:?} after {:.0?}: {said}", started.elapsed())),
        }
    }

    /// Makes a file from each template with `line`, in which `LEVEL` is that template's level.
    fn seeds(&self, line: &str, made: &str) -> Vec<Vec<u8>> {
        let seed = |template: &str| {
            assert_eq!(self.run(&format!("new seed.level.ron --force --template {template}")), Ok(true));
            assert_eq!(self.run(&line.replace("LEVEL", "seed.level.ron")), Ok(true));
            fs::read(self.path(made)).unwrap()
        };
        TEMPLATES.map(seed).into()
    }

    fn damage_bytes(&mut self, bytes: &mut Vec<u8>) {
        for _ in 0..self.random.usize(1..4) {
            let at = self.random.usize(..=bytes.len());
            let run = at..(at + self.random.usize(1..9)).min(bytes.len());
            match self.random.u8(..8) {
                0 => bytes.truncate(at),
                1 => drop(bytes.drain(run)),
                2 => bytes[run].fill(0xff),
                _ => bytes[run].iter_mut().take(1).for_each(|byte| *byte = self.random.u8(..)),
            }
        }
    }

    /// Mostly keeps the syntax, so that the damage gets past the parser.
    fn damage_text(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut lines: Vec<String> = String::from_utf8_lossy(bytes).lines().map(str::to_owned).collect();
        for _ in 0..self.random.usize(1..5) {
            let figured = (0..lines.len()).filter(|&line| lines[line].contains(|letter: char| letter.is_ascii_digit()));
            let Some(line) =
                self.random.choice(figured.filter(|&line| !lines[line].contains("//")).collect::<Vec<_>>())
            else {
                break;
            };
            match self.random.u8(..8) {
                0 => drop(lines.remove(line)),
                1 => lines.insert(line, lines[line].clone()),
                _ => lines[line] = self.with_extreme(&lines[line]),
            }
        }
        let mut bytes = lines.join("\n").into_bytes();
        if self.random.u8(..6) == 0 {
            self.damage_bytes(&mut bytes);
        }
        bytes
    }

    fn with_extreme(&mut self, line: &str) -> String {
        let mut words: Vec<String> =
            line.split_inclusive([' ', ',', ')', ']', '"', '<', '>']).map(str::to_owned).collect();
        let numbers =
            words.iter_mut().filter(|word| word.get(..word.len() - 1).is_some_and(|word| word.parse::<f64>().is_ok()));
        if let Some(word) = self.random.choice(numbers.collect::<Vec<_>>()) {
            word.replace_range(..word.len() - 1, EXTREMES[self.random.usize(..EXTREMES.len())]);
        }
        words.concat()
    }

    /// Runs each command line that `case` gives, until one is refused. Inputs that went wrong are kept.
    fn repeat(&mut self, mut case: impl FnMut(&mut Self, usize) -> (String, Vec<u8>, Vec<String>)) {
        let seconds = std::env::var("CHICANE_MUTATION_SECONDS").ok().map(|seconds| seconds.parse().unwrap());
        let (started, mut faults, mut taken, mut count) = (Instant::now(), Vec::new(), 0, 0);
        while seconds.map_or(count < USUAL_CASES, |seconds| started.elapsed().as_secs() < seconds) {
            let (name, bytes, lines) = case(self, count);
            fs::write(self.path(&name), bytes).unwrap();
            match lines.iter().map(|line| self.run(line)).find(|outcome| *outcome != Ok(true)) {
                None => taken += 1,
                Some(Ok(_)) => {}
                Some(Err(fault)) => {
                    self.folder.disable_cleanup(true);
                    let kept = self.path(&format!("fault-{count}-{name}"));
                    fs::copy(self.path(&name), &kept).unwrap();
                    faults.push(format!("{}: {fault}", kept.display()));
                }
            }
            count += 1;
        }
        println!("{count} cases, of which {taken} were taken");
        assert!(faults.is_empty(), "{}", faults.join("\n"));
        assert!(0 < taken && taken < count, "the damage is too heavy or too light: {taken} of {count} were taken");
    }
}

#[test]
fn damaged_levels() {
    let mut trial = Trial::new();
    let seeds = trial.seeds("info LEVEL", "seed.level.ron");
    trial.repeat(|trial, case| {
        let lines = ["info x.level.ron", "simulate x.level.ron --ticks 300", "check x.level.ron"];
        ("x.level.ron".into(), trial.damage_text(&seeds[case % seeds.len()]), lines.map(Into::into).into())
    });
}

#[test]
fn damaged_packs() {
    let mut trial = Trial::new();
    let seeds = trial.seeds("export LEVEL -o seed.chpack", "seed.chpack");
    trial.repeat(|trial, case| {
        let mut bytes = seeds[case % seeds.len()].clone();
        if trial.random.u8(..4) == 0 {
            trial.damage_bytes(&mut bytes);
        } else {
            // With its hashes made good, so that the damage reaches the level and its baked track.
            let pack = Pack::from_bytes(bytes).unwrap();
            let manifest = pack.manifest();
            let read = manifest.files.keys().filter(|name| !name.ends_with(".png") && !name.ends_with(".json"));
            let entries = read.map(|name| {
                let mut bytes = pack.read(name).unwrap();
                match trial.random.bool() {
                    true if name.ends_with(".ron") => bytes = trial.damage_text(&bytes),
                    true => trial.damage_bytes(&mut bytes),
                    false => {}
                }
                PackEntry::new(name, &bytes).unwrap()
            });
            let unread = manifest.files.keys().filter(|name| name.ends_with(".png") || name.ends_with(".json"));
            let entries = entries.chain(unread.map(|name| PackEntry::new(name, &[]).unwrap())).collect();
            bytes = write_pack(&manifest.title, manifest.levels.clone(), entries).unwrap();
        }
        ("x.chpack".into(), bytes, vec!["simulate x.chpack --ticks 600".into()])
    });
}

#[test]
fn damaged_replays() {
    let mut trial = Trial::new();
    let seeds = trial.seeds("simulate LEVEL --ticks 300 --record seed.chreplay", "seed.chreplay");
    trial.repeat(|trial, case| {
        let mut bytes = seeds[case % seeds.len()].clone();
        fs::write(trial.path("seed.chreplay"), &bytes).unwrap();
        let mut replay = Replay::load(&trial.path("seed.chreplay")).unwrap();
        match trial.random.u8(..4) {
            0 => trial.damage_bytes(&mut bytes),
            1 => {
                let text = trial.damage_text(replay.level.to_ron().as_bytes());
                replay.level = Level::from_ron(&String::from_utf8_lossy(&text)).unwrap_or(replay.level);
                bytes = replay.to_bytes().unwrap();
            }
            _ => {
                trial.damage_bytes(&mut replay.script);
                bytes = replay.to_bytes().unwrap();
            }
        }
        ("x.chreplay".into(), bytes, vec!["simulate x.chreplay".into()])
    });
}

#[test]
fn damaged_track_files() {
    let ring = |row: fn(f64, f64) -> String, joint: &str| {
        let turns = (0..=40).map(|step| std::f64::consts::TAU * f64::from(step) / 40.0);
        turns.map(|turn| row(turn.cos(), turn.sin())).collect::<Vec<_>>().join(joint)
    };
    let seeds = [
        (
            "csv",
            format!(
                "x_m,y_m,w_tr_right_m,w_tr_left_m,z_m\n{}",
                ring(|x, y| format!("{:.2},{:.2},5,6,{x:.2}", 200.0 * x, 120.0 * y), "\n")
            ),
        ),
        ("csv", "enter,hold,leave,curve,hill\n25,25,25,0,0\n50,50,50,4,20\n25,50,25,-2,-20\n".to_owned()),
        (
            "geojson",
            format!(
                "{{\"type\": \"LineString\", \"coordinates\": [\n{}\n]}}",
                ring(|x, y| format!("[ {:.6}, {:.6}]", 9.0 + x / 400.0, 45.0 + y / 500.0), ",\n")
            ),
        ),
        (
            "gpx",
            format!(
                "<gpx version=\"1.1\" creator=\"test\"><trk><trkseg>\n{}\n</trkseg></trk></gpx>",
                ring(
                    |x, y| format!(
                        "<trkpt lon=\"{:.6}\" lat=\"{:.6}\"><ele>{x:.1}</ele></trkpt>",
                        9.0 + x / 400.0,
                        45.0 + y / 500.0
                    ),
                    "\n"
                )
            ),
        ),
        (
            "kml",
            format!(
                "<kml><Placemark><LineString><coordinates>\n{}\n</coordinates></LineString></Placemark></kml>",
                ring(|x, y| format!("{:.6},{:.6},0 ", 9.0 + x / 400.0, 45.0 + y / 500.0), "\n")
            ),
        ),
        (
            "svg",
            format!(
                "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 500 500\"><path stroke=\"red\" d=\"M\n{}\nZ\"/></svg>",
                ring(|x, y| format!("{:.1} {:.1} ", 250.0 + 200.0 * x, 250.0 + 120.0 * y), "\n")
            ),
        ),
    ];
    Trial::new().repeat(|trial, case| {
        let (ending, text) = &seeds[case % seeds.len()];
        let size = if *ending == "svg" { " --length 1000" } else { "" };
        let lines = vec![format!("import x.{ending} -o x.level.ron --force{size}"), "info x.level.ron".into()];
        (format!("x.{ending}"), trial.damage_text(text.as_bytes()), lines)
    });
}
