//! What an engine says while it thinks.

use std::str::FromStr;
use std::time::Duration;

use crate::Bound;
use crate::outlook::Outlook;

/// One line of thinking, or the last word on each of its fields. The moves are still text, and
/// scores are for the side to move.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the fields have UCI's names")]
pub struct Report {
    pub depth: Option<u32>,
    pub seldepth: Option<u32>,
    pub multipv: Option<u32>,
    pub score: Option<(Outlook, Bound)>,
    pub wdl: Option<[u32; 3]>,
    pub nodes: Option<u64>,
    pub nps: Option<u64>,
    pub hashfull: Option<u32>,
    pub tbhits: Option<u64>,
    pub time: Option<Duration>,
    pub cpuload: Option<u32>,
    pub ebf: Option<f64>,
    pub movesleft: Option<u32>,
    pub currmove: Option<String>,
    pub currmovenumber: Option<u32>,
    pub pv: Option<String>,
    pub refutation: Option<String>,
    pub currline: Option<(u32, String)>,
    pub string: Option<String>,
}

/// What is left of a line.
pub(super) struct Words<'a>(pub(super) &'a str);

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.0.trim_ascii_start();
        let end = text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len());
        self.0 = &text[end..];
        (end > 0).then(|| &text[..end])
    }
}

impl<'a> Words<'a> {
    /// Takes the next word only if `read` makes something of it.
    fn next_as<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let mut ahead = Words(self.0);
        let value = read(ahead.next()?)?;
        self.0 = ahead.0;
        Some(value)
    }

    pub(super) fn number<T: FromStr>(&mut self) -> Option<T> {
        self.next_as(|word| word.parse().ok())
    }

    /// The words up to the first that is no move.
    fn moves(&mut self) -> String {
        let all = self.0;
        while self.next_as(coordinates).is_some() {}
        all[..all.len() - self.0.len()].trim_ascii().into()
    }
}

/// The move in UCI's notation that a word starts with, without any stray characters after it.
pub fn coordinates(word: &str) -> Option<&str> {
    let length = match word.as_bytes() {
        [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', rest @ ..] => {
            4 + usize::from(rest.first().is_some_and(|letter| b"qrbnkQRBNK".contains(letter)))
        }
        [b'P' | b'N' | b'B' | b'R' | b'Q' | b'K', b'@', b'a'..=b'h', b'1'..=b'8', ..] => 4,
        [b'0', b'0', b'0', b'0', ..] => 4,
        _ => return None,
    };
    // With a digit after it, the word is something else, such as `a1a10`.
    (!word[length..].starts_with(|next: char| next.is_ascii_digit())).then(|| &word[..length])
}

/// Whether a word is how some engine says that it has no move.
pub fn is_no_move(word: &str) -> bool {
    matches!(word, "" | "(none)" | "none" | "NULL" | "null" | "0000" | "a1a1" | "@@@@")
}

impl Report {
    /// Reads what follows `info`. Fields that are unknown or broken are left out.
    pub fn from_uci(text: &str) -> Self {
        let (mut report, mut words) = (Self::default(), Words(text));
        let mut bound = Bound::Exact;
        while let Some(name) = words.next() {
            let words = &mut words;
            match name {
                "depth" => report.depth = words.number(),
                "seldepth" => report.seldepth = words.number(),
                "multipv" => report.multipv = words.number(),
                "cp" => report.score = words.number().map(|cp| (Outlook::Centipawns(cp), bound)),
                "mate" => report.score = words.number().map(|moves| (Outlook::mate(moves), bound)),
                "lowerbound" => bound = Bound::Lower,
                "upperbound" => bound = Bound::Upper,
                "wdl" => {
                    report.wdl = (|| Some([words.number()?, words.number()?, words.number()?]))()
                }
                "nodes" => report.nodes = words.number(),
                "nps" => report.nps = words.number(),
                "hashfull" => report.hashfull = words.number(),
                "tbhits" => report.tbhits = words.number(),
                "time" => report.time = words.number().map(Duration::from_millis),
                "cpuload" => report.cpuload = words.number(),
                "ebf" => report.ebf = words.number(),
                "movesleft" => report.movesleft = words.number(),
                "currmove" => report.currmove = words.next_as(coordinates).map(Into::into),
                "currmovenumber" => report.currmovenumber = words.number(),
                "pv" => report.pv = Some(words.moves()),
                "refutation" => report.refutation = Some(words.moves()),
                "currline" => report.currline = Some((words.number().unwrap_or(1), words.moves())),
                "string" => report.string = Some(std::mem::take(&mut words.0).trim_ascii().into()),
                _ => {}
            }
        }
        report.score = report.score.map(|(outlook, _)| (outlook, bound));
        report
    }

    /// Reads XBoard's thinking: depth, score, time and nodes, perhaps more numbers, and a line.
    pub fn from_xboard(text: &str) -> Option<Self> {
        const MATE: i32 = 100_000;
        let mut words = Words(text);
        // Some engines mark a depth that is unfinished.
        let depth = words.next_as(|word| word.trim_end_matches(['.', '&']).parse().ok())?;
        let outlook = match words.number::<i32>()? {
            lead if lead >= MATE => Outlook::Wins(lead.abs_diff(MATE)),
            lead if lead <= -MATE => Outlook::Loses(lead.abs_diff(-MATE)),
            lead => Outlook::Centipawns(lead),
        };
        let (centiseconds, nodes): (u64, u64) = (words.number()?, words.number()?);
        let more: Vec<u64> = std::iter::from_fn(|| words.number()).collect();
        let moves: Vec<_> = words
            .map(|word| word.rsplit_once('.').map_or(word, |(_, played)| played))
            .filter(|word| !word.is_empty())
            .collect();
        Some(Self {
            depth: Some(depth),
            score: Some((outlook, Bound::Exact)),
            time: Some(Duration::from_millis(centiseconds.saturating_mul(10))),
            nodes: Some(nodes),
            seldepth: more.first().and_then(|&plies| plies.try_into().ok()),
            nps: more.get(1).copied(),
            tbhits: more.get(2..).and_then(<[u64]>::last).copied(),
            pv: Some(moves.join(" ")),
            ..Self::default()
        })
    }

    /// Takes each field that a later report has.
    pub(super) fn update(&mut self, later: Self) {
        macro_rules! take {
            ($($field:ident)*) => {
                let Self { $($field),* } = later;
                $(if $field.is_some() { self.$field = $field })*
            };
        }
        take!(depth seldepth multipv score wdl nodes nps hashfull tbhits time cpuload ebf movesleft
            currmove currmovenumber pv refutation currline string);
    }
}
