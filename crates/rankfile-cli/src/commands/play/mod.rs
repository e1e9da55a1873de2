mod computer;
mod prompt;
mod saved;
mod session;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rankfile::any::AnyGame;
use rankfile::game::Player;

use self::computer::ComputerArgs;
use self::saved::Saved;
use self::session::Session;
use crate::Soundness;
use crate::input::is_stdin;
use crate::input::positions::opening::NamesArgs;
use crate::input::positions::{PositionArgs, into_game};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("json_errors", |arg| arg.hide(true)))]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// The side that the computer takes: white, black, x, o, both or none [default: the side not to move]
    #[arg(long, value_name = "SIDE")]
    computer: Option<String>,

    /// Go on with a game that was saved
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "game", "play", "turn", "number", "ply", "language", "encoding"])]
    resume: Option<PathBuf>,

    /// Letters instead of Unicode symbols
    #[arg(long)]
    ascii: bool,

    #[command(flatten)]
    names: NamesArgs,

    #[command(flatten)]
    opponent: ComputerArgs,
}

const EXAMPLES: &str = "\
Examples:
  rankfile play
  rankfile play --game reversi --computer black --level 4
  rankfile play --game gomoku --computer none
  rankfile play --engine stockfish --elo 1500 --book book.bin
  rankfile play --resume game.pgn

Type a move in the game's notation or as (row,column), or `help` for the other commands.";

pub fn run(args: &Args) -> Result<Soundness> {
    ensure!(
        !args.position.file().or(args.resume.as_deref()).is_some_and(is_stdin),
        "standard input is needed for the moves"
    );
    let Some(state) = args.starting_game()? else {
        return Ok(Soundness::Faulty);
    };
    let (sides, names) = (args.computers_sides(&state.game)?, args.names.open()?);
    let Some(computer) = args.opponent.start(&state.game)? else {
        return Ok(Soundness::Faulty);
    };
    Session::new(state, computer, sides, names, args.ascii).run()
}

impl Args {
    fn computers_sides(&self, game: &AnyGame) -> Result<Vec<Player>> {
        let players = [Player::First, Player::Second];
        Ok(match self.computer.as_deref().map(str::to_ascii_lowercase).as_deref() {
            None => vec![!game.turn()],
            Some("none") => vec![],
            Some("both") => players.into(),
            Some(name) => {
                let [first, second] = players.map(|player| game.side(player));
                let named = players.into_iter().find(|&player| game.side(player) == name);
                vec![
                    named.with_context(|| {
                        format!("--computer takes {first}, {second}, both or none")
                    })?,
                ]
            }
        })
    }

    /// The game to play, or `None` if the input has a fault, which has been reported.
    fn starting_game(&self) -> Result<Option<Saved>> {
        if let Some(path) = &self.resume {
            return Saved::read(path);
        }
        let position = self.position.only("a game starts from one position")?;
        Ok(position.map(into_game).transpose()?.map(Saved::new))
    }
}
