//! Frames any text, token by token.

use std::collections::HashMap;
use std::ops::Range;

use super::boundary::{end_of_open_comment, recovery, restart_within, starts_tags};
use super::gap::{self, Next};
use super::{Fault, Frame};
use crate::syntax::characters::{is_binary, skip_blanks};
use crate::syntax::lexer::{self, Token};
use crate::syntax::tag_pair::{self, Oddity, TagSpan};
use crate::syntax::{closing_words, lines, markup, result};

/// The most tags in one game.
pub(crate) const MOST_TAGS: usize = 10_000;

/// The game at or after `start`, or else where a stretch with no game ends.
pub(super) fn frame(
    text: &[u8],
    start: usize,
    limit: usize,
    tags: &mut Vec<TagSpan>,
) -> Result<Frame, usize> {
    let lead = gap::read(text, start);
    let first = match (lead.next, &lead.stray) {
        (Next::Game | Next::Binary, _) => lead.end,
        (_, Some(stray)) => stray.start,
        (_, None) => return Err(lead.end),
    };
    let frame = Frame {
        extent: start..first,
        bytes: first..first,
        tags: tags.len()..tags.len(),
        ..Frame::default()
    };
    let mut framer = Framer { text, frame };
    match lead.next {
        Next::Game => {
            framer.frame.stray = lead.stray.or(lead.banner);
            framer.read_game(tags);
        }
        Next::Binary => {
            framer.frame.bytes.start = lead.stray.map_or(first, |stray| stray.start);
            framer.give_up(
                Fault::NotText,
                first + text[first..].iter().take_while(|&&byte| !is_binary(byte)).count(),
            );
        }
        Next::End | Next::Limit => framer.give_up(Fault::NotPgn, first),
    }
    framer.finish(limit);
    Ok(framer.frame)
}

struct Framer<'a> {
    text: &'a [u8],
    frame: Frame,
}

