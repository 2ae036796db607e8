//! Where a program chooses the code for a direction.

use std::io;

use super::{MoveCopy, parting, trail};
use crate::board::{Board, Direction};
use crate::problem::Move;
use crate::trace::{SiteId, SiteKind};

/// The branch at which a run in this direction last parts from one in another, and what it leads
/// to. A program that takes its direction from a table has no such branch.
pub fn lines(copy: &MoveCopy, asked: Direction) -> io::Result<Vec<usize>> {
    // This board is its own every image, so only the direction can part two runs.
    let board = Board::from_fn(4, 4, |row, col| if row % 3 > 0 && col % 3 > 0 { 2 } else { 0 });
    let steps = |direction| {
        let input = [Move { board: board.clone(), direction }];
        copy.log(&input, &trail(copy, &input)).map(|(log, _)| log.steps)
    };
    let (own, mut latest) = (steps(asked)?, None);
    for other in Direction::ALL.into_iter().filter(|&other| other != asked) {
        latest = latest.max(parting(&own, &steps(other)?));
    }
    let Some(at @ 1..) = latest else { return Ok(Vec::new()) };

    let (outline, before, taken) = (copy.outline, own[at - 1].site, own[at].site);
    let decides = |&site: &SiteId| matches!(outline.kind(site), SiteKind::Branch | SiteKind::Loop);
    // An `elif` takes no step of its own, so it is found by what lies in it.
    let around = outline.sites[taken].parent.filter(|&it| it >= before);
    let branch = around.or(Some(before).filter(decides));
    let sites = branch.into_iter().chain(Some(taken).filter(|&it| outline.is_statement(it)));
    Ok(sites.map(|site| outline.line(site)).collect())
}
