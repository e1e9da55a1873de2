//! The table of how each player did.

use std::cmp::Reverse;
use std::collections::HashMap;

use rankfile::chess::Color;
use rankfile_engine::{Judgement, Phase, Review, Summary};
use rankfile_pgn::Tree;

use crate::output::report::count;

const MOST_SHOWN: usize = 12;
const NAME_WIDTH: usize = 26;

#[derive(Default)]
pub struct Players(HashMap<String, Player>);

#[derive(Default)]
struct Player {
    /// The players before this one.
    order: usize,
    games: u64,
    whole: Summary,
    phases: [Summary; 3],
}

impl Players {
    pub fn add(&mut self, tree: &Tree, review: &Review) {
        for (side, tag) in [(Color::White, "White"), (Color::Black, "Black")] {
            let name = tree.tag(tag).filter(|name| !matches!(*name, "" | "?")).unwrap_or(tag);
            let order = self.0.len();
            let player = self.0.entry(name.into()).or_insert(Player { order, ..Player::default() });
            player.games += 1;
            player.whole += review.summary(side, None);
            for (sum, phase) in player.phases.iter_mut().zip(Phase::ALL) {
                *sum += review.summary(side, Some(phase));
            }
        }
    }

    /// Those with the most games come first.
    pub fn table(&self, games: u64) -> String {
        let mut players: Vec<_> = self.0.iter().filter(|(_, it)| it.whole.moves() > 0).collect();
        players.sort_by_key(|(_, player)| (Reverse(player.games), player.order));
        let title = format!("{} annotated", count(games, "game"));
        if players.is_empty() {
            return title;
        }
        let mut rows = vec![format!(
            "{title:NAME_WIDTH$}  games  moves  accuracy  average loss   ?!    ?   ??"
        )];
        for (name, player) in players.iter().take(MOST_SHOWN) {
            let name: String = name.chars().take(NAME_WIDTH).collect();
            rows.push(row(&name, &player.games.to_string(), player.whole));
            let played = Phase::ALL.into_iter().zip(player.phases).filter(|(_, it)| it.moves() > 0);
            rows.extend(played.map(|(phase, summary)| row(&format!("  {phase}"), "", summary)));
        }
        if players.len() > MOST_SHOWN {
            let more = count((players.len() - MOST_SHOWN) as u64, "more player");
            rows.push(format!("and {more}; --player chooses one, and --json gives every game"));
        }
        rows.join("\n")
    }
}

fn row(name: &str, games: &str, summary: Summary) -> String {
    let (accuracy, loss) =
        (summary.accuracy().unwrap_or(0.0), summary.average_loss().unwrap_or(0.0));
    let faults: String =
        Judgement::ALL.iter().map(|&it| format!(" {:>4}", summary.count(it))).collect();
    format!(
        "{name:NAME_WIDTH$}  {games:>5}  {:>5}  {accuracy:>7.1}%  {:>12}{faults}",
        summary.moves(),
        loss.round()
    )
}
