//! The rules of docs/architecture.md that the compiler can't keep.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

fn editor_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Each source file's path from `src`, in parts, and its code without comments or whitespace.
fn sources(src: &Path, parents: &[String]) -> Vec<(Vec<String>, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(src).unwrap() {
        let path = entry.unwrap().path();
        let parts = [parents, &[path.file_stem().unwrap().to_str().unwrap().to_owned()]].concat();
        if path.is_dir() {
            found.extend(sources(&path, &parts));
        } else if path.extension().unwrap() == "rs" {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.lines().flat_map(|line| line.split("//").next().unwrap().split_whitespace());
            found.push((parts, code.collect()));
        }
    }
    found
}

/// The names that follow `prefix` in `code`: one, or each of a list in braces.
fn names_after(prefix: &str, code: &str) -> Vec<String> {
    let first_word =
        |text: &str| text.chars().take_while(|&letter| letter.is_alphanumeric() || letter == '_').collect();
    let mut names = Vec::new();
    for rest in code.split(prefix).skip(1) {
        match rest.strip_prefix('{') {
            Some(list) => names.extend(list.split(';').next().unwrap().split(',').map(first_word)),
            None => names.push(first_word(rest)),
        }
    }
    names
}

/// The top-level modules that each one imports, directly or through the crate's re-exports.
fn imports(src: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let files = sources(src, &[]);
    let mut module_of: BTreeMap<String, String> =
        files.iter().map(|(path, _)| (path[0].clone(), path[0].clone())).collect();
    let (_, root) = files.iter().find(|(path, _)| path[0] == "lib").unwrap();
    for module in module_of.clone().into_keys() {
        for name in names_after(&format!("pubuse{module}::"), root) {
            module_of.insert(name, module.clone());
        }
    }

    let mut imports: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (path, code) in &files {
        let mut names = names_after("crate::", code);
        if path.len() == 1 || path[1] == "mod" {
            names.extend(names_after("super::", code));
        }
        let modules = names.iter().filter_map(|name| module_of.get(name)).filter(|module| **module != path[0]);
        imports.entry(path[0].clone()).or_default().extend(modules.cloned());
    }
    imports
}

#[test]
fn imports_point_one_way_among_the_top_level_modules_of_each_editor_crate() {
    for package in ["app", "cli", "core", "pipeline"] {
        let mut left = imports(&editor_folder().join(package).join("src"));
        assert!(left.values().any(|imported| !imported.is_empty()), "no import was found in {package}");
        // Modules that import none of the rest are peeled off, until only circles and what leads to them are left.
        while let Some(leaf) = left.keys().find(|&module| left[module].iter().all(|other| !left.contains_key(other))) {
            left.remove(&leaf.clone());
        }
        assert!(left.is_empty(), "a circle in {package}: {left:#?}");
    }
}

#[test]
fn only_the_wiring_sees_the_whole_editor_or_more_than_one_subject() {
    let files = sources(&editor_folder().join("app/src"), &[]);
    let mut subjects = Vec::new();
    for (path, code) in &files {
        for header in code.split("implSubjectfor").skip(1) {
            subjects.push((header.split('{').next().unwrap(), &path[0], &path[1]));
        }
    }
    assert!(subjects.len() > 20);

    for (path, code) in
        files.iter().filter(|(path, _)| !["wiring", "launch", "lib", "main"].contains(&path[0].as_str()))
    {
        assert!(!names_after("crate::", code).contains(&"Editor".to_owned()), "{path:?} names the editor");
        let is_subjects_root = path.len() <= 2 || path[2] == "mod";
        for (state, group, folder) in subjects.iter().filter(|(_, _, folder)| path.get(1) != Some(folder)) {
            let mut names = names_after(&format!("{group}::{folder}::"), code);
            if is_subjects_root {
                names.extend(names_after(&format!("super::{folder}::"), code));
            }
            assert!(!names.iter().any(|name| name == state), "{path:?} names {state}");
        }
    }
}
