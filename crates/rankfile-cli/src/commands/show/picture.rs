//! `show -o`: a picture of a position, or an animation of the game that leads to it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use rankfile::any::{GameOrDiagram, Scene};
use rankfile_draw::{MarkColor, Picture, write_gif};
use rankfile_pgn::Transcript;

use super::Args;
use crate::Soundness;
use crate::commands::engines::seconds;
use crate::input::positions::locate;
use crate::output::Outputs;

#[derive(clap::Args)]
pub struct PictureArgs {
    /// Write a picture: FILE.svg or FILE.png; FILE.gif animates the moves that lead there
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Draw arrows such as e2e4 or red:e2e4, or circle a square such as d5; the colours are green,
    /// red, blue and yellow
    #[arg(
        long,
        value_name = "SQUARES",
        value_delimiter = ',',
        requires = "output",
        help_heading = "Pictures"
    )]
    arrow: Vec<String>,

    /// Fill squares with a colour: d5 or red:d5
    #[arg(
        long,
        value_name = "SQUARES",
        value_delimiter = ',',
        requires = "output",
        help_heading = "Pictures"
    )]
    square: Vec<String>,

    /// Leave out the coordinates, and the sign of the side to move
    #[arg(long, requires = "output", help_heading = "Pictures")]
    no_coordinates: bool,

    /// A line of text under the board [default: in a GIF the move, and else none]
    #[arg(long, value_name = "TEXT", requires = "output", help_heading = "Pictures")]
    caption: Option<String>,

    /// The SVG's title, for screen readers [default: the position]
    #[arg(long, value_name = "TEXT", requires = "output", help_heading = "Pictures")]
    title: Option<String>,

    /// The longer side of a PNG [default: 892], or of a GIF, up to 2048 [default: 480]
    #[arg(long, value_name = "PIXELS", value_parser = 16..=8192, help_heading = "Pictures")]
    size: Option<i64>,

    /// How long a GIF shows each move
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds, help_heading = "Pictures")]
    delay: Duration,
}

pub fn write(args: &Args, path: &Path) -> Result<Soundness> {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    if !["svg", "png", "gif"].iter().any(|known| ending == *known) {
        bail!(
            "cannot tell the format of {}: the name should end in .svg or .png, or in .gif",
            path.display()
        );
    }
    let size = |usual| args.picture.size.map_or(usual, |size| size as u32);
    anyhow::ensure!(
        ending != "gif" || size(0) <= 2048,
        "--size: a GIF has at most 2048 pixels a side"
    );
    anyhow::ensure!(
        args.picture.delay.as_secs() < 200,
        "--delay: a GIF takes less than 200 seconds"
    );
    let input = args.position.any_placement().only_with_comments("a picture shows one position")?;
    let Some((position, transcript)) = input else { return Ok(Soundness::Faulty) };
    let transcript = transcript.or_else(|| position.clone().into_game().ok().map(Transcript::new));

    let mut frames: Vec<_> = transcript.iter().flat_map(Picture::of_main_line).collect();
    let (last_move, last) = frames.pop().unwrap_or((None, Picture::of_scene(&position.scene())));
    frames.push((last_move, marked(args, &position, last)?));
    let mut pictures = frames.into_iter().map(|(ply, picture)| {
        let the_move = (ending == "gif").then(|| ply.map(|ply| ply.numbered()).unwrap_or_default());
        let picture = picture.flipped(args.flip).coordinates(!args.picture.no_coordinates);
        args.picture.caption.clone().or(the_move).into_iter().fold(picture, Picture::caption)
    });

    let mut outputs = Outputs::new(args.position.file());
    let mut out = outputs.open(Some(path))?;
    if ending == "gif" {
        write_gif(pictures, size(480), args.picture.delay, &mut out)?;
    } else if let Some(last) = pictures.next_back() {
        out.write_all(&if ending == "png" {
            last.to_png(size(892))
        } else {
            last.to_svg().into()
        })?;
    }
    out.finish()?;
    outputs.commit()?;
    Ok(Soundness::Sound)
}

/// Adds what the flags mark on the last position.
fn marked(args: &Args, position: &GameOrDiagram, picture: Picture) -> Result<Picture> {
    let scene = position.scene();
    let (from, targets) = args.targets(position, &scene)?;
    let picture = from.into_iter().fold(picture, Picture::selected);
    let mut picture = picture.quiet_moves(targets.quiet).captures(targets.captures);
    for arrow in args.picture.arrow.iter().map(|arrow| arrow.trim()) {
        picture =
            with_arrow(picture, &scene, arrow).with_context(|| format!("bad --arrow {arrow}"))?;
    }
    for square in args.picture.square.iter().map(|square| square.trim()) {
        let read = || tinted(square).and_then(|(tint, name)| Ok((tint, locate(&scene, name)?)));
        let (tint, place) = read().with_context(|| format!("bad --square {square}"))?;
        picture = picture.colored_square(place, tint.unwrap_or(MarkColor::Green));
    }
    Ok(match (&args.picture.title, position) {
        (Some(title), _) => picture.title(title),
        (None, GameOrDiagram::Game(game)) => picture.title(game.to_string()),
        (None, GameOrDiagram::Diagram(_)) => picture,
    })
}

fn with_arrow(picture: Picture, scene: &Scene, arrow: &str) -> Result<Picture> {
    let (tint, squares) = tinted(arrow)?;
    let (tail, head) = squares.split_at(squares.rfind(char::is_alphabetic).unwrap_or(0));
    let tail = if tail.is_empty() { head } else { tail.trim_end_matches('-') };
    let (tail, head) = (locate(scene, tail)?, locate(scene, head)?);
    Ok(match tint {
        Some(tint) => picture.colored_arrow(tail, head, tint),
        None => picture.arrow(tail, head),
    })
}

/// The colour before a `:`, and the rest.
fn tinted(text: &str) -> Result<(Option<MarkColor>, &str)> {
    let Some((name, rest)) = text.split_once(':') else { return Ok((None, text)) };
    let tint = match name.to_ascii_lowercase().as_str() {
        "green" => MarkColor::Green,
        "red" => MarkColor::Red,
        "blue" => MarkColor::Blue,
        "yellow" => MarkColor::Yellow,
        _ => bail!("the colours are green, red, blue and yellow"),
    };
    Ok((Some(tint), rest))
}
