//! Recognises what lies between the harness and an engine, so that it hides no fault behind it.

use super::fit::EngineModels;
use crate::board::{Board, Direction, Symmetry};
use crate::faults::{FaultKind, orders};
use crate::protocol::{Reply, ReplyPart, Turn, TurnKind};
use crate::verify::diagnosis::FEWEST_WRONG;
use crate::verify::engine::Defect;
use crate::verify::engine::sample::Sample;
use crate::verify::{Diagnosis, VerifyError};

/// A mistake of the adapter's is judged on so many of the lightest moves, which the engine's own
/// faults touch least.
const JUDGED: usize = 120;

/// The defect of an engine that adds a tile of its own to most moves, where none is wanted.
pub fn own_tiles(samples: &[Sample]) -> Option<Defect> {
    let has_room = |Sample { turn, .. }: &&Sample| {
        turn.kind != TurnKind::Key && turn.has_moved() && !turn.after.is_full()
    };
    // A given tile that only lands in the wrong cell keeps its value.
    let ignores_given = samples.iter().any(|Sample { turn, got, .. }| {
        in_place_of_given(turn, got)
            .zip(turn.spawn)
            .is_some_and(|(own, (_, given))| own != given as i64)
    });
    let has_grown = |Sample { turn, got, .. }: &&Sample| {
        let total = got.to_board(&turn.before).map(|got| got.total());
        let is_beside = [2, 4].iter().any(|tile| total == Some(turn.after.total() + tile));
        is_beside || ignores_given && in_place_of_given(turn, got).is_some()
    };
    // A tile where there was one before may be a copy that was left behind.
    let has_new_tile = |Sample { turn, got, .. }: &&Sample| {
        let was_empty = |at: usize| turn.before.cells()[at] == 0 && turn.after.cells()[at] == 0;
        (0..got.cells.len()).any(|at| got.cells[at] != 0 && was_empty(at))
    };
    let moves = samples.iter().filter(has_room);
    let grown = moves.clone().filter(has_grown);
    let with_new_tile = grown.clone().filter(has_new_tile);

    let [all, grown, new] = [moves.count(), grown.count(), with_new_tile.clone().count()];
    let is_usual = 3 * grown >= 2 * all && 4 * new >= grown && new >= FEWEST_WRONG;
    Defect::among(with_new_tile, Diagnosis::naming(FaultKind::AdapterSpawnsTile, None))
        .filter(|_| is_usual)
}

/// The tile that follows a right slide in another cell than the one that the harness gave.
fn in_place_of_given(turn: &Turn, got: &Reply) -> Option<i64> {
    let (mut cells, (given, _)) = (turn.slid().signed_cells(), turn.spawn?);
    let (at, tile) = got.new_tile_beside(&cells)?;
    cells[at] = tile;
    (cells == got.cells && at != given).then_some(tile)
}

/// What an adapter does to a request on its way in, or to a reply on its way out.
#[derive(Clone, Copy)]
enum Mistake {
    Directions([Direction; 4]),
    TurnsIn(Symmetry),
    TurnsOut(Symmetry),
    ExponentsOut,
}

impl Mistake {
    fn all() -> impl Iterator<Item = Self> {
        let turns = Symmetry::all().skip(1).flat_map(|it| [Self::TurnsIn(it), Self::TurnsOut(it)]);
        orders().skip(1).map(Self::Directions).chain(turns).chain([Self::ExponentsOut])
    }

