//! The shape of the code, as `docs/architecture.md` gives it.

use std::path::Path;

use crate::{listed, rushlight};

const LAYERS: [&str; 11] =
    ["grid", "content", "engine", "rules", "ai", "lab", "generate", "import", "soak", "app", "cli"];

/// Each file under a folder, without its tests.
fn sources(folder: &str) -> Vec<(String, String)> {
    let read = |path: String| match std::fs::read_to_string(&path) {
        _ if Path::new(&path).is_dir() => sources(&path),
        _ if path.ends_with("tests.rs") => Vec::new(),
        text => vec![(path, text.unwrap().split("mod tests {").next().unwrap().into())],
    };
    listed(folder).into_iter().flat_map(read).collect()
}

#[test]
fn a_folder_imports_only_from_those_before_it() {
    for (place, layer) in LAYERS.iter().enumerate() {
        for (path, text) in sources(&format!("src/{layer}")) {
            for rest in text.split("crate::").skip(1) {
                let names =
                    rest.strip_prefix('{').map_or(rest.split(',').next(), |it| it.split('}').next()).unwrap();
                let mut firsts =
                    names.split(',').filter_map(|it| it.trim().split(|it: char| !it.is_alphabetic()).next());
                assert_eq!(firsts.find(|it| LAYERS[place + 1..].contains(it)), None, "{path}");
            }
        }
    }
}

#[test]
fn the_engine_names_no_house_rule() {
    let rules = rushlight(["rules", "--json"]).json();
    for (path, text) in sources("src/engine") {
        for id in rules.as_array().unwrap().iter().map(|rule| rule["id"].to_string()) {
            assert!(!text.contains(&id), "{path} names {id}");
        }
    }
}
