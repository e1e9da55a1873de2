//! Imports run one way: each module uses only those that `lib.rs` declares before it.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|sign: char| !sign.is_alphanumeric() && sign != '_').filter(|it| !it.is_empty())
}

#[test]
fn no_module_imports_from_a_later_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = fs::read_to_string(root.join("lib.rs")).unwrap();
    let declared =
        lib.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod "));
    let modules: Vec<_> = declared.flat_map(words).collect();
    let mut layers: HashMap<_, _> = modules.iter().zip(0..).map(|(&name, at)| (name, at)).collect();
    for export in lib.split("\npub use ").skip(1) {
        let layer = layers[words(export).next().unwrap()];
        layers.extend(words(export.split(';').next().unwrap()).map(|name| (name, layer)));
    }
    assert!(modules.len() > 10 && layers.contains_key("Game"));
    for (layer, module) in modules.iter().enumerate() {
        for path in sources(root.join(module)) {
            let text = fs::read_to_string(&path).unwrap();
            for import in
                text.split("\nuse crate::").skip(1).map(|it| it.split(';').next().unwrap())
            {
                let names =
                    words(import).take(if import.starts_with('{') { usize::MAX } else { 1 });
                names.for_each(|name| assert!(layers[name] <= layer, "{}: {name}", path.display()));
            }
        }
    }
}
