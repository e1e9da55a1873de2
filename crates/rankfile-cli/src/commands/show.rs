use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use rankfile::any::{GameOrDiagram, Scene};
use rankfile::grid::BoardPosition;
use rankfile_draw::Picture;

use crate::Soundness;
use crate::input::positions::opening::NamesArgs;
use crate::input::positions::{PositionArgs, locate};
use crate::output::board::{self, Look, Targets};
use crate::output::terminal::printable;
use crate::output::{Output, Outputs};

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

    /// Write a picture: FILE.svg or FILE.png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Draw arrows such as e2e4, or circle a square such as d5
    #[arg(
        long,
        value_name = "SQUARES",
        value_delimiter = ',',
        requires = "output",
        help_heading = "Pictures"
    )]
    arrow: Vec<String>,

    /// Leave out the coordinates
    #[arg(long, requires = "output", help_heading = "Pictures")]
    no_coordinates: bool,

    /// The SVG's title, for screen readers [default: the position]
    #[arg(long, value_name = "TEXT", requires = "output", help_heading = "Pictures")]
    title: Option<String>,

    /// The PNG's longer side
    #[arg(long, value_name = "PIXELS", default_value_t = 892, value_parser = 16..=8192, help_heading = "Pictures")]
    size: i64,
}

const EXAMPLES: &str = "\
Examples:
  rankfile show --play \"e4 e5 Nf3\" --flip
  rankfile show \"4k3/8/8/3p4/8/2N5/8/4K3 w - - 0 1\" --from c3 -o knight.png
  rankfile show --play e4 --arrow e7e5,c7c5 -o replies.svg
  rankfile show games.pgn --number 3 --ply 40
  rankfile show --game reversi --play f5d6c3";

pub fn run(args: &Args) -> Result<Soundness> {
    if let Some(path) = &args.output {
        return args.write_picture(path);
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
                .map(|legal| legal.name)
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

    fn write_picture(&self, path: &Path) -> Result<Soundness> {
        let is_png = match path.extension().map(|ending| ending.to_ascii_lowercase()) {
            Some(ending) if ending == "png" || ending == "svg" => ending == "png",
            _ => bail!(
                "cannot tell the format of {}: the name should end in .svg or .png",
                path.display()
            ),
        };
        let Some(position) = self.position.any_placement().only("a picture shows one position")?
        else {
            return Ok(Soundness::Faulty);
        };
        let picture = self.picture(&position)?;
        let mut outputs = Outputs::new(self.position.file());
        let mut out = outputs.open(Some(path))?;
        out.write_all(&if is_png {
            picture.to_png(self.size as u32)
        } else {
            picture.to_svg().into()
        })?;
        out.finish()?;
        outputs.commit()?;
        Ok(Soundness::Sound)
    }

    fn picture(&self, position: &GameOrDiagram) -> Result<Picture> {
        let scene = position.scene();
        let (from, targets) = self.targets(position, &scene)?;
        let mut picture =
            board::picture(&scene)?.flipped(self.flip).coordinates(!self.no_coordinates);
        picture = from
            .into_iter()
            .fold(picture, Picture::selected)
            .quiet_moves(targets.quiet)
            .captures(targets.captures);
        for arrow in self.arrow.iter().map(|arrow| arrow.trim()) {
            let (tail, head) = arrow.split_at(arrow.rfind(char::is_alphabetic).unwrap_or(0));
            let ends = [if tail.is_empty() { head } else { tail.trim_end_matches('-') }, head]
                .map(|name| locate(&scene, name));
            let [tail, head] = ends.map(|end| end.with_context(|| format!("bad --arrow {arrow}")));
            picture = picture.arrow(tail?, head?);
        }
        Ok(match (&self.title, position) {
            (Some(title), _) => picture.title(title),
            (None, GameOrDiagram::Game(game)) => picture.title(game.to_string()),
            (None, GameOrDiagram::Diagram(_)) => picture,
        })
    }
}
