//! The order in which a program is questioned.

use std::io;

use super::positions::Positions;
use super::search::Answers;
use super::survey::{Ground, Survey};
use super::tracer::{Copy, Followed, LONG_TRAIL, Tracer};
use super::tree::Birth;
use super::{hang, input, moves, search, stale, unset};
use crate::board::Board;
use crate::oracle;
use crate::problem::{AnswerPosition, Output};
use crate::trace::{Finding, Gap, Seen, Trace, Watch};

/// How many visits to each site the survey logs, and how many steps it lasts.
const SURVEY_VISITS: u32 = 256;
const SURVEY_STEPS: u64 = 150_000;

/// A board on which moves go on merging whichever come first, so that a board that has only slid,
/// or only merged, is seldom one that a whole move makes.
const LIVELY: [[u64; 5]; 5] =
    [[4, 0, 2, 0, 8], [0, 4, 4, 2, 4], [4, 2, 2, 8, 4], [2, 16, 2, 4, 16], [2, 4, 2, 0, 2]];

/// The cells and the tiles of a board on which nothing merges, for a program that cannot merge.
const SPARSE: [(usize, u64); 7] =
    [(1, 2), (8, 4), (10, 8), (12, 16), (19, 32), (21, 64), (23, 128)];

/// How the program itself failed on a board.
pub struct Failure<'a> {
    pub board: &'a Board,
    pub right: u64,
    /// What it printed, or `None` if it did not end well.
    pub output: Option<&'a Output>,
    pub position: AnswerPosition,
    /// Whether it was stopped at a limit.
    pub is_endless: bool,
}

/// Follows a program that may make `allowed` moves. One without a `failure` is never blamed.
///
/// # Errors
/// If the copy cannot be started.
pub fn follow(copy: &Copy, allowed: usize, failure: Option<&Failure>) -> io::Result<Trace> {
    let Some(failure) = failure else { return follow_passed(copy, allowed) };
    if failure.is_endless
        && let Some(hang) = hang::find(copy, failure.board, allowed)?
    {
        return Ok(Trace { findings: vec![hang], ..Trace::default() });
    }
    let mut trace = match tracer(copy, allowed)? {
        Some(mut tracer) => follow_failed(&mut tracer, failure)?,
        None => Trace::unfollowed(Gap::NoBoard),
    };
    if trace.gap.is_some() || trace.findings.is_empty() {
        trace.findings.extend(unset::find(copy, failure.board)?);
    }
    Ok(trace)
}

fn lively() -> Board {
    Board::from_fn(LIVELY.len(), LIVELY.len(), |row, col| LIVELY[row][col])
}

fn sparse() -> Board {
    let empty = Board::from_fn(LIVELY.len(), LIVELY.len(), |_, _| 0);
    SPARSE.into_iter().fold(empty, |board, (at, tile)| board.with(at, tile))
}

/// Finds the checkpoint: by right moves, else by the shape of the search, else by right slides.
fn tracer<'a>(copy: &'a Copy, allowed: usize) -> io::Result<Option<Tracer<'a>>> {
    let (outline, mut positions) = (copy.outline, Positions::default());
    for (board, grounds) in
        [(lively(), &[Ground::Boards, Ground::Shape][..]), (sparse(), &[Ground::Boards])]
    {
        let quotas = vec![SURVEY_VISITS; outline.sites.len()];
        let (log, _) = copy.log(&board, &Watch { quotas, ..copy.watch(&board, SURVEY_STEPS) })?;
        let survey = Survey::new(log, (&board).into(), outline, allowed, &mut positions);
        if let Some(checkpoint) =
            grounds.iter().find_map(|&it| survey.checkpoint(it, &mut positions))
        {
            return Ok(Some(Tracer { copy, outline, checkpoint, positions, allowed }));
        }
    }
    Ok(None)
}

fn follow_passed(copy: &Copy, allowed: usize) -> io::Result<Trace> {
    let board = lively();
    let Some(mut tracer) = tracer(copy, allowed)? else {
        return Ok(Trace::unfollowed(Gap::NoBoard));
    };
    let run = tracer.follow(&board, copy.pace, 0)?;
    debug(&tracer, &run);
    let right = oracle::answer(&board, allowed).ok();
    let is_right =
        |output: &Output| AnswerPosition::BOTH.iter().any(|&it| output.number(it) == right);
    Ok(if !run.output.as_ref().is_none_or(is_right) {
        Trace::unfollowed(Gap::CopyDiffers)
    } else if are_right(&run) && run.tree.checked() > 0 {
        Trace { moves: Some(run.tree.checked()), moves_are_right: true, ..Trace::default() }
    } else {
        Trace::unfollowed(Gap::NoBoard)
    })
}

