//! The flags that choose games. They are made from the library's table of conditions.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use clap::{Arg, ArgAction, ArgMatches, Command};
use rankfile_opening::Names;
use rankfile_pgn::pipeline::{Arity, Condition, Pipeline};
use rankfile_pgn::{Classifier, FilterErrorKind, ReadOptions};

use super::read_text;
use crate::output::report;

const HEADING: &str =
    "Filters (a game must pass all; those of names, tags and positions may be repeated)";

#[derive(Default)]
pub struct FilterArgs {
    conditions: Vec<(&'static Condition, String)>,
    names: Option<PathBuf>,
}

impl FilterArgs {
    pub fn pipeline(&self, options: ReadOptions) -> Result<Pipeline> {
        let own_names = self.own_names()?;
        let classifier = || own_names.clone().unwrap_or_else(|| Arc::new(Names::built_in()));
        let mut pipeline = Pipeline::default();
        for (condition, value) in &self.conditions {
            let is_file = condition.arity() == Arity::File;
            let text = if is_file { &read_text(Path::new(value))? } else { value };
            pipeline = condition.add(pipeline, text, options, &classifier).map_err(|error| {
                let (flag, file) =
                    (condition.name(), if is_file { format!(" {value}") } else { "".into() });
                match error.kind() {
                    FilterErrorKind::OpeningName => {
                        anyhow!("--{flag}: {error}, or search by name with --opening-name")
                    }
                    _ => anyhow!("--{flag}{file}: {error}"),
                }
            })?;
        }
        if let Some(cause) = pipeline.filter().contradiction() {
            report::warning(format_args!("no game can meet the filters: {cause}"));
        }
        Ok(pipeline)
    }

    /// The list that `--names` gives.
    pub fn own_names(&self) -> Result<Option<Arc<dyn Classifier>>> {
        let Some(path) = &self.names else { return Ok(None) };
        let names = Names::open(path).with_context(|| format!("--names {}", path.display()))?;
        Ok(Some(Arc::new(names)))
    }
}

impl clap::Args for FilterArgs {
    fn augment_args(command: Command) -> Command {
        let flags = Condition::ALL.iter().map(|condition| {
            let (name, value_name) = (condition.name(), condition.value_name());
            let flag = Arg::new(name).long(name).help(condition.help());
            match condition.arity() {
                Arity::Switch => flag.action(ArgAction::Set).num_args(0).default_missing_value(""),
                Arity::Several => flag.action(ArgAction::Append).value_name(value_name),
                _ => flag.value_name(value_name),
            }
            .aliases((name == "either-color").then_some("either-colour"))
        });
        let names = Arg::new("names")
            .long("names")
            .value_name("FILE")
            .value_parser(clap::value_parser!(PathBuf))
            .help("Name openings by this list, as TSV or PGN, in place of the built-in one");
        command.args(flags.map(|flag| flag.help_heading(HEADING))).arg(names)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for FilterArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let values = |condition: &'static Condition| {
            let values = matches.get_many::<String>(condition.name()).into_iter().flatten();
            values.map(move |value| (condition, value.clone()))
        };
        let conditions = Condition::ALL.iter().flat_map(values).collect();
        Ok(Self { conditions, names: matches.get_one("names").cloned() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}
