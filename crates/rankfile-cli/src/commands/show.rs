use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rankfile::grid::BoardPosition;
use rankfile_draw::Picture;

use crate::Soundness;
use crate::games::{Scene, Subject};
use crate::input::positions::PositionArgs;
use crate::output::board::{self, Look, Targets};
use crate::output::{Output, Outputs};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,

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
  rankfile show --game reversi --play f5d6c3";

pub fn run(args: &Args) -> Result<Soundness> {
    if let Some(path) = &args.output {
        return args.write_picture(path);
    }
    let mut out = Output::stdout();
    let look = Look { is_ascii: args.ascii, is_flipped: args.flip, is_coloured: out.is_coloured() };
    let mut separator = "";
    let soundness = args.position.for_each(|subject| {
        let scene = subject.scene();
        let (from, targets) = args.targets(&subject, &scene)?;
        write!(
            out,
            "{}{}",
            std::mem::replace(&mut separator, "\n"),
            board::draw(&scene, &targets, look)
        )?;
        // These lines are comments, so that all of the output can be read back.
        if let Subject::Game(game) = &subject {
            writeln!(out, "# {}\n# {}", game.status(), game.text())?;
        }
        if let Some(name) = args.from.as_ref().filter(|_| !look.is_coloured) {
            let names: Vec<_> = subject
                .moves()
                .into_iter()
                .filter(|listed| listed.from == from)
                .map(|listed| listed.name)
                .collect();
            writeln!(out, "# Moves from {}: {}", name.trim(), names.join(" "))?;
        }
        Ok(out.flush_if_watched()?)
    })?;
    out.finish()?;
    Ok(soundness)
}

impl Args {
    /// The square of `--from`, and where its piece can go.
    fn targets(
        &self,
        subject: &Subject,
        scene: &Scene,
    ) -> Result<(Option<BoardPosition>, Targets)> {
        let Some(name) = &self.from else { return Ok((None, Targets::default())) };
        let (from, moves) = (Some(scene.locate(name).context("bad --from")?), subject.moves());
        let squares = |captures| {
            moves
                .iter()
                .filter(|listed| listed.from == from && listed.is_capture == captures)
                .flat_map(|listed| listed.to)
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
        let mut picture = None;
        let soundness = self.position.for_each(|subject| {
            ensure!(picture.is_none(), "a picture shows one position, but the input has several");
            picture = Some(self.picture(&subject)?);
            Ok(())
        })?;
        if let Some(picture) = picture.filter(|_| soundness == Soundness::Sound) {
            let mut outputs = Outputs::new(self.position.file());
            let mut out = outputs.open(Some(path))?;
            out.write_all(&if is_png {
                picture.to_png(self.size as u32)
            } else {
                picture.to_svg().into()
            })?;
            out.finish()?;
            outputs.commit()?;
        }
        Ok(soundness)
    }

    fn picture(&self, subject: &Subject) -> Result<Picture> {
        let scene = subject.scene();
        let (from, targets) = self.targets(subject, &scene)?;
        let mut picture = scene.picture().flipped(self.flip).coordinates(!self.no_coordinates);
        picture = from
            .into_iter()
            .fold(picture, Picture::selected)
            .quiet_moves(targets.quiet)
            .captures(targets.captures);
        for arrow in self.arrow.iter().map(|arrow| arrow.trim()) {
            let (tail, head) = arrow.split_at(arrow.rfind(char::is_alphabetic).unwrap_or(0));
            let ends = [if tail.is_empty() { head } else { tail.trim_end_matches('-') }, head]
                .map(|name| scene.locate(name));
            let [tail, head] = ends.map(|end| end.with_context(|| format!("bad --arrow {arrow}")));
            picture = picture.arrow(tail?, head?);
        }
        Ok(match (&self.title, subject) {
            (Some(title), _) => picture.title(title),
            (None, Subject::Game(game)) => picture.title(game.text()),
            (None, Subject::Diagram(_)) => picture,
        })
    }
}
