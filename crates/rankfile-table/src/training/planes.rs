use rankfile::chess::{Bitboard, Color, Piece, Position, Processor, Role, Setup, Square};

/// The number of planes of a position.
pub const PLANES: usize = 16;

const TURN: usize = 12;
const CASTLING: usize = 13;
const EN_PASSANT: usize = 14;
const CLOCK: usize = 15;

fn pieces() -> impl Iterator<Item = Piece> {
    Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| Piece::new(color, role)))
}

/// Overwrites `planes` with a position.
pub fn encode_position(position: &Position, planes: &mut [[u8; 64]; PLANES]) {
    let (placement, setup) = (position.placement(), position.setup());
    Processor::run(
        #[inline(always)]
        |processor| {
            for color in Color::ALL {
                for role in Role::ALL {
                    let plane = &mut planes[Role::ALL.len() * color.index() + role.index()];
                    processor.mark_squares(placement.pieces(color, role), plane);
                }
            }
            processor.mark_squares(setup.castling_rights(), &mut planes[CASTLING]);
            processor
                .mark_squares(setup.en_passant().into_iter().collect(), &mut planes[EN_PASSANT]);
            planes[TURN] = [u8::from(position.turn() == Color::White); 64];
            planes[CLOCK] = [position.halfmove_clock().try_into().unwrap_or(u8::MAX); 64];
        },
    );
}

/// What the planes say, with the move number 1. It is `None` if they contradict themselves, as
/// with two pieces on one square or a plane for the turn that is not alike all over.
pub fn decode_position(planes: &[[u8; 64]; PLANES]) -> Option<Setup> {
    let marked = |plane: usize| -> Bitboard {
        Square::all().filter(|square| planes[plane][square.index()] == 1).collect()
    };
    let uniform = |plane: usize| Some(planes[plane][0]).filter(|&it| planes[plane] == [it; 64]);
    let mut setup = Setup::default();
    for (plane, piece) in pieces().enumerate() {
        for square in marked(plane) {
            if setup.placement_mut().place(square, piece).is_some() {
                return None;
            }
        }
    }
    setup.set_turn(if uniform(TURN)? == 1 { Color::White } else { Color::Black });
    setup.set_castling_rights(marked(CASTLING));
    setup.set_en_passant(marked(EN_PASSANT).first());
    setup.set_halfmove_clock(uniform(CLOCK)?.into());
    let is_coherent = planes[..CLOCK].as_flattened().iter().all(|&value| value <= 1)
        && setup.castling_rights() == marked(CASTLING)
        && marked(EN_PASSANT).len() <= 1;
    is_coherent.then_some(setup)
}
