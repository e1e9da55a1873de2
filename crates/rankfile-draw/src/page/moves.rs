//! The moves of a game, with their comments and variations, as HTML.

use maud::{Markup, PreEscaped, html};
use rankfile::game::Player;
use rankfile_pgn::{Glyph, Part, Transcript};

use super::diagram;
use crate::annotated::Moment;

/// The parts of a game from `first` on. `link` makes a move of its index and its text.
pub(super) fn movetext(
    game: &Transcript,
    first: usize,
    mut link: impl FnMut(usize, &str) -> Markup,
) -> Markup {
    let (mut text, mut is_interrupted) = (String::new(), true);
    // The last move of each line that is open.
    let mut lines: Vec<Option<usize>> = vec![None];
    let mut wants_diagram = false;
    for (index, part) in game.parts().iter().enumerate().skip(first) {
        let (depth, last) = (lines.len(), lines.last().copied().flatten());
        let shown = match part {
            Part::Move(ply) => {
                lines[depth - 1] = Some(index);
                let has_number = std::mem::take(&mut is_interrupted) || ply.mover == Player::First;
                let name = if has_number { ply.numbered() } else { ply.san().into() };
                html! { " " (link(index, &name)) }
            }
            Part::Glyph(glyph) => {
                wants_diagram |= glyph.is_diagram();
                sign(*glyph)
            }
            Part::Comment(note) => {
                wants_diagram |= note.asks_for_diagram();
                let prose = note.prose();
                is_interrupted |= !prose.is_empty();
                html! { @if !prose.is_empty() { " " span.comment { (prose) } } }
            }
            Part::Open => {
                lines.push(match last.map(|last| &game.parts()[last]) {
                    Some(Part::Move(replaced)) => replaced.parent,
                    _ => None,
                });
                is_interrupted = true;
                PreEscaped(r#" <span class="variation">"#.into())
            }
            _ => {
                lines.truncate((depth - 1).max(1));
                is_interrupted = true;
                PreEscaped("</span>".into())
            }
        };
        text += &shown.0;
        let goes_on =
            matches!(game.parts().get(index + 1), Some(Part::Glyph(_) | Part::Comment(_)));
        if !goes_on && std::mem::take(&mut wants_diagram) {
            let moment = Moment::at(game, last);
            let place =
                moment.ply.map_or("The start".into(), |it| format!("After {}", it.numbered()));
            text += &diagram(&moment.picture(), &place).0;
            is_interrupted = true;
        }
    }
    PreEscaped(text + &"</span>".repeat(lines.len() - 1))
}

fn sign(glyph: Glyph) -> Markup {
    let is_attached = glyph <= Glyph::DUBIOUS_MOVE;
    html! {
        @if !glyph.is_diagram() && glyph.number() > 0 {
            @if !is_attached { " " }
            span.glyph { @match glyph.sign() { Some(sign) => (sign), None => (glyph) } }
        }
    }
}
