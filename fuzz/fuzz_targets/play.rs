//! A FEN, a line break and bytes that choose moves, of that position or of earlier ones.

#![no_main]

use libfuzzer_sys::fuzz_target;
use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{History, Move};
use rankfile::game::perft;
use rankfile_fuzz::positions;

fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    let (Some(Ok(fen)), Some(choices)) = (parts.next().map(str::from_utf8), parts.next()) else {
        return;
    };
    let mut seen = vec![Move::NULL];
    for start in positions(fen) {
        let mut game = History::new(start);
        for &[kind, index] in choices.as_chunks().0.iter().take(16) {
            let position = *game.position();
            let moves = position.legal_moves();
            seen.extend(moves.iter());
            assert_eq!(position.legal_move_count(), moves.len());
            let choice = if kind < 192 { &moves[..] } else { &seen };
            let Some(&chosen) = choice
                .get((usize::from(kind % 64) << 8 | usize::from(index)) % choice.len().max(1))
            else {
                break;
            };
            assert_eq!(game.play(chosen).is_ok(), moves.contains(&chosen));
            if moves.contains(&chosen) {
                check_move(&position, chosen, game.position());
            } else {
                play_illegal(position, chosen);
            }
        }
        let _ = (game.outcome(), game.claimable_draws());
    }
});

fn check_move(before: &VariantPosition, played: Move, after: &VariantPosition) {
    assert_eq!(before.parse_uci(&played.uci()), Ok(played));
    assert_eq!(before.parse_uci(&played.uci_chess960()), Ok(played));
    assert_eq!(before.parse_san(&before.san(played)), Ok(played));
    assert_eq!(VariantPosition::from_fen(after.variant(), &after.fen()).as_ref(), Ok(after));
    let replies = |&legal: &Move| {
        let mut next = *after;
        next.play_unchecked(legal);
        next.legal_moves().len() as u64
    };
    assert_eq!(perft(after, 2), after.legal_moves().iter().map(replies).sum());
}

/// The position becomes meaningless, but must stay safe to use.
fn play_illegal(mut position: VariantPosition, illegal: Move) {
    let _ = position.san(illegal);
    position.play_unchecked(illegal);
    let _ = (position.fen(), position.outcome(), position.legal_moves(), perft(&position, 2));
}
