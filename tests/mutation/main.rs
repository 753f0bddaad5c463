//! Feeds the program damaged levels, packs, replays and track files. It may refuse them, but never crash or hang.
//!
//! Each test tries a few dozen. `CHICANE_MUTATION_SECONDS` keeps it going for that long instead, and
//! `CHICANE_MUTATION_SEED` gives other damage.

mod damage;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use chicane_formats::Level;
use chicane_formats::pack::Pack;
use chicane_formats::replay::Replay;
use fastrand::Rng;

use self::damage::{damage_bytes, damage_text, resealed};

const USUAL_CASES: usize = 24;
const HANG: Duration = Duration::from_secs(120);
const TEMPLATES: [&str; 3] = ["arcade", "race", "balloon"];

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
        ("x.level.ron".into(), damage_text(&mut trial.random, &seeds[case % seeds.len()]), lines.map(Into::into).into())
    });
}

#[test]
fn damaged_packs() {
    let mut trial = Trial::new();
    let seeds = trial.seeds("export LEVEL -o seed.chpack", "seed.chpack");
    trial.repeat(|trial, case| {
        let mut bytes = seeds[case % seeds.len()].clone();
        if trial.random.u8(..4) == 0 {
            damage_bytes(&mut trial.random, &mut bytes);
        } else {
            bytes = resealed(&Pack::from_bytes(bytes).unwrap(), |name, mut bytes| {
                match trial.random.bool() {
                    true if name.ends_with(".ron") => bytes = damage_text(&mut trial.random, &bytes),
                    true => damage_bytes(&mut trial.random, &mut bytes),
                    false => {}
                }
                bytes
            });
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
        let mut replay = Replay::from_bytes(&bytes).unwrap();
        match trial.random.u8(..4) {
            0 => damage_bytes(&mut trial.random, &mut bytes),
            1 => {
                let text = damage_text(&mut trial.random, replay.level.to_ron().as_bytes());
                replay.level = Level::from_ron(&String::from_utf8_lossy(&text)).unwrap_or(replay.level);
                bytes = replay.to_bytes().unwrap();
            }
            _ => {
                damage_bytes(&mut trial.random, &mut replay.script);
                bytes = replay.to_bytes().unwrap();
            }
        }
        ("x.chreplay".into(), bytes, vec!["simulate x.chreplay".into()])
    });
}

#[test]
fn damaged_track_files() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/tracks");
    let seeds: BTreeSet<PathBuf> = folder.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    Trial::new().repeat(|trial, case| {
        let seed = seeds.iter().cycle().nth(case).unwrap();
        let ending = seed.extension().unwrap().to_str().unwrap();
        let size = if ending == "svg" { " --length 1000" } else { "" };
        let lines = vec![format!("import x.{ending} -o x.level.ron --force{size}"), "info x.level.ron".into()];
        (format!("x.{ending}"), damage_text(&mut trial.random, &fs::read(seed).unwrap()), lines)
    });
}