fn debug(tracer: &Tracer, run: &Followed) {
    if std::env::var_os("TRACE_DEBUG").is_some() {
        let mut births = std::collections::BTreeMap::new();
        for node in &run.tree.nodes {
            *births
                .entry(format!("{:?}", node.birth).chars().take(5).collect::<String>())
                .or_insert(0) += 1;
        }
        let site = &tracer.outline.sites[tracer.checkpoint.place.site];
        eprintln!(
            "line {} {:?} {:?} {births:?} deepest {:?} complete {} out {:?}",
            site.line,
            site.kind,
            tracer.checkpoint,
            run.tree.nodes.iter().map(|it| it.moves).max(),
            run.log.is_complete,
            run.output
        );
        for id in run.tree.wrong().take(2) {
            eprintln!(
                "  {:?} -> {:?}",
                run.tree.parent(id).grid.to_rows(),
                run.tree.nodes[id].grid.to_rows()
            );
        }
    }
}

fn are_right(run: &Followed) -> bool {
    run.tree.born(|birth| [Birth::Wrong, Birth::Unknown].contains(&birth)).next().is_none()
}

fn follow_failed(tracer: &mut Tracer, failure: &Failure) -> io::Result<Trace> {
    let pace = tracer.copy.pace;
    // A run that has no end tells no more for being long.
    let steps = if failure.output.is_some() { 2 * pace } else { LONG_TRAIL };
    let failed = tracer.follow(failure.board, steps, LONG_TRAIL)?;
    debug(tracer, &failed);
    let is_alike = match (failure.output, &failed.output) {
        (Some(own), Some(copied)) => own.agrees_with(copied, failure.position),
        (None, Some(_)) => failure.is_endless,
        // A run that was cut short has given no answer to compare.
        (_, None) => failure.output.is_none() || !failed.log.is_complete,
    };
    if !is_alike {
        return Ok(Trace::unfollowed(Gap::CopyDiffers));
    }
    let mut runs = vec![failed, tracer.follow(&lively(), pace / 4, LONG_TRAIL)?];
    debug(tracer, &runs[1]);
    let moves = runs.iter().map(|run| run.tree.checked()).max().filter(|&count| count > 0);
    let moves_are_right = runs.iter().all(are_right);
    let findings = findings(tracer, &mut runs, failure)?;
    let is_blamed = findings.iter().any(|finding| matches!(finding.seen, Seen::WrongMove(_)));
    Ok(match moves.filter(|_| moves_are_right || !findings.is_empty()) {
        Some(_) => {
            Trace { findings, moves, moves_are_right: moves_are_right && !is_blamed, gap: None }
        }
        None => Trace::unfollowed(Gap::NoBoard),
    })
}

fn findings(
    tracer: &mut Tracer,
    runs: &mut Vec<Followed>,
    failure: &Failure,
) -> io::Result<Vec<Finding>> {
    for run in runs.iter() {
        if let Some(misread) = input::find(tracer, run)? {
            return Ok(vec![misread]);
        }
    }
    // These boards are kept in some form of the program's own.
    if !tracer.checkpoint.holds_input {
        return Ok(Vec::new());
    }
    let stale = stale::find(tracer, runs)?;
    let mut findings = Vec::new();
    if stale.as_ref().is_none_or(|stale| !stale.is_partial) {
        findings.extend(moves::find(tracer, runs, stale.is_some())?);
    }
    let has_wrong_moves = !runs.iter().all(are_right);
    if let Some(stale) = stale {
        findings.push(stale.finding);
    } else if runs[0].output.is_some() && (!has_wrong_moves || !findings.is_empty()) {
        let printed = failure.output.and_then(|output| output.number(failure.position));
        let answers = Answers { right: failure.right, printed };
        findings.extend(search::find(tracer, runs, answers, has_wrong_moves)?);
    }
    Ok(findings)
}
