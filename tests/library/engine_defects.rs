//! Engines that no one model of the catalogue predicts: each defect is found, and told truly.

use oracle2048::{Board, Direction, EngineCheck, Failure, Input, Reply, Step};

use crate::board;
use crate::engine_faults::transposed;
use crate::engines::{game, right};
use crate::snapshot::snapshot;

/// An engine that does `slide` to each line, read from the wall, and is told which line it is.
fn sliding(slide: impl Fn(&mut [u64; 4], usize, Direction)) -> impl Fn(&Board, Direction) -> Reply {
    move |board, way| {
        let mut cells = board.to_array::<u64, 4, 4>();
        for index in 0..4 {
            let places = [0, 1, 2, 3].map(|step| {
                [(index, step), (index, 3 - step), (step, index), (3 - step, index)][way as usize]
            });
            let mut line = places.map(|(row, col)| cells[row][col]);
            slide(&mut line, index, way);
            places.into_iter().zip(line).for_each(|((row, col), tile)| cells[row][col] = tile);
        }
        cells.into()
    }
}

fn pack(line: &mut [u64; 4]) {
    line.sort_by_key(|&cell| cell == 0);
}

/// Merges neighbours. The new tile stays nearer the wall, or moves on to meet the next `again`.
fn merge(line: &mut [u64; 4], again: bool) {
    for at in 0..3 {
        if line[at] == line[at + 1] {
            (line[at], line[at + 1]) = if again { (0, 2 * line[at]) } else { (2 * line[at], 0) };
        }
    }
}

fn slide(line: &mut [u64; 4], again: bool) {
    pack(line);
    merge(line, again);
    pack(line);
}

fn merging_again() -> impl Fn(&Board, Direction) -> Reply {
    sliding(|line, _, _| slide(line, true))
}

fn fails<R: Into<Reply>>(engine: impl FnMut(&Board, Direction) -> R) -> Failure {
    EngineCheck::new().verify(engine).unwrap_err()
}

#[track_caller]
fn assert_says(failure: &Failure, words: &[&str]) {
    let text = failure.to_string();
    assert!(words.iter().all(|words| text.contains(words)) && !text.contains("No known"), "{text}");
}

#[test]
fn two_faults_of_the_merge_are_each_shown_and_named() {
    let failure = fails(sliding(|line, _, _| {
        merge(line, true);
        pack(line);
    }));
    assert_eq!(failure.causes(), ["no-merge-across-gap", "merges-again"], "{failure}");
    snapshot("two_defects", &failure.to_string());
}

#[test]
fn the_everyday_fault_comes_before_the_narrow_cells() {
    let engine = merging_again();
    let failure =
        fails(|board, way| Reply::new(engine(board, way).cells().iter().map(|&it| it as u16)));
    assert_eq!(failure.causes(), ["merges-again", "tile-overflow"], "{failure}");
    assert_eq!(failure.board(), Some(&board("2 2 4 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0")));
}

#[test]
fn a_turned_board_or_wrong_directions_do_not_silence_the_fault_behind_them() {
    use Direction::{Down, Left, Right, Up};
    let engine = merging_again();
    let turned = fails(|board, way| engine(&transposed(board), way));
    assert_eq!(turned.causes(), ["adapter-orientation", "merges-again"], "{turned}");
    assert_says(&turned, &["once the first is mended"]);
    let misled = fails(|board, way| engine(board, [Up, Right, Down, Left][way as usize]));
    assert_eq!(misled.causes(), ["adapter-directions", "merges-again"], "{misled}");

    // The same table names the legal moves, which is no second failure.
    let table = |way: Direction| [Up, Right, Down, Left][way as usize];
    let listing = fails(|board, way| {
        let after = right(board, table(way)).board;
        let legal = Direction::ALL.into_iter().filter(|&way| right(&after, table(way)).moved);
        Reply::from(after.clone()).legal(legal)
    });
    assert!(!listing.to_string().contains("Wrong in the legal moves"), "{listing}");
}

#[test]
fn a_fault_of_the_board_and_one_of_the_score_are_both_named() {
    let engine = merging_again();
    let failure = fails(|board, way| engine(board, way).score(right(board, way).score / 2));
    assert_eq!(failure.causes(), ["merges-again", "score-counts-wrong-value"], "{failure}");
}

/// Moving right, a tile that lay behind another stops one cell short of it.
fn leaving_a_gap() -> impl Fn(&Board, Direction) -> Reply {
    sliding(|line, _, way| {
        let is_late = way == Direction::Right && line[..2] == [0, 0];
        slide(line, false);
        if is_late {
            line.swap(1, 2);
        }
    })
}

#[test]
fn where_no_model_fits_the_law_is_told_with_its_directions_lines_and_values() {
    let gap = fails(leaving_a_gap());
    assert_eq!(gap.board(), Some(&board("2 4 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0")));
    assert_says(&gap, &["A gap is left", "moving right; with small tiles too"]);

    let lost = fails(sliding(|line, index, way| {
        slide(line, false);
        if index == 2 && way > Direction::Right && line[1] >= 16 {
            line[1] = 0;
        }
    }));
    assert_says(
        &lost,
        &[
            "A tile is lost",
            "moving up, down; always in column 3; always with a tile of 16 or more",
        ],
    );
    assert_eq!([gap.causes(), lost.causes()], [[""; 0]; 2]);
}

