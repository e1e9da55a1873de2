//! What a merged tree says about a move.

use std::collections::HashMap;
use std::fmt;

use rankfile_pgn::commands::Eval;
use rankfile_pgn::{GameResult, Glyph, Node};

use super::transpositions;

/// The games that have a move, and how they ended for White. It prints as `9 games: +4 =3 -2`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Count {
    pub(super) games: u32,
    wins: u32,
    draws: u32,
    losses: u32,
}

impl Count {
    pub(super) fn add(&mut self, result: GameResult) {
        self.games += 1;
        self.wins += u32::from(result == GameResult::WhiteWins);
        self.draws += u32::from(result == GameResult::Draw);
        self.losses += u32::from(result == GameResult::BlackWins);
    }

    /// Whether a comment is the print of a count.
    fn is_text_of(comment: &str) -> bool {
        let Some((games, rest)) = comment.split_once(" game") else { return false };
        let shape: String = rest.matches(|it: char| !it.is_ascii_digit() && it != ' ').collect();
        games.parse::<u32>().is_ok() && matches!(shape.as_str(), "" | "s" | ":+=-" | "s:+=-")
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, wins, draws, losses } = *self;
        write!(f, "{games} game{}", if games == 1 { "" } else { "s" })?;
        if wins + draws + losses > 0 { write!(f, ": +{wins} ={draws} -{losses}") } else { Ok(()) }
    }
}

/// The annotations that the games give a move, each once.
#[derive(Debug, Default)]
pub(super) struct Notes {
    before: Comments,
    after: Comments,
    glyphs: Vec<Glyph>,
    /// The first that was given.
    eval: Option<Eval>,
}

impl Notes {
    pub(super) fn are_in(node: &Node) -> bool {
        let is_more_than_a_clock = |comment: &String| {
            !(comment.starts_with("[%clk ") && comment.find(']') == Some(comment.len() - 1))
        };
        node.comments().iter().chain(node.comments_before()).any(is_more_than_a_clock)
            || !node.glyphs().is_empty()
    }

    pub(super) fn add(&mut self, node: &Node) {
        self.eval = self.eval.or_else(|| node.eval());
        // Times are those of one game, and would give a common move thousands of comments.
        let mut node = node.clone();
        node.set_clock(None);
        node.set_elapsed(None);
        node.set_eval(None);
        self.before.add(node.comments_before());
        self.after.add(node.comments());
        for glyph in node.glyphs() {
            if !self.glyphs.contains(glyph) {
                self.glyphs.push(*glyph);
            }
        }
    }

    pub(super) fn write(&self, node: &mut Node) {
        *node.comments_before_mut() = self.before.in_order();
        *node.comments_mut() = self.after.in_order();
        node.glyphs_mut().clone_from(&self.glyphs);
        node.set_eval(self.eval);
    }
}

/// Different comments, each with its place in the order that they came in.
#[derive(Debug, Default)]
struct Comments(HashMap<String, usize>);

impl Comments {
    fn add(&mut self, comments: &[String]) {
        for comment in comments {
            // A reader cannot tell a line break from a space, as the writer may have put it there.
            let comment = comment.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
            // What an earlier merge wrote is no longer true.
            let is_ours = Count::is_text_of(&comment) || transpositions::is_mark(&comment);
            if !comment.is_empty() && !is_ours {
                let place = self.0.len();
                self.0.entry(comment).or_insert(place);
            }
        }
    }

    fn in_order(&self) -> Vec<String> {
        let mut comments: Vec<_> = self.0.iter().collect();
        comments.sort_by_key(|&(_, place)| place);
        comments.into_iter().map(|(comment, _)| comment.clone()).collect()
    }
}
