//! What an index may know of a filter, to spare it most games.

use rankfile::chess::{Color, Placement};

use super::Filter;
use super::name::WantedName;
use super::tags::TagTest;
use crate::Record;

/// What every game that passes a [`Filter`] has. A game that has it all may still fail.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Needs {
    /// The filter passes every game.
    pub is_nothing: bool,
    /// It looks into variations.
    pub reads_variations: bool,
    /// A player has a name that it [seeks](Filter::seeks_name).
    pub has_player: bool,
    /// Unless there are none, the main line or the diagram shows one of these, with this turn.
    pub positions: Vec<(Placement, Color)>,
    /// Unless there are none, it shows at most one of these numbers of each colour and role.
    pub material: Vec<[[u8; 6]; 2]>,
}

impl Filter {
    /// What every game that passes has, as far as an index could use it.
    #[doc(hidden)]
    pub fn needs(&self) -> Needs {
        let mut needs =
            Needs { reads_variations: self.moves.enters_variations, ..Needs::default() };
        if !self.is_inverted {
            needs.is_nothing = self.tags.is_empty() && self.moves.is_empty();
            needs.has_player = self.first_player().is_some();
            self.moves.describe(1 + usize::from(self.is_for_either_color), &mut needs);
        }
        needs
    }

    fn first_player(&self) -> Option<(Option<Color>, &WantedName)> {
        self.tags.iter().filter(|_| !self.is_inverted).find_map(|test| match test {
            TagTest::Player { side, name } => Some((*side, name)),
            _ => None,
        })
    }

    /// Whether a name meets the first of its conditions on players.
    #[doc(hidden)]
    pub fn seeks_name(&self, name: &str) -> bool {
        self.first_player().is_some_and(|(_, wanted)| wanted.is_in(name, self.has_exact_names))
    }

    /// The side of the player who meets that condition. If both do, it is White.
    #[doc(hidden)]
    pub fn sought_side(&self, game: &impl Record) -> Option<Color> {
        let side = self.first_player()?.0.filter(|_| !self.is_for_either_color);
        Color::ALL.into_iter().filter(|&color| side.is_none_or(|side| side == color)).find(
            |color| {
                game.tag(["White", "Black"][color.index()])
                    .is_some_and(|name| self.seeks_name(&name))
            },
        )
    }
}
