//! A game that adds its own tiles, with a hook at each place where one goes wrong; and right ones
//! that must pass, whatever their conventions.

use fastrand::Rng;
use oracle2048::{Board, Direction, EngineCheck, Failure, FailureKind, Input, Pass, Reply};

use crate::engines::right;
use crate::snapshot::snapshot;

pub struct Game {
    pub cells: Vec<u64>,
    pub cols: usize,
    pub score: u64,
    pub over: bool,
    pub won: bool,
    pub rng: Rng,
    pub hooks: Hooks,
}

#[derive(Clone, Copy)]
pub struct Hooks {
    pub can_load: bool,
    pub four_odds: f64,
    /// Which of the empty cells gets a tile.
    pub choose: fn(&mut Game, Vec<usize>) -> Option<usize>,
    pub reset: fn(&mut Game),
    pub press: fn(&mut Game, Direction),
    /// What follows a slide. It is told the board before it.
    pub add: fn(&mut Game, &Board),
    pub judge: fn(&mut Game, &Board),
}

pub const RIGHT: Hooks = Hooks {
    can_load: true,
    four_odds: 0.1,
    choose: |game, empty| game.rng.choice(empty),
    reset: |game| {
        game.clear();
        game.add_tiles(2);
    },
    press: |game, way| {
        let before = game.board();
        game.slide(way);
        (game.hooks.add)(game, &before);
        (game.hooks.judge)(game, &before);
    },
    add: |game, before| game.add_tiles((game.board() != *before).into()),
    judge: |game, _| {
        (game.over, game.won) = (is_stuck(&game.board()), game.board().largest() >= 2048);
    },
};

pub fn is_stuck(board: &Board) -> bool {
    !board.cells().contains(&0) && Direction::ALL.iter().all(|&way| !right(board, way).moved)
}

impl Game {
    pub fn board(&self) -> Board {
        Board::new(self.cells.len() / self.cols, self.cols, self.cells.clone()).unwrap()
    }

    pub fn clear(&mut self) {
        self.cells.fill(0);
        (self.score, self.over, self.won) = (0, false, false);
    }

    pub fn slide(&mut self, way: Direction) {
        let outcome = right(&self.board(), way);
        (self.cells, self.score) = (outcome.board.cells().to_vec(), self.score + outcome.score);
    }

    pub fn add_tiles(&mut self, count: usize) {
        for _ in 0..count {
            let empty = (0..self.cells.len()).filter(|&at| self.cells[at] == 0).collect();
            if let Some(at) = (self.hooks.choose)(self, empty) {
                self.cells[at] = if self.rng.f64() < self.hooks.four_odds { 4 } else { 2 };
            }
        }
    }
}

pub fn engine(hooks: Hooks, seed: u64) -> impl FnMut(&Input) -> Option<Reply> {
    let rng = Rng::with_seed(seed);
    let mut game =
        Game { cells: Vec::new(), cols: 0, score: 0, over: false, won: false, rng, hooks };
    move |input| {
        match *input {
            Input::Reset { rows, cols } => {
                game.cells.resize(rows * cols, 0);
                game.cols = cols;
                (hooks.reset)(&mut game);
            }
            Input::Key(way) => (hooks.press)(&mut game, way),
            Input::Load(ref board) if hooks.can_load => {
                game.clear();
                (game.cells, game.cols) = (board.cells().to_vec(), board.cols());
            }
            _ => return None,
        }
        Some(Reply::new(game.cells.clone()).score(game.score).over(game.over).won(game.won))
    }
}

pub fn verify(hooks: Hooks) -> Result<Pass, Failure> {
    EngineCheck::new().verify_play(engine(hooks, 0))
}

/// The number that follows `label` in a pass.
fn count(pass: &Pass, label: &str) -> u64 {
    let text = pass.to_string();
    let rest = text.split_once(label).unwrap_or_else(|| panic!("{text}")).1;
    rest.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap()
}

#[test]
fn a_right_game_passes_and_the_pass_counts_what_was_met() {
    snapshot("play_pass", &verify(RIGHT).unwrap().to_string());
}

