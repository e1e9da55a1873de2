//! Perft suites: EPD lines with `;D1 20`, or `.perft` files with `epd` and `perft 1 20` lines.

use std::path::Path;

use anyhow::Result;
use rankfile::any::{AnyGame, GameName};

use super::lines::Lines;
use super::positions::message_of;

/// Calls `visit` with the place, position, depth and expected count of each entry.
/// Returns the number of lines that could not be read.
pub fn for_each(
    path: &Path,
    game: GameName,
    mut visit: impl FnMut(&str, &AnyGame, u32, u64) -> Result<()>,
) -> Result<u64> {
    let mut lines = Lines::open(path)?;
    // The position of the last `epd` line: `Some(None)` if that was faulty.
    let mut current = None;
    while let Some(line) = lines.next()? {
        let content = line.content();
        let text = &line.text[content.clone()];
        let span_of = |part: &str| {
            let start = part.as_ptr() as usize - line.text.as_ptr() as usize;
            start..start + part.len()
        };
        let (keyword, rest) =
            text.split_once(char::is_whitespace).unwrap_or((text, &text[text.len()..]));
        let counts = match keyword {
            "" | "id" => continue,
            _ if text.starts_with(['#', '%']) || text.starts_with("//") => continue,
            "perft" if current.is_none() => {
                lines.fault(&line, content, "this count has no `epd` line before it");
                continue;
            }
            "perft" => vec![rest],
            _ => {
                let record = if keyword == "epd" { rest } else { text };
                let (position, operations) =
                    record.split_at(first_count(record).unwrap_or(record.len()));
                let read = game.read_line(position.trim_end_matches([';', ' ']));
                current = Some(
                    read.map_err(|fault| {
                        let fault = fault.shifted(span_of(position).start);
                        lines.fault(&line, fault.span(), &message_of(&fault));
                    })
                    .ok(),
                );
                operations
                    .split(';')
                    .filter_map(|operation| operation.trim().strip_prefix(['D', 'd']))
                    .filter(|rest| is_count(rest))
                    .collect()
            }
        };
        for count in counts {
            match (read_count(count), &current) {
                (None, _) => lines.fault(
                    &line,
                    span_of(count),
                    "expected a depth and a count, such as `1 20`",
                ),
                (Some((depth, nodes)), Some(Some(position))) => {
                    visit(&format!("{}:{}", lines.name(), line.number), position, depth, nodes)?;
                }
                _ => {}
            }
        }
    }
    Ok(lines.finish())
}

/// Whether what follows a `D` is meant as a count, rather than as another operation's name.
fn is_count(rest: &str) -> bool {
    !rest.starts_with(char::is_alphabetic)
}

/// Where the operations start: at the first `;`, or at a count that has none before it.
fn first_count(record: &str) -> Option<usize> {
    let is_depth = |at: usize| record[at + 2..].starts_with(|digit: char| digit.is_ascii_digit());
    let bare = record.match_indices(" D").map(|(at, _)| at).find(|&at| is_depth(at));
    [record.find(';'), bare].into_iter().flatten().min()
}

fn read_count(text: &str) -> Option<(u32, u64)> {
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        [depth, nodes] => Some((depth.parse().ok()?, nodes.parse().ok()?)),
        _ => None,
    }
}
