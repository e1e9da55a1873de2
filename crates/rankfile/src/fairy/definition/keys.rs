//! What each key does to the rules.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::catalog::{Kind, Kinds};
use super::ini::{Place, Section};
use super::rules::{PieceRules, Rules};
use super::values::{self, Read, file, flag, kind, kinds, number, pairs, rank, region, value};
use crate::fairy::{DefinitionError, DefinitionErrorKind as Fault, FairyPiece};
use crate::text::Quoted;

/// Keys that say how XBoard shows a game or how an engine weighs its endings, and no rule.
const NOT_RULES: [&str; 4] = ["variantTemplate", "pieceToCharTable", "pocketSize", "pieceValueEg"];

/// Keys of rules that are not implemented. Turning one off is, since it is off already.
const ALWAYS_OFF: &str = "chess960 twoBoards sittuyinPromotion blastOnCapture blastImmuneTypes \
    mutuallyImmuneTypes petrifyOnCaptureTypes petrifyBlastPieces castlingDroppedPiece \
    enclosingDrop sittuyinRookDrop dropOppositeColoredBishop gating wallingRule wallOrMove \
    seirawanGating cambodianMoves diagonalLines pass passWhite passBlack passOnStalemate \
    passOnStalemateWhite passOnStalemateBlack makpongRule flipEnclosedPieces \
    moveRepetitionIllegal chasingRule stalematePieceCount shatarMateRule bikjangRule dupleCheck \
    connectNxN collinearN materialCounting adjudicateFullBoard countingRule castlingWins";

/// Applies a section to the rules of its parent.
pub(super) fn apply(
    section: &Section,
    text: &str,
    rules: &mut Rules,
) -> Result<(), DefinitionError> {
    let mut entries = Vec::<(&str, &Place, &Place)>::new();
    for (key, value) in &section.entries {
        let value =
            value.as_ref().ok_or_else(|| key.error(Fault::Syntax, "expected key = value"))?;
        entries.push((key.of(text), key, value));
    }
    // Of a key that is given twice, the last counts.
    let last: BTreeMap<_, _> = entries.iter().map(|&(name, key, _)| (name, key.line)).collect();
    entries.retain(|(name, key, _)| last[name] == key.line);
    // Other keys name pieces by their letters, and a narrow key overrides a wide one wherever it is.
    entries.sort_by_key(|&(name, ..)| {
        (
            Kind::of_key(name).is_none(),
            name != "pawnTypes",
            name.ends_with("White") || name.ends_with("Black"),
        )
    });
    for (name, key, value) in entries {
        let written = value.of(text);
        let bad = |why: String| value.error(Fault::BadValue, format_args!("bad {name}: {why}"));
        if !set(name, written, rules).map_err(bad)? && !has_no_effect(name, written) {
            let message = format!("the key `{}` is not implemented", Quoted(name));
            return Err(key.error(Fault::Unsupported, message));
        }
        if name == "startFen" {
            rules.start_place = Some(value.clone());
        }
    }
    Ok(())
}

fn has_no_effect(key: &str, text: &str) -> bool {
    let is_off = matches!(text, "false" | "none" | "-" | "0");
    NOT_RULES.contains(&key) || (is_off && ALWAYS_OFF.split(' ').any(|name| name == key))
}

