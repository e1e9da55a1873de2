//! Looks for a player's name.

use super::FilterError;
use crate::facts::name::{fold, words};
use crate::facts::player::Player;

#[derive(Clone, Debug)]
pub(super) struct WantedName {
    spellings: Vec<String>,
    /// The name, if it has several words, so that some may be initials.
    full_name: Option<Player>,
}

impl WantedName {
    pub(super) fn new(name: &str) -> Result<Self, FilterError> {
        // Files in plain ASCII often have Loewenthal for Löwenthal.
        let spelled_out =
            name.to_lowercase().replace('ä', "ae").replace('ö', "oe").replace('ü', "ue");
        let mut spellings = vec![fold(name), fold(&spelled_out)];
        spellings.dedup();
        if spellings[0].is_empty() {
            return Err(FilterError::new(name, "is no name", "Carlsen"));
        }
        let full_name = words(&spellings[0]).nth(1).map(|_| Player::from_tag(name));
        Ok(Self { spellings, full_name })
    }

    /// With `is_exact`, a part of a word does not count.
    pub(super) fn is_in(&self, name: &str, is_exact: bool) -> bool {
        let folded = fold(name);
        self.spellings.iter().any(|wanted| {
            let has_word = |word: &str| words(&folded).any(|own| own == word);
            let is_part =
                if is_exact { has_whole(&folded, wanted) } else { folded.contains(wanted) };
            // `magnus carlsen` is in `carlsen,magnus` and `carlsen,m`, but not in `carlsen,h`.
            is_part
                || self.full_name.as_ref().is_some_and(|full_name| {
                    words(wanted).any(has_word)
                        && (words(wanted).all(has_word)
                            || full_name.is_part_of(&Player::from_tag(name)))
                })
        })
    }
}

/// Whether `wanted` stands in `name` with no more of its first or last word beside it.
fn has_whole(name: &str, wanted: &str) -> bool {
    let goes_on = |letter: char| letter.is_alphanumeric() || letter == '_';
    name.match_indices(wanted).any(|(at, _)| {
        !(name[..at].ends_with(goes_on)
            || (wanted.ends_with(goes_on) && name[at + wanted.len()..].starts_with(goes_on)))
    })
}
