use std::io::{Cursor, Read, Write};

use chicane_formats::pack::{Pack, PackEntry, PackError, PackSource, PackedLevel, write_pack};
use chicane_formats::{IdSource, Level, Mode};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

type Entries = Vec<(String, Vec<u8>)>;

fn level() -> Level {
    Level::new("One", Mode::Arcade, &mut IdSource::seeded(1))
}

fn small_pack() -> Vec<u8> {
    let entries = [("level.ron", level().to_ron()), ("other", "other".into())];
    let entries = entries.iter().map(|(name, text)| PackEntry::new(name, text.as_bytes()).unwrap()).collect();
    let [json, thumbnail, palette, atlas] = ["other"; 4].map(String::from);
    let packed = PackedLevel { level: "level.ron".into(), json, thumbnail, palette, atlas, ..PackedLevel::default() };
    write_pack("Small", vec![packed], entries).unwrap()
}

/// Opens the small pack after it has been unzipped, changed and zipped again.
fn rezipped(change: impl FnOnce(&mut Entries)) -> Result<Pack, PackError> {
    let mut archive = ZipArchive::new(Cursor::new(small_pack())).unwrap();
    let entries = (0..archive.len()).map(|index| {
        let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().into_owned(), bytes)
    });
    let mut entries = entries.collect();
    change(&mut entries);
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        writer.start_file(name, SimpleFileOptions::DEFAULT).unwrap();
        writer.write_all(&bytes).unwrap();
    }
    Pack::from_bytes(writer.finish().unwrap().into_inner())
}

fn with_manifest_edit(from: &str, to: &str) -> Result<Pack, PackError> {
    rezipped(|entries| entries[0].1 = String::from_utf8_lossy(&entries[0].1).replace(from, to).into_bytes())
}

#[test]
fn a_pack_gives_back_its_level_even_when_another_tool_has_zipped_it() {
    let pack = rezipped(|entries| entries.reverse()).unwrap();
    assert_eq!(pack.level(&pack.manifest().levels[0]), Ok(level()));
}

#[test]
fn a_changed_missing_or_unlisted_entry_is_damage() {
    let changes: [fn(&mut Entries); 3] = [
        |entries| entries[2].1[0] ^= 1,
        |entries| entries.truncate(2),
        |entries| entries.push(("extra".into(), Vec::new())),
    ];
    for change in changes {
        assert!(matches!(rezipped(change), Err(PackError::Damaged(_))));
    }
}

#[test]
fn a_pack_cut_short_anywhere_is_refused() {
    let bytes = small_pack();
    assert!((0..bytes.len()).all(|length| Pack::from_bytes(&bytes[..length]).is_err()));
}

#[test]
fn an_entry_that_points_outside_the_pack_is_refused() {
    for name in ["../up", "a/../../up", "/root", "C:/drive", "a\\..\\up"] {
        let outside = rezipped(|entries| entries.push((name.into(), Vec::new())));
        assert_eq!(outside.unwrap_err(), PackError::PointsOutside(name.into()));
    }
    let listed = with_manifest_edit("\"level\": \"level.ron\"", "\"level\": \"../level.ron\"");
    assert_eq!(listed.unwrap_err(), PackError::PointsOutside("../level.ron".into()));
}

#[test]
fn a_pack_that_claims_more_than_the_limit_is_refused_before_it_is_unpacked() {
    const SIZE_IN_DIRECTORY: usize = 24;
    let mut bytes = small_pack();
    let header = bytes.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
    bytes[header + SIZE_IN_DIRECTORY..][..4].copy_from_slice(&(2_u32 << 30).to_le_bytes());
    assert_eq!(Pack::from_bytes(bytes).unwrap_err(), PackError::TooLarge);
}

#[test]
fn a_pack_or_source_of_another_version_says_whether_it_is_older_or_newer() {
    for (version, age) in [(0, "version 0, older than"), (9, "version 9, from a newer Chicane")] {
        let error = with_manifest_edit("\"version\": 1", &format!("\"version\": {version}")).unwrap_err();
        assert_eq!(error, PackError::Version(version));
        assert!(error.to_string().contains(age), "{error}");
        for rest in [r#"title: "", levels: []"#, "layouts: [Club]"] {
            let error = PackSource::from_ron(&format!("(version: {version}, {rest})")).unwrap_err();
            assert!(error.message.contains(age), "{error}");
        }
    }
}

#[test]
fn a_key_that_the_manifest_repeats_is_damage_and_is_named() {
    for (from, to) in [
        (r#""assets": {}"#, r#""assets": {"twice": "other", "twice": "level.ron"}"#),
        (r#""files": {"#, r#""files": {"twice": {"bytes": 0, "sha256": ""}, "twice": {"bytes": 1, "sha256": ""},"#),
    ] {
        let error = with_manifest_edit(from, to).unwrap_err().to_string();
        assert!(error.contains(r#""twice" is listed twice"#), "{error}");
    }
}

#[test]
fn a_source_has_a_line_for_each_level_and_reads_back() {
    let source = PackSource { title: "A \"tour\"".into(), levels: vec!["a.level.ron".into(), "b.level.ron".into()] };
    assert_eq!(source.to_ron().lines().filter(|line| line.contains(".level.ron")).count(), 2);
    assert_eq!(PackSource::from_ron(&source.to_ron()), Ok(source));
}
