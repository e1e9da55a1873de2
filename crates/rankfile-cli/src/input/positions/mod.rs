//! The POSITION argument: one line of text; or a file of such lines and diagrams, a CSV table,
//! or PGN.

pub mod opening;
mod pgn;
mod reader;
mod table;

use std::io::Write;
use std::num::NonZeroU64;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use rankfile::any::{AnyGame, GameError, GameErrorKind, GameName, GameOrDiagram, Scene};
use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Color, Epd, History, Language};
use rankfile::grid::BoardPosition;
use rankfile_pgn::{ReadOptions, Transcript};

use self::reader::{Entry, Reader};
use super::{definitions, is_stdin};
use crate::Soundness;
use crate::output::Output;

#[derive(Clone, clap::Args)]
pub struct PositionArgs {
    /// A FEN, EPD or OBF line; or a file (- for standard input) of such lines or of diagrams,
    /// a CSV with a FEN column, or PGN [default: the game's start]
    #[arg(allow_hyphen_values = true, value_parser = not_a_flag)]
    position: Option<String>,

    #[arg(long, value_name = "NAME", default_value = "chess", value_parser = definitions::game_name, help = format!("The rules: {}", GameName::list()))]
    pub game: GameName,

    /// Play these moves first, such as "e4 e5 g1f3"
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    play: Option<String>,

    /// The side to move in a diagram, which makes it a position under the full rules
    #[arg(long, value_name = "white|black")]
    turn: Option<Color>,

    /// In a PGN file: the game, from 1 [default: 1]
    #[arg(long, value_name = "N")]
    number: Option<NonZeroU64>,

    /// In a PGN file: the position after so many halfmoves [default: the game's end]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,

    /// The language of the piece letters in PGN and in --play, or several with commas
    #[arg(long, value_delimiter = ',')]
    language: Vec<Language>,

    /// The encoding of a PGN game that is not UTF-8, such as windows-1251
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,

    /// Print a line of JSON in the place of each bad line of a list
    #[arg(long)]
    pub json_errors: bool,

    #[arg(skip)]
    takes_any_placement: bool,

    #[arg(skip)]
    keeps_comments: bool,

    #[arg(skip)]
    solves_puzzles: bool,
}

/// A position of chess or of a variant, with all that its input says of it.
pub struct ChessInput {
    /// The start, and the moves of a PGN game and of `--play`. After a null move it starts afresh.
    pub history: History<VariantPosition>,
    pub is_chess960: bool,
    /// The start, with the operations of its EPD line.
    pub epd: Epd<VariantPosition>,
    pub line: u64,
}

impl PositionArgs {
    /// The file that the positions come from, if they come from one.
    pub fn file(&self) -> Option<&Path> {
        // With other pieces than those of chess, a board may look like the names of folders.
        let is_board = |text: &str| {
            let rows = self.game.fairy().map(|game| game.rows());
            rows == Some(text.split('/').count())
                && !text.contains('.')
                && !Path::new(text).exists()
                && text != "-"
        };
        self.position.as_deref().filter(|text| names_file(text) && !is_board(text)).map(Path::new)
    }

    /// The positions of a file that some flag names.
    pub fn of_file(path: &Path, game: GameName) -> Self {
        let plain = Self {
            position: None,
            game,
            play: None,
            turn: None,
            number: None,
            ply: None,
            language: Vec::new(),
            encoding: None,
            json_errors: false,
            takes_any_placement: false,
            keeps_comments: false,
            solves_puzzles: false,
        };
        plain.with_file(path)
    }

    /// The arguments of a command that takes its position after a flag.
    pub fn of_flags(
        position: Option<String>,
        game: GameName,
        play: Option<String>,
        number: Option<NonZeroU64>,
        ply: Option<usize>,
    ) -> Self {
        Self { position, play, number, ply, ..Self::of_file(Path::new("-"), game) }
    }

    /// The same arguments, with the positions of this file.
    pub fn with_file(&self, path: &Path) -> Self {
        // A bare name that no file has would be read as a diagram.
        let is_plain = is_stdin(path) || names_file(&path.to_string_lossy());
        let path = if is_plain { path.into() } else { Path::new(".").join(path) };
        Self { position: Some(path.to_string_lossy().into()), ..self.clone() }
    }

