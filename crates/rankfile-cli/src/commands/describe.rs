//! Shell completions and the manual page, which come from the same source as `--help`.

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_mangen::Man;

use crate::output::Output;
use crate::{Cli, Soundness};

#[derive(clap::Args)]
#[command(after_help = COMPLETIONS_EXAMPLES)]
pub struct CompletionsArgs {
    /// The shell to print them for
    shell: clap_complete::Shell,
}

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  rankfile completions bash > ~/.local/share/bash-completion/completions/rankfile
  rankfile completions fish > ~/.config/fish/completions/rankfile.fish";

pub const MAN_EXAMPLES: &str = "\
Examples:
  rankfile man | man -l -
  rankfile man > ~/.local/share/man/man1/rankfile.1";

pub fn completions(args: &CompletionsArgs) -> Result<Soundness> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "rankfile", &mut script);
    print(&script)
}

/// One page, with a section for each command.
pub fn man() -> Result<Soundness> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let (mut page, whole) = (Vec::new(), Man::new(command.clone()));
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    whole.render_options_section(&mut page)?;
    write_examples(&command, &mut page)?;
    for part in command.get_subcommands() {
        writeln!(page, ".SH \"RANKFILE {}\"", part.get_name().to_uppercase())?;
        let (mut sections, man) = (Vec::new(), Man::new(part.clone()));
        man.render_description_section(&mut sections)?;
        man.render_synopsis_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        page.extend(String::from_utf8(sections)?.replace("\n.SH ", "\n.SS ").bytes());
        write_examples(part, &mut page)?;
    }
    print(&page)
}

/// Their lines stay as they are.
fn write_examples(command: &clap::Command, page: &mut Vec<u8>) -> Result<()> {
    if let Some(text) = command.get_after_help() {
        let text = text.to_string().replace('-', "\\-").replace('\'', "\\(aq");
        writeln!(page, ".PP\n.nf\n{text}\n.fi")?;
    }
    Ok(())
}

fn print(text: &[u8]) -> Result<Soundness> {
    let mut output = Output::stdout();
    output.write_all(text)?;
    output.finish()?;
    Ok(Soundness::Sound)
}
