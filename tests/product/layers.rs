//! What the trusted code may depend on.

use std::fs;
use std::path::Path;

use crate::support::project;

/// The names that follow `crate::` in a folder's code, leaving out its tests.
fn imports(folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            names.extend(imports(&path));
        } else if !path.ends_with("tests.rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            assert!(!code.contains("super::super"), "{}", path.display());
            for rest in code.split("crate::").skip(1) {
                let list = rest.strip_prefix('{').map_or_else(
                    || rest.split(|c: char| !c.is_alphanumeric()).next(),
                    |list| list.split('}').next(),
                );
                names.extend(list.unwrap().split(',').map(|name| name.trim().to_owned()));
            }
        }
    }
    names
}

#[test]
fn the_checkers_import_no_encoder_and_no_solver() {
    let layers: [(&str, &[&str]); 3] = [
        ("src/check", &["cnf", "game"]),
        ("src/game", &["game", "Error", "Result"]),
        ("src/encode", &["cnf", "game", "claim", "Question", "Setting"]),
    ];
    for (folder, allowed) in layers {
        let names = imports(&project(folder));
        assert!(
            !names.is_empty() && names.iter().all(|name| allowed.contains(&name.as_str())),
            "{folder} imports {names:?}"
        );
    }
}
