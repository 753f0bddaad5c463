//! A build for testers: the player program and a pack, in a folder or a zip.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use chicane_formats::io::{self, FileError};
use chicane_formats::pack::{PACK_ENDING, PLAYER_PROGRAM};
use chicane_formats::paths;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{ExportError, Report, Watch, chpack};
use crate::Playlist;

const LARGEST_PLAYER_BYTES: u64 = 1 << 30;
const READ_ME: &str = "Unzip this folder, and start the program in it.

Arrows or WASD drive. T pins a note about the place where you are. Esc pauses, and C changes the camera.

Your runs and notes collect in the folder \"replays\", beside the program. Send that folder back to the designer.
";

/// What a build runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum System {
    /// Linux.
    Linux,
    /// Windows.
    Windows,
}

impl System {
    /// In the order that menus list them.
    pub const ALL: [Self; 2] = [Self::Windows, Self::Linux];

    /// The one that this program runs on, or else Linux.
    pub fn here() -> Self {
        if cfg!(windows) { Self::Windows } else { Self::Linux }
    }

    /// What people call it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Linux => "Linux",
            Self::Windows => "Windows",
        }
    }

    fn program(self) -> String {
        format!("{PLAYER_PROGRAM}{}", if self == Self::Windows { ".exe" } else { "" })
    }

    fn runs(self, program: &[u8]) -> bool {
        program.starts_with(if self == Self::Windows { b"MZ" } else { b"\x7fELF" })
    }

    /// Where its player is looked for: beside this program.
    pub fn usual_player(self) -> PathBuf {
        std::env::current_exe().unwrap_or_default().with_file_name(self.program())
    }
}

/// Writes a zip if `out` ends in `.zip`, and otherwise a folder. A folder that is there keeps its testers' replays.
pub fn export_playable(
    playlist: &Playlist,
    system: System,
    player: &Path,
    out: &Path,
    watch: Watch<'_>,
) -> Result<Report, ExportError> {
    if !player.exists() {
        let advice = format!(
            "is not there. It is the player for {}, which is in Chicane's archive. `cargo install` has it as chicane-play",
            system.label()
        );
        return Err(FileError::new(player, advice).into());
    }
    let program = io::read_bytes(player, LARGEST_PLAYER_BYTES)?;
    if !system.runs(&program) {
        return Err(FileError::new(player, format!("is not a program for {}", system.label())).into());
    }
    let pack = chpack::build(playlist, watch)?;
    watch.cancel.check()?;
    let files = [
        (system.program(), &program[..]),
        (format!("game{PACK_ENDING}"), &pack.bytes),
        ("READ-ME.txt".to_owned(), READ_ME.as_bytes()),
    ];
    let bytes = if paths::has_ending(out, ".zip") { write_zip(&files, out)? } else { write_folder(&files, out)? };
    let parts = vec![("Player", program.len() as u64), ("Pack", pack.bytes.len() as u64)];
    Ok(Report { bytes, parts, ..pack.into_report() })
}

/// The program is the first of `files`. Gives the size.
fn write_zip(files: &[(String, &[u8])], out: &Path) -> Result<u64, FileError> {
    let folder = out.file_stem().unwrap_or_default().to_string_lossy();
    let zipped = || -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (index, (name, bytes)) in files.iter().enumerate() {
            let options = SimpleFileOptions::default().unix_permissions(if index == 0 { 0o755 } else { 0o644 });
            zip.start_file(format!("{folder}/{name}"), options)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    let bytes = zipped().map_err(|error| FileError::new(out, error))?;
    io::write_atomically(out, &bytes)?;
    Ok(bytes.len() as u64)
}

fn write_folder(files: &[(String, &[u8])], out: &Path) -> Result<u64, FileError> {
    let is_empty = out.read_dir().map_or(!out.exists(), |mut entries| entries.next().is_none());
    if !is_empty && !out.join(&files[1].0).exists() {
        return Err(FileError::new(out, "is there already, and is not an earlier build: choose another name"));
    }
    std::fs::create_dir_all(out).map_err(|error| FileError::new(out, format!("can't be made: {error}")))?;
    for (name, bytes) in files {
        io::write_atomically(&out.join(name), bytes)?;
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let program = out.join(&files[0].0);
        std::fs::set_permissions(&program, PermissionsExt::from_mode(0o755))
            .map_err(|error| FileError::new(&program, error))?;
    }
    Ok(files.iter().map(|(_, bytes)| bytes.len() as u64).sum())
}