    /// The same arguments, where a FEN that is no valid position is taken as a diagram.
    pub fn any_placement(&self) -> Self {
        Self { takes_any_placement: true, ..self.clone() }
    }

    /// Calls `visit` for each position that is sound, and reports the others.
    pub fn for_each(
        &self,
        out: &mut Output,
        mut visit: impl FnMut(GameOrDiagram, &mut Output) -> Result<()>,
    ) -> Result<Soundness> {
        let is_dialogue = self.is_dialogue();
        self.read(&mut |entry| {
            answer(entry.map(|entry| entry.position), out, is_dialogue, &mut visit)
        })
    }

    /// As [`for_each`](Self::for_each), for a command that knows only chess on 8x8.
    pub fn for_each_chess(
        &self,
        out: &mut Output,
        mut visit: impl FnMut(ChessInput, &mut Output) -> Result<()>,
    ) -> Result<Soundness> {
        let is_dialogue = self.is_dialogue();
        self.for_each_chess_or_error(|input| answer(input, out, is_dialogue, &mut visit))
    }

    /// The same for a command that keeps the order of its output itself. Under `--json-errors`,
    /// `Err` is the line to print in a bad position's place.
    pub fn for_each_chess_or_error(
        &self,
        mut visit: impl FnMut(Result<ChessInput, String>) -> Result<()>,
    ) -> Result<Soundness> {
        let refusal =
            || anyhow!("this command is for chess and its variants on 8x8, not for {}", self.game);
        self.game.variant().ok_or_else(refusal)?;
        self.read(&mut |entry| {
            let Entry { position, operations, line, .. } = match entry {
                Ok(entry) => entry,
                Err(json) => return visit(Err(json)),
            };
            let game = into_game(position)?;
            let history = game.chess_history().ok_or_else(refusal)?;
            let mut epd = Epd::new(*history.start());
            operations.into_iter().for_each(|operation| epd.push(operation));
            visit(Ok(ChessInput { history, is_chess960: game.is_chess960(), epd, line }))
        })
    }

    /// The one position of the input, or `None` if that has a fault, which has been reported.
    /// `rule` says why there may not be more.
    pub fn only(&self, rule: &str) -> Result<Option<GameOrDiagram>> {
        Ok(self.only_entry(rule)?.map(|entry| entry.position))
    }

    /// The same, with the moves and the comments that lead to it if it comes from PGN.
    pub fn only_with_comments(
        &self,
        rule: &str,
    ) -> Result<Option<(GameOrDiagram, Option<Transcript>)>> {
        let entry = Self { keeps_comments: true, ..self.clone() }.only_entry(rule)?;
        Ok(entry.map(|entry| (entry.position, entry.transcript.map(|it| *it))))
    }

    /// Calls `visit` with each position of a list as a game, whose moves are its solution.
    pub fn for_each_exercise(
        &self,
        mut visit: impl FnMut(Transcript) -> Result<()>,
    ) -> Result<Soundness> {
        let (name, mut faults) = (self.file().map(super::name_of).unwrap_or_default(), 0);
        let soundness =
            Self { solves_puzzles: true, ..self.any_placement() }.read(&mut |entry| {
                let Ok(Entry { position, operations, line, .. }) = entry else { return Ok(()) };
                Transcript::of_exercise(position, &operations).map_or_else(
                    |error| {
                        faults += 1;
                        crate::output::report::error(format_args!("{name}:{line}: {error}"));
                        Ok(())
                    },
                    &mut visit,
                )
            })?;
        Ok(if faults > 0 { Soundness::Faulty } else { soundness })
    }

    fn only_entry(&self, rule: &str) -> Result<Option<Entry>> {
        let (mut out, mut first) = (Output::stdout(), None);
        let soundness = self.read(&mut |entry| {
            answer(entry, &mut out, self.is_dialogue(), &mut |entry, _: &mut Output| {
                ensure!(first.replace(entry).is_none(), "{rule}, but the input has several");
                Ok(())
            })
        })?;
        out.finish()?;
        Ok(first.filter(|_| soundness == Soundness::Sound))
    }

