//! The top of `--help`, where the commands are grouped by what they are for.

use std::fmt::Write;

use clap::Command;

const GROUPS: [(&str, &[&str]); 6] = [
    ("Study", &["serve", "explore", "stats", "opening"]),
    ("Positions", &["moves", "show", "solve", "probe", "perft"]),
    ("Collections", &["check", "convert", "find", "dedupe", "db", "merge", "book"]),
    ("Engines", &["analyze", "annotate", "puzzles", "match"]),
    ("Play", &["play", "games"]),
    ("Help", &["completions", "man"]),
];

/// Clap lists all commands under one heading, so the list is made here.
pub fn grouped(command: Command) -> Command {
    let (styles, mut list) = (command.get_styles(), String::new());
    let (heading, literal) = (*styles.get_header(), *styles.get_literal());
    for (title, names) in GROUPS {
        writeln!(list, "\n{heading}{title}:{heading:#}").ok();
        for part in names.iter().filter_map(|name| command.find_subcommand(name)) {
            let (name, about) = (part.get_name(), part.get_about().cloned().unwrap_or_default());
            // Printing it plain would search it for styles, at every start of the command.
            writeln!(list, "  {literal}{name:<12}{literal:#} {}", about.ansi()).ok();
        }
    }
    let options = format!("{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    command.help_template(format!("{{about}}\n\n{{usage-heading}} {{usage}}\n{list}\n{options}"))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    /// The doc comment of a struct of flags would replace it.
    #[test]
    fn each_command_keeps_its_description_when_its_flags_are_built() {
        fn compare(mut command: clap::Command) {
            command.get_subcommands().cloned().for_each(compare);
            let before = command.get_about().cloned();
            command.build();
            assert_eq!(command.get_about(), before.as_ref(), "{}", command.get_name());
        }
        compare(crate::Cli::command());
    }

    #[test]
    fn each_command_is_in_one_group() {
        let command = crate::Cli::command();
        let mut known: Vec<_> = command.get_subcommands().map(|it| it.get_name()).collect();
        let mut listed = super::GROUPS.map(|(_, names)| names).concat();
        known.sort_unstable();
        listed.sort_unstable();
        assert_eq!(listed, known);
    }
}