    /// The sample as the engine itself saw and answered it.
    fn undo(self, sample: &Sample) -> Result<Option<Sample>, VerifyError> {
        let Turn { kind, before, direction, past, bounds, .. } = sample.turn.clone();
        let Some(direction) = direction else { return Ok(None) };
        let (mut seen, mut got) = ((before.clone(), direction), sample.got.clone());
        match self {
            Self::Directions(order) => (seen.1, got.legal) = (order[direction as usize], None),
            _ if kind != TurnKind::Move || got.cells.len() != before.cells().len() => {
                return Ok(None);
            }
            Self::TurnsIn(symmetry) => {
                seen.0 = Board::unchecked(before.cols(), symmetry.board(&before).cells().to_vec());
            }
            Self::TurnsOut(symmetry) => {
                let places = Board::unchecked(before.cols(), (0..got.cells.len() as u64).collect());
                let shown = symmetry.board(&places);
                let cells = shown.cells().iter().zip(&sample.got.cells);
                cells.for_each(|(&at, &cell)| got.cells[at as usize] = cell);
            }
            Self::ExponentsOut => {
                let tile = |&cell: &i64| {
                    if (0..60).contains(&cell) { Board::tile(cell as u8) as i64 } else { cell }
                };
                got = Reply { cells: got.cells.iter().map(tile).collect(), ..got };
            }
        }
        let request = sample.request.as_ref().map(|it| it.mode().request(seen.0.clone(), seen.1));
        let turn = Turn::new(kind, seen.0, Some(seen.1), past, bounds)?;
        let turn = if turn.depends_on(&got) { turn.settled(&got)? } else { turn };
        Ok(Some(Sample { request, turn, got }))
    }

    fn mends(self, sample: &Sample) -> Result<bool, VerifyError> {
        Ok(self.undo(sample)?.is_some_and(|undone| has_right_cells(&undone)))
    }
}

fn has_right_cells(sample: &Sample) -> bool {
    sample.wrong_part() != Some(ReplyPart::Board)
}

/// Whether undoing a mistake does more harm than good in some direction. It would then be said of
/// moves that do not show it.
fn spoils_a_direction(judged: &[&Sample], mends: &[bool]) -> bool {
    Direction::ALL.into_iter().any(|way| {
        let moves = judged.iter().zip(mends).filter(|(it, _)| it.turn.direction == Some(way));
        let right = moves.clone().filter(|(sample, _)| has_right_cells(sample)).count();
        moves.filter(|&(_, &is_mended)| is_mended).count() < right
    })
}

/// The adapter's defect, and the samples as they will be without it.
pub fn mended(
    models: &EngineModels,
    samples: &[Sample],
) -> Result<Option<(Defect, Vec<Sample>)>, VerifyError> {
    let is_free = |sample: &&Sample| matches!(sample.turn.kind, TurnKind::Move | TurnKind::Key);
    let mut moves: Vec<_> = samples.iter().filter(is_free).collect();
    moves.retain(|sample| sample.turn.before.largest() > 0);
    moves.sort_by_cached_key(|sample| {
        (sample.turn.before.tiles().count(), sample.turn.before.total())
    });
    let judged = &moves[..JUDGED.min(moves.len())];
    let wrong = judged.iter().filter(|sample| !has_right_cells(sample)).count();

    // Undoing it must take away two thirds of what is wrong, or more.
    let mut best = (wrong / 3, None);
    for mistake in Mistake::all().filter(|_| wrong >= JUDGED / 8) {
        let mends = judged.iter().map(|sample| mistake.mends(sample));
        let mends = mends.collect::<Result<Vec<_>, _>>()?;
        let left = mends.iter().filter(|&&it| !it).count();
        if left < best.0 && !spoils_a_direction(judged, &mends) {
            best = (left, Some(mistake));
        }
    }
    let (_, Some(mistake)) = best else { return Ok(None) };

    let (mut explained, mut mended) = (Vec::new(), Vec::new());
    for sample in samples {
        match mistake.undo(sample)? {
            Some(undone) => {
                explained.extend(has_right_cells(&undone).then_some(sample));
                mended.push(undone);
            }
            None if sample.turn.direction.is_none() => mended.push(sample.clone()),
            None => (),
        }
    }
    let diagnosis = models.fit(&explained, ReplyPart::Board, false);
    let wrong = explained.into_iter().filter(|sample| !has_right_cells(sample));
    let defect = Defect::among(wrong, diagnosis).filter(|it| !it.diagnosis.causes.is_empty());
    Ok(defect.map(|defect| (defect, mended)))
}