/// Sets a key, and says whether there is such a key.
fn set(key: &str, text: &str, rules: &mut Rules) -> Read<bool> {
    if let Some(kind) = Kind::of_key(key) {
        return define_piece(kind, text, rules).map(|()| true);
    }
    if let Some(flag_of_key) = switch(key, rules) {
        *flag_of_key = flag(text)?;
        return Ok(true);
    }
    match key {
        "maxRank" => rules.size.rows = rank(text)? + 1,
        "maxFile" => rules.size.columns = file(text)? + 1,
        "startFen" => rules.start_fen = text.into(),
        "soldierPromotionRank" => rules.soldier_promotion_rank = rank(text)?,
        "pawnTypes" => {
            let pawns = [kinds(text, rules)?; 2];
            (rules.promotion_pawns, rules.en_passant_kinds, rules.n_move_kinds) =
                (pawns, pawns, pawns);
        }
        "castlingRank" => rules.castling_rank = rank(text)?,
        "castlingKingPiece" => rules.castling_king = kind(text, rules)?,
        "castlingKingFile" => rules.castling_king_file = file(text)?,
        "castlingRookPieces" => rules.castling_rooks = kinds(text, rules)?,
        "castlingKingsideFile" => rules.castling_files[0] = file(text)?,
        "castlingQueensideFile" => rules.castling_files[1] = file(text)?,
        "castlingRookKingsideFile" => rules.castling_rook_files[0] = file(text)?,
        "castlingRookQueensideFile" => rules.castling_rook_files[1] = file(text)?,
        "dropNoDoubled" => rules.drop_no_doubled = kinds(text, rules)?,
        "dropNoDoubledCount" => rules.drop_no_doubled_count = number(text)?,
        "mustDropType" => rules.must_drop_kinds = kinds(text, rules)?,
        "checkmateValue" => rules.checkmate_value = value(text)?,
        "stalemateValue" => rules.stalemate_value = value(text)?,
        "nMoveRule" => rules.n_move_rule = number(text)?,
        "nFoldRule" => rules.n_fold_rule = number(text)?,
        "nFoldValue" => rules.n_fold_value = value(text)?,
        "extinctionValue" if text == "none" => rules.extinction_value = None,
        "extinctionValue" => rules.extinction_value = Some(value(text)?),
        "extinctionPieceTypes" => rules.extinction_kinds = kinds(text, rules)?,
        "extinctionPieceCount" => rules.extinction_count = number(text)?,
        "extinctionOpponentPieceCount" => rules.extinction_opponent_count = number(text)?,
        "flagPieceCount" => rules.flag_count = number(text)?,
        "connectN" => rules.connect_n = number(text)?,
        "connectPieceTypes" => rules.connect_kinds = kinds(text, rules)?,
        "connectValue" => rules.connect_value = value(text)?,
        _ => return Ok(set_for_pieces(key, text, rules)? || set_for_colors(key, text, rules)?),
    }
    Ok(true)
}

/// The field of a key that is true or false.
fn switch<'a>(key: &str, rules: &'a mut Rules) -> Option<&'a mut bool> {
    Some(match key {
        "mandatoryPawnPromotion" => &mut rules.mandatory_pawn_promotion,
        "mandatoryPiecePromotion" => &mut rules.mandatory_piece_promotion,
        "piecePromotionOnCapture" => &mut rules.piece_promotion_on_capture,
        "pieceDemotion" => &mut rules.piece_demotion,
        "immobilityIllegal" => &mut rules.immobility_illegal,
        "doubleStep" => &mut rules.double_step,
        "castling" => &mut rules.castling,
        "oppositeCastling" => &mut rules.opposite_castling,
        "checking" => &mut rules.checking,
        "flyingGeneral" => &mut rules.flying_general,
        "mustCapture" => &mut rules.must_capture,
        "pieceDrops" => &mut rules.piece_drops,
        "capturesToHand" => &mut rules.captures_to_hand,
        "dropLoop" => &mut rules.drop_loop,
        "dropChecks" => &mut rules.drop_checks,
        "dropPromoted" => &mut rules.drop_promoted,
        "firstRankPawnDrops" => &mut rules.first_rank_pawn_drops,
        "promotionZonePawnDrops" => &mut rules.promotion_zone_pawn_drops,
        "mustDrop" => &mut rules.must_drop,
        "shogiPawnDropMateIllegal" => &mut rules.pawn_drop_mate_illegal,
        "checkCounting" => &mut rules.check_counting,
        "nFoldValueAbsolute" => &mut rules.n_fold_value_absolute,
        "perpetualCheckIllegal" => &mut rules.perpetual_check_illegal,
        "extinctionClaim" => &mut rules.extinction_claim,
        "extinctionPseudoRoyal" => &mut rules.extinction_pseudo_royal,
        "flagPieceBlockedWin" => &mut rules.flag_blocked_win,
        "flagMove" => &mut rules.flag_move,
        "flagPieceSafe" => &mut rules.flag_safe,
        "connectHorizontal" => &mut rules.connect_ways[0],
        "connectVertical" => &mut rules.connect_ways[1],
        "connectDiagonal" => &mut rules.connect_ways[2],
        _ => return None,
    })
}

/// Sets a key that is for both colours, or for one if it ends in `White` or `Black`.
fn set_for_colors(key: &str, text: &str, rules: &mut Rules) -> Read<bool> {
    let (stem, colors) = match (key.strip_suffix("White"), key.strip_suffix("Black")) {
        (Some(stem), _) => (stem, 0..1),
        (_, Some(stem)) => (stem, 1..2),
        _ => (key, 0..2),
    };
    let is_for_one = colors.len() == 1;
    let letters = kinds(text, rules);
    match stem {
        "promotionRegion" if is_for_one => rules.promotion_region[colors].fill(region(text)?),
        "doubleStepRegion" if is_for_one => rules.double_step_region[colors].fill(region(text)?),
        "tripleStepRegion" if is_for_one => rules.triple_step_region[colors].fill(region(text)?),
        "dropRegion" if is_for_one => rules.drop_region[colors].fill(region(text)?),
        "enPassantRegion" => rules.en_passant_region[colors].fill(region(text)?),
        "flagRegion" => rules.flag_region[colors].fill(region(text)?),
        "promotionPawnTypes" => rules.promotion_pawns[colors].fill(letters?),
        "promotionPieceTypes" => rules.promotion_choices[colors].fill(letters?),
        "enPassantTypes" => rules.en_passant_kinds[colors].fill(letters?),
        "nMoveRuleTypes" => rules.n_move_kinds[colors].fill(letters?),
        "flagPiece" => rules.flag_kinds[colors].fill(letters?),
        _ => return Ok(false),
    }
    Ok(true)
}

