//! Where a program chooses the code for a direction, and where it turns its board.

use crate::board::{Board, Direction};
use crate::problem::Move;
use crate::run::LaunchResult;
use crate::source::{Outline, SiteId, SiteKind};
use crate::trace::locate::{Mover, Replay};
use crate::trace::record::parting;

/// The branch at which a run in this direction last parts from one in another, and what it leads
/// to. A program that takes its direction from a table has no such branch.
pub fn branch(mover: &Mover, asked: Direction) -> LaunchResult<Vec<SiteId>> {
    // This board is its own every image, so only the direction can part two runs.
    let board = Board::from_fn(4, 4, |row, col| if row % 3 > 0 && col % 3 > 0 { 2 } else { 0 });
    let steps = |direction| {
        let recording =
            mover.recorder.trail(&mover.stimulus(&Move { board: board.clone(), direction }));
        recording.map(|it| mover.recorder.read(it).0.steps)
    };
    let (own, mut latest) = (steps(asked)?, None);
    for other in Direction::ALL.into_iter().filter(|&other| other != asked) {
        latest = latest.max(parting(&own, &steps(other)?));
    }
    let Some(at @ 1..) = latest else { return Ok(Vec::new()) };

    let (outline, before, taken) = (mover.recorder.outline, own[at - 1].site, own[at].site);
    let decides = |&site: &SiteId| matches!(outline.kind(site), SiteKind::Branch | SiteKind::Loop);
    // An `elif` takes no step of its own, so it is found by what lies in it.
    let around = outline.sites[taken].parent.filter(|&it| it >= before);
    let branch = around.or(Some(before).filter(decides));
    let sites = branch.into_iter().chain(Some(taken).filter(|&it| outline.is_statement(it)));
    Ok(sites.collect())
}

/// What last turned the board into what was printed: a call or a statement, and its loops.
pub fn last_turn(outline: &Outline, replay: &Replay, printed: &[i64]) -> Vec<SiteId> {
    let mut made = replay.changes.iter().filter(|it| it.grid.cells == printed && !it.is_at_entry);
    let Some(last) = made.rfind(|it| it.by.is_some()) else { return Vec::new() };
    // Where the move itself made it, the turn that is missing has no line.
    if !replay.changes.iter().any(|it| it.at < last.at && it.position == last.position) {
        return Vec::new();
    }
    let mut calls = replay
        .calls(last.at.saturating_sub(1), outline)
        .into_iter()
        .filter_map(|(_, caller)| caller);
    // The innermost call is that of the routine that turns.
    let site = calls.next_back().or(last.by);
    site.into_iter().flat_map(|site| outline.with_loops(site)).collect()
}
