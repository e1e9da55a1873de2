//! Asks the player for a line: with editing and history on a terminal, and plainly from a pipe.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use rankfile::any::PositionList;
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use crate::input::lines::Lines;
use crate::output::Output;
use crate::output::terminal::printable;

pub enum Prompt {
    Editor(Box<DefaultEditor>),
    Plain(Lines<'static>),
}

pub enum Reply {
    Line(String),
    End,
    /// The editor takes Ctrl-C as a key, so no signal ends the command.
    Interrupted,
}

impl Prompt {
    pub fn new(out: &Output) -> Result<Self> {
        Ok(if io::stdin().is_terminal() && out.is_terminal() {
            let config = Config::builder().auto_add_history(true).build();
            Self::Editor(DefaultEditor::with_config(config)?.into())
        } else {
            Self::Plain(Lines::typed())
        })
    }

    pub fn ask(&mut self, prompt: &str, out: &mut Output) -> Result<Reply> {
        let content = |line: &str| line[PositionList::content(line)].to_owned();
        match self {
            Self::Editor(editor) => {
                out.flush()?;
                match editor.readline(prompt) {
                    Ok(line) => Ok(Reply::Line(content(&line))),
                    Err(ReadlineError::Eof) => Ok(Reply::End),
                    Err(ReadlineError::Interrupted) => Ok(Reply::Interrupted),
                    Err(error) => Err(error.into()),
                }
            }
            Self::Plain(lines) => {
                write!(out, "{prompt}")?;
                out.flush()?;
                let text = lines.next()?.map(|line| content(&line.text));
                if text.is_none() || !io::stdin().is_terminal() {
                    writeln!(out, "{}", printable(text.as_deref().unwrap_or_default()))?;
                }
                Ok(text.map_or(Reply::End, Reply::Line))
            }
        }
    }
}
