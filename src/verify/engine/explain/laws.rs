//! Says which law a wrong reply breaks, and where such replies were seen. It guesses at no code.

use super::moved_line::{MovedLine, NewTile};
use crate::board::{Board, Direction};
use crate::protocol::{ReplyPart, TurnKind};
use crate::verify::engine::WrongTurn;
use crate::verify::engine::sample::Sample;

/// The most laws that are told of one defect.
const TOLD: usize = 3;

/// What is wrong with a reply, as plainly as it can be seen. A name here is an id in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum ReplyLaw {
    WrongCellCount,
    NotATile,
    TileLeavesLine,
    TileLost,
    TileGained,
    GapLeft,
    PairUnmerged,
    TooManyMerges,
    TilesOutOfOrder,
    /// The first that is not of the slide.
    NewTileMissing,
    NewTileUnearned,
    SeveralNewTiles,
    WrongNewTile,
    WrongStart,
    NotAsLoaded,
    ScoreTooLow,
    ScoreTooHigh,
    MovedWhenIdle,
    IdleWhenMoved,
    /// The first that is of the board alone, however it came about.
    LegalMoveMissing,
    IdleMoveListed,
    OverTooSoon,
    /// No one reply shows it.
    StopsTooSoon,
    NotOver,
    WonTooSoon,
    NotWon,
}

/// A law, and what the replies that break it have in common.
#[derive(Clone, Debug)]
pub struct Breach {
    pub law: ReplyLaw,
    pub count: usize,
    /// There are none at the start of a game, or for a law of the board alone.
    pub directions: Vec<Direction>,
    /// The one line of several, counted from 0, that is all that goes wrong.
    pub line: Option<usize>,
    /// The least and the most of the largest tiles that those moves hold or make.
    pub largest: (u64, u64),
}

impl ReplyLaw {
    pub fn is_of_the_slide(self) -> bool {
        self < Self::NewTileMissing
    }

    pub fn broken_by(sample: &Sample) -> Option<Self> {
        let (expected, got) = (&sample.turn.expected, &sample.got);
        let either = |is_first, first, second| if is_first { first } else { second };
        Some(match sample.wrong_part()? {
            ReplyPart::Board => Self::of_board(sample),
            ReplyPart::Score => {
                either(got.score < expected.score, Self::ScoreTooLow, Self::ScoreTooHigh)
            }
            ReplyPart::Moved => either(got.moved?, Self::MovedWhenIdle, Self::IdleWhenMoved),
            ReplyPart::Legal => {
                let listed = got.get_legal()?;
                let has_all = expected.get_legal()?.iter().all(|legal| listed.contains(legal));
                either(has_all, Self::IdleMoveListed, Self::LegalMoveMissing)
            }
            ReplyPart::Over => either(got.over?, Self::OverTooSoon, Self::NotOver),
            ReplyPart::Won => either(got.won?, Self::WonTooSoon, Self::NotWon),
        })
    }

    fn of_board(sample: &Sample) -> Self {
        let Sample { turn, got, .. } = sample;
        if got.cells.len() != turn.before.cells().len() {
            return Self::WrongCellCount;
        }
        let Some(board) = got.to_board(&turn.before) else { return Self::NotATile };
        match turn.kind {
            TurnKind::Reset => return Self::WrongStart,
            TurnKind::Load => return Self::NotAsLoaded,
            TurnKind::Key => {
                if let Some(law) = Self::of_new_tiles(&turn.slid(), &board, turn.has_moved()) {
                    return law;
                }
            }
            TurnKind::Move | TurnKind::Play => (),
        }
        let lines = MovedLine::all_of(sample);
        let laws: Vec<_> = lines.iter().filter(|line| line.is_wrong()).map(Self::of_line).collect();
        let has_moved_over = laws.contains(&Self::TileLost) && laws.contains(&Self::TileGained);
        match laws.into_iter().min() {
            Some(_) if has_moved_over => Self::TileLeavesLine,
            Some(law) => law,
            // Only the cell of the harness's new tile is wrong.
            None => Self::WrongNewTile,
        }
    }

