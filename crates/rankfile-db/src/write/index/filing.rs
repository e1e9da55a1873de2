//! Works out what each game is filed under.

use rankfile::chess::Move;
use rankfile::chess::variant::VariantPosition;

use super::lines::Line;
use super::plan::{Plan, exact_key, posting};
use crate::format::catalog::MOST_INDEXED_ROWS;
use crate::format::facts::Facts;
use crate::format::keys::{self, Fewest};
use crate::format::moves::play;

/// What some rows are filed under.
#[derive(Default)]
pub(super) struct Filing {
    /// Each a key above a row.
    pub(super) postings: Vec<u64>,
    /// Each a common position's rank above a row and its move: see [`row_and_code`].
    pub(super) visits: Vec<u64>,
    pub(super) facts: Vec<Facts>,
    pub(super) fewest: Vec<u32>,
    pub(super) diagrams: Vec<u32>,
    /// Room for those of one game.
    stretches: Vec<Stretch>,
    stops: Vec<CrowdedStop>,
}

/// The plies of a game that have one structure.
struct Stretch {
    structure: u32,
    first_ply: u32,
    is_crowded: bool,
}

struct CrowdedStop {
    key: u32,
    /// That of the common position that it may be.
    place: Option<u32>,
    position: VariantPosition,
    played: Option<Move>,
}

/// Adds the positions of the stretches that are crowded.
fn crowded_stops(line: &Line<'_>, stretches: &[Stretch], stops: &mut Vec<CrowdedStop>) {
    let Some((mut position, mut moves)) = line.start() else { return };
    let wanted = stretches.iter().rposition(|it| it.is_crowded).map_or(0, |last| last + 1);
    for (index, stretch) in stretches[..wanted].iter().enumerate() {
        for _ in stretch.first_ply..stretches.get(index + 1).map_or(u32::MAX, |it| it.first_ply) {
            let played = moves.next();
            if stretch.is_crowded {
                stops.push(CrowdedStop {
                    key: exact_key(&position),
                    place: None,
                    position,
                    played,
                });
            }
            let Some(played) = played else { return };
            play(&mut position, played);
        }
    }
}

/// The bits of a visit that hold a move's code, and a flag for there being none.
const MOVE_BITS: u32 = 17;
const NO_MOVE: u64 = 1 << 16;

#[inline]
pub(super) fn row_and_code(visit: u64) -> (u32, Option<u16>) {
    let code = (visit & NO_MOVE == 0).then_some(visit as u16);
    ((visit >> MOVE_BITS) as u32 % MOST_INDEXED_ROWS, code)
}

impl Filing {
    /// The tables are too large for the cache. Each is asked in a loop of its own, in which the
    /// misses overlap; that gains more than replaying a game's start again costs.
    pub(super) fn add(&mut self, line: Line<'_>, plan: &Plan) {
        let (mut fewest, Filing { stretches, stops, postings, .. }) = (Fewest::ALL, &mut *self);
        let is_game = line.walk(|stop| {
            if stop.is_new_structure {
                fewest.see(stop.counts);
                stretches.push(Stretch {
                    structure: stop.structure,
                    first_ply: stop.ply,
                    is_crowded: false,
                });
            }
        });
        stretches.iter_mut().for_each(|it| it.is_crowded = plan.is_crowded(it.structure));
        postings.extend(
            stretches.iter().filter(|it| !it.is_crowded).map(|it| posting(it.structure, line.row)),
        );
        crowded_stops(&line, stretches, stops);
        stretches.clear();
        stops.iter_mut().for_each(|stop| stop.place = plan.place_of(stop.key));
        for stop in stops.iter_mut() {
            let occupied = stop.position.placement().occupied();
            stop.place = stop
                .place
                .filter(|&it| plan.common[it as usize].position.placement().occupied() == occupied);
        }
        for CrowdedStop { key, place, position, played } in &self.stops {
            let common = place.map(|place| &plan.common[place as usize]);
            match common.filter(|common| keys::is_same(&common.position, position)) {
                Some(common) => {
                    let played = played.map_or(NO_MOVE, |played| played.encode().into());
                    let rank = u64::from(common.rank) << plan.rank_shift;
                    self.visits.push(rank | u64::from(line.row) << MOVE_BITS | played);
                }
                None => self.postings.push(posting(*key, line.row)),
            }
        }
        self.stops.clear();
        self.facts.push(line.facts());
        self.fewest.push(if is_game { fewest } else { Fewest::default() }.encode());
        self.diagrams.extend((!is_game).then_some(line.row));
    }
}
