//! A position to solve, and its solution.

use maud::{Markup, html};
use rankfile::game::Player;
use rankfile_pgn::{Part, Transcript};

use super::{diagram, heading, moves};
use crate::Picture;
use crate::annotated::Moment;

/// So many fit on a sheet of paper.
pub(super) const TASKS: usize = 6;

/// The position from the solver's side, with the comments before the first move. It has no
/// arrows, as they would give the solution away.
pub(super) fn task(game: &Transcript) -> Markup {
    let Moment { scene, notes, .. } = Moment::at(game, None);
    let picture = Picture::of_scene(&scene).flipped(scene.turn == Some(Player::Second));
    let mover = heading::mover(game);
    let notes: Vec<_> = notes.iter().map(|note| note.prose()).collect();
    html! {
        li.task {
            p { strong { @if let Some(mover) = &mover { (mover) } } " " (notes.join(" ")) }
            (diagram(&picture, mover.as_deref().unwrap_or("A diagram")))
            @if let Some(title) = heading::title(game) { p.details { (title) } }
        }
    }
}

pub(super) fn solution(game: &Transcript) -> Option<Markup> {
    let first = game.parts().iter().position(|part| matches!(part, Part::Move(_)))?;
    Some(html! {
        span.moves { (moves::movetext(game, first, |_, name| html! { span.move { (name) } })) }
        @if let Some(themes) = game.tag("Themes") { " " span.details { (themes) } }
    })
}
