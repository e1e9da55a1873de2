//! What a game's frame and tags say before any move is read.

use std::ops::Range;

use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{Bitboard, CastlingSide, Color, FenError, FenErrorKind, Position, Setup};

use super::Diagnostics;
use super::variant_names::{self, NamedRules};
use crate::diagnostic::quoted;
use crate::frame::{Fault, MOST_TAGS};
use crate::syntax::lexer::{self, Token};
use crate::syntax::tag_pair::Oddity;
use crate::syntax::{closing_words, lines};
use crate::{Code, Diagnostic, Game, Tag};

pub(crate) struct Start {
    pub(crate) position: VariantPosition,
    pub(crate) is_chess960: bool,
    /// Whether the position comes from a `FEN` tag.
    pub(crate) is_set_up: bool,
    /// Whether that tag had to be mended.
    pub(crate) is_repaired: bool,
    /// Whether the rules tell the winner, which they do not where they are only borrowed.
    pub(crate) has_own_endings: bool,
    /// What that tag shows and why it is no position, if the game has no moves either.
    pub(crate) diagram: Option<Box<(Setup, Diagnostic)>>,
}

/// The tags that say how a game starts, unless they are placeholders.
pub(crate) struct Tags<'a, 'b> {
    pub(crate) fen: Option<Tag<'a, 'b>>,
    pub(crate) variant: Option<Tag<'a, 'b>>,
    pub(crate) set_up: Option<Tag<'a, 'b>>,
}

/// Checks the frame and the tags.
#[inline(always)]
pub(crate) fn tags<'a, 'b>(
    game: &'b Game<'a>,
    diagnostics: &mut Diagnostics,
) -> Result<Tags<'a, 'b>, Diagnostic> {
    if let Some(stray) = game.frame.stray.clone() {
        diagnostics.warn(game, Code::StrayText, stray, || {
            "this text is part of no game, and is skipped".into()
        });
    }
    framing(game)?;
    let (mut fen, mut variant, mut set_up) = (None, None, None);
    for tag in game.tags() {
        if let Some(oddity) = tag.span.oddity {
            diagnostics
                .warn(game, Code::NonstandardTag, tag.span.value(), || describe(oddity).into());
        }
        let slot = match () {
            () if tag.is_named("FEN") => &mut fen,
            () if tag.is_named("Variant") => &mut variant,
            () if tag.is_named("SetUp") => &mut set_up,
            () => continue,
        };
        *slot = slot.or(Some(tag).filter(|tag| !is_placeholder(tag.raw_value())));
    }
    Ok(Tags { fen, variant, set_up })
}

pub(crate) fn read(game: &Game<'_>, diagnostics: &mut Diagnostics) -> Result<Start, Diagnostic> {
    let Tags { fen, variant, set_up } = tags(game, diagnostics)?;
    if game.options().fairy.is_some() || game.options().definitions.is_some() {
        super::definition::refusal(game).map_or(Ok(()), Err)?;
    }
    let rules = match variant {
        None => {
            let variant = game.options().variant;
            let is_chess960 = game.options().is_chess960 && variant == Variant::Chess;
            NamedRules { variant, is_chess960, is_borrowed: false }
        }
        Some(tag) => read_variant(game, tag, diagnostics)?,
    };
    let is_chess960 = rules.is_chess960;
    let set_up = set_up.filter(|tag| tag.raw_value() != b"0");
    let Some(fen) = fen else {
        let needs_fen = is_chess960 || (rules.is_borrowed && rules.variant == Variant::Chess);
        if let Some(tag) = set_up.or(variant.filter(|_| needs_fen)) {
            diagnostics.warn(game, Code::MissingTag, tag.span.name(), || {
                "there is no FEN tag, so the game starts as usual".into()
            });
        }
        return Ok(Start::usual(rules));
    };
    if set_up.is_none() {
        diagnostics.warn(game, Code::MissingTag, fen.span.name(), || {
            "a FEN tag should come with [SetUp \"1\"]".into()
        });
    }
    read_fen(game, fen, rules, diagnostics)
}