#[test]
fn steering_alone_reaches_full_boards_the_end_the_win_and_beyond() {
    let pass = verify(Hooks { can_load: false, ..RIGHT }).unwrap();
    assert_eq!(count(&pass, "boards loaded: "), 0);
    assert!(count(&pass, "of which ") > 500 && count(&pass, "games ended: ") > 100, "{pass}");
    assert!(count(&pass, "wins: ") > 3 && count(&pass, "largest tile made: ") >= 4096, "{pass}");
}

#[test]
fn a_short_run_says_what_it_has_not_met() {
    let pass = EngineCheck::new().cases(10).verify_play(engine(RIGHT, 0)).unwrap();
    let text = pass.to_string();
    assert_eq!((pass.cases(), count(&pass, "games ended: ")), (10, 0));
    assert!(
        text.contains("too few") && text.ends_with("to the test: game over, the win"),
        "{text}"
    );
}

#[test]
fn other_sizes_goals_and_odds_pass_when_they_are_stated() {
    let check = || EngineCheck::new().cases(4000);
    for size in [(1, 2), (2, 2), (3, 5), (6, 6)] {
        check().sizes([size]).verify_play(engine(RIGHT, 1)).unwrap();
    }
    check().sizes([(3, 3), (4, 4)]).max_tile(64).verify_play(engine(RIGHT, 1)).unwrap();
    for (four_odds, stated) in [(0.0, Some(0.0)), (0.5, Some(0.5)), (1.0, Some(1.0)), (0.3, None)] {
        check().four_odds(stated).verify_play(engine(Hooks { four_odds, ..RIGHT }, 1)).unwrap();
    }
    let to_128 = Hooks {
        judge: |game, _| {
            game.won = game.board().largest() >= 128;
            game.over = game.won || is_stuck(&game.board());
        },
        ..RIGHT
    };
    check().win_tile(128).verify_play(engine(to_128, 1)).unwrap();
}

#[test]
fn every_way_to_stop_at_a_win_passes() {
    let ways: [fn(&mut Game, Direction); 3] = [
        // It takes no more keys, and does not say that it is over.
        |game, way| _ = (!game.won).then(|| (RIGHT.press)(game, way)),
        // It is won by a merge that makes just 2048, and looks for the end only after a move.
        |game, way| {
            let (before, count) =
                (game.board(), |game: &Game| game.cells.iter().filter(|&&it| it == 2048).count());
            let had = count(game);
            game.slide(way);
            game.won |= count(game) > had;
            if game.board() != before {
                game.add_tiles(1);
                game.over = is_stuck(&game.board());
            }
        },
        // It ends there, before a new tile.
        |game, way| {
            let before = game.board();
            game.slide(way);
            let wins = game.board().largest() >= 2048;
            game.add_tiles((game.board() != before && !wins).into());
            (game.over, game.won) = (wins || is_stuck(&game.board()), wins);
        },
    ];
    for press in ways {
        let pass =
            EngineCheck::new().cases(12_000).verify_play(engine(Hooks { press, ..RIGHT }, 2));
        assert!(count(&pass.unwrap(), "wins: ") > 10);
    }
}

#[test]
fn an_engine_that_is_seeded_alike_for_each_game_is_not_called_biased() {
    let reset = |game: &mut Game| {
        game.rng.seed(5);
        (RIGHT.reset)(game);
    };
    verify(Hooks { reset, ..RIGHT }).unwrap();
}

#[test]
fn an_engine_that_cannot_be_played_is_not_blamed() {
    let check = EngineCheck::new;
    for check in [check().win_tile(100), check().four_odds(1.5), check().cases(0)] {
        assert_eq!(check.verify_play(engine(RIGHT, 0)).unwrap_err().kind(), FailureKind::Settings);
    }
    let failure = check().verify_play(|_| None::<Reply>).unwrap_err();
    assert_eq!(failure.kind(), FailureKind::Settings);
    assert!(failure.to_string().contains("reset to 4x4"), "{failure}");
}

/// `SEEDS=1000` makes it the measurement that `docs/trust.md` gives.
#[test]
#[ignore = "takes long"]
fn a_right_game_passes_under_many_seeds() {
    let seeds = std::env::var("SEEDS").map_or(4, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let hooks = Hooks { can_load: seed % 2 == 0, ..RIGHT };
        let pass = EngineCheck::new().seed(seed).verify_play(engine(hooks, !seed));
        assert!(count(&pass.unwrap(), "wins: ") > 0, "seed {seed}");
    }
}
