//! A game under way: all that the referee needs of its rules.

use std::time::Duration;

use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{Color, History, Move, Position};
use rankfile::fairy::{FairyHistory, FairyMove};
use rankfile_pgn::commands::{Eval, format_seconds};
use rankfile_pgn::{FairyRecord, Tree};

use super::Written;
use super::referee::{End, Termination};
use crate::outlook::Outlook;
use crate::{Engine, GameLine, Info, Limit, Result, Search};

/// An engine's answer. It resigns by giving no move.
pub(crate) struct Reply<M> {
    pub(crate) best: Option<M>,
    pub(crate) outlook: Option<Outlook>,
    pub(crate) depth: Option<u32>,
    pub(crate) elapsed: Duration,
}

pub(super) trait Table {
    type Move;

    fn turn(&self) -> Color;
    fn fullmove_number(&self) -> u32;
    /// How the rules end the game here, if they do.
    fn end(&self) -> Option<End>;
    /// Whether a side has the pieces to win on time.
    fn can_win(&self, side: Color) -> bool;
    /// The position, if tablebases could have it.
    fn chess(&self) -> Option<&Position>;
    fn ask(
        &self,
        engine: &mut Engine,
        limit: Limit,
        grace: Option<Duration>,
    ) -> Result<Reply<Self::Move>>;
    /// Plays a legal move, after which its engine has so many seconds left.
    fn play(&mut self, played: Self::Move, eval: Option<Eval>, left: Option<f64>);
    /// The game, with a comment after its last move.
    fn finish(self, remark: String) -> Written;
}

pub(super) struct ChessTable {
    history: History<VariantPosition>,
    tree: Tree,
    is_chess960: bool,
}

impl ChessTable {
    pub(super) fn new(opening: &GameLine) -> Self {
        let (history, tree) = (History::new(opening.start), Tree::new(opening.start));
        let mut table = Self { history, tree, is_chess960: opening.is_chess960 };
        for &played in &opening.moves {
            table.push(played).comments_mut().push("book".into());
        }
        table
    }

    fn push(&mut self, played: Move) -> &mut rankfile_pgn::Node {
        let last = self.tree.end();
        let node = self.tree.play(last, played).unwrap_or(last);
        if self.history.play(played).is_err() {
            // It is a null move of the opening, before which nothing can be repeated.
            self.history = History::new(*self.tree[node].position());
        }
        &mut self.tree[node]
    }
}

impl Table for ChessTable {
    type Move = Move;

    fn turn(&self) -> Color {
        self.history.position().turn()
    }

    fn fullmove_number(&self) -> u32 {
        self.history.position().fullmove_number()
    }

    fn end(&self) -> Option<End> {
        let claim = || Some((None, Termination::Claim(*self.history.claimable_draws().first()?)));
        self.history
            .outcome()
            .map(|it| (it.winner(), Termination::Rules(it.reason())))
            .or_else(claim)
    }

    fn can_win(&self, side: Color) -> bool {
        !self.history.position().has_insufficient_material(side)
    }

    fn chess(&self) -> Option<&Position> {
        if let VariantPosition::Chess(chess) = self.history.position() { Some(chess) } else { None }
    }

    fn ask(
        &self,
        engine: &mut Engine,
        limit: Limit,
        grace: Option<Duration>,
    ) -> Result<Reply<Move>> {
        let mut search = Search::of_game(&self.history, limit).chess960(self.is_chess960).playing();
        search.grace = grace;
        let analysis = engine.search(&search)?;
        let line = analysis.lines.first();
        let (outlook, depth) = (line.and_then(Info::outlook), line.and_then(Info::depth));
        Ok(Reply { best: analysis.best, outlook, depth, elapsed: analysis.elapsed })
    }

    fn play(&mut self, played: Move, eval: Option<Eval>, left: Option<f64>) {
        let node = self.push(played);
        node.set_eval(eval);
        node.set_clock(left);
    }

    fn finish(mut self, remark: String) -> Written {
        let last = self.tree.end();
        self.tree[last].comments_mut().push(remark);
        let mut written = Written::Chess(self.tree);
        if self.is_chess960 && self.history.position().variant() == Variant::Chess {
            written.set_tag("Variant", "Chess960");
        }
        written
    }
}

pub(super) struct FairyTable {
    history: FairyHistory,
    /// Each with the number of plies before it.
    comments: Vec<(usize, String)>,
}

impl FairyTable {
    pub(super) fn new(opening: &FairyHistory) -> Self {
        let comments = (1..=opening.moves().len()).map(|ply| (ply, "book".into())).collect();
        Self { history: opening.clone(), comments }
    }
}

impl Table for FairyTable {
    type Move = FairyMove;

    fn turn(&self) -> Color {
        self.history.position().turn()
    }

    fn fullmove_number(&self) -> u32 {
        self.history.position().fullmove_number()
    }

    fn end(&self) -> Option<End> {
        self.history.outcome().map(|it| (it.winner(), Termination::FairyRules(it.reason())))
    }

    fn can_win(&self, _: Color) -> bool {
        true
    }

    fn chess(&self) -> Option<&Position> {
        None
    }

    fn ask(
        &self,
        engine: &mut Engine,
        limit: Limit,
        grace: Option<Duration>,
    ) -> Result<Reply<FairyMove>> {
        engine.play_fairy(&self.history, limit, grace)
    }

    fn play(&mut self, played: FairyMove, eval: Option<Eval>, left: Option<f64>) {
        // The engine's move was read as one of the legal ones.
        let _ = self.history.play(played);
        let eval = eval.map(|eval| format!("[%eval {eval}]"));
        let clock = left.map(|seconds| format!("[%clk {}]", format_seconds(seconds)));
        let commands: Vec<_> = eval.into_iter().chain(clock).collect();
        self.comments.extend(
            (!commands.is_empty()).then(|| (self.history.moves().len(), commands.join(" "))),
        );
    }

    fn finish(self, remark: String) -> Written {
        let mut record = FairyRecord::new(self.history);
        for (ply, comment) in self.comments.into_iter().chain([(usize::MAX, remark)]) {
            record.add_comment(ply, &comment);
        }
        Written::Fairy(record)
    }
}
