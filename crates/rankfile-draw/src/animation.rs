//! Pictures one after the other, as a GIF.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};
use std::time::Duration;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use resvg::tiny_skia::Pixmap;

use crate::Picture;

/// The index of the pixels that stay as they were.
const UNCHANGED: u8 = 255;

/// Writes pictures of one size as a GIF that loops. Each shows for `delay`, and the last three
/// times as long. The longer side has so many `pixels`, from 16 to 2,048.
///
/// ```
/// use rankfile::any::GameName;
/// use rankfile_draw::Picture;
///
/// let game = "tic-tac-toe".parse::<GameName>()?.start();
/// let mut gif = Vec::new();
/// rankfile_draw::write_gif([Picture::of_game(&game)], 200, std::time::Duration::from_secs(1), &mut gif)?;
/// assert!(gif.starts_with(b"GIF89a"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If `out` fails, if there is no picture, or if the pictures differ in size.
pub fn write_gif(
    pictures: impl IntoIterator<Item = Picture>,
    pixels: u32,
    delay: Duration,
    out: impl Write,
) -> io::Result<()> {
    let draw =
        |it: Picture| crate::png::rasterize(&it.to_svg_without_font(), pixels.clamp(16, 2048));
    let mut images = pictures.into_iter().map(draw).peekable();
    let refuse = |why| io::Error::new(io::ErrorKind::InvalidInput, why);
    let size = |image: &Pixmap| (image.width() as u16, image.height() as u16);
    let (width, height) = images.peek().map(size).ok_or_else(|| refuse("there is no picture"))?;
    let mut encoder = Encoder::new(out, width, height, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;

    let mut shown = None;
    while let Some(image) = images.next() {
        if size(&image) != (width, height) {
            return Err(refuse("the pictures differ in size"));
        }
        let hundredths = delay.as_millis() / 10 * if images.peek().is_some() { 1 } else { 3 };
        // Browsers slow down what is shorter than two hundredths.
        let delay = hundredths.clamp(2, u16::MAX.into()) as u16;
        let frame = Frame { delay, ..changes(shown.as_ref(), &image) };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
        shown = Some(image);
    }
    encoder.into_inner().map(drop).map_err(io::Error::other)
}

fn colors(image: &Pixmap) -> impl Iterator<Item = [u8; 3]> {
    image.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
}

/// The frame that turns `before` into `image`.
///
/// Its palette is the commonest colours. A general quantiser would shift the flat ones a little,
/// and each square that a piece has left would stand out from the board.
fn changes(before: Option<&Pixmap>, image: &Pixmap) -> Frame<'static> {
    let mut old = before.into_iter().flat_map(colors);
    let fresh: Vec<_> = colors(image).map(|new| (old.next() != Some(new)).then_some(new)).collect();
    let mut counts = HashMap::new();
    for run in fresh.chunk_by(PartialEq::eq) {
        run[0].into_iter().for_each(|color| *counts.entry(color).or_insert(0) += run.len());
    }
    let mut palette: Vec<_> = counts.keys().copied().collect();
    palette.sort_by_cached_key(|color| (std::cmp::Reverse(counts[color]), *color));
    palette.resize(UNCHANGED.into(), [0; 3]);

    let nearest = |color: [u8; 3]| {
        let distance = |index: &u8| -> u32 {
            let pairs = color.iter().zip(palette[usize::from(*index)]);
            pairs.map(|(own, other)| u32::from(own.abs_diff(other)).pow(2)).sum()
        };
        (0..UNCHANGED).min_by_key(distance).unwrap_or(0)
    };
    let indices: HashMap<_, _> = counts.keys().map(|&color| (color, nearest(color))).collect();
    let runs = fresh.chunk_by(PartialEq::eq);
    let index_of = |color: Option<[u8; 3]>| color.map_or(UNCHANGED, |color| indices[&color]);
    let buffer = runs.flat_map(|run| std::iter::repeat_n(index_of(run[0]), run.len())).collect();
    palette.push([0; 3]);
    Frame {
        width: image.width() as u16,
        height: image.height() as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        palette: Some(palette.concat()),
        buffer: Cow::Owned(buffer),
        ..Frame::default()
    }
}
