//! The ways of a processor with AVX2. Nothing on the short one branches on the form of a move or on
//! its piece, and the attacks on both kings are always worked out, four directions at a time.
//! It gains nothing from taking in moves that give check, or from a smaller table of the squares
//! between two.

use core::hint::select_unpredictable;

use super::find::{Found, ROLES};
use super::{NO_SIGN, Player, found_in, is_double_step, move_of, play_check, play_other};
use crate::chess::position::attacks::{self, on_empty_board, table, walk};
use crate::chess::position::generator::Mover;
use crate::chess::{Bitboard, Color, File, Move, Piece, Placement, Position, Role, Square};
use crate::cpu::{Avx2, Lanes, Run};

/// As [`play`](super::play), for a caller that is compiled for AVX2.
#[inline(always)]
pub(crate) fn play_inline(cpu: Avx2, position: &mut Position, text: &[u8]) -> Option<Move> {
    match position.0.turn {
        Color::White => cpu.play_usual::<true>(position, text),
        Color::Black => cpu.play_usual::<false>(position, text),
    }
}

impl Player for Avx2 {
    #[inline(always)]
    fn play_usual<const WHITE: bool>(self, position: &mut Position, text: &[u8]) -> Option<Move> {
        // Not being generic, these are compiled once for all crates.
        #[inline(never)]
        fn for_white(cpu: Avx2, position: &mut Position, text: &[u8]) -> Option<Move> {
            call!(play_other::<true>, cpu, position, text)
        }
        #[inline(never)]
        fn for_black(cpu: Avx2, position: &mut Position, text: &[u8]) -> Option<Move> {
            call!(play_other::<false>, cpu, position, text)
        }
        let mover = Mover::<WHITE>::new(&position.0);
        let Some(found) = find_usual(&mover, text) else {
            return (if WHITE { for_white } else { for_black })(self, position, text);
        };
        let after = After::new(self, &mover, found);
        let is_refused = (after.threats | after.checks).any();
        (!is_refused).then(
            #[inline(always)]
            || after.commit::<WHITE>(position, found),
        )
    }

    #[inline(always)]
    fn play_with_care<const WHITE: bool>(
        self,
        position: &mut Position,
        (played, sign): (Move, u8),
    ) -> Option<Move> {
        let after = After::new(self, &Mover::<WHITE>::new(&position.0), found_in(played));
        if after.threats.any() || after.checks.any() != (sign != NO_SIGN) {
            return None;
        }
        if sign != NO_SIGN {
            return call!(play_check, self, position, (played, sign));
        }
        Some(after.commit::<WHITE>(position, found_in(played)))
    }
}

/// What the first byte of a move tells.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Form {
    role: Role,
    /// That of the text without a capture, and with one.
    lengths: [u8; 2],
    origins: Bitboard,
    targets: Bitboard,
}

const NO_FORM: Form =
    Form { role: Role::Pawn, lengths: [0; 2], origins: Bitboard::EMPTY, targets: Bitboard::EMPTY };

static FORMS: [Form; 256] = table![NO_FORM; 256, |byte| {
    match (ROLES[byte], File::from_char(byte as u8 as char)) {
        (Role::Pawn, None) => NO_FORM,
        (role @ Role::Pawn, Some(file)) => {
            let targets = Bitboard(!Bitboard::BACK_RANKS.0);
            Form { role, lengths: [2, 4], origins: Bitboard::file(file), targets }
        }
        (role, _) => Form { role, lengths: [3, 4], origins: Bitboard::FULL, targets: Bitboard::FULL },
    }
}];

/// A move such as `e4`, `Nf3`, `exd5` or `Nxd5`.
#[inline(always)]
fn find_usual<const WHITE: bool>(mover: &Mover<'_, WHITE>, text: &[u8]) -> Option<Found> {
    let (&[first, second], &[file, rank]) = (text.first_chunk()?, text.last_chunk()?);
    let (form, captures, to) =
        (&FORMS[usize::from(first)], second == b'x', Square::from_name(file, rank)?);
    if text.len() != form.lengths[usize::from(captures)].into() {
        return None;
    }
    let origins = attacks::origins(Mover::<WHITE>::COLOR, form.role, captures, to);
    let origins = origins & form.origins & mover.ours(form.role);
    let from = origins.first().filter(|_| !origins.has_several())?;
    let open = select_unpredictable(captures, mover.them, !mover.occupied) & form.targets;
    (open.contains(to) && !attacks::between(to, from).intersects(mover.occupied))
        .then_some((form.role, from, to))
}

