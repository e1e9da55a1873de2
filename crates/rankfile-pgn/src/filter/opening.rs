//! Openings, by their moves and by their names.

use std::collections::HashSet;
use std::sync::Arc;

use super::{FilterError, FilterErrorKind};
use crate::syntax::lexer::{self, Token};
use crate::{Classifier, Code, MainLine, ReadOptions, Reader};

#[derive(Clone, Debug)]
pub(super) struct OpeningName {
    pub(super) names: HashSet<String>,
    classifier: Arc<dyn Classifier>,
}

impl OpeningName {
    pub(super) fn new(text: &str, classifier: Arc<dyn Classifier>) -> Result<Self, FilterError> {
        if !text.contains(char::is_alphanumeric) {
            return Err(FilterError::new(text, "is no name", "najdorf"));
        }
        let names = classifier.names_matching(text).into_iter().map(Into::into).collect();
        Ok(Self { names, classifier })
    }

    pub(super) fn fits(&self, line: &MainLine) -> bool {
        let named = self.classifier.classify(line.start(), line.moves());
        named.is_some_and(|(_, name)| self.names.contains(name))
    }
}

pub(super) fn read_opening(text: &str, options: ReadOptions) -> Result<MainLine, FilterError> {
    let refusal = |fault: &str| FilterError::new(text, fault, "\"e4 c5\" or \"1. d4 Nf6 2. c4\"");
    let is_move = |(token, span): (Token, _)| {
        token == Token::Word && lexer::looks_like_move(&text.as_bytes()[span])
    };
    if text.contains(char::is_alphabetic) && !lexer::tokens(text.as_bytes(), 0).any(is_move) {
        return Err(refusal("is no line of moves").of_kind(FilterErrorKind::OpeningName));
    }
    // With a tag before it, any text is taken for moves and none for a title.
    let pgn = format!("[Event \"?\"]\n{}", text.replace([',', '\n'], " "));
    let mut reader = Reader::with_options(pgn.as_bytes(), options);
    let line = match reader.next_game().ok().flatten().map(|game| game.main_line()) {
        Some(Err(fault)) => return Err(refusal(&format!("is no opening: {}", fault.message()))),
        Some(Ok(line)) if !line.moves().is_empty() => line,
        _ => return Err(refusal("has no moves")),
    };
    let has_more = line.warnings().iter().any(|warning| warning.code() == Code::StrayText)
        || matches!(reader.next_game(), Ok(Some(_)));
    if has_more { Err(refusal("is more than one line of moves")) } else { Ok(line) }
}
