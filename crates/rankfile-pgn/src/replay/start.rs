//! What a game's frame and tags say before any move is read.

use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{Bitboard, CastlingSide, Color, FenError, FenErrorKind, Setup};

use super::Notes;
use crate::diagnostic::quoted;
use crate::frame::{Fault, MOST_TAGS};
use crate::syntax::lines;
use crate::syntax::tag_pair::Oddity;
use crate::{Code, Diagnostic, Game, Tag};

pub(crate) struct Start {
    pub(crate) position: VariantPosition,
    pub(crate) is_chess960: bool,
    /// Whether the position comes from a `FEN` tag.
    pub(crate) is_set_up: bool,
    /// Whether that tag had to be mended.
    pub(crate) is_repaired: bool,
}

pub(crate) fn read(game: &Game<'_>, notes: &mut Notes) -> Result<Start, Diagnostic> {
    if let Some(stray) = game.frame.stray.clone() {
        notes.warn(game, Code::StrayText, stray, || {
            "this text is part of no game, and is skipped".into()
        });
    }
    framing(game)?;
    let (mut fen, mut variant, mut set_up) = (None, None, None);
    for tag in game.tags() {
        if let Some(oddity) = tag.span.oddity {
            notes.warn(game, Code::NonstandardTag, tag.span.value(), || describe(oddity).into());
        }
        let slot = match () {
            () if tag.is_named("FEN") => &mut fen,
            () if tag.is_named("Variant") => &mut variant,
            () if tag.is_named("SetUp") => &mut set_up,
            () => continue,
        };
        *slot = slot.or(Some(tag).filter(|tag| !is_placeholder(tag.raw_value())));
    }
    let (rules, is_chess960) = match variant {
        None => {
            let options = game.options();
            (options.variant, options.is_chess960 && options.variant == Variant::Chess)
        }
        Some(tag) => read_variant(&tag.value()).ok_or_else(|| {
            game.diagnostic(
                Code::UnknownVariant,
                tag.span.value(),
                format!("unknown variant {}", quoted(&tag.value())),
            )
        })?,
    };
    let set_up = set_up.filter(|tag| tag.raw_value() != b"0");
    let Some(fen) = fen else {
        if let Some(tag) = set_up.or(variant.filter(|_| is_chess960)) {
            notes.warn(game, Code::MissingTag, tag.span.name(), || {
                "there is no FEN tag, so the game starts as usual".into()
            });
        }
        return Ok(Start {
            position: VariantPosition::start(rules),
            is_chess960,
            is_set_up: false,
            is_repaired: false,
        });
    };
    if set_up.is_none() {
        notes.warn(game, Code::MissingTag, fen.span.name(), || {
            "a FEN tag should come with [SetUp \"1\"]".into()
        });
    }
    read_fen(game, fen, rules, is_chess960, notes)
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

/// The rules that a `Variant` tag names, and whether it names Chess960.
pub(crate) fn read_variant(name: &str) -> Option<(Variant, bool)> {
    if let Ok(variant) = name.parse() {
        return Some((variant, false));
    }
    let letters: String = name.chars().filter(|letter| letter.is_alphanumeric()).collect();
    let letters = letters.to_ascii_lowercase().replace("chess", "");
    let spellings = [
        "960",
        "fischerandom",
        "fischerrandom",
        "fischer",
        "frc",
        "dfrc",
        "wildfr",
        "freestyle",
        "fischerrandom960",
    ];
    spellings.contains(&letters.as_str()).then_some((Variant::Chess, true))
}

fn read_fen(
    game: &Game<'_>,
    tag: Tag<'_, '_>,
    rules: Variant,
    is_named_960: bool,
    notes: &mut Notes,
) -> Result<Start, Diagnostic> {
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
    if !is_named_960 && !could_be_chess960(&setup) {
        setup.set_castling_rights(setup.castling_rights() ^ setup.chess960_castling_rights());
    }
    let position =
        VariantPosition::from_setup(rules, &setup).map_err(
            |error| match VariantPosition::from_fen(rules, &text) {
                Err(placed) if placed.kind() == FenErrorKind::Invalid(error.kind()) => {
                    refuse(placed)
                }
                _ => game.diagnostic(
                    Code::InvalidFen,
                    value.clone(),
                    format!("invalid FEN: {error}"),
                ),
            },
        )?;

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
        notes.warn(game, Code::RepairedFen, value.clone(), || repair.into());
    }
    let is_shown_960 = !position.setup().chess960_castling_rights().is_empty();
    if is_shown_960 && !is_named_960 && rules == Variant::Chess {
        notes.warn(game, Code::MissingTag, value, || {
            "the castling rights are those of Chess960, but no Variant tag says so".into()
        });
    }
    Ok(Start {
        position,
        is_chess960: is_named_960 || is_shown_960,
        is_set_up: true,
        is_repaired: repair.is_some(),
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
