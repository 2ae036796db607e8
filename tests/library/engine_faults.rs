//! Engines and adapters with known mistakes, written apart from the catalogue's models of them.

use oracle2048::internals::cases::Scope;
use oracle2048::internals::faults::{EngineModel, engine_variants};
use oracle2048::internals::protocol::{Game, Mode, Play, Request};
use oracle2048::internals::verify::engine::{self, Engine, EnginePlan, Replies};
use oracle2048::internals::verify::{Diagnosis, VerifyError};
use oracle2048::{Board, Direction, EngineCheck, Reply};

use crate::engines::{game, right};
use crate::play_faults::OF_PLAY;

/// An engine that merges each line's tiles, listed from the wall outward, with `merge`.
pub fn merging(merge: fn(&mut Vec<u64>)) -> impl Fn(&Board, Direction) -> Reply {
    move |board, way| {
        let mut cells = board.to_array::<u64, 4, 4>();
        for line in 0..4 {
            let places = [0, 1, 2, 3].map(|step| {
                [(line, step), (line, 3 - step), (step, line), (3 - step, line)][way as usize]
            });
            let mut tiles = places.map(|(row, col)| cells[row][col]).to_vec();
            tiles.retain(|&cell| cell != 0);
            merge(&mut tiles);
            tiles.resize(4, 0);
            places.into_iter().zip(tiles).for_each(|((row, col), tile)| cells[row][col] = tile);
        }
        cells.into()
    }
}

pub fn join(tiles: &mut Vec<u64>, at: usize) -> bool {
    let joins = at + 1 < tiles.len() && tiles[at] == tiles[at + 1];
    if joins {
        tiles[at] += tiles.remove(at + 1);
    }
    joins
}

pub fn transposed(board: &Board) -> Board {
    let rows = board.to_array::<u64, 4, 4>();
    Board::from_rows(&[0, 1, 2, 3].map(|col| rows.map(|row| row[col]))).unwrap()
}

#[track_caller]
fn assert_named<R: Into<Reply>>(
    id: &str,
    tiles: usize,
    engine: impl FnMut(&Board, Direction) -> R,
) {
    let failure = EngineCheck::new().verify(engine).unwrap_err();
    assert_eq!(failure.causes(), [id], "{failure}");
    assert_eq!(
        failure.board().unwrap().cells().iter().filter(|&&cell| cell != 0).count(),
        tiles,
        "{failure}"
    );
}

#[test]
fn merge_faults_are_named_on_the_fewest_tiles() {
    assert_named(
        "merges-again",
        3,
        merging(|tiles| (0..4).for_each(|at| while join(tiles, at) {})),
    );
    assert_named("one-merge-per-line", 4, merging(|tiles| _ = (0..4).any(|at| join(tiles, at))));
    assert_named("never-merges", 2, merging(|_| ()));
    let from_far_end = merging(|tiles| {
        tiles.reverse();
        (0..4).for_each(|at| _ = join(tiles, at));
        tiles.reverse();
    });
    assert_named("wrong-pair", 3, |board, way| match way {
        Direction::Right | Direction::Down => from_far_end(board, way),
        _ => right(board, way).board.into(),
    });
}

#[test]
fn faults_in_score_and_legality_are_named() {
    let with = |change: fn(Reply, u64) -> Reply| {
        move |board: &Board, way| change(right(board, way).into(), right(board, way).score)
    };
    assert_named("score-counts-wrong-value", 2, with(|reply, score| reply.score(score / 2)));
    assert_named("idle-move-is-legal", 0, with(|reply, _| reply.moved(true)));
    assert_named("slide-is-not-a-move", 1, with(|reply, score| reply.moved(score > 0)));
}