    /// Whether a program may be waiting for each answer before it sends the next position.
    pub fn is_dialogue(&self) -> bool {
        self.file().is_some_and(|path| is_stdin(path) || !path.is_file())
    }

    fn pgn_options(&self) -> Result<ReadOptions> {
        let options = definitions::read_options(self.game);
        let options = if self.language.is_empty() {
            options
        } else {
            options.languages(self.language.iter().copied())
        };
        let Some(label) = &self.encoding else { return Ok(options) };
        options
            .encoding(label)
            .with_context(|| format!("--encoding: {label:?} is no known encoding"))
    }

    fn read(
        &self,
        visit: &mut dyn FnMut(Result<Entry, String>) -> Result<()>,
    ) -> Result<Soundness> {
        ensure!(
            self.turn.is_none() || !matches!(self.game, GameName::Mnk { .. }),
            "--turn is not for {}: the stones tell whose move it is, or an X or O after a board on one line",
            self.game
        );
        ensure!(
            self.language.is_empty() || self.game.variant().is_some(),
            "--language is for chess and its variants on 8x8"
        );
        Reader::new(self, visit).run()
    }
}

fn answer<T>(
    entry: Result<T, String>,
    out: &mut Output,
    is_dialogue: bool,
    visit: impl FnOnce(T, &mut Output) -> Result<()>,
) -> Result<()> {
    match entry {
        Ok(entry) => visit(entry, out)?,
        Err(json) => writeln!(out, "{json}")?,
    }
    Ok(if is_dialogue { out.flush() } else { out.flush_if_watched() }?)
}

/// The game, for a command that needs a side to move.
pub fn into_game(position: GameOrDiagram) -> Result<AnyGame> {
    position.into_game().map_err(|error| anyhow!("{}, or --game minichess", message_of(&error)))
}

/// The square that a flag's value names.
pub fn locate(scene: &Scene, name: &str) -> Result<BoardPosition> {
    scene.board.position_of(name).with_context(|| format!("the board has no square `{name}`"))
}

/// An error's message, with the flag that would help.
pub fn message_of(error: &GameError) -> String {
    let advice = match error.kind() {
        GameErrorKind::MissingTurn => ": add --turn white or --turn black",
        GameErrorKind::WrongSize(GameName::Reversi { .. }, _) => "; --game reversi takes any size",
        GameErrorKind::WrongSize(GameName::Mnk { .. }, _) => {
            "; --game mnk:ROWS,COLUMNS,K takes any size"
        }
        GameErrorKind::WrongSize(GameName::Fairy(_), _) => "",
        GameErrorKind::WrongSize(..) => "; --game minichess takes any size",
        _ => "",
    };
    format!("{error}{advice}")
}

/// Whether an argument is meant as a file, even one that is missing. A FEN has slashes too.
fn names_file(text: &str) -> bool {
    let path = Path::new(text);
    let is_row = text.chars().all(|letter| "KQRBNPkqrbnpXOxo.".contains(letter));
    let has_ending = path.extension().and_then(|ending| ending.to_str()).is_some_and(|ending| {
        (2..=5).contains(&ending.len()) && ending.bytes().all(|letter| letter.is_ascii_lowercase())
    });
    let is_rooted =
        ["/", "./", "../", "~"].iter().any(|root| text.starts_with(root)) && !text.contains(' ');
    // No board has a word with these vowels.
    let is_words =
        text.contains('/') && !text.contains(' ') && text.matches(['a', 'e', 'i', 'u']).count() > 1;
    is_words
        || is_stdin(path)
        || path.exists()
        || (!text.contains('\n')
            && !is_row
            && (is_rooted || (has_ending && !text.contains(" w ") && !text.contains(" b "))))
}

/// An OBF board may start with dashes, but a mistyped flag is no position.
fn not_a_flag(text: &str) -> Result<String, &'static str> {
    let is_flag = text.starts_with('-')
        && text
            .contains(|letter: char| letter.is_ascii_lowercase() && !matches!(letter, 'x' | 'o'));
    if is_flag && !text.contains(' ') { Err("there is no such option") } else { Ok(text.into()) }
}