impl Start {
    #[inline]
    fn usual(rules: NamedRules) -> Self {
        Self {
            position: match rules.variant {
                Variant::Chess => Position::default().into(),
                variant => VariantPosition::start(variant),
            },
            is_chess960: rules.is_chess960,
            is_set_up: false,
            is_repaired: false,
            has_own_endings: !rules.is_borrowed || rules.variant == Variant::Chess,
            diagram: None,
        }
    }
}

fn read_variant(
    game: &Game<'_>,
    tag: Tag<'_, '_>,
    diagnostics: &mut Diagnostics,
) -> Result<NamedRules, Diagnostic> {
    let (name, span) = (tag.value(), tag.span.value());
    let Some(rules) = variant_names::read(&name) else {
        let message = format!("unknown variant {}", quoted(&name));
        return Err(super::definition::refusal(game)
            .unwrap_or_else(|| game.diagnostic(Code::UnknownVariant, span, message)));
    };
    if rules.is_borrowed {
        diagnostics.warn(game, Code::NonstandardTag, span, || {
            format!("{} is played by the moves of {}", quoted(&name), rules.variant.name())
        });
    }
    Ok(rules)
}

/// Whether anything in the movetext could be a move.
fn has_moves(game: &Game<'_>) -> bool {
    let text = &game.text()[..game.frame.bytes.end];
    let is_move = |(token, span): &(Token, Range<usize>)| {
        *token == Token::Word && !matches!(&text[span.clone()], b"D" | b"N")
    };
    let first = lexer::tokens(text, game.frame.movetext).find(is_move);
    first.is_some_and(|(_, span)| closing_words::end(text, span.start).is_none())
}

/// The fault that was found when the game was framed. With one, not even its tags are sure.
#[inline]
pub(crate) fn framing(game: &Game<'_>) -> Result<(), Diagnostic> {
    game.frame.fault.map_or(Ok(()), |(fault, at)| Err(framing_error(game, fault, at)))
}

/// Whether a tag's value says nothing.
pub(crate) fn is_placeholder(value: &[u8]) -> bool {
    matches!(value.trim_ascii(), b"" | b"?" | b"-")
}

fn read_fen(
    game: &Game<'_>,
    tag: Tag<'_, '_>,
    named: NamedRules,
    diagnostics: &mut Diagnostics,
) -> Result<Start, Diagnostic> {
    let NamedRules { variant: rules, is_chess960: is_named_960, is_borrowed } = named;
    let (text, value) = (tag.value(), tag.span.value());
    let refuse = |error: FenError| {
        // The error's place is in the decoded text, which is the tag's own only if it is plain.
        let (start, span) = (value.start, error.span());
        let span = if text.as_bytes() == tag.raw_value() {
            start + span.start..start + span.end
        } else {
            value.clone()
        };
        game.diagnostic(Code::InvalidFen, span, format!("invalid FEN: {error}"))
    };
    let written = Setup::from_fen(&text).map_err(refuse)?;
    let mut setup = written;
    setup.drop_stale_rights();
    if is_borrowed && rules == Variant::Antichess {
        setup.set_castling_rights(Bitboard::EMPTY);
    } else if is_borrowed || (!is_named_960 && !could_be_chess960(&setup)) {
        setup.set_castling_rights(setup.castling_rights() ^ setup.chess960_castling_rights());
    }
    let position = match VariantPosition::from_setup(rules, &setup) {
        Ok(position) => position,
        Err(error) => {
            let refusal = match VariantPosition::from_fen(rules, &text) {
                Err(placed) if placed.kind() == FenErrorKind::Invalid(error.kind()) => {
                    refuse(placed)
                }
                _ => game.diagnostic(
                    Code::InvalidFen,
                    value.clone(),
                    format!("invalid FEN: {error}"),
                ),
            };
            if has_moves(game) {
                return Err(refusal);
            }
            diagnostics.warn(game, Code::DiagramOnly, value, || {
                format!("this is only a diagram, and no position to play from: {error}")
            });
            let diagram = Some(Box::new((written, refusal)));
            return Ok(Start { is_set_up: true, diagram, ..Start::usual(named) });
        }
    };

    let repair = if setup.castling_rights() != written.castling_rights() {
        Some("a castling right has no king and rook in place, and is dropped")
    } else if setup.en_passant() != written.en_passant() {
        Some("the en passant square has no pawn, and is dropped")
    } else if setup.fullmove_number() == 0 {
        Some("the move number is 0, and is taken as 1")
    } else if text.split_whitespace().count() < 6 {
        Some("the FEN lacks its last fields")
    } else if !text.is_ascii() || text.contains('_') {
        Some("the FEN has other characters in place of its spaces or dashes")
    } else {
        None
    };
    if let Some(repair) = repair {
        diagnostics.warn(game, Code::RepairedFen, value.clone(), || repair.into());
    }
    let is_shown_960 = !position.setup().chess960_castling_rights().is_empty();
    if is_shown_960 && !is_named_960 && rules == Variant::Chess {
        diagnostics.warn(game, Code::MissingTag, value, || {
            "the castling rights are those of Chess960, but no Variant tag says so".into()
        });
    }
    Ok(Start {
        position,
        is_chess960: is_named_960 || is_shown_960,
        is_set_up: true,
        is_repaired: repair.is_some(),
        ..Start::usual(named)
    })
}

