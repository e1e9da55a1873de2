//! Frames the games that programs write: a plain tag on each line, moves with comments in
//! braces, a standard result, and then the next game's tags. At anything else it stops,
//! and leaves that game to the careful framer, which would frame these alike.

use std::ops::Range;

use super::block::{Block, Cpu, Portable};
use super::boundary::restart_within;
use super::{Frame, Frames};
use crate::syntax::characters::is_binary;
use crate::syntax::tag_pair::{self, TagSpan};
use crate::syntax::{GameResult, lines, result};

/// With more tags than this, looking for a repeated name needs a real set.
const MOST_TAGS: usize = 64;

pub(super) fn extend(frames: &mut Frames, text: &[u8], stop: usize, limit: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = super::block::Avx2::detect() {
        return cpu.run(
            #[inline(always)]
            || extend_on(cpu, frames, text, stop, limit),
        );
    }
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    if let Some(cpu) = super::block::Neon::detect() {
        return extend_on(cpu, frames, text, stop, limit);
    }
    extend_on(Portable, frames, text, stop, limit);
}

#[inline(always)]
pub(super) fn extend_on(
    cpu: impl Cpu,
    frames: &mut Frames,
    text: &[u8],
    stop: usize,
    limit: usize,
) {
    // The tags of the last game that was framed here, which are all plain.
    let mut last_tags = 0..0;
    while frames.end < stop {
        let (start, first_tag) = (frames.end, frames.tags.len());
        let mut scanner = Scanner { cpu, text, at: start, lines: 0 };
        let Some((movetext, marker, end)) =
            scanner.game(&mut frames.tags, last_tags).filter(|&(_, _, end)| end - start <= limit)
        else {
            frames.tags.truncate(first_tag);
            return;
        };
        last_tags = first_tag..frames.tags.len();
        frames.games.push(Frame {
            extent: start..scanner.at,
            bytes: start..end,
            movetext,
            tags: last_tags.clone(),
            line: frames.lines,
            marker: Some(marker),
            stray: None,
            fault: None,
        });
        frames.end = scanner.at;
        frames.lines += scanner.lines;
    }
}

struct Scanner<'a, C> {
    cpu: C,
    text: &'a [u8],
    at: usize,
    lines: u64,
}

