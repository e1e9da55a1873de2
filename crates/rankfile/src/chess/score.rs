/// An engine's opinion of a position. It is from White's side wherever no other is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// An advantage in hundredths of a pawn.
    Centipawns(i32),
    /// Mate in so many moves; negative if the other side gives it.
    Mate(i32),
}