impl Framer<'_> {
    /// Makes everything up to the next sure start of a game one faulty game.
    fn give_up(&mut self, fault: Fault, at: usize) {
        self.frame.fault = Some((fault, at));
        self.frame.bytes.end = recovery(self.text, at).unwrap_or(self.text.len());
    }

    fn read_game(&mut self, tags: &mut Vec<TagSpan>) {
        let comment_among_tags = self.read_tags(tags);
        self.frame.tags.end = tags.len();
        let tags_end = self.frame.bytes.end;
        self.frame.movetext =
            comment_among_tags.filter(|&comment| comment < tags_end).unwrap_or(tags_end);
        if self.frame.fault.is_none_or(|(fault, _)| fault != Fault::NotText) {
            self.read_moves();
        }
    }

    /// Reads tags until a name is repeated. Returns where the first comment among them is.
    fn read_tags(&mut self, tags: &mut Vec<TagSpan>) -> Option<usize> {
        let text = self.text;
        let mut indices = HashMap::new();
        // The number of tags before the last blank line, and the end of the last of them.
        let mut paragraph = None;
        let (mut first_comment, mut at) = (None, self.frame.bytes.start);
        while let Some((token, span)) = lexer::next(text, at) {
            at = span.end;
            match token {
                Token::Comment
                    if tags.len() > self.frame.tags.start
                        && restart_within(text, span.start, at).is_none() =>
                {
                    first_comment = first_comment.or(Some(span.start));
                    continue;
                }
                Token::Filler if text[span.start] == b'%' => continue,
                Token::OddSpace => continue,
                Token::Bracket if self.is_tag(span.start) => {}
                // A line that is no tag, directly above one that this game lacks, is a broken one.
                Token::Word
                    if !indices.is_empty() && self.line_without_moves(span.start).is_some() =>
                {
                    let next = tag_pair::opening(text, lines::next(text, span.start));
                    let is_apart = lines::start_if_first(text, span.start)
                        .is_some_and(|start| lines::follows_blank(text, start));
                    if is_apart || next.is_none_or(|(name, _)| indices.contains_key(&text[name])) {
                        break;
                    }
                }
                _ => break,
            }
            if lines::start_if_first(text, span.start)
                .is_some_and(|start| lines::follows_blank(text, start))
            {
                paragraph = Some((tags.len(), self.frame.bytes.end));
            }
            let Some((mut tag, end)) = tag_pair::read(text, span.start) else {
                at = lines::end(text, span.start);
                if let Some(binary) = text[span.start..at].iter().position(|&byte| is_binary(byte))
                {
                    self.give_up(Fault::NotText, span.start + binary);
                    break;
                }
                self.frame.fault = self.frame.fault.or(Some((Fault::BadTag, span.start)));
                self.frame.bytes.end = at;
                continue;
            };
            if let Some(&earlier) = indices.get(&text[tag.name()]) {
                // The next game may have begun a few tags ago, with one that this game lacks.
                if let Some((count, end)) = paragraph.filter(|&(count, _)| count > earlier) {
                    tags.truncate(count);
                    self.frame.bytes.end = end;
                    self.frame.fault = self.frame.fault.filter(|&(_, place)| place < end);
                    break;
                }
                // No game starts with an extra tag from the middle of the last one's.
                if earlier == self.frame.tags.start
                    || tag_pair::ROSTER.iter().any(|name| name.as_bytes() == &text[tag.name()])
                {
                    break;
                }
                tag.oddity = Some(Oddity::Repeated);
            }
            if tags.len() - self.frame.tags.start < MOST_TAGS {
                indices.insert(&text[tag.name()], tags.len());
                tags.push(tag);
            } else {
                self.frame.fault = self.frame.fault.or(Some((Fault::TooManyTags, span.start)));
            }
            (at, self.frame.bytes.end) = (end, end);
        }
        first_comment
    }

    /// Whether the `[` at `at`, among the tags, is meant as one too.
    fn is_tag(&self, at: usize) -> bool {
        self.text.get(at + 1) != Some(&b'%') && markup::end(self.text, at).is_none()
    }

    fn read_moves(&mut self) {
        let text = self.text;
        let (mut depth, mut plies) = (0_usize, 0_usize);
        while let Some((token, span)) = lexer::next(text, self.frame.bytes.end) {
            match token {
                Token::Comment | Token::UnclosedComment if text[span.start] == b'{' => {
                    if let Some(restart) = end_of_open_comment(text, span.start, span.end) {
                        self.frame.bytes.end = restart;
                        return;
                    }
                }
                Token::Bracket if markup::end(text, span.start).is_some() => return,
                Token::Bracket if starts_tags(text, span.start) => return,
                Token::Binary => return self.give_up(Fault::NotText, span.start),
                Token::Open => depth += 1,
                Token::Close => depth = depth.saturating_sub(1),
                Token::Word | Token::Glyph(_) if depth == 0 && self.is_stray_line(span.start) => {
                    return;
                }
                Token::Word => plies += usize::from(lexer::looks_like_move(&text[span.clone()])),
                // A game with no result, and then one with no tags.
                Token::Number(1) if depth == 0 && self.starts_new_game(span.start, plies) => return,
                // After a move, this would be an evaluation.
                Token::Glyph(_) if plies == 0 && self.is_forfeit(&span) => {
                    self.frame.marker = result::forfeit(&text[span.clone()]);
                    self.frame.bytes.end = span.end;
                    return self.read_last_comments();
                }
                Token::Result(result) if depth == 0 || !self.closes_variation(span.end) => {
                    self.frame.marker = Some(result);
                    self.frame.bytes.end = span.end;
                    return self.read_last_comments();
                }
                _ => {}
            }
            self.frame.bytes.end = span.end;
        }
    }

    /// The end of the line from `at`, unless it is too long to judge or holds any part of a game.
    fn line_without_moves(&self, at: usize) -> Option<usize> {
        let window = &self.text[..self.text.len().min(at + 256)];
        let line = &window[..lines::end(window, at)];
        let is_of_game = |(token, span): (Token, Range<usize>)| match token {
            Token::Word => lexer::looks_like_move(&line[span]),
            _ => matches!(
                token,
                Token::Result(_) | Token::Comment | Token::UnclosedComment | Token::Binary
            ),
        };
        (line.len() < at + 256 && !lexer::tokens(line, at).any(is_of_game)).then_some(line.len())
    }

    /// Whether a title or a rule stands at `at`, between a game that has no result and the next.
    fn is_stray_line(&self, at: usize) -> bool {
        let text = &self.text[..self.text.len().min(at + tag_pair::LONGEST_LINE / 2)];
        let is_rule = text[at..].starts_with(b"---") || text[at..].starts_with(b"===");
        lines::start_if_first(text, at)
            .is_some_and(|start| is_rule || lines::follows_blank(text, start))
            && self.line_without_moves(at).map(|end| skip_blanks(text, end)).is_some_and(|next| {
                let is_last = next == self.text.len();
                tag_pair::opening(text, next).is_some()
                    || (is_rule && (is_last || text[next..].starts_with(b"1.")))
            })
    }

    /// Whether the move number 1 at `number`, after so many plies, is that of another game.
    fn starts_new_game(&self, number: usize, plies: usize) -> bool {
        let text = &self.text[..self.text.len().min(number + 64)];
        let is_bare = self.frame.tags.is_empty();
        let is_whites = matches!(text[number..], [b'1', b'.', next, ..] if next != b'.')
            && lexer::next(text, number + 2).is_some_and(|(token, span)| match token {
                // Black's first move may have the number again, and ends on its own half.
                Token::Word if plies == 1 => !matches!(text[span.end - 1], b'5' | b'6'),
                _ => token != Token::Filler && plies >= 1,
            });
        let start = lines::start_if_first(text, number);
        is_whites && start.is_some_and(|start| is_bare || lines::follows_blank(text, start))
    }

    /// Whether these signs are a forfeit with no move or result after it.
    fn is_forfeit(&self, signs: &Range<usize>) -> bool {
        let text = &self.text[..self.text.len().min(signs.end + tag_pair::LONGEST_LINE)];
        let next = lexer::tokens(text, signs.end).find(|(token, _)| *token != Token::Comment);
        result::forfeit(&text[signs.clone()]).is_some()
            && next.is_none_or(|(token, _)| token == Token::Bracket)
    }

    /// Whether only a comment stands between `at` and a `)`.
    fn closes_variation(&self, at: usize) -> bool {
        let window = &self.text[..self.text.len().min(at + tag_pair::LONGEST_LINE)];
        let mut tokens = lexer::tokens(window, at);
        let next = tokens.find(|(token, _)| !matches!(token, Token::Comment | Token::Glyph(_)));
        next.is_some_and(|(token, span)| {
            token == Token::Close && restart_within(self.text, at, span.start).is_none()
        })
    }

    /// Takes in the closing words on the result's line, and the comments before a blank line.
    fn read_last_comments(&mut self) {
        let window =
            &self.text[..self.text.len().min(self.frame.bytes.end + tag_pair::LONGEST_LINE)];
        let line = &window[..lines::end(window, self.frame.bytes.end)];
        if let Some((Token::Word, first)) = lexer::next(line, self.frame.bytes.end)
            && let Some(end) = closing_words::end(line, first.start)
            && lexer::next(line, end).is_none()
        {
            self.frame.bytes.end = end;
        }
        while let Some((Token::Comment, span)) = lexer::next(window, self.frame.bytes.end) {
            let breaks = lines::count(&window[self.frame.bytes.end..span.start]);
            let is_near = breaks == 0 || (breaks == 1 && window[span.start] == b'{');
            if !is_near || restart_within(self.text, span.start, span.end).is_some() {
                return;
            }
            self.frame.bytes.end = span.end;
        }
    }

    /// Applies the limit, and adds the gap after the game to its extent.
    fn finish(&mut self, limit: usize) {
        let Frame { bytes, fault, .. } = &mut self.frame;
        if bytes.len() > limit {
            *fault = Some(fault_of_oversized(*fault, bytes.start, limit));
            bytes.end = recovery(self.text, bytes.start + limit).unwrap_or(self.text.len());
        } else if bytes.start == bytes.end {
            // A start that turned out to be none must still move the framing on.
            self.give_up(Fault::NotPgn, self.frame.bytes.start + 1);
        }
        let end = self.frame.bytes.end;
        let trail = gap::read(self.text, end);
        match (trail.next, &trail.stray) {
            (Next::Binary | Next::Limit, Some(_)) => {
                self.frame.extent.end = skip_blanks(&self.text[..trail.end], end)
            }
            _ => {
                self.frame.extent.end = trail.end;
                self.frame.stray = self.frame.stray.take().or(trail.stray).or(trail.banner);
            }
        }
    }
}

/// The fault of a game that starts at `start` and is over the limit.
pub(crate) fn fault_of_oversized(
    fault: Option<(Fault, usize)>,
    start: usize,
    limit: usize,
) -> (Fault, usize) {
    let is_no_game = |&(fault, at): &(Fault, usize)| {
        matches!(fault, Fault::NotText | Fault::NotPgn) && at < start + limit
    };
    fault.filter(is_no_game).unwrap_or((Fault::TooLarge, start))
}
