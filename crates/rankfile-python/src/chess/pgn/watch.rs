//! Guesses from its lines where a game may have ended.

/// What the lines so far suggest.
#[derive(Default)]
pub(super) struct Watch {
    pub(super) is_in_comment: bool,
    depth: usize,
    has_text: bool,
    /// Whether the last line was a tag, and if so whether other text came before its group.
    tags_follow_text: Option<bool>,
    pub(super) is_after_result: bool,
}

impl Watch {
    /// Takes in a line, and says whether a second game may have begun by its end.
    pub(super) fn see(&mut self, line: &[u8]) -> bool {
        let is_whole = line.ends_with(b"\n");
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
        let is_tag = matches!(line, [b'[', b'A'..=b'Z' | b'a'..=b'z', .., b'"', b']']);
        if is_tag {
            self.tags_follow_text.get_or_insert(self.has_text);
            self.has_text = true;
            return self.is_after_result;
        }
        let may_have_begun = self.tags_follow_text.take() == Some(true) || self.is_after_result;
        if !line.is_empty() && (line[0] != b'%' || self.is_in_comment) {
            self.has_text = true;
            let moves = self.scan(line);
            let results = [&b"1-0"[..], b"0-1", b"1/2-1/2", b"*"];
            let is_result = results.iter().any(|result| moves.ends_with(result));
            self.is_after_result |= is_result && is_whole && !self.is_in_comment && self.depth == 0;
        }
        may_have_begun
    }

    /// Follows the braces and parentheses, and returns the line up to any `;` comment.
    fn scan<'a>(&mut self, line: &'a [u8]) -> &'a [u8] {
        // This test has no branch for each byte, and most lines pass it.
        if !line
            .iter()
            .fold(false, |found, byte| found | matches!(byte, b'{' | b'}' | b'(' | b')' | b';'))
        {
            return line;
        }
        let mut is_in_quotes = false;
        for (at, &byte) in line.iter().enumerate() {
            match byte {
                b'}' => self.is_in_comment = false,
                _ if self.is_in_comment => {}
                b'"' => is_in_quotes = !is_in_quotes,
                _ if is_in_quotes => {}
                b'{' => self.is_in_comment = true,
                b'(' => self.depth += 1,
                b')' => self.depth = self.depth.saturating_sub(1),
                b';' => return line[..at].trim_ascii_end(),
                _ => {}
            }
        }
        line
    }
}
