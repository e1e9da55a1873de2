//! What a release did, and every later one must still do. The files in `tests/cases/released`
//! are only ever added to: a line that has to change shows a broken promise.

use std::fs;
use std::path::{Path, PathBuf};

use rankfile_table::{Rows, SCHEMA_VERSION, Table};
use serde_json::Value;

use crate::support::{Folder, run};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/released")
}

fn lines(name: &str) -> Vec<String> {
    let lines: Vec<_> =
        fs::read_to_string(folder().join(name)).unwrap().lines().map(Into::into).collect();
    assert!(!lines.is_empty());
    lines
}

/// A folder with a copy of each file that a release has written or read.
fn with_stored_files() -> Folder {
    let copy = Folder::new();
    for entry in fs::read_dir(folder().join("files")).unwrap().map(Result::unwrap) {
        copy.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    copy
}

/// An object may have gained fields.
fn holds(found: &Value, promised: &Value) -> bool {
    match (found, promised) {
        (Value::Object(found), Value::Object(promised)) => {
            promised.iter().all(|(key, value)| found.get(key).is_some_and(|own| holds(own, value)))
        }
        (Value::Array(found), Value::Array(promised)) => {
            found.len() == promised.len()
                && found.iter().zip(promised).all(|(own, value)| holds(own, value))
        }
        _ => found == promised,
    }
}

/// Whether some object has the field at the end of these names. Lists are looked into.
fn has_field(value: &Value, path: &[&str]) -> bool {
    match (value, path) {
        (_, []) => true,
        (Value::Array(items), _) => items.iter().any(|item| has_field(item, path)),
        (_, [name, rest @ ..]) => value.get(name).is_some_and(|inner| has_field(inner, rest)),
    }
}

/// Each line has the arguments and the exit code, and perhaps standard output as `json` or `text`,
/// or only its `fields` where their values may change. They run in order, in one folder.
/// Messages for people are no promise, and are left out.
#[test]
fn command_lines_give_their_output_and_exit_code() {
    let files = with_stored_files();
    for line in lines("commands.jsonl") {
        let case: Value = serde_json::from_str(&line).unwrap();
        let arguments = case["run"].as_str().unwrap();
        if arguments.contains("engine.sh") && !cfg!(unix) {
            continue;
        }
        let run = files.run(arguments);
        assert_eq!(case["exit"], run.code, "{line}\n{run:?}");
        if let Some(promised) = case.get("json") {
            assert!(holds(&run.json().into(), promised), "{line}\n{run:?}");
        }
        for field in case["fields"].as_array().into_iter().flatten() {
            let path: Vec<_> = field.as_str().unwrap().split('.').collect();
            assert!(has_field(&run.json().into(), &path), "{arguments} has lost {field}");
        }
        if let Some(promised) = case.get("text") {
            assert_eq!(*promised, run.out, "{line}");
        }
    }
}

/// The options that a command's help lists. Trying each would prove nothing, since a POSITION may
/// start with a dash and so takes any flag that is unknown.
fn flags_of(command: &str) -> Vec<String> {
    let help = run(&format!("{command} -h")).ok();
    let options =
        help.lines().filter(|line| line.starts_with("  -") || line.starts_with("      --"));
    let words =
        options.flat_map(|line| line.split_whitespace().take_while(|it| it.starts_with('-')));
    words.map(|flag| flag.trim_end_matches([',', '.']).into()).collect()
}

#[test]
fn flags_are_still_known() {
    for line in lines("flags.txt") {
        let (command, flags) = line.split_at(line.find(" -").unwrap());
        let known = flags_of(command);
        for flag in flags.split_whitespace() {
            assert!(known.iter().any(|it| it == flag), "{command} has lost {flag}");
        }
    }
}

/// Each line has the rows, a column, its type, and whether it comes without being asked for.
#[test]
fn tables_keep_their_columns() {
    assert_eq!(SCHEMA_VERSION, 1);
    for (name, rows) in [("games", Rows::Games), ("moves", Rows::Moves)] {
        let mut usual = Vec::new();
        for line in lines("columns.tsv").iter().filter(|line| line.starts_with(name)) {
            let [_, column, kind, when] = line.split('\t').collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            let schema = Table::new(rows).columns([column]).unwrap().schema();
            assert!(schema.field(0).data_type().to_string().starts_with(kind), "{line}");
            usual.extend((when == "usual").then(|| column.to_owned()));
        }
        let schema = Table::new(rows).schema();
        assert_eq!(
            schema.fields().iter().map(|field| field.name().clone()).collect::<Vec<_>>(),
            usual
        );
    }
}

/// Saving a resumed game gives the file again only if all of it was read.
#[test]
fn saved_games_open_whole() {
    let files = with_stored_files();
    let saved: Vec<_> =
        files.names().into_iter().filter(|name| name.starts_with("saved-")).collect();
    assert!(saved.len() >= 19);
    for name in saved {
        files.feed(&format!("play --resume {name} --computer none"), "save! again\nquit\n").ok();
        assert_eq!(files.read("again"), files.read(&name), "{name}");
    }
}