impl<C: Cpu> Scanner<'_, C> {
    #[inline(always)]
    fn block(&self, at: usize) -> Option<C::Block> {
        Some(self.cpu.load(self.text.get(at..)?.first_chunk()?))
    }

    /// Reads a game and the space after it. Returns the end of its tags, its result and its end.
    #[inline(always)]
    fn game(
        &mut self,
        tags: &mut Vec<TagSpan>,
        last_tags: Range<usize>,
    ) -> Option<(usize, GameResult, usize)> {
        let tags_end = self.tags(tags, last_tags)?;
        self.space()?;
        // After indentation, this would not be seen as the start of a line.
        if self.text[self.at] == b'%' {
            return None;
        }
        let mut sign = self.first_sign::<false>()?;
        if self.text[sign] == b'{' {
            self.at = sign;
            sign = self.first_sign::<true>()?;
        }
        let start = sign - usize::from(self.text[sign] != b'*');
        let (marker, end) = result::standard_at(self.text, start)
            .filter(|_| matches!(self.text[start - 1], b' ' | b'\n'))?;
        self.at = end;
        self.space()?;
        if self.text[self.at] == b';' {
            self.comment_lines()?;
        }
        let is_next_game = self.text[self.at..].starts_with(b"[Event \"")
            || tag_pair::opening(self.text, self.at).is_some();
        is_next_game.then_some((tags_end, marker, end))
    }

    /// Passes over a little white space, to a byte that is in the text.
    #[inline(always)]
    fn space(&mut self) -> Option<()> {
        for _ in 0..16 {
            match self.text.get(self.at..)? {
                [b'\n', ..] => self.lines += 1,
                [b' ', ..] | [b'\r', b'\n', ..] => {}
                [] => return None,
                _ => return Some(()),
            }
            self.at += 1;
        }
        None
    }

    /// Passes over a few short `;` lines, which engine tournaments put between games.
    #[cold]
    fn comment_lines(&mut self) -> Option<()> {
        for _ in 0..16 {
            if self.text[self.at - 1..=self.at] != *b"\n;" {
                return Some(());
            }
            let rest = &self.text[self.at..self.text.len().min(self.at + 1024)];
            let line = &rest[..memchr::memchr2(b'\n', b'\r', rest)?];
            if line.iter().any(|&byte| is_binary(byte)) {
                return None;
            }
            self.at += line.len();
            self.space()?;
        }
        None
    }

    /// Reads lines like `[Name "value"]`, and returns the end of the last.
    #[inline(always)]
    fn tags(&mut self, tags: &mut Vec<TagSpan>, mut last_tags: Range<usize>) -> Option<usize> {
        let (first, mut at) = (tags.len(), self.at);
        loop {
            let block = self.block(at)?;
            // While the names are those of the last game, they are known to be valid and distinct.
            let length = match last_tags
                .next()
                .and_then(|index| self.length_if_named_alike(block, &tags[index]))
            {
                Some(length) => length,
                None => {
                    last_tags = 0..0;
                    new_name_length(self.text, at, &tags[first..])?
                }
            };
            let value = at + length + 3;
            let (mut from, mut stops) = (value, value_stops(self.block(value)?));
            while stops == 0 {
                from += 32;
                stops = value_stops(self.block(from)?);
            }
            let quote = from + stops.trailing_zeros() as usize;
            tags.push(TagSpan::plain(at + 1..at + 1 + length, value..quote));
            let (line_end, next) = match *self.text.get(quote..)?.first_chunk()? {
                [b'"', b']', b'\n', next, _] => (quote + 3, next),
                [b'"', b']', b'\r', b'\n', next] => (quote + 4, next),
                _ => return None,
            };
            at = line_end;
            if next != b'[' {
                (self.at, self.lines) = (at, self.lines + (tags.len() - first) as u64);
                return Some(quote + 2);
            }
        }
    }

    /// The length of the name, if `line` starts as the plain tag `earlier` does, up to its value.
    #[inline(always)]
    fn length_if_named_alike(&self, line: C::Block, earlier: &TagSpan) -> Option<usize> {
        let (start, length) =
            ((earlier.name.start as usize).wrapping_sub(1), earlier.name.end - earlier.name.start);
        let alike = line.matches(self.block(start)?).bits().trailing_ones();
        (alike >= length + 3).then_some(length as usize)
    }

    /// Finds the first byte outside comments that no plain move, number or bracket has.
    /// Without `COMMENTS` a `{` is such a byte, which spares games that have none the search for pairs.
    #[inline(always)]
    fn first_sign<const COMMENTS: bool>(&mut self) -> Option<usize> {
        let mut was_in_comment = 0_u64;
        loop {
            let window: &[u8; 65] = self.text.get(self.at - 1..)?.first_chunk()?;
            let (low, high) = (
                self.classify(window.first_chunk()?, COMMENTS),
                self.classify(window.last_chunk()?, COMMENTS),
            );
            let both =
                |class: usize| u64::from(low[class].bits()) | u64::from(high[class].bits()) << 32;
            // One test passes over most blocks.
            if !COMMENTS && (low[0] | low[1] | high[0] | high[1]).bits() == 0 {
                self.lines += u64::from(both(4).count_ones());
                self.at += 64;
                continue;
            }
            let (signs, odd_lines, feeds) = (both(0), both(1), both(4));
            let (opens, closes) = if COMMENTS { (both(2), both(3)) } else { (0, 0) };

            // Subtracting a `{` from its `}` sets the bits from the one up to the other.
            let in_comment = closes.wrapping_sub(opens).wrapping_sub(was_in_comment);
            let after_comment = in_comment << 1 | was_in_comment;
            let unpaired =
                (in_comment & !after_comment) ^ opens | (after_comment & !in_comment) ^ closes;
            let signs = signs & !in_comment;
            let passed = signs.wrapping_sub(1) & !signs;
            let doubts = (odd_lines | unpaired) & (passed << 1 | 1);
            if doubts != 0 && !are_harmless(self.text, self.at, doubts, in_comment & !unpaired) {
                return None;
            }
            self.lines += u64::from((feeds & passed).count_ones());
            if signs != 0 {
                return Some(self.at + signs.trailing_zeros() as usize);
            }
            was_in_comment = in_comment >> 63;
            self.at += 64;
        }
    }

    /// For all but the first of these bytes: the signs, the starts of odd lines, `{`, `}` and LF.
    #[inline(always)]
    fn classify(&self, bytes: &[u8; 33], has_comments: bool) -> [C::Block; 5] {
        let ([before @ .., _], [_, block @ ..]) = (bytes, bytes);
        let (before, block) = (self.cpu.load(before), self.cpu.load(block));
        let (feeds, brackets) = (block.is(b'\n'), block.is(b'['));
        // Setting this bit makes `[` into `{`.
        let openers = if has_comments { brackets } else { block.with_bits(0x20).is(b'{') };
        let signs = (openers | block.is(b'*') | block.is(b'/') | block.with_bits(1).is(b';'))
            | block.is(b'-').without(before.is(b'O'))
            | block.is_below(b' ').without(feeds | block.is(b'\r'));
        // A line that is blank, is indented, or starts with `%` or `[`; or one after a CR alone.
        let odd_lines =
            before.is(b'\n') & (brackets | block.is_below(b'&')) | before.is(b'\r').without(feeds);
        [signs, odd_lines, block.is(b'{'), block.is(b'}'), feeds]
    }
}

