//! Analyses and reviews as JSON, in the shapes that the command and the server both give.

use rankfile::chess::variant::VariantPosition;
use rankfile::chess::{Color, Move, Score};
use serde_json::{Value, json};

use crate::{GameLine, Info, Judgement, Phase, Review, Summary};

fn cp_and_mate(score: Option<Score>) -> (Option<i32>, Option<i32>) {
    match score {
        Some(Score::Centipawns(lead)) => (Some(lead), None),
        Some(Score::Mate(moves)) => (None, Some(moves)),
        None => (None, None),
    }
}

fn san(mut position: VariantPosition, moves: &[Move]) -> String {
    let name = |&played: &Move| {
        let name = String::from(position.san(played));
        position.play_unchecked(played);
        name
    };
    moves.iter().map(name).collect::<Vec<_>>().join(" ")
}

impl Info {
    /// A line of `rankfile analyze --json`, for the last position of `game`.
    #[doc(hidden)]
    pub fn to_json(&self, game: &GameLine) -> Value {
        let (cp, mate) = cp_and_mate(self.score());
        let position = game.positions().last().unwrap_or(*game.start());
        let (uci, san) = (game.uci(self.moves()), san(position, self.moves()));
        let mut json =
            json!({"cp": cp, "mate": mate, "depth": self.depth(), "uci": uci, "san": san});
        if let Some(wdl) = self.wdl() {
            json["wdl"] = json!(wdl);
        }
        json
    }
}

impl Summary {
    fn to_json(self) -> Value {
        json!({
            "accuracy": self.accuracy().map(|percent| (10.0 * percent).round() / 10.0),
            "average_loss": self.average_loss().map(|loss| loss.round() as u64),
            "inaccuracies": self.count(Judgement::Inaccuracy),
            "mistakes": self.count(Judgement::Mistake),
            "blunders": self.count(Judgement::Blunder),
        })
    }
}

impl Review {
    /// What `rankfile annotate --json` prints for the game of this number.
    #[doc(hidden)]
    pub fn to_json(&self, number: u64) -> Value {
        let [white, black] = Color::ALL.map(|side| {
            let mut summary = self.summary(side, None).to_json();
            for phase in Phase::ALL {
                summary["phases"][phase.to_string()] = self.summary(side, Some(phase)).to_json();
            }
            summary
        });
        let moves = self.moves().iter().zip(1..).map(|(reviewed, ply)| {
            let (cp, mate) = cp_and_mate(reviewed.score());
            json!({
                "ply": ply,
                "uci": self.game().uci(&[reviewed.played()]),
                "cp": cp,
                "mate": mate,
                "best": reviewed.best().map(|best| self.game().uci(&[best])),
                "judgement": reviewed.judgement().map(|judgement| judgement.to_string()),
            })
        });
        json!({"game": number, "white": white, "black": black, "moves": moves.collect::<Vec<_>>()})
    }
}