    /// What is wrong with the new tiles, if every other tile is in its place.
    fn of_new_tiles(slid: &Board, got: &Board, has_moved: bool) -> Option<Self> {
        let differing = slid.cells().iter().zip(got.cells()).filter(|(right, got)| right != got);
        let were_empty: Vec<bool> = differing.map(|(&right, _)| right == 0).collect();
        match were_empty[..] {
            _ if were_empty.contains(&false) => None,
            [] => Some(Self::NewTileMissing),
            _ if !has_moved => Some(Self::NewTileUnearned),
            [_] => Some(Self::WrongNewTile),
            _ => Some(Self::SeveralNewTiles),
        }
    }

    pub(super) fn of_line(line: &MovedLine) -> Self {
        let (mut got, total) = (line.got.clone(), line.right.iter().sum::<i64>());
        let excess = got.iter().sum::<i64>() - total;
        let new_tile = match line.new_tile {
            NewTile::None => None,
            NewTile::At(given) => Some(given),
            NewTile::Anywhere => got.iter().rposition(|&cell| cell == excess && cell <= 4),
        };
        new_tile.iter().for_each(|&at| got[at] = 0);

        let tiles = |cells: &[i64]| cells.iter().filter(|&&cell| cell != 0).count();
        match got.iter().sum::<i64>() {
            less if less < total => Self::TileLost,
            more if more > total => Self::TileGained,
            _ if got[..tiles(&got)].contains(&0) => Self::GapLeft,
            _ if tiles(&got) > tiles(&line.right) => Self::PairUnmerged,
            _ if tiles(&got) < tiles(&line.right) => Self::TooManyMerges,
            _ => Self::TilesOutOfOrder,
        }
    }
}

impl WrongTurn {
    pub fn law(&self) -> Option<ReplyLaw> {
        ReplyLaw::broken_by(&self.sample()?)
    }
}

/// The laws that wrong samples break: that of the lightest, then the most often broken.
pub fn breaches(wrong: &[&Sample]) -> Vec<Breach> {
    let mut broken: Vec<_> =
        wrong.iter().filter_map(|&it| Some((ReplyLaw::broken_by(it)?, it))).collect();
    let shown = broken.iter().min_by_key(|(_, sample)| sample.weight()).map(|&(law, _)| law);
    broken.sort_by_key(|&(law, _)| law);
    let mut breaches: Vec<_> = broken.chunk_by(|a, b| a.0 == b.0).map(breach).collect();
    breaches.sort_by_key(|breach| (Some(breach.law) != shown, usize::MAX - breach.count));
    // A rare one may be no more than a new tile that was mistaken for another.
    breaches.retain(|breach| Some(breach.law) == shown || 10 * breach.count >= wrong.len());
    breaches.truncate(TOLD);
    breaches
}

pub fn breach(broken: &[(ReplyLaw, &Sample)]) -> Breach {
    let (law, samples) = (broken[0].0, broken.iter().map(|&(_, sample)| sample));
    let is_seen = |way: &Direction| samples.clone().any(|it| it.turn.direction == Some(*way));
    let largest = samples.clone().map(|sample| sample.turn.slid().largest());

    let lines = samples.clone().filter(|_| law.is_of_the_slide()).flat_map(MovedLine::all_of);
    let mut indices: Vec<_> =
        lines.filter(|it| it.is_wrong() && it.count > 1).map(|it| it.index).collect();
    indices.dedup();
    Breach {
        law,
        count: broken.len(),
        directions: Direction::ALL
            .into_iter()
            .filter(is_seen)
            .filter(|_| law < ReplyLaw::LegalMoveMissing)
            .collect(),
        line: (indices.len() == 1).then(|| indices[0]),
        largest: (largest.clone().min().unwrap_or(0), largest.max().unwrap_or(0)),
    }
}