#[test]
fn narrow_cells_are_named() {
    let narrow = |change: fn(u64) -> i64| {
        move |board: &Board, way| {
            Reply::new(right(board, way).board.cells().iter().map(|&cell| change(cell)))
        }
    };
    assert_named("tile-overflow", 2, narrow(|cell| cell.min(32768) as i64));
    assert_named("tile-overflow", 2, narrow(|cell| (cell as u16).into()));
    assert_named("tile-overflow", 2, narrow(|cell| (cell as i16).into()));
}

#[test]
fn an_adapters_mistake_is_not_blamed_on_the_engine() {
    use Direction::{Down, Left, Right, Up};
    assert_named("adapter-directions", 1, |board, way| {
        right(board, [Up, Right, Down, Left][way as usize])
    });
    assert_named("adapter-orientation", 1, |board, way| right(&transposed(board), way));
    assert_named("adapter-exponents", 1, |board, way| {
        Reply::new(right(board, way).board.to_exponents())
    });
    assert_named("adapter-spawns-tile", 1, |board, way| {
        let outcome = right(board, way);
        let mut cells = outcome.board.cells().to_vec();
        let empty =
            cells.iter_mut().filter(|cell| **cell == 0 && outcome.moved).collect::<Vec<_>>();
        fastrand::Rng::with_seed(board.cells().iter().sum())
            .choice(empty)
            .into_iter()
            .for_each(|cell| *cell = 2);
        Reply::new(cells)
    });
}

#[test]
fn a_game_that_ends_on_any_full_board_is_named() {
    let engine = game(|reply, now, _| reply.over(!now.cells().contains(&0)));
    assert_eq!(EngineCheck::new().verify_game(engine).unwrap_err().causes(), ["over-when-full"]);
}

#[test]
fn the_model_of_stale_marks_leaves_out_the_move_that_openspiel_does() {
    let play = |direction, at, tile| Play { direction, at, tile };
    let start = crate::board("2 0 0 0 / 2 0 0 0 / 0 0 0 0 / 0 0 0 0");
    let turns = Request::Game(Game { start, plays: vec![play(Direction::Down, 13, 4)] })
        .turns(Scope::default().bounds())
        .unwrap();
    assert_eq!(turns[1].after.cells()[12..], [4, 4, 0, 0]);
    let legal = [Direction::Right, Direction::Up];
    let without_left = Reply::from(turns[1].after.clone()).score(4).legal(legal);
    let mut variants = engine_variants()
        .into_iter()
        .filter(|variant| variant.fault.kind.id() == "stale-merge-marks");
    assert!(variants.any(|variant| variant.model.reply(&turns[1], &without_left) == without_left));
}

struct Modelled<'a>(&'a EngineModel, &'a Scope);

impl Engine for Modelled<'_> {
    fn answer(&mut self, requests: &[&Request]) -> Result<Replies, VerifyError> {
        let turns = requests.iter().flat_map(|request| request.turns(self.1.bounds()).unwrap());
        let replies = turns.map(|turn| self.0.reply(&turn, &turn.expected)).collect();
        Ok(Replies { replies, error: None })
    }
}

#[test]
#[ignore = "takes long"]
fn every_variant_in_the_catalogue_is_caught_and_named() {
    let scope = &Scope { max_tile: 1 << 32, ..Scope::default() };
    // The faults of play have engines of their own, in `play_faults`.
    for variant in engine_variants().iter().filter(|it| !OF_PLAY.contains(&it.fault.kind.id())) {
        let model = &mut Modelled(&variant.model, scope);
        let mut causes =
            [(Mode::Moves, 4000), (Mode::Games, 200)].into_iter().flat_map(|(mode, cases)| {
                let plan = EnginePlan {
                    scope,
                    mode,
                    own: &[],
                    cases: Some(cases),
                    seed: 0,
                    progress: &|_| (),
                };
                Diagnosis::merged(&engine::verify(model, &plan).unwrap().faults()).causes
            });
        assert!(
            causes.any(|cause| cause.kind == variant.fault.kind),
            "{} ({:?})",
            variant.fault.kind.id(),
            variant.detail
        );
    }
}
