use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use chicane_formats::io;
use clap::ValueHint;

use crate::output;

const ATTRIBUTES: &str = "*.level.ron merge=chicane diff=chicane";

#[derive(clap::Args)]
pub struct Args {
    /// Any folder of the repository
    #[arg(default_value = ".", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let root = PathBuf::from(git(&args.folder, &["rev-parse", "--show-toplevel"])?);
    let program = std::env::current_exe().context("this program can't find itself")?;
    // Git hands both commands to `sh`, on Windows too.
    let program =
        format!("'{}'", program.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").replace('\'', r"'\''"));
    let settings = [
        ("merge.chicane.name", "Chicane levels, by id and field".to_owned()),
        ("merge.chicane.driver", format!("{} merge %O %A %B", program.replace('%', "%%"))),
        // For a path that is unmerged, git gives its name alone. A version that can't be read mustn't end the whole diff.
        (
            "diff.chicane.command",
            format!(r#"f() {{ [ $# -lt 7 ] || {program} diff --path="$1" -- "$2" "$5" || true; }}; f"#),
        ),
    ];
    for (name, value) in settings {
        git(&root, &["config", "--local", name, &value])?;
    }
    let file = root.join(".gitattributes");
    let text = if file.exists() { io::read_text(&file)? } else { String::new() };
    if !text.lines().any(|line| line.trim() == ATTRIBUTES) {
        let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        io::write_atomically(&file, format!("{text}{line_end}{ATTRIBUTES}\n").as_bytes())?;
    }
    output::message(format_args!(
        "Git now merges and compares the levels of {} with Chicane.\nCommit .gitattributes, and run this once in each clone.",
        root.display()
    ));
    Ok(())
}

fn git(folder: &Path, words: &[&str]) -> anyhow::Result<String> {
    let ran = Command::new("git").arg("-C").arg(folder).args(words).output().context("git can't be run")?;
    ensure!(ran.status.success(), "git refused: {}", String::from_utf8_lossy(&ran.stderr).trim());
    Ok(String::from_utf8(ran.stdout)
        .context("the repository's path is not Unicode")?
        .trim_end_matches(['\r', '\n'])
        .to_owned())
}
