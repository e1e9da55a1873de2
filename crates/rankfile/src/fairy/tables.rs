//! A definition as tables: for each piece on each square, the steps that it can take.

use alloc::format;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use super::FairyPiece;
use super::definition::catalog::{Kind, Kinds};
use super::definition::rules::Rules;
use super::piece::paths::{self, EMPTY, FACING, Step, Terrain};
use super::piece::{Gait, Manner, Origin};
use super::region::{RANK_STRIDE, Region, Square};
use crate::chess::Color;
use crate::grid::BoardDirection;

pub(super) struct Tables {
    pub(super) rules: Rules,
    /// The kinds that the game has.
    pub(super) kinds: Kinds,
    /// The words of a [`Region`] that the board reaches into.
    pub(super) words: usize,
    /// Whether a game can end while there are moves to make.
    pub(super) has_early_ends: bool,
    /// Whether pins and checks on one king do not tell which moves are legal.
    pub(super) needs_trial_moves: bool,
    /// By kind: the piece that it is after a promotion as in shogi.
    pub(super) promoted_forms: Vec<Option<Arc<FairyPiece>>>,
    pieces: Vec<Option<Arc<FairyPiece>>>,
    /// By kind and colour.
    moves: Vec<PieceTable>,
    /// By colour, as [`PieceTable::attackers`] for all its pieces together.
    attackers: [Vec<u64>; 2],
}

/// The moves of one colour's piece.
#[derive(Default)]
pub(super) struct PieceTable {
    steps: Vec<Step>,
    spans: Vec<Span>,
    /// For each target, the words of the region from which the piece might capture there.
    attackers: Vec<u64>,
    /// Where it could never move again.
    stuck: Vec<bool>,
    /// What it is worth, in hundredths of a pawn.
    pub(super) value: i32,
}

/// Where the steps from one square lie. The four parts follow each other.
#[derive(Clone, Copy, Default)]
struct Span {
    bounds: [u32; 5],
    may_repeat: bool,
    may_change: bool,
}

/// The steps of a piece from one square.
pub(super) struct Steps<'a> {
    /// The lines of a single step, which need no walk.
    pub(super) leaps: &'a [Step],
    pub(super) lines: &'a [Step],
    /// The lines that are open only as a first move.
    pub(super) first_moves: &'a [Step],
    /// Whether two lines can end on one square.
    pub(super) may_repeat: bool,
    /// Whether a move may promote, or end where the piece would be stuck.
    pub(super) may_change: bool,
}

impl PieceTable {
    #[inline(always)]
    pub(super) fn steps(&self, from: Square) -> Steps<'_> {
        let Span { bounds, may_repeat, may_change } = self.spans[from.index()];
        let part = |index: usize| &self.steps[bounds[index] as usize..bounds[index + 1] as usize];
        Steps { leaps: part(0), lines: part(1), first_moves: part(2), may_repeat, may_change }
    }

    /// Every line from a square, with those along which two kings may not face each other.
    #[inline(always)]
    pub(super) fn all_steps(&self, from: Square) -> &[Step] {
        let bounds = self.spans[from.index()].bounds;
        &self.steps[bounds[0] as usize..bounds[4] as usize]
    }

    #[inline(always)]
    pub(super) fn may_attack(&self, from: Square, target: Square, words: usize) -> bool {
        self.attackers[target.index() * words + from.index() / 64] >> (from.index() % 64) & 1 != 0
    }

    pub(super) fn is_stuck(&self, square: Square) -> bool {
        self.stuck[square.index()]
    }

    fn new(rules: &Rules, kind: Kind, piece: &FairyPiece, color: Color) -> Self {
        let (size, side) = (rules.size, color.index());
        let terrain = terrain(rules, color);
        let squares = size.rows * RANK_STRIDE;
        let mut table = Self {
            spans: vec![Span::default(); squares],
            attackers: vec![0; squares * size.words()],
            stuck: vec![false; squares],
            ..Self::default()
        };
        let part_of = |gait: &Gait| match gait.origin {
            Origin::FirstMove | Origin::TripleStep => 2,
            _ => usize::from(gait.range != 1 || gait.manner != Manner::Free),
        };
        let mut reach = 0;
        for from in size.squares() {
            let start = table.steps.len();
            let mut bounds = [start as u32; 5];
            for part in 0..3 {
                for &gait in piece.gaits.iter().filter(|gait| part_of(gait) == part) {
                    terrain.add_line(piece, gait, from, &mut table.steps);
                }
                bounds[part + 1] = table.steps.len() as u32;
            }
            let (mut quiet, mut capturing, mut may_repeat) = (Region::EMPTY, Region::EMPTY, false);
            for step in &table.steps[start..] {
                for (targets, lands) in [(&mut quiet, EMPTY), (&mut capturing, !EMPTY)] {
                    if step.lands & lands != 0 {
                        may_repeat |= targets.contains(step.square);
                        targets.insert(step.square);
                    }
                }
            }
            table.stuck[from.index()] = table.steps.len() == start;
            reach += weight(&table.steps[start..]);
            if kind == Kind::KING && rules.flying_general {
                add_facing_lines(&terrain, from, &mut table.steps);
            }
            bounds[4] = table.steps.len() as u32;
            for step in table.steps[start..].iter().filter(|step| step.lands & !EMPTY != 0) {
                table.attackers[step.square.index() * size.words() + from.index() / 64] |=
                    1 << (from.index() % 64);
            }
            table.spans[from.index()] = Span { bounds, may_repeat, may_change: false };
        }

        let promotes =
            rules.promotion_pawns[side].contains(kind) || rules.of(kind).promotes_to.is_some();
        let is_in_zone = |square| promotes && rules.promotion_region[side].contains(square);
        for from in size.squares() {
            let changes = |to| is_in_zone(to) || (rules.immobility_illegal && table.is_stuck(to));
            table.spans[from.index()].may_change =
                is_in_zone(from) || table.all_steps(from).iter().any(|step| changes(step.square));
        }
        // An engine's values are on a scale where a rook has 1276.
        let given = rules.of(kind).value.map(|value| value * 500 / 1276);
        table.value = given.unwrap_or(30 + reach / (size.rows * size.columns) as i32);
        table
    }
}

