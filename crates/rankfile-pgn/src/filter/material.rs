//! Material such as `KRPvKR`.

use std::str::FromStr;

use rankfile::chess::{Color, Placement, Role};

use super::FilterError;

/// A number for each colour and role.
pub(super) type Counts = [[u8; 6]; 2];

#[derive(Clone, Debug)]
pub(super) struct Material {
    pub(super) least: Counts,
    pub(super) most: Counts,
}

impl Material {
    #[inline]
    pub(super) fn fits(&self, placement: &Placement) -> bool {
        Color::ALL.into_iter().all(|color| {
            Role::ALL.into_iter().all(|role| {
                let count = placement.pieces(color, role).len() as u8;
                let (color, role) = (color.index(), role.index());
                (self.least[color][role]..=self.most[color][role]).contains(&count)
            })
        })
    }

    pub(super) fn swapped(&self) -> Self {
        Self { least: [self.least[1], self.least[0]], most: [self.most[1], self.most[0]] }
    }
}

impl FromStr for Material {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<Self, FilterError> {
        let refusal = |fault: &str| FilterError::new(text, fault, "KRPvKR or KRP*vKRP*");
        let mut letters = text.to_ascii_uppercase().replace("VS", "V");
        letters.retain(|letter| !letter.is_whitespace());
        let sides = letters.split_once('V').filter(|sides| ![sides.0, sides.1].contains(&""));
        let (white, black) =
            sides.ok_or_else(|| refusal("is not White's pieces, a v and Black's pieces"))?;

        let mut material = Self { least: [[0; 6]; 2], most: [[0; 6]; 2] };
        for (side, letters) in [white, black].into_iter().enumerate() {
            if letters.len() > 64 {
                return Err(refusal("has more pieces than a board has squares"));
            }
            let (least, most) = (&mut material.least[side], &mut material.most[side]);
            let mut letters = letters.chars().peekable();
            while let Some(letter) = letters.next() {
                let role = Role::from_letter(letter).map(Role::index).ok_or_else(|| {
                    refusal(&format!("has {letter:?}, which is none of K, Q, R, B, N and P"))
                })?;
                let is_any_number = letters.next_if_eq(&'*').is_some();
                least[role] += u8::from(!is_any_number);
                most[role] = if is_any_number { u8::MAX } else { most[role].saturating_add(1) };
            }
            // `RPvR` leaves the kings unsaid.
            if most[Role::King.index()] == 0 {
                most[Role::King.index()] = u8::MAX;
            }
        }
        Ok(material)
    }
}
