use rankfile::chess::{ChessBoard, ChessMove, Color};

use super::chess::with_named_squares;
use super::{Board, Listed, Match, Scene, TextFault};

/// What a POSITION stands for.
pub enum Subject {
    Game(Box<dyn Match>),
    /// Chess pieces with no side to move.
    Diagram(ChessBoard),
}

impl Subject {
    pub fn scene(&self) -> Scene {
        match self {
            Self::Game(game) => game.scene(),
            Self::Diagram(board) => Scene::new(Board::Chess(board.clone())),
        }
    }

    /// The game, for a command that needs a side to move.
    pub fn into_game(self) -> anyhow::Result<Box<dyn Match>> {
        match self {
            Self::Game(game) => Ok(game),
            Self::Diagram(_) => anyhow::bail!(
                "a diagram has no side to move: add --turn white or --turn black, or --game minichess"
            ),
        }
    }

    /// The legal moves, or those of both sides in a diagram.
    pub fn moves(&self) -> Vec<Listed> {
        let board = match self {
            Self::Game(game) => return game.moves(),
            Self::Diagram(board) => board,
        };
        let list = |possible: ChessMove| Listed {
            code: possible.to_string(),
            name: possible.to_string(),
            is_capture: board.piece_at(possible.to()).is_some(),
            from: Some(possible.from()),
            to: Some(possible.to()),
        };
        Color::ALL
            .into_iter()
            .flat_map(|color| [board.capturing_moves(color), board.non_capturing_moves(color)])
            .flatten()
            .map(list)
            .collect()
    }

    /// Plays moves that are parted by spaces or commas, and may have their numbers.
    /// Moves with stones may also be run together, as in `f5d6c3`.
    pub fn play_all(&mut self, moves: &str) -> Result<(), TextFault> {
        let has_stones = !moves.is_empty() && !matches!(self.scene().board, Board::Chess(_));
        let mut rest = moves;
        while let Some(word) = next_move(&mut rest, has_stones) {
            let start = moves.len() - rest.len() - word.len();
            self.play(word)
                .map_err(|message| TextFault::new(message, start..start + word.len()))?;
        }
        Ok(())
    }

    fn play(&mut self, text: &str) -> Result<(), String> {
        match self {
            Self::Game(game) => game.play(text),
            Self::Diagram(board) => {
                let chosen = board.parse_move(&with_named_squares(text, || board.clone()));
                chosen
                    .and_then(|chosen| board.move_piece(chosen))
                    .map(drop)
                    .map_err(|error| error.to_string())
            }
        }
    }
}

/// Takes the next move off the front of `rest`.
fn next_move<'a>(rest: &mut &'a str, has_stones: bool) -> Option<&'a str> {
    let is_separator = |letter: char| letter.is_whitespace() || letter == ',';
    let is_digit = |letter: char| letter.is_ascii_digit();
    loop {
        *rest = rest.trim_start_matches(is_separator);
        match rest
            .trim_start_matches(is_digit)
            .strip_prefix(['.', '…'])
            .or(rest.strip_prefix("e.p."))
        {
            Some(after) => *rest = after,
            None => break,
        }
    }
    let text = *rest;
    // A square in brackets holds a comma. A move of chess has two squares.
    let brackets =
        text.match_indices(')').nth(usize::from(!has_stones)).filter(|_| text.starts_with('('));
    let cell = text
        .strip_prefix(|letter: char| letter.is_ascii_alphabetic())
        .filter(|after| has_stones && after.starts_with(is_digit));
    let length = match (brackets, cell) {
        (Some((close, _)), _) if has_stones => close + 1,
        (_, Some(after)) => text.len() - after.trim_start_matches(is_digit).len(),
        (brackets, None) => {
            let from = brackets.map_or(0, |(close, _)| close);
            text[from..].find(is_separator).map_or(text.len(), |end| from + end)
        }
    };
    *rest = &text[length..];
    Some(&text[..length]).filter(|word| !word.is_empty())
}