/// Sets a key that has a value for each of some pieces.
fn set_for_pieces(key: &str, text: &str, rules: &mut Rules) -> Read<bool> {
    fn each<T>(list: Vec<(Kind, T)>, rules: &mut Rules, set: impl Fn(&mut PieceRules, T)) {
        list.into_iter().for_each(|(kind, value)| set(&mut rules.pieces[kind.index()], value));
    }
    match key {
        "promotedPieceType" => {
            let promoted = |to| if to == "-" { Ok(None) } else { kind(to, rules).map(Some) };
            each(pairs(text, rules, promoted)?, rules, |of, kind| of.promotes_to = kind);
        }
        "promotionLimit" => each(pairs(text, rules, number)?, rules, |of, limit| {
            of.limit = Some(limit).filter(|&limit| limit > 0);
        }),
        "pieceValueMg" => {
            // An engine's values may be negative, where a piece is a burden.
            let worth =
                |text: &str| text.parse::<i16>().map_err(|_| String::from("expected a number"));
            each(pairs(text, rules, worth)?, rules, |of, worth| of.value = Some(worth.into()));
        }
        "pieceAliases" => {
            let free = |text| match values::letter(text)? {
                taken if rules.kind_of(taken).is_some() => Err(format!("{taken} is another piece")),
                letter => Ok(letter),
            };
            each(pairs(text, rules, free)?, rules, |of, alias| of.alias = Some(alias));
        }
        "pieceNames" => each(pairs(text, rules, values::name)?, rules, |of, name| {
            of.piece.iter_mut().for_each(|piece| piece.name.clone_from(&name));
        }),
        "pieceSymbols" => each(pairs(text, rules, values::symbols)?, rules, |of, symbols| {
            of.piece.iter_mut().for_each(|piece| piece.symbols = Some(symbols));
        }),
        _ => {
            let Some((color, kind)) = mobility_key(key) else { return Ok(false) };
            rules.pieces[kind.index()].mobility[color] = Some(region(text)?);
        }
    }
    Ok(true)
}

/// The colour's index and the kind in a key such as `mobilityRegionWhiteRook`.
fn mobility_key(key: &str) -> Option<(usize, Kind)> {
    let rest = key.strip_prefix("mobilityRegion")?;
    let color = ["White", "Black"].into_iter().position(|color| rest.starts_with(color))?;
    let (initial, name) = rest["White".len()..].split_at_checked(1)?;
    Some((color, Kind::of_key(&(initial.to_ascii_lowercase() + name))?))
}

/// Reads `-`, `letter` or `letter:betza`. The letter is taken away from any piece that had it.
fn define_piece(kind: Kind, text: &str, rules: &mut Rules) -> Read<()> {
    let (letter, moves) = text.split_once(':').map_or((text, None), |(a, b)| (a.trim(), Some(b)));
    if text == "-" {
        remove_piece(kind, rules);
        return Ok(());
    }
    let letter = values::letter(letter)?;
    let betza = match moves {
        Some(_) if kind.is_predefined() => Err("only customPiece1... and king take moves"),
        moves => {
            moves.or(kind.betza()).ok_or("expected a letter, `:` and Betza notation, as in c:mRcpR")
        }
    }?;
    let piece = FairyPiece::from_betza(letter, &kind.name(letter, betza.trim()), betza);
    let piece = kind.complete(piece.map_err(|error| error.to_string())?);
    match rules.kind_of(letter) {
        Some(other) if rules.of(other).alias == Some(letter) => {
            rules.pieces[other.index()].alias = None
        }
        Some(other) => remove_piece(other, rules),
        None => {}
    }
    let own = &mut rules.pieces[kind.index()];
    (own.piece, own.alias) = (Some(piece), None);
    Ok(())
}

/// As in Fairy-Stockfish, a pawn can no longer become the piece, even if it is defined again.
fn remove_piece(kind: Kind, rules: &mut Rules) {
    let own = &mut rules.pieces[kind.index()];
    (own.piece, own.alias) = (None, None);
    rules.promotion_choices.iter_mut().for_each(|choices| choices.0 &= !Kinds::only(kind).0);
}