/// From where a king on some square can be attacked.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Approaches {
    /// The rays towards higher squares, and towards lower: a diagonal and a straight one, twice.
    up: [u64; 4],
    down: [u64; 4],
    /// By the attacker's colour: where its pawn, its knight, nothing and its king would stand.
    steps: [[u64; 4]; 2],
}

static APPROACHES: [Approaches; 64] = table![
    Approaches { up: [0; 4], down: [0; 4], steps: [[0; 4]; 2] }; 64,
    |king| {
        const UP: [(i32, i32); 4] = [(1, 1), (0, 1), (-1, 1), (1, 0)];
        Approaches {
            up: table![0; 4, |ray| walk(king, &[UP[ray]], 7, 0)],
            down: table![0; 4, |ray| walk(king, &[(-UP[ray].0, -UP[ray].1)], 7, 0)],
            steps: table![[0; 4]; 2, |color| {
                let back = [-1, 1][color];
                let pawns = walk(king, &[(-1, back), (1, back)], 1, 0);
                [pawns, on_empty_board(Role::Knight, king), 0, on_empty_board(Role::King, king)]
            }],
        }
    }
];

/// The pieces after a move.
struct After {
    /// As [`Placement::sets`] has them.
    sets: [Lanes; 2],
    /// Not zero if the mover's king is attacked, and if the other is.
    threats: Lanes,
    checks: Lanes,
}

impl After {
    #[inline(always)]
    fn new<const WHITE: bool>(
        cpu: Avx2,
        mover: &Mover<'_, WHITE>,
        (role, from, to): Found,
    ) -> Self {
        let (ours, theirs) = (Mover::<WHITE>::COLOR, Mover::<WHITE>::ENEMY);
        let (cleared, filled) = (Bitboard::from(from) | to, Bitboard::from(to));
        let (sets, members) =
            (mover.state.placement.sets(), Placement::sets_of(Piece::new(ours, role)));
        let (cleared, filled) = (cpu.splat(cleared.0), cpu.splat(filled.0));
        let low = cpu.lanes(sets[0]).without(cleared) | cpu.lanes(members[0]) & filled;
        let high = cpu.lanes(sets[1]).without(cleared) | cpu.lanes(members[1]) & filled;

        let (us, them) = (cpu.splat(mover.us.0) ^ cleared, cpu.splat(mover.them.0).without(filled));
        let sides = if WHITE { [us, them] } else { [them, us] };
        let sliders = low.arranged::<0b11_10_11_10>() | high.arranged::<0>();
        let board = Board { cpu, sides, sliders, steppers: low.first_two_with(high) };
        let king = select_unpredictable(role == Role::King, to, mover.ours(Role::King).lowest());
        Self {
            sets: [low, high],
            threats: board.attacks_on(king, theirs),
            checks: board.attacks_on(mover.theirs(Role::King).lowest(), ours),
        }
    }

    /// Plays the move, which must not give check.
    #[inline(always)]
    fn commit<const WHITE: bool>(
        self,
        Position(state): &mut Position,
        found @ (role, from, to): Found,
    ) -> Move {
        let (piece, captures) =
            (Piece::new(Mover::<WHITE>::COLOR, role), state.placement.occupied().contains(to));
        state.note_move(piece, from, to, captures, is_double_step(found));
        state.placement = Placement::with_sets([self.sets[0].to_array(), self.sets[1].to_array()]);
        state.known_not_in_check = true;
        move_of(found)
    }
}

/// A placement with its sets in the lanes that [`Approaches`] has for them.
#[derive(Clone, Copy)]
struct Board {
    cpu: Avx2,
    sides: [Lanes; 2],
    sliders: Lanes,
    steppers: Lanes,
}

impl Board {
    #[inline(always)]
    fn attacks_on(&self, king: Square, by: Color) -> Lanes {
        let (Self { cpu, sides, sliders, steppers }, from) = (*self, &APPROACHES[king.index()]);
        let (occupied, attackers) = (sides[0] | sides[1], sides[by.index()]);
        let (up, down) = (cpu.lanes(from.up) & occupied, cpu.lanes(from.down) & occupied);
        // The nearest piece on a ray is its lowest bit one way, and the other way its highest,
        // which outweighs all the rest.
        let from_above = (up & sliders).without(up.minus_one());
        let below = down & sliders & attackers;
        (from_above | cpu.lanes(from.steps[by.index()]) & steppers) & attackers
            | below.exceeds(down ^ below)
    }
}
