//! Writes games by a definition, in the same format as all others.

use std::borrow::Cow;
use std::fmt;
use std::io::Write;

use rankfile::chess::Color;
use rankfile::fairy::FairyPosition;

use super::layout::Layout;
use super::tags::TagSection;
use super::{ExportError, Exporter};
use crate::fairy::{self, FairyRecord, Part};
use crate::replay::Diagnostics;
use crate::replay::start::is_placeholder;
use crate::{Diagnostic, Game, GameResult};

pub(super) struct Movetext<'a> {
    options: &'a Exporter,
    layout: Layout<'a>,
    /// Whether a move of Black's needs its number.
    is_interrupted: bool,
    /// The FEN comment of the last move, which follows its glyphs.
    fen: Option<String>,
}

impl<'a> Movetext<'a> {
    pub(super) fn new(options: &'a Exporter, text: &'a mut Vec<u8>) -> Self {
        Self { options, layout: Layout::new(text), is_interrupted: true, fen: None }
    }

    fn write_fen(&mut self) -> Option<String> {
        let fen = self.fen.take()?;
        self.layout.comment(&fen);
        self.is_interrupted = true;
        Some(fen)
    }

    pub(super) fn add_move(&mut self, number: u32, is_whites: bool, san: &str) {
        let word = match (is_whites, std::mem::take(&mut self.is_interrupted)) {
            (true, _) => format!("{number}. {san}"),
            (false, true) => format!("{number}... {san}"),
            (false, false) => san.into(),
        };
        self.layout.word(word.as_bytes());
    }

    pub(super) fn add(&mut self, part: Part<'_>) {
        let fen = if matches!(part, Part::Glyph(_)) { None } else { self.write_fen() };
        match part {
            Part::Move { before, san, after, .. } => {
                self.add_move(before.fullmove_number(), before.turn() == Color::White, san);
                self.fen = self.options.fen_comments.then(|| after.to_string());
                return;
            }
            // A game that has FEN comments already does not get each twice.
            Part::Comment(text)
                if fen.is_some_and(|fen| fen.split(' ').eq(text.split_ascii_whitespace())) => {}
            Part::Comment(text) if self.options.comments => self.layout.comment(text.trim_ascii()),
            Part::Glyph(glyph) if self.options.glyphs => self.layout.glyph(glyph),
            Part::Comment(_) | Part::Glyph(_) => return,
            Part::Open => self.layout.open(),
            Part::Close => self.layout.close(),
        }
        self.is_interrupted = true;
    }

    pub(super) fn finish(&mut self, result: GameResult) {
        self.write_fen();
        self.layout.word(result.as_str().as_bytes());
        self.layout.end_line();
        self.layout.end_line();
    }
}

/// Makes `Variant`, `FEN` and `SetUp` describe `start`.
pub(super) fn describe(section: &mut TagSection<'_>, start: &FairyPosition) {
    let is_given = |name| section.get(name).is_some_and(|value| !is_placeholder(value));
    let (has_variant, has_fen) = (is_given("Variant"), is_given("FEN"));
    if !has_variant {
        section.set("Variant", start.game().name().as_bytes().to_vec());
    }
    if has_fen || *start != start.game().start() {
        section.set("FEN", start.to_string().into_bytes());
        section.set("SetUp", b"1");
    }
}

impl Exporter {
    /// Writes a game that the main replay has refused, if it is one by a definition.
    #[cold]
    pub(super) fn write_fairy_game(
        &self,
        game: &Game<'_>,
        refusal: Diagnostic,
        out: &mut dyn Write,
    ) -> Result<Vec<Diagnostic>, ExportError> {
        let rules = fairy::rules(game).unwrap_or(Err(refusal))?;
        let (mut moves, mut diagnostics) = (Vec::new(), Diagnostics::default());
        let mut movetext = Movetext::new(self, &mut moves);
        let (start, end) =
            fairy::replay(game, &rules, self.variations, &mut diagnostics, &mut |part| {
                movetext.add(part)
            })?;

        let recorded = game.result();
        let shown = fairy::final_result(&end)
            .filter(|_| self.normalizes && recorded != GameResult::Unknown);
        let result = shown.map_or(recorded, |(result, _)| result);
        movetext.finish(result);
        let (mut section, mut tags) = (TagSection::of_game(game), Vec::new());
        describe(&mut section, &start);
        section.set_result(recorded, result);
        if self.normalizes {
            section.normalize_dates();
        }
        section.write(self.kept_tags.as_deref(), &mut tags);
        out.write_all(&tags)?;
        out.write_all(&moves)?;
        Ok(diagnostics.finish())
    }
}

impl fmt::Display for FairyRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_own = |name: &str| {
            !["Variant", "FEN", "SetUp"].iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        let pairs = self.tags.iter().filter(|(name, _)| is_own(name));
        let mut section = TagSection(
            pairs
                .map(|(name, value)| (Cow::from(name.as_bytes()), value.as_bytes().into()))
                .collect(),
        );
        let result = (section.get("Result").and_then(GameResult::parse))
            .or_else(|| self.history.outcome().map(fairy::result_of))
            .unwrap_or_default();
        section.set_result(result, result);
        describe(&mut section, self.history.start());
        let mut text = Vec::new();
        section.write(None, &mut text);

        let (options, mut position) = (Exporter::new(), self.history.start().clone());
        let (mut movetext, mut comments) =
            (Movetext::new(&options, &mut text), self.comments.iter().peekable());
        for (ply, played) in
            self.history.moves().iter().copied().map(Some).chain([None]).enumerate()
        {
            while let Some((_, comment)) = comments.next_if(|&&(at, _)| at == ply) {
                movetext.add(Part::Comment(comment.into()));
            }
            let Some(played) = played else { break };
            let before = position.clone();
            position.play_unchecked(played);
            movetext.add(Part::Move {
                before: &before,
                played,
                san: &before.san(played),
                after: &position,
            });
        }
        movetext.finish(result);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}
