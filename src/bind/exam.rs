//! Verifies what has been bound, by the rules of its house.

use std::time::Duration;

use super::binding::{Binding, Difference, Unreached};
use super::engines::{Player, Slider};
use super::seat::Seat;
use super::study::Lore;
use super::{Wishes, replay};
use crate::board::Direction;
use crate::cases::engine::{Scope, all_series};
use crate::faults::FaultKind;
use crate::protocol::{Dealing, Mode, ReplyPart, Request};
use crate::verify::engine::play::NewTiles;
use crate::verify::engine::{self, Defect, EnginePlan, ReplyLaw};
use crate::verify::{Body, Progress, Verification, VerifyError};

/// Slow functions get a sample of the cases that takes no longer than this.
const SLIDING_TIME: Duration = Duration::from_secs(12);

/// Fills in what `binding` has yet to say, and gives the scope of its house too.
pub fn of_game(
    seat: &mut Seat,
    lore: &mut Lore,
    wishes: &Wishes,
    plan: &EnginePlan,
    binding: &mut Binding,
) -> Result<(Verification, Scope), VerifyError> {
    let (usual, goal) = (Scope::default(), lore.heights.goal);
    let win_tile = wishes.win_tile.or(goal).unwrap_or(usual.win_tile);
    let scope = &Scope {
        sizes: vec![seat.size()],
        max_tile: wishes.max_tile.unwrap_or(lore.max_tile.max(win_tile)),
        four_odds: wishes.four_odds.flatten(),
        dealing: Dealing { starting: (1, seat.size().0 * seat.size().1), ..lore.dealing },
        ends_at_win: goal.is_some(),
        win_tile,
        ..usual
    };
    let own = &own(plan, scope, Mode::Play);
    let plan =
        &EnginePlan { scope, own, mode: Mode::Play, progress: &without_failures(plan), ..*plan };
    let mut verification =
        engine::verify(&mut Player::new(seat, lore, scope, plan.seed, plan.cases.is_none()), plan)?;
    let Body::Engine { coverage: Some(met), defects } = &mut verification.body else {
        return Ok((verification, scope.clone()));
    };

    if let Some(tiles) = &met.new_tiles {
        let odds = NewTiles::with_odds(tiles, usual.four_odds);
        let has_own_odds = wishes.four_odds.is_none() && tiles.is_judged() && odds.has_wrong_odds();
        binding.differences.extend(
            has_own_odds.then_some(Difference::FourOdds { fours: tiles.fours, of: tiles.count }),
        );
        let is_a_choice =
            |defect: &mut Defect| match defect.diagnosis.causes.first().map(|it| it.kind) {
                Some(FaultKind::CellNeverChosen) => !tiles.only_lacks_cells(),
                kind => kind == Some(FaultKind::UnevenNewTiles),
            };
        binding
            .differences
            .extend(defects.extract_if(.., is_a_choice).map(|_| Difference::NewTileCells));
    }
    // A goal that was only inferred may be no tile at all, but a score. No one is held to it.
    let is_inferred = wishes.win_tile.is_none() && win_tile != usual.win_tile;
    let is_of_the_goal = |defect: &mut Defect| match defect.example.as_ref().and_then(|it| it.law())
    {
        Some(ReplyLaw::NotWon) => is_inferred,
        Some(ReplyLaw::WonTooSoon) => wishes.win_tile.is_none() && seat.writers.is_empty(),
        _ => false,
    };
    let is_goal_unknown =
        defects.extract_if(.., is_of_the_goal).count() > 0 && seat.writers.is_empty();
    binding.unconfirmed = replay::of_game(seat, lore, plan, defects)?;

    let (dealing, goal) = (lore.dealing, lore.heights.goal.filter(|_| !is_goal_unknown));
    binding.can_load = !seat.writers.is_empty();
    binding.differences.extend(
        [
            (dealing.largest > 4).then_some(Difference::NewTileValues(dealing.largest)),
            (dealing.starting != (2, 2))
                .then_some(Difference::StartingTiles(dealing.starting.0, dealing.starting.1)),
            goal.filter(|&it| it != usual.win_tile && wishes.win_tile.is_none())
                .map(Difference::WinTile),
            (goal.is_none() && lore.max_tile < usual.max_tile)
                .then_some(Difference::LargestTile(lore.max_tile)),
            lore.scoring.map(Difference::Scoring),
        ]
        .into_iter()
        .flatten(),
    );
    let is_seen = |part| {
        met.tally.compared().any(|it| it == part)
            || defects.iter().any(|it| it.wrong_part() == Some(part))
    };
    binding.unreached.extend(
        [
            (lore.score.is_none() && lore.scoring.is_none())
                .then_some(Unreached::Part(ReplyPart::Score)),
            (!lore.signals.marks_loss && !is_seen(ReplyPart::Over))
                .then_some(Unreached::Part(ReplyPart::Over)),
            (is_goal_unknown
                || !lore.signals.marks_win && !is_seen(ReplyPart::Won) && goal.is_none())
            .then_some(Unreached::Part(ReplyPart::Won)),
            lore.hints.is_seeded.then_some(Unreached::NewGame),
            (lore.restarts == [None, None] && !lore.hints.is_seeded).then_some(Unreached::Restart),
        ]
        .into_iter()
        .flatten(),
    );
    Ok((with_what_is_left(verification), scope.clone()))
}

