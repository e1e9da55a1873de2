//! The manual's examples are run, and its lists are held to the code.

use std::fs;
use std::path::{Path, PathBuf};

use rankfile_pgn::Code;

use crate::support::{Folder, SOUND};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// In a `console` block, `$ cat NAME` makes a file of the lines after it, and `$ rankfile`
/// must print them.
#[test]
fn console_examples_print_what_they_show() {
    let pages = fs::read_dir(root().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root().join("README.md")]);
    let mut examples = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|ending| ending == "md")) {
        let (text, folder) = (fs::read_to_string(&page).unwrap(), Folder::new());
        let blocks =
            text.split("```console").skip(1).map(|block| block.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            match command.split_once(' ').unwrap() {
                ("cat", name) => folder.write(name, format!("{shown}\n")),
                ("rankfile", arguments) => {
                    let run = folder.run(&arguments.replace('"', "'"));
                    assert_eq!(
                        (run.out + &run.err).trim_end(),
                        shown.trim_end(),
                        "{}: {command}",
                        page.display()
                    );
                    examples += 1;
                }
                _ => panic!("cannot run {command}"),
            }
        }
    }
    assert!(examples >= 10);
}

#[test]
fn every_diagnostic_code_is_listed() {
    let page = fs::read_to_string(root().join("docs/pgn.md")).unwrap();
    for code in Code::ALL {
        assert!(page.contains(&format!("| `{code}` |")), "{code}");
    }
}

#[test]
fn the_commands_for_users_of_pgn_extract_run() {
    let page = fs::read_to_string(root().join("docs/recipes.md")).unwrap();
    let rows = page.split("| pgn-extract | rankfile |").nth(1).unwrap().lines().skip(2);
    let commands: Vec<_> =
        rows.flat_map(|row| row.split('|').nth(2).unwrap().split('`').skip(1).step_by(2)).collect();
    for command in &commands {
        Folder::with("in.pgn", SOUND).run(&command.replace('"', "'")).ok();
    }
    assert!(commands.len() >= 20);
}