/// The length of the name in `[Name "` at `at`, if no earlier tag has it.
#[inline(never)]
fn new_name_length(text: &[u8], at: usize, earlier: &[TagSpan]) -> Option<usize> {
    let line = text[at..].strip_prefix(b"[")?;
    let (name, rest) =
        line.split_at(line.iter().take(64).take_while(|byte| byte.is_ascii_alphanumeric()).count());
    let is_repeated =
        || earlier.iter().any(|tag| tag.name().len() == name.len() && text[tag.name()] == *name);
    (!name.is_empty() && rest.starts_with(b" \"") && earlier.len() < MOST_TAGS && !is_repeated())
        .then_some(name.len())
}

/// Whether the odd lines that start at these bits from `start` change nothing about where the game ends.
#[inline(never)]
fn are_harmless(text: &[u8], start: usize, mut doubts: u64, in_comment: u64) -> bool {
    while doubts != 0 {
        let bit = doubts.trailing_zeros();
        let at = start + bit as usize;
        let is_harmless = match &text[at - 1..] {
            [b'\n', b'[', b'%', ..] => in_comment >> bit & 1 != 0,
            [b'\n', ..] if in_comment >> bit & 1 != 0 => {
                restart_within(text, at, lines::end(text, at)).is_none()
            }
            [b'\n', b'$', ..] => true,
            // Moves may follow a blank line, unless they are the first of another game.
            [b'\n', b' ' | b'\r' | b'\n', rest @ ..] => !matches!(
                rest[..rest.len().min(1024)].trim_ascii_start(),
                [b'1', b'.', ..] | [b'%', ..]
            ),
            _ => false,
        };
        if !is_harmless {
            return false;
        }
        doubts &= doubts - 1;
    }
    true
}

/// The bytes that end a plain value: quotes, backslashes and line breaks.
#[inline(always)]
fn value_stops(block: impl Block) -> u32 {
    (block.is(b'"') | block.is(b'\\') | block.is(b'\n') | block.is(b'\r')).bits()
}