pub fn of_slides(
    slider: &mut Slider,
    wishes: &Wishes,
    plan: &EnginePlan,
    binding: &mut Binding,
) -> Result<(Verification, Scope), VerifyError> {
    let (usual, size) = (Scope::default(), slider.slides.source.size());
    let max_tile = wishes.max_tile.unwrap_or(slider.max_tile);
    let scope = &Scope {
        sizes: vec![size],
        max_tile,
        directions: slider.slides.directions(),
        ..plan.scope.clone()
    };
    let all: usize =
        all_series(scope, Mode::Moves, None, plan.seed).iter().map(|it| it.claim.count).sum();
    // A power of two, so that one run is like the next.
    let afforded = 1 << (SLIDING_TIME.div_duration_f64(slider.pace) as usize).max(2048).ilog2();
    let cases = plan.cases.or((2 * afforded < all).then_some(afforded));
    let own = &own(plan, scope, Mode::Moves);
    let plan = &EnginePlan {
        scope,
        own,
        cases,
        mode: Mode::Moves,
        progress: &without_failures(plan),
        ..*plan
    };
    let mut verification = engine::verify(slider, plan)?;
    if let Body::Engine { defects, .. } = &mut verification.body {
        binding.unconfirmed = replay::of_slides(slider, plan, defects)?;
    }

    let is_upside_down =
        slider.slides.source.held().is_some_and(|it| it.lay != super::read::Lay::Nibbles)
            && slider.slides.source.turn.direction(Direction::Up) == Direction::Down;
    (binding.can_load, binding.directions) = (true, scope.directions);
    binding.differences.extend(
        [
            (slider.max_tile < usual.max_tile && wishes.max_tile.is_none())
                .then_some(Difference::LargestTile(slider.max_tile)),
            slider.scoring.map(Difference::Scoring),
            is_upside_down.then_some(Difference::UpsideDown),
        ]
        .into_iter()
        .flatten(),
    );
    binding.unreached.extend(
        [
            (slider.score.is_none() && slider.scoring.is_none())
                .then_some(Unreached::Part(ReplyPart::Score)),
            (slider.over.is_none() && size.0 > 1).then_some(Unreached::Part(ReplyPart::Over)),
        ]
        .into_iter()
        .flatten(),
    );
    Ok((with_what_is_left(verification), scope.clone()))
}

/// Those of the user's own cases that this game can be asked.
fn own(plan: &EnginePlan, scope: &Scope, mode: Mode) -> Vec<Request> {
    let moves = plan.own.iter().filter_map(|it| it.clone().into_move());
    let requests = moves
        .filter(|(board, _)| board.size() == scope.sizes[0])
        .map(|(board, way)| mode.request(board, way));
    requests.filter(|it| scope.takes(it)).collect()
}

/// No failure is shown before it has been replayed.
fn without_failures<'a>(plan: &EnginePlan<'a>) -> impl Fn(Progress) + Sync + use<'a> {
    let tell = plan.progress;
    move |progress| match progress {
        Progress::Fails(_) => (),
        progress => tell(progress),
    }
}

/// The verdict, now that some defects may have been taken back.
fn with_what_is_left(verification: Verification) -> Verification {
    let Body::Engine { coverage, mut defects } = verification.body else { return verification };
    // These tell their reader to mend an adapter, and there is none.
    let of_adapters = [FaultKind::AdapterExponents, FaultKind::AdapterSpawnsTile];
    for defect in &mut defects {
        defect.diagnosis.causes.retain(|it| !of_adapters.contains(&it.kind));
        let of_a_move =
            defect.diagnosis.causes.iter_mut().filter(|it| it.kind == FaultKind::AdapterMoveScore);
        of_a_move.for_each(|it| it.kind = FaultKind::ScoreIsAssigned);
    }
    let steps = coverage.as_ref().filter(|it| defects.is_empty() && it.mode == Mode::Play);
    let cases_run = steps
        .map_or(verification.cases_run, |it| it.tally.moves + it.tally.resets + it.tally.loads);
    Verification::of_engine(defects, cases_run, coverage.map(|it| *it))
}
