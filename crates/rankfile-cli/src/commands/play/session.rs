//! The conversation with the player.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rankfile::any::AnyMove;
use rankfile::game::{Player, Verdict};

use super::computer::Computer;
use super::prompt::{Prompt, Reply};
use super::saved::Saved;
use crate::Soundness;
use crate::commands::moves::write_list;
use crate::input::positions::opening::OpeningNames;
use crate::output::Output;
use crate::output::board::{self, Look, Targets};
use crate::output::terminal::printable;

/// When the computer plays itself at a game with no rule against going on for ever.
const MOST_PLIES: usize = 1000;
/// The exit code that a shell gives for Ctrl-C.
const INTERRUPTED: i32 = 130;

const HELP: &str = "\
Type a move in the game's own notation, or by rows and columns from (0,0) at the top left.
  moves      list the legal moves        history    list the moves so far
  hint       suggest a move              undo       take back your last move
  board      show the board again        flip       turn the board round
  resign     give up                     draw       claim a draw, or agree on one
  save FILE  save the game               save! FILE the same, over an existing file
  fen        print the position          quit       leave";

pub struct Session {
    state: Saved,
    computer: Computer,
    computers_sides: Vec<Player>,
    names: OpeningNames,
    look: Look,
    /// Where the game was last saved, which may be written again without asking.
    saved_as: Option<PathBuf>,
    out: Output,
}

impl Session {
    pub fn new(
        state: Saved,
        computer: Computer,
        computers_sides: Vec<Player>,
        names: OpeningNames,
        is_ascii: bool,
    ) -> Self {
        let out = Output::stdout();
        let is_flipped = computers_sides == [Player::First] && !state.game.name().has_stones();
        Self {
            state,
            computer,
            computers_sides,
            names,
            look: Look { is_ascii, is_flipped, is_coloured: out.is_coloured() },
            saved_as: None,
            out,
        }
    }

    pub fn run(mut self) -> Result<Soundness> {
        let mut prompt = Prompt::new(&self.out)?;
        writeln!(self.out, "Type a move, or `help`.")?;
        self.advance()?;
        while self.computers_sides.len() < 2 {
            let asked = if self.is_over() {
                "undo, save FILE or quit".into()
            } else {
                self.side(self.state.game.turn())
            };
            match prompt.ask(&format!("{asked}> "), &mut self.out)? {
                Reply::Line(text) if self.obey(&text)?.is_continue() => {}
                Reply::Line(_) | Reply::End => break,
                Reply::Interrupted => {
                    drop((self, prompt));
                    std::process::exit(INTERRUPTED);
                }
            }
        }
        self.out.finish()?;
        Ok(self.computer.soundness)
    }

    fn obey(&mut self, text: &str) -> Result<ControlFlow<()>> {
        let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
        let names =
            |moves: Vec<AnyMove>| moves.into_iter().map(|legal| legal.san).collect::<Vec<_>>();
        match word.to_ascii_lowercase().as_str() {
            "" => {}
            "quit" | "exit" | "q" => return Ok(ControlFlow::Break(())),
            "help" | "?" => writeln!(self.out, "{HELP}")?,
            "board" | "show" => self.show()?,
            "flip" => {
                self.look.is_flipped ^= true;
                self.show()?;
            }
            "history" => {
                writeln!(self.out, "Played: {}", names(self.state.game.played_moves()).join(" "))?
            }
            "fen" => writeln!(self.out, "{}", self.state.game)?,
            "undo" => self.undo()?,
            "save" | "save!" => self.save(rest.trim(), word.ends_with('!'))?,
            _ if self.is_over() => writeln!(self.out, "The game is over.")?,
            "moves" => write_list("Moves", names(self.state.game.legal_moves()), &mut self.out)?,
            "hint" => {
                let hint = self
                    .computer
                    .hint(&self.state.game)?
                    .map(|legal| legal.san)
                    .unwrap_or_default();
                writeln!(self.out, "Try {hint}.")?;
            }
            "draw"
                if self.computers_sides.is_empty()
                    || !self.state.game.status().claimable.is_empty() =>
            {
                self.state.settled = Some(Verdict::Draw);
                writeln!(self.out, "{}", self.standing())?;
            }
            "draw" => writeln!(self.out, "There is no draw to claim, and the computer plays on.")?,
            "resign" => {
                self.state.settled = Some(Verdict::Win(!self.state.game.turn()));
                writeln!(self.out, "{}", self.standing())?;
            }
            _ => match self.state.game.play(without_number(text)) {
                Ok(()) => self.advance()?,
                Err(reason) => writeln!(
                    self.out,
                    "{}. Try again, or type `help`.",
                    printable(&reason.to_string())
                )?,
            },
        }
        Ok(ControlFlow::Continue(()))
    }

