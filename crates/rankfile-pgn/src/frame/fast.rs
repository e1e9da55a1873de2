//! Frames the games that programs write: a plain tag on each line, moves with comments in
//! braces, a standard result, and then the next game's tags. At anything else it stops,
//! and leaves that game to the careful framer, which would frame these alike.

use super::block::{Block, Cpu, Portable};
use super::boundary::restart_within;
use super::{Frame, Frames};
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
    while frames.end < stop {
        let (start, first_tag) = (frames.end, frames.tags.len());
        let mut scanner = Scanner { cpu, text, at: start, lines: 0 };
        let Some((movetext, marker, end)) =
            scanner.game(&mut frames.tags).filter(|&(_, _, end)| end - start <= limit)
        else {
            frames.tags.truncate(first_tag);
            return;
        };
        frames.games.push(Frame {
            extent: start..scanner.at,
            bytes: start..end,
            movetext,
            tags: first_tag..frames.tags.len(),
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
    fn game(&mut self, tags: &mut Vec<TagSpan>) -> Option<(usize, GameResult, usize)> {
        let tags_end = self.tags(tags)?;
        self.space()?;
        let sign = self.first_sign()?;
        let start = sign - usize::from(self.text[sign] != b'*');
        let (marker, end) = result::standard_at(self.text, start)
            .filter(|_| matches!(self.text[start - 1], b' ' | b'\n'))?;
        self.at = end;
        self.space()?;
        let is_next_game = self.text[self.at..].starts_with(b"[Event \"")
            || tag_pair::opening(self.text, self.at).is_some();
        is_next_game.then_some((tags_end, marker, end))
    }

    /// Passes over a little white space.
    #[inline(always)]
    fn space(&mut self) -> Option<()> {
        for _ in 0..16 {
            match self.text.get(self.at..)? {
                [b'\n', ..] => self.lines += 1,
                [b' ', ..] | [b'\r', b'\n', ..] => {}
                _ => return Some(()),
            }
            self.at += 1;
        }
        None
    }

    /// Reads lines like `[Name "value"]`, and returns the end of the last.
    #[inline(always)]
    fn tags(&mut self, tags: &mut Vec<TagSpan>) -> Option<usize> {
        let first = tags.len();
        let mut seen = [0_u64; 16];
        loop {
            let line: &[u8; 64] = self.text.get(self.at..)?.first_chunk()?;
            let block = self.cpu.load(line);
            let folded = block.with_bits(0x20);
            let letters = folded.is_below(b'z' + 1).without(folded.is_below(b'a')).bits();
            let length = (letters >> 1).trailing_ones() as usize;
            if line[0] != b'[' || length == 0 || line.get(length + 1..length + 3)? != b" \"" {
                return None;
            }
            let name = self.at + 1..self.at + 1 + length;

            // The first stop is the opening quote, and the second must be the closing one.
            let mut stops = value_stops(block);
            stops &= stops.wrapping_sub(1);
            let mut base = self.at;
            while stops == 0 {
                base += 64;
                stops = value_stops(self.block(base)?);
            }
            let quote = base + stops.trailing_zeros() as usize;
            self.at = match self.text.get(quote..)?.first_chunk()? {
                [b'"', b']', b'\n', _] => quote + 3,
                [b'"', b']', b'\r', b'\n'] => quote + 4,
                _ => return None,
            };
            self.lines += 1;

            // A set of hashes tells that a name is new, and only a hit needs comparing.
            let head =
                u64::from_le_bytes(*line.first_chunk()?) & u64::MAX >> (56 - 8 * length.min(7));
            let hash = (head + length as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 54;
            let (word, bit) = (&mut seen[hash as usize / 64], 1 << (hash % 64));
            if *word & bit != 0 && self.is_repeated(&tags[first..], name.clone()) {
                return None;
            }
            *word |= bit;
            tags.push(TagSpan::plain(name.clone(), name.end + 2..quote));
            if *self.text.get(self.at)? != b'[' {
                return (tags.len() - first <= MOST_TAGS).then_some(quote + 2);
            }
        }
    }

    #[inline(never)]
    fn is_repeated(&self, earlier: &[TagSpan], name: std::ops::Range<usize>) -> bool {
        earlier.len() > MOST_TAGS
            || earlier.iter().any(|tag| self.text[tag.name()] == self.text[name.clone()])
    }

    /// Finds the first byte outside comments that no plain move, number or bracket has.
    #[inline(always)]
    fn first_sign(&mut self) -> Option<usize> {
        let mut was_in_comment = 0_u64;
        loop {
            let (block, before) = (self.block(self.at)?, self.block(self.at - 1)?);
            let (feeds, returns, brackets) = (block.is(b'\n'), block.is(b'\r'), block.is(b'['));
            let line_ends = feeds | returns;
            let signs = (brackets
                | block.is(b'*')
                | block.is(b'/')
                | block.is(b'%')
                | block.with_bits(1).is(b';'))
                | block.is(b'-').without(before.is(b'O'))
                | block.is_below(b' ').without(line_ends);
            // A line that is blank, is indented, or may be a tag; or a line that ended in CR alone.
            let odd_lines = before.is(b'\n') & (line_ends | brackets | block.is_below(b'!'))
                | before.is(b'\r').without(feeds);
            let (opens, closes) = (block.is(b'{').bits(), block.is(b'}').bits());

            // Subtracting a `{` from its `}` sets the bits from the one up to the other.
            let in_comment = closes.wrapping_sub(opens).wrapping_sub(was_in_comment);
            let unpaired = (in_comment ^ (in_comment << 1 | was_in_comment)) ^ (opens | closes)
                | opens & !in_comment
                | closes & in_comment;
            let signs = signs.bits() & !in_comment;
            let passed = signs.wrapping_sub(1) & !signs;
            let doubts = (odd_lines.bits() | unpaired) & (passed << 1 | 1);
            if doubts != 0 && !self.are_harmless(doubts, in_comment & !unpaired) {
                return None;
            }
            self.lines += u64::from((feeds.bits() & passed).count_ones());
            if signs != 0 {
                return Some(self.at + signs.trailing_zeros() as usize);
            }
            was_in_comment = in_comment >> 63;
            self.at += 64;
        }
    }

    /// Whether the odd lines that start at these bits change nothing about where the game ends.
    #[inline(never)]
    fn are_harmless(&self, mut doubts: u64, in_comment: u64) -> bool {
        while doubts != 0 {
            let bit = doubts.trailing_zeros();
            let at = self.at + bit as usize;
            let is_harmless = match &self.text[at - 1..] {
                [b'\n', b'[', b'%', ..] => in_comment >> bit & 1 != 0,
                [b'\n', ..] if in_comment >> bit & 1 != 0 => {
                    restart_within(self.text, at, lines::end(self.text, at)).is_none()
                }
                // Moves may follow a blank line, unless they are the first of another game.
                [b'\n', b' ' | b'\r' | b'\n', rest @ ..] => {
                    !rest[..rest.len().min(1024)].trim_ascii_start().starts_with(b"1.")
                }
                _ => false,
            };
            if !is_harmless {
                return false;
            }
            doubts &= doubts - 1;
        }
        true
    }
}

/// The bytes that end a plain value: quotes, backslashes and line breaks.
#[inline(always)]
fn value_stops(block: impl Block) -> u64 {
    (block.is(b'"') | block.is(b'\\') | block.is(b'\n') | block.is(b'\r')).bits()
}