/// A guess at what some moves are worth: near squares count more, since far ones are often hidden.
fn weight(steps: &[Step]) -> i32 {
    let of_line = |line: &[Step]| -> i32 {
        let share = if line[0].beyond > 0 { 2 } else { 1 };
        let of_step = |(distance, step): (usize, &Step)| {
            let uses =
                16 * i32::from(step.lands & EMPTY != 0) + 38 * i32::from(step.lands & !EMPTY != 0);
            uses * 3 / (3 + distance as i32) / share
        };
        line.iter().enumerate().map(of_step).sum()
    };
    paths::lines(steps).map(of_line).sum()
}

fn terrain(rules: &Rules, color: Color) -> Terrain {
    let (size, side, river) = (rules.size, color.index(), rules.soldier_promotion_rank);
    Terrain {
        size,
        color,
        first_move: if rules.double_step { rules.double_step_region[side] } else { Region::EMPTY },
        triple_step: rules.triple_step_region[side],
        past_river: Region::ranks(
            (river..size.rows).map(|rank| color.pick(rank, size.rows - 1 - rank)),
        ),
    }
}

fn add_facing_lines(terrain: &Terrain, from: Square, steps: &mut Vec<Step>) {
    use BoardDirection as Way;
    let size = terrain.size;
    for way in [Way::NORTH, Way::EAST, Way::SOUTH, Way::WEST] {
        let ray = size.position(from).ray(way, size.rows, size.columns);
        let length = ray.clone().count();
        steps.extend(ray.filter_map(|position| size.square(position)).enumerate().map(
            |(index, square)| Step {
                square,
                lands: FACING,
                rest: (length - 1 - index) as u8,
                beyond: 0,
            },
        ));
    }
}

impl Tables {
    pub(super) fn new(mut rules: Rules) -> Self {
        let kinds = rules.kinds();
        // A rule may still name a piece that a later section took away.
        for of in &mut rules.pieces {
            of.promotes_to.take_if(|kind| !kinds.contains(*kind));
            if let Some(piece) = &mut of.piece {
                piece.regions = of.mobility.map(|region| region.unwrap_or(Region::ALL));
            }
        }
        rules.promotion_choices.iter_mut().for_each(|choices| choices.0 &= kinds.0);

        let pieces: Vec<_> = rules.pieces.iter().map(|of| of.piece.clone().map(Arc::new)).collect();
        let promoted_forms = (rules.pieces.iter())
            .map(|of| {
                let (before, after) =
                    (of.piece.as_ref()?, rules.of(of.promotes_to?).piece.clone()?);
                let (letter, name) = (before.letter, format!("promoted {}", before.name));
                Some(Arc::new(FairyPiece {
                    letter,
                    name,
                    symbols: None,
                    is_promoted: true,
                    ..after
                }))
            })
            .collect();
        let moves: Vec<_> =
            (Kinds::ALL.iter().flat_map(|kind| Color::ALL.map(|color| (kind, color))))
                .map(|(kind, color)| match &pieces[kind.index()] {
                    Some(piece) => PieceTable::new(&rules, kind, piece, color),
                    None => PieceTable::default(),
                })
                .collect();
        let attackers = Color::ALL.map(|color| {
            let mut all = vec![0; rules.size.rows * RANK_STRIDE * rules.size.words()];
            for table in moves.iter().skip(color.index()).step_by(2) {
                all.iter_mut().zip(&table.attackers).for_each(|(all, own)| *all |= own);
            }
            all
        });

        let king = Kind::KING;
        let king_comes_or_goes = rules.of(king).promotes_to.is_some()
            || rules.pieces.iter().any(|of| of.promotes_to == Some(king))
            || (rules.promotion_choices.iter().chain(&rules.promotion_pawns))
                .any(|set| set.contains(king));
        Self {
            kinds,
            words: rules.size.words(),
            has_early_ends: rules.extinction_value.is_some()
                || rules.flag_region != [Region::EMPTY; 2]
                || rules.check_counting
                || rules.connect_n > 0,
            needs_trial_moves: rules.extinction_pseudo_royal
                || !rules.checking
                || king_comes_or_goes,
            promoted_forms,
            pieces,
            moves,
            attackers,
            rules,
        }
    }

    #[inline(always)]
    pub(super) fn moves(&self, kind: Kind, color: Color) -> &PieceTable {
        &self.moves[2 * kind.index() + color.index()]
    }

    /// The words of the region from which some piece of `by` might capture on `target`.
    #[inline(always)]
    pub(super) fn attackers(&self, target: Square, by: Color) -> &[u64] {
        &self.attackers[by.index()][target.index() * self.words..][..self.words]
    }

    /// A piece that the game has.
    pub(super) fn piece(&self, kind: Kind) -> &Arc<FairyPiece> {
        self.pieces[kind.index()].as_ref().expect("only the game's own pieces come into play")
    }

    /// The letter that SAN has for a piece.
    pub(super) fn san_letter(&self, kind: Kind) -> char {
        self.rules.of(kind).alias.unwrap_or(self.piece(kind).letter)
    }
}
