mod picture;

use std::io::Write;

use anyhow::{Context, Result};
use rankfile::any::{GameOrDiagram, Scene};
use rankfile::grid::BoardPosition;

use crate::Soundness;
use crate::input::positions::opening::NamesArgs;
use crate::input::positions::{PositionArgs, locate};
use crate::output::Output;
use crate::output::board::{self, Look, Targets};
use crate::output::terminal::printable;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    names: NamesArgs,

    /// Letters instead of Unicode symbols
    #[arg(long)]
    ascii: bool,

    /// Turn the board round
    #[arg(long)]
    flip: bool,

    /// Mark the moves of the piece on this square, captures apart from the others
    #[arg(long, value_name = "SQUARE")]
    from: Option<String>,

    #[command(flatten)]
    picture: picture::PictureArgs,
}

const EXAMPLES: &str = "\
Examples:
  rankfile show --play \"e4 e5 Nf3\" --flip
  rankfile show \"4k3/8/8/3p4/8/2N5/8/4K3 w - - 0 1\" --from c3 -o knight.png
  rankfile show --play e4 --arrow e7e5,red:f7f5 --caption \"Two replies\" -o replies.svg
  rankfile show game.pgn -o game.gif
  rankfile show games.pgn --number 3 --ply 40
  rankfile show --game reversi --play f5d6c3";

pub fn run(args: &Args) -> Result<Soundness> {
    if let Some(path) = &args.picture.output {
        return picture::write(args, path);
    }
    let mut out = Output::stdout();
    let look = Look { is_ascii: args.ascii, is_flipped: args.flip, is_coloured: out.is_coloured() };
    let (mut separator, names) = ("", args.names.open()?);
    let soundness = args.position.any_placement().for_each(&mut out, |position, out| {
        let scene = position.scene();
        let (from, targets) = args.targets(&position, &scene)?;
        write!(
            out,
            "{}{}",
            std::mem::replace(&mut separator, "\n"),
            board::draw(&scene, &targets, look)
        )?;
        // These lines are comments, so that all of the output can be read back.
        if let GameOrDiagram::Game(game) = &position {
            if let Some(opening) = names.of(game) {
                writeln!(out, "# {}", printable(&opening.to_string()).replace('\n', " "))?;
            }
            writeln!(out, "# {}\n# {game}", game.status())?;
        }
        if let Some(name) = args.from.as_ref().filter(|_| !look.is_coloured) {
            let names: Vec<_> = position
                .moves()
                .into_iter()
                .filter(|legal| legal.from == from)
                .map(|legal| legal.san)
                .collect();
            writeln!(out, "# Moves from {}: {}", name.trim(), names.join(" "))?;
        }
        Ok(())
    })?;
    out.finish()?;
    Ok(soundness)
}

impl Args {
    /// The square of `--from`, and where its piece can go.
    fn targets(
        &self,
        position: &GameOrDiagram,
        scene: &Scene,
    ) -> Result<(Option<BoardPosition>, Targets)> {
        let Some(name) = &self.from else { return Ok((None, Targets::default())) };
        let (from, moves) = (Some(locate(scene, name).context("bad --from")?), position.moves());
        let squares = |captures| {
            moves
                .iter()
                .filter(|legal| legal.from == from && legal.is_capture == captures)
                .flat_map(|legal| legal.to)
                .collect()
        };
        Ok((from, Targets { quiet: squares(false), captures: squares(true) }))
    }
}
