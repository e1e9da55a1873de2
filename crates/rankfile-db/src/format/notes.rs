//! Comments, glyphs and variations, as the events that stand between the moves of the main line.

use std::ops::ControlFlow;

use rankfile::chess::Move;
use rankfile::chess::variant::VariantPosition;
use rankfile_pgn::{Comment, Glyph, Step, Visitor};

use super::numbers::{put_bytes, take_text};

/// Those after the last other event are left out.
pub(crate) const MAIN_MOVE: u8 = 0;
const SIDE_MOVE: u8 = 1;
const COMMENT: u8 = 2;
const GLYPH: u8 = 3;
const BEGIN: u8 = 4;
const END: u8 = 5;

pub(crate) enum Note<'a> {
    MainMove,
    SideMove(Move),
    Comment(&'a str),
    Glyph(Glyph),
    Begin,
    End,
}

impl<'a> Note<'a> {
    #[inline]
    pub(crate) fn encode(&self, out: &mut Vec<u8>) {
        match self {
            Self::MainMove => out.push(MAIN_MOVE),
            Self::SideMove(played) => {
                out.push(SIDE_MOVE);
                out.extend(played.encode().to_le_bytes());
            }
            Self::Comment(text) => {
                out.push(COMMENT);
                put_bytes(out, text.as_bytes());
            }
            Self::Glyph(glyph) => out.extend([GLYPH, glyph.number()]),
            Self::Begin => out.push(BEGIN),
            Self::End => out.push(END),
        }
    }

    fn decode(bytes: &mut &'a [u8]) -> Option<Self> {
        let mut byte = || bytes.split_off_first().copied();
        Some(match byte()? {
            MAIN_MOVE => Self::MainMove,
            SIDE_MOVE => Self::SideMove(Move::decode(u16::from_le_bytes([byte()?, byte()?]))?),
            COMMENT => Self::Comment(take_text(bytes)?),
            GLYPH => Self::Glyph(Glyph::new(byte()?)),
            BEGIN => Self::Begin,
            END => Self::End,
            _ => return None,
        })
    }
}

/// Shows `visitor` all up to the last note, with the moves of the main line that come before it,
/// and leaves `position` there. It is `None` if the notes make no sense.
pub(crate) fn replay(
    mut notes: &[u8],
    position: &mut VariantPosition,
    main_line: &mut impl Iterator<Item = Move>,
    visitor: &mut impl Visitor,
) -> Option<ControlFlow<()>> {
    let (mut before, mut outer_lines) = (None, Vec::new());
    while !notes.is_empty() {
        let is_shown = outer_lines.is_empty() || visitor.enters_variations();
        let played = match Note::decode(&mut notes)? {
            Note::MainMove if outer_lines.is_empty() => main_line.next()?,
            Note::SideMove(played) if !outer_lines.is_empty() => played,
            Note::MainMove | Note::SideMove(_) => return None,
            Note::Comment(text) => {
                is_shown.then(|| visitor.comment(Comment::new(text)));
                continue;
            }
            Note::Glyph(glyph) => {
                is_shown.then(|| visitor.glyph(glyph));
                continue;
            }
            Note::Begin => {
                outer_lines.push((before, *position));
                *position = before.take()?;
                visitor.enters_variations().then(|| visitor.begin_variation());
                continue;
            }
            Note::End => {
                (before, *position) = outer_lines.pop()?;
                is_shown.then(|| visitor.end_variation());
                continue;
            }
        };
        let before = before.insert(*position);
        position.play_unchecked(played);
        if is_shown && visitor.step(Step::new(before, played, position)).is_break() {
            return Some(ControlFlow::Break(()));
        }
    }
    outer_lines.is_empty().then_some(ControlFlow::Continue(()))
}