#[test]
fn a_slip_that_looks_like_known_faults_on_some_lines_is_not_given_their_names() {
    let spares_the_middle = fails(sliding(|line, _, _| sparing_the_middle_pair(line)));
    assert_eq!(spares_the_middle.causes(), [""; 0], "{spares_the_middle}");
    assert_says(&spares_the_middle, &["Equal tiles meet and do not merge", "in every direction"]);
}

/// It takes the cells two by two.
fn sparing_the_middle_pair(line: &mut [u64; 4]) {
    pack(line);
    for at in [0, 2].into_iter().filter(|&at| line[at] == line[at + 1]).collect::<Vec<_>>() {
        (line[at], line[at + 1]) = (2 * line[at], 0);
    }
    pack(line);
}

#[test]
fn a_pair_at_either_end_that_never_merges_is_named() {
    let spares_the_wall = fails(sliding(|line, _, _| {
        pack(line);
        let at_the_wall = std::mem::take(&mut line[0]);
        merge(line, false);
        line[0] = at_the_wall;
        pack(line);
    }));
    for failure in [spares_the_wall, fails(sliding(|line, _, _| sparing_the_last_pair(line)))] {
        assert_eq!(failure.causes(), ["end-pair-never-merges"], "{failure}");
    }
}

/// Its loop over the pairs stops one short.
fn sparing_the_last_pair(line: &mut [u64; 4]) {
    pack(line);
    let last = std::mem::take(&mut line[3]);
    merge(line, false);
    line[3] = last;
    pack(line);
}

#[test]
fn a_known_fault_is_not_named_for_some_of_the_lines_that_one_unknown_slip_spoils() {
    let engine = sliding(|line, _, _| sparing_the_middle_pair(line));
    // It finds the legal moves by trying them, so those that it misses are no second failure.
    let listing = |board: &Board, way| {
        let reply = engine(board, way);
        let Ok(after) = Board::new(4, 4, Vec::from_iter(reply.cells().iter().map(|&it| it as u64)))
        else {
            return reply;
        };
        let moves = |&way: &Direction| engine(&after, way).cells() != reply.cells();
        reply.clone().legal(Direction::ALL.into_iter().filter(moves))
    };
    for failure in [fails(&engine), fails(listing)] {
        assert_eq!(failure.causes(), [""; 0], "{failure}");
        assert_says(&failure, &["Equal tiles meet and do not merge", "in every direction"]);
        assert_eq!(failure.to_string().matches("Wrong in").count(), 1, "{failure}");
    }
}

#[test]
fn a_known_fault_is_still_named_beside_an_unknown_one_of_another_kind() {
    let failure = fails(sliding(|line, _, _| {
        slide(line, true);
        line[3] *= u64::from(line[3] != 8);
    }));
    assert_eq!(failure.causes(), ["merges-again"], "{failure}");
    assert_says(&failure, &["A tile is lost"]);
}

#[test]
fn a_merge_that_makes_the_wrong_tile_is_not_blamed_on_the_adapter() {
    let making = |made: fn(u64) -> u64| {
        fails(sliding(move |line, _, _| {
            pack(line);
            for at in 0..3 {
                if line[at] != 0 && line[at] == line[at + 1] {
                    (line[at], line[at + 1]) = (made(line[at]), 0);
                }
            }
            pack(line);
        }))
    };
    assert_eq!(making(|tile| 1 << (2 * tile.ilog2())).causes(), ["merge-squares-tile"]);
    assert_eq!(making(|tile| tile + 1).causes(), ["merge-adds-one"]);
}

#[test]
fn what_an_engine_may_do_by_itself_is_not_laid_to_its_adapter() {
    use Direction::{Down, Left, Right, Up};
    let mixed_up = fails(|board, way| right(board, [Left, Right, Down, Up][way as usize]));
    let turned = fails(|board, way| transposed(&right(board, way).board));
    let forgetful = game(|reply, _, moves| reply.score(moves.last().map_or(0, |last| last.score)));
    for failure in [mixed_up, turned, EngineCheck::new().verify_game(forgetful).unwrap_err()] {
        assert_says(&failure, &["engine"]);
        assert!(!failure.to_string().contains("the adapter"), "{failure}");
    }
}

#[test]
fn a_direction_that_is_right_is_not_said_to_go_another_way() {
    use Direction::{Down, Left, Right};
    let failure = fails(|board, way| right(board, [Right, Left, Down, Down][way as usize]));
    assert!(!failure.to_string().contains("down goes"), "{failure}");
}

fn with_a_still_last_line() -> impl Fn(&Board, Direction) -> Reply {
    sliding(|line, index, _| if index == 3 { merge(line, false) } else { slide(line, false) })
}