    fn side(&self, player: Player) -> String {
        self.state.game.side_title(player)
    }

    fn is_over(&self) -> bool {
        self.state.settled.is_some() || self.state.game.status().ending.is_some()
    }

    fn must_pass(&self) -> bool {
        matches!(self.state.game.legal_moves()[..], [AnyMove { to: None, .. }])
    }

    /// Makes the computer's moves and the forced passes, and shows the board.
    fn advance(&mut self) -> Result<()> {
        for _ in 0..MOST_PLIES {
            let turn = self.state.game.turn();
            if self.is_over() || !(self.computers_sides.contains(&turn) || self.must_pass()) {
                break;
            }
            let Some(chosen) = self.computer.choose(&self.state.game)? else { break };
            let deed = if chosen.to.is_some() {
                format!("plays {}", chosen.san)
            } else {
                "has no move, and passes".into()
            };
            writeln!(self.out, "{} {deed}.", self.side(turn))?;
            self.out.flush_if_watched()?;
            self.state.game.play(&chosen.uci)?;
        }
        self.show()
    }

    fn standing(&self) -> String {
        match self.state.settled {
            Some(Verdict::Win(winner)) => {
                format!("{} resigned. {} won.", self.side(!winner), self.side(winner))
            }
            Some(Verdict::Draw) => "Drawn.".into(),
            None => self.state.game.status().to_string(),
        }
    }

    fn show(&mut self) -> Result<()> {
        let game = &self.state.game;
        writeln!(self.out, "\n{}", board::draw(&game.scene(), &Targets::default(), self.look))?;
        // The pockets and the check counters are not on the board.
        let text = game.to_string();
        if text.contains(['[', '+']) {
            writeln!(self.out, "{text}")?;
        }
        if let Some(opening) = self.names.of(game) {
            writeln!(self.out, "{}", printable(&opening.to_string()))?;
        }
        let last = game
            .played_moves()
            .pop()
            .map(|last| format!("Last move: {}. ", last.san))
            .unwrap_or_default();
        Ok(writeln!(self.out, "{last}{}", self.standing())?)
    }

    /// Goes back to the last choice that a person made.
    fn undo(&mut self) -> Result<()> {
        if self.state.settled.take().is_some() {
            return self.advance();
        }
        let past = self.state.game.played_moves();
        let mover = |index: usize| {
            if (past.len() - index) % 2 == 1 {
                !self.state.game.turn()
            } else {
                self.state.game.turn()
            }
        };
        let Some(choice) = (0..past.len()).rfind(|&index| {
            past[index].to.is_some() && !self.computers_sides.contains(&mover(index))
        }) else {
            return Ok(writeln!(self.out, "There is no move of yours to take back.")?);
        };
        for _ in choice..past.len() {
            self.state.game.undo();
        }
        self.show()
    }

    fn save(&mut self, file: &str, may_replace: bool) -> Result<()> {
        let file = file.trim_matches(['"', '\'']);
        let in_home =
            file.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        let path = in_home.as_deref().unwrap_or(Path::new(file));
        let players = [Player::First, Player::Second].map(|side| {
            if self.computers_sides.contains(&side) { self.computer.name() } else { "?" }
        });
        let message = if file.is_empty() {
            "Name a file, as in `save game.pgn`.".into()
        } else if path.is_file() && !may_replace && self.saved_as.as_deref() != Some(path) {
            format!("{file} exists. `save! {file}` replaces all of it with the moves of this game.")
        } else if let Err(error) = self.state.write(path, players) {
            format!("Not saved: {error:#}")
        } else {
            self.saved_as = Some(path.into());
            let computer =
                self.computers_sides.first().map_or("none", |&side| self.state.game.side(side));
            let definitions = crate::input::definitions::loaded().map_or(String::new(), |file| {
                format!(" --definitions \"{}\"", file.path.display())
            });
            format!(
                "Saved. Go on with: rankfile play --resume \"{}\"{definitions} --computer {computer} {}",
                path.display(),
                self.computer.flags()
            )
        };
        Ok(writeln!(self.out, "{}", printable(&message))?)
    }
}

/// `d4` for `1. d4`.
fn without_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches(['.', ' ']) } else { text }
}
