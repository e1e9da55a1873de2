//! Entering, leaving and passing over variations, with a stack in place of recursion.

use super::{Line, Suspended, Walker};
use crate::syntax::closing_words;
use crate::syntax::lexer::{self, Token};
use crate::{Code, Diagnostic, Visitor};

impl<V: Visitor> Walker<'_, V> {
    pub(super) fn open_variation(&mut self, open: usize) -> Result<(), Diagnostic> {
        if !self.visitor.enters_variations() {
            self.at = self.variation_end(open)?;
            return Ok(());
        }
        if self.take_variation_without_moves() {
            return Ok(());
        }
        let limit = self.game.options().max_variation_depth;
        let (code, message) = if self.suspended.len() >= limit {
            (Code::VariationTooDeep, format!("variations are nested more than {limit} deep"))
        } else if !self.line.has_move {
            (
                Code::MisplacedVariation,
                "this variation has no move before it to stand in for".into(),
            )
        } else {
            self.suspended.push(Suspended { line: self.line, open });
            self.line = Line { position: self.line.before, has_move: false, ..self.line };
            self.visitor.begin_variation();
            return Ok(());
        };
        self.at = self.variation_end(open)?;
        self.diagnostics.tolerate(self.game.diagnostic(code, open..open + 1, message))?;
        self.diagnostics.cut(open..self.at);
        Ok(())
    }

    /// If only annotations stand before the next `)`, takes them as the present line's.
    fn take_variation_without_moves(&mut self) -> bool {
        let text = self.text;
        let tokens = lexer::tokens(text, self.at);
        let is_annotation = |token: Token| matches!(token, Token::Comment | Token::Glyph(_));
        let is_no_move = |token| {
            is_annotation(token)
                || matches!(token, Token::Number(_) | Token::Filler | Token::OddSpace)
        };
        let Some((token, span)) = tokens.clone().find(|&(token, _)| !is_no_move(token)) else {
            return false;
        };
        let words = (token == Token::Word).then(|| closing_words::end(text, span.start)).flatten();
        let last = words.map_or(Some((token, span.clone())), |end| lexer::next(text, end));
        let Some((Token::Close, close)) = last else { return false };
        for (token, span) in tokens
            .take_while(|&(token, _)| is_no_move(token))
            .filter(|&(token, _)| is_annotation(token))
        {
            self.take_annotation(token, span);
        }
        words.into_iter().for_each(|end| self.take_closing_words(span.start..end));
        self.at = close.end;
        true
    }

    pub(super) fn close_variation(&mut self) {
        if let Some(outer) = self.suspended.pop() {
            self.line = outer.line;
            self.visitor.end_variation();
        }
    }

    /// Where the variation whose `(` is at `open` ends.
    fn variation_end(&self, open: usize) -> Result<usize, Diagnostic> {
        let (mut at, mut depth) = (open, 0_usize);
        while let Some((token, span)) = lexer::next(self.text, at) {
            at = span.end;
            match token {
                Token::Open => depth += 1,
                Token::Close if depth == 1 => return Ok(at),
                Token::Close => depth -= 1,
                Token::UnclosedComment => return Err(self.unclosed_comment(span.start)),
                _ => {}
            }
        }
        Err(self.unclosed_variation(open))
    }

    pub(super) fn unclosed_comment(&self, open: usize) -> Diagnostic {
        self.game.diagnostic(Code::UnclosedComment, open..open + 1, "this comment is not closed")
    }

    pub(super) fn unclosed_variation(&self, open: usize) -> Diagnostic {
        self.game.diagnostic(
            Code::UnclosedVariation,
            open..open + 1,
            "this variation is not closed",
        )
    }

    /// Goes on after the variation that has an error, if errors are being collected.
    #[cold]
    pub(super) fn leave_variation(&mut self, error: Diagnostic) -> Result<(), Diagnostic> {
        let (Some(outermost), Some(innermost)) = (self.suspended.first(), self.suspended.last())
        else {
            return Err(error);
        };
        // If a `)` is missing, the move that seems illegal belongs to another line.
        let open = innermost.open;
        self.variation_end(outermost.open)?;
        self.at = self.variation_end(open)?;
        self.diagnostics.tolerate(error.clone())?;
        self.visitor.error_in_variation(&error);
        let start = self.cut_start(&error);
        let keeps_moves = self.line.has_move && start > open;
        self.diagnostics.cut(if keeps_moves { start..self.at - 1 } else { open..self.at });
        self.close_variation();
        Ok(())
    }
}