#[test]
fn a_last_line_that_never_slides_is_named() {
    assert_eq!(fails(with_a_still_last_line()).causes(), ["edge-line-does-not-slide"]);
}

#[test]
fn the_edge_case_table_fails_an_engine_that_leaves_a_gap_or_skips_a_line() {
    let table = |engine: &dyn Fn(&Board, Direction) -> Reply| {
        EngineCheck::new().edge_case_table(engine).unwrap()
    };
    assert!(table(&leaving_a_gap()).contains("WRONG"));
    for skipped in 0..4 {
        let engine = sliding(|line, index, _| _ = (index != skipped).then(|| slide(line, false)));
        assert!(table(&engine).contains("WRONG"), "{skipped}");
    }
    assert!(!table(&sliding(|line, _, _| slide(line, false))).contains("WRONG"));
}

#[test]
fn a_limit_on_the_score_is_not_taken_for_one_on_the_tiles() {
    let engine = |board: &Board, way| {
        assert!(right(board, way).score <= 65536);
        right(board, way)
    };
    for (size, max_tile) in [((4, 4), 131072), ((4, 4), 65536), ((4, 4), 32768), ((2, 2), 65536)] {
        let failure =
            EngineCheck::new().sizes([size]).max_tile(max_tile).verify(engine).unwrap_err();
        assert_says(&failure, &["moves that score 65536 pass"]);
        assert!(!failure.to_string().contains("max_tile"), "{failure}");
    }
    let narrow = fails(|board, way| {
        assert!(right(board, way).board.largest() <= 65536);
        right(board, way)
    });
    assert_says(&narrow, &["a tile of 131072", "max_tile"]);
}

#[test]
fn a_fixed_size_is_named() {
    let engine = |board: &Board, way| {
        let cells = board.cells().iter().copied().chain(std::iter::repeat(0)).take(16);
        right(&Board::new(4, 4, cells.collect::<Vec<_>>()).unwrap(), way)
    };
    for size in [(5, 5), (3, 3)] {
        let failure = EngineCheck::new().sizes([size]).verify(engine).unwrap_err();
        assert_says(&failure, &["its size is fixed", "--size 4x4"]);
    }
}

#[test]
fn an_engine_that_adds_tiles_is_pointed_to_play_whatever_else_it_does() {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut add_tile = |reply: Reply| {
        let mut cells = reply.cells().to_vec();
        let empty: Vec<_> = cells.iter_mut().filter(|cell| **cell == 0).collect();
        rng.choice(empty).into_iter().for_each(|cell| *cell = 2);
        Reply::new(cells)
    };
    let engine = merging_again();
    let of_moves = fails(|board, way| add_tile(engine(board, way)));
    let mut game = game(|reply, _, _| reply);
    let of_games = EngineCheck::new().verify_game(|step| match step {
        Step::Start(_) => game(step),
        _ => add_tile(game(step)),
    });
    let mut own = crate::play::engine(crate::play::RIGHT, 0);
    let ignoring = EngineCheck::new().verify_game(|step| {
        let input = match *step {
            Step::Start(ref board) => Input::Load(board.clone()),
            Step::Play { direction, .. } => Input::Key(direction),
        };
        own(&input).unwrap()
    });
    for failure in [of_moves, of_games.unwrap_err(), ignoring.unwrap_err()] {
        assert_eq!(failure.causes(), ["adapter-spawns-tile"], "{failure}");
        assert_says(&failure, &["wrong answer", "verify_play"]);
        assert!(!failure.to_string().contains("Mend"), "{failure}");
    }
}

#[test]
fn over_and_legal_are_checked_on_a_single_board() {
    let (stuck, check) = (board("2 4 / 4 2"), EngineCheck::new());
    let saying = |over| move |board: &Board, way| Reply::from(right(board, way)).over(over);
    check.check(&stuck, Direction::Left, saying(true)).unwrap();
    let failure = check.check(&stuck, Direction::Left, saying(false)).unwrap_err();
    assert_eq!(failure.causes(), ["over-comes-late"], "{failure}");
    assert_says(&failure, &["Wrong in game over"]);

    let listing = |board: &Board, way| Reply::from(right(board, way)).legal([Direction::Right]);
    check.check(&board("0 2"), Direction::Left, listing).unwrap();
    check.check(&board("2 0"), Direction::Right, listing).unwrap_err();
}

#[test]
fn a_pass_tells_a_field_that_was_compared_from_one_that_was_not() {
    let engine = |board: &Board, way| {
        let after = right(board, way).board;
        Reply::from(after.clone()).over(crate::play::is_stuck(&after)).won(false)
    };
    let text = EngineCheck::new().cases(2000).verify(engine).unwrap().to_string();
    assert!(
        text.contains("compared: the board, game over\n") && text.ends_with("test: the win"),
        "{text}"
    );

    let games = |cases| {
        EngineCheck::new().cases(cases).verify_game(game(|reply, _, _| reply)).unwrap().to_string()
    };
    assert!(games(3).contains("games ended: 0") && games(3).ends_with("test: game over"));
    assert!(games(1500).ends_with("the legal moves, game over"), "{}", games(1500));
}
