//! `--definitions FILE`: games of one's own, which `--game` and `Variant` tags may then name.
//!
//! The file is read before the other arguments, since the value of `--game` depends on it.

use std::error::Error;
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use rankfile::any::GameName;
use rankfile::fairy::{DefinitionError, Definitions};
use rankfile_pgn::ReadOptions;

use super::{Input, is_stdin, name_of};
use crate::Soundness;
use crate::output::report;

pub struct Loaded {
    pub path: PathBuf,
    pub definitions: Definitions,
    text: String,
}

static LOADED: OnceLock<Loaded> = OnceLock::new();

pub fn loaded() -> Option<&'static Loaded> {
    LOADED.get()
}

/// Reads the file that the arguments name, if they name one. A fault in it is reported.
pub fn load(arguments: &[OsString]) -> Result<Soundness> {
    let mut flags = arguments.iter().take_while(|&argument| argument != "--");
    let path = loop {
        let Some(flag) = flags.next() else { return Ok(Soundness::Sound) };
        match flag.to_str().and_then(|flag| flag.strip_prefix("--definitions")) {
            Some("") => break flags.next().map(Path::new),
            Some(rest) if rest.starts_with('=') => break Some(Path::new(&rest[1..])),
            _ => {}
        }
    };
    // Clap says that the value is missing.
    let Some(path) = path else { return Ok(Soundness::Sound) };
    let is_read_twice =
        is_stdin(path) && arguments.iter().filter(|&argument| argument == "-").count() > 1;
    ensure!(!is_read_twice, "standard input cannot hold both the definitions and another file");
    let mut bytes = Vec::new();
    (Input::open(path)?.take(Definitions::MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", name_of(path)))?;
    let is_utf8 = str::from_utf8(&bytes).is_ok() || bytes.len() > Definitions::MAX_BYTES;
    let text =
        if is_utf8 { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 }.decode(&bytes).0;
    // What is too long in UTF-16 is shorter once it is decoded.
    if bytes.len() > Definitions::MAX_BYTES {
        report::error(format_args!("{}: the definitions are longer than 4 MiB", name_of(path)));
        return Ok(Soundness::Faulty);
    }
    match Definitions::parse(&text) {
        Ok(definitions) => {
            LOADED.get_or_init(|| Loaded { path: path.into(), definitions, text: text.into() });
            Ok(Soundness::Sound)
        }
        Err(error) => {
            report_fault(&error, path, &text);
            Ok(Soundness::Faulty)
        }
    }
}

/// The game of a name: one of the file's, or else one that is built in.
pub fn game_name(name: &str) -> Result<GameName, Box<dyn Error + Send + Sync>> {
    match loaded() {
        Some(file) if file.definitions.defines(name) => {
            Ok(GameName::of_fairy(&file.definitions.game(name)?))
        }
        Some(file) => name.parse().map_err(|error| {
            format!(
                "{} defines no such game, which `rankfile games` lists; {error}",
                name_of(&file.path)
            )
            .into()
        }),
        None => Ok(name.parse()?),
    }
}

/// The options that read PGN with the file's games, where a game without a `Variant` tag is `game`.
pub fn read_options(game: GameName) -> ReadOptions {
    let options = ReadOptions::new().game(game);
    loaded().map_or(options, |file| options.definitions(&file.definitions))
}

/// If the arguments were refused for a fault in a definition, reports that and returns true.
pub fn report_refusal(error: &clap::Error) -> bool {
    let fault = error.source().and_then(|cause| cause.downcast_ref::<DefinitionError>());
    fault.zip(loaded()).map(|(fault, file)| report_fault(fault, &file.path, &file.text)).is_some()
}

fn report_fault(fault: &DefinitionError, path: &Path, text: &str) {
    let Some(line) = fault.line() else {
        return report::error(format_args!("{}: {fault}", name_of(path)));
    };
    let span = fault.span();
    let start = text[..span.start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let end = text[span.end..].find(['\n', '\r']).map_or(text.len(), |length| span.end + length);
    let marked = span.start - start..span.end - start;
    report::fault(fault.message(), &name_of(path), line as u64, &text[start..end], marked);
}