/// Whether the castling rights could come from one Chess960 start, where both sides begin
/// alike. If not, a right without its corner rook is a stale one of orthodox chess.
fn could_be_chess960(setup: &Setup) -> bool {
    let rooks = Color::ALL.map(|color| setup.castling_rights() & Bitboard::rank(color.back_rank()));
    let king_files = Color::ALL.map(|color| setup.placement().king(color).map(|king| king.file()));
    let rooks_agree = CastlingSide::ALL.into_iter().all(|side| {
        match Color::ALL.map(|color| setup.castling_rook(color, side)) {
            [Some(white), Some(black)] => white.file() == black.file(),
            _ => true,
        }
    });
    rooks.iter().any(|rooks| rooks.is_empty()) || (king_files[0] == king_files[1] && rooks_agree)
}

fn describe(oddity: Oddity) -> &'static str {
    match oddity {
        Oddity::BareQuote => "a quote inside a tag's value should be written \\\"",
        Oddity::CurlyQuotes => "a tag's value should stand in straight quotes",
        Oddity::BareBackslash => "a backslash at the end of a tag's value should be written \\\\",
        Oddity::Repeated => "this tag is given twice, and the first one counts",
        Oddity::LineBreak => "a tag's value should be on one line",
    }
}

#[cold]
fn framing_error(game: &Game<'_>, fault: Fault, at: usize) -> Diagnostic {
    let text = &game.text()[..game.frame.bytes.end];
    let line = at..lines::end(&text[..text.len().min(at + 200)], at);
    let (code, span, message) = match fault {
        Fault::BadTag if game.is_last() && line.end == text.len() && !text.ends_with(b"]") => {
            (Code::Truncated, line, "the file ends inside a tag".into())
        }
        Fault::BadTag => (
            Code::BadTag,
            line,
            "this tag cannot be read; a tag is written [Name \"value\"]".into(),
        ),
        Fault::TooManyTags => {
            (Code::GameTooLarge, line, format!("the game has more than {MOST_TAGS} tags"))
        }
        Fault::TooLarge => {
            let limit = game.options().max_game_bytes;
            let size = if limit.is_multiple_of(1 << 20) {
                format!("{} MiB", limit >> 20)
            } else {
                format!("{limit} bytes")
            };
            (Code::GameTooLarge, at..at + 1, format!("the game is larger than the limit of {size}"))
        }
        Fault::NotText => {
            (Code::NotText, at..at + 1, "this is binary data, not the text of a game".into())
        }
        Fault::NotPgn => {
            (Code::NotPgn, at..at, "this text holds no game: it has no tags and no moves".into())
        }
        Fault::BrokenOff => {
            (Code::Truncated, at..at, "the input breaks off inside this game".into())
        }
    };
    game.diagnostic(code, span, message)
}
