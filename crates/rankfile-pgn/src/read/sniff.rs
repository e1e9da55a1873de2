//! Tells PGN from a list of positions.

/// Whether a file with this name and these first bytes is PGN. `[FEN "…"]` lines alone are a list.
#[doc(hidden)]
pub fn is_pgn(name: &str, start: &[u8]) -> bool {
    // Without its zeros, UTF-16 is found too.
    let start: String =
        start.iter().filter(|byte| matches!(byte, 1..128)).map(|&byte| char::from(byte)).collect();
    let mut lines = start
        .split(['\n', '\r'])
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with(['#', '%']));
    let is_tag =
        |line: &str| line.starts_with('[') && line.ends_with("\"]") && !line.starts_with("[FEN ");
    let is_movetext = |line: &str| {
        let after_number = line.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let first_move =
            after_number.trim_start_matches(['.', ' ']).split(' ').next().unwrap_or_default();
        // A diagram's row may start with its number and a dot too, but names no square.
        after_number.len() < line.len()
            && after_number.starts_with('.')
            && !first_move.contains('/')
            && first_move.contains(|letter: char| letter.is_ascii_digit() || letter == 'O')
    };
    let Some(first) = lines.clone().next() else { return false };
    let is_named_so = name.to_ascii_lowercase().split('.').skip(1).any(|ending| ending == "pgn");
    is_movetext(first)
        || (is_named_so
            && first.matches('/').count() < 7
            && start.contains(|rank: char| rank.is_ascii_digit()))
        || lines.any(|line| is_tag(line) || (first.starts_with("[FEN ") && is_movetext(line)))
}
