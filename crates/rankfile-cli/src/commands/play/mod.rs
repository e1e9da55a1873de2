mod saved;
mod session;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rankfile::game::Player;

use self::saved::Saved;
use self::session::Session;
use crate::Soundness;
use crate::input::is_stdin;
use crate::input::positions::{PositionArgs, into_game};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,

    /// The side that the computer takes: white, black, x, o, both or none [default: the side not to move]
    #[arg(long, value_name = "SIDE")]
    computer: Option<String>,

    /// How well the computer plays; from 3 on it is perfect at tic-tac-toe
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=5))]
    level: u8,

    /// Makes the computer choose the same moves each time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Go on with a game that was saved
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "game", "play", "turn", "number", "ply"])]
    resume: Option<PathBuf>,

    /// Letters instead of Unicode symbols
    #[arg(long)]
    ascii: bool,
}

const EXAMPLES: &str = "\
Examples:
  rankfile play
  rankfile play --game reversi --computer black --level 4
  rankfile play --game gomoku --computer none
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
    let sides = [Player::First, Player::Second].map(|player| state.game.side(player));
    let computer = match args.computer.as_deref().map(str::to_ascii_lowercase).as_deref() {
        None => vec![!state.game.turn()],
        Some("none") => vec![],
        Some("both") => vec![Player::First, Player::Second],
        Some(side) => {
            let player = [Player::First, Player::Second]
                .into_iter()
                .zip(sides)
                .find(|&(_, name)| name == side);
            vec![
                player
                    .with_context(|| {
                        format!("--computer takes {}, {}, both or none", sides[0], sides[1])
                    })?
                    .0,
            ]
        }
    };
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    Session::new(state, computer, args.level, seed, args.ascii).run()?;
    Ok(Soundness::Sound)
}

impl Args {
    /// The game to play, or `None` if the input has a fault, which has been reported.
    fn starting_game(&self) -> Result<Option<Saved>> {
        if let Some(path) = &self.resume {
            return Saved::read(path);
        }
        let position = self.position.only("a game starts from one position")?;
        Ok(position.map(into_game).transpose()?.map(Saved::new))
    }
}
