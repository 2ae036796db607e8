//! Boards: their limits, their conversions, and the forms in which people have them.

use oracle2048::internals::board::{Symmetry, origins};
use oracle2048::internals::{problem, read_list};
use oracle2048::{Board, BoardError, Direction, Nibbles};

use crate::board;

#[test]
fn every_form_reads_as_the_same_board() {
    let forms = [
        "2\n2 0\n4 8\n",
        "2 0\n4 8",
        "2 / 2 0 / 4 8",
        "2 0 / 4 8",
        "2,0\n4,8\n",
        "2,0,\n4,8,\n",
        "2,\n2,0\n4,8",
        "2;0\n4;8",
        "2 0; 4 8",
        "2,0;4,8",
        "2\t0\n4\t8",
        "\"2\",\"0\"\n\"4\",\"8\"",
        "[[2,0],[4,8]]",
        "[\n  [\n    2,\n    0\n  ],\n  [\n    4,\n    8\n  ]\n]",
        "[2, 0\n 4, 8]",
        "[2, 0]\n[4, 8]",
        "{{2, 0}, {4, 8}};",
        "((2, 0), (4, 8))",
        "[[2. 0.]\n [4. 8.0]]",
        "예제 입력 1\n\n2\n2 0\n\n4 8\n\n",
        "# my board: 2 by 2\n2 0\n4 8",
        "\n\n2\r\n2 0 \r\n4 8 \r\n",
        "Case 2\n```text\n2 0\n4 8\n```",
        "2\r2 0\r4 8",
        "2\u{2028}2 0\u{85}4 8",
        "2 .\n4 8",
        "2 _\n4 8",
        "1 → right\n 2  .\n 4  8*",
        "2!.!\n4!8",
        "입력: 2 0\n4 8",
        "입력: 2\n2 0\n4 8",
        "left  right\n2 0\n4 8",
        "Board (1)\n2 0\n4 8",
        "array([[2, 0],\n       [4, 8]])",
        "np.array([[2, 0], [4, 8]], dtype=np.int32)",
        "board = [[2,0],[4,8]]",
        "board: list[list[int]] = [\n[2,0],\n[4,8]]",
        "int a[2][2] = {\n{2,0},\n{4,8}};",
        "int a[2][2] =\n{{2,0},\n{4,8}};",
        "int[][] a = new int[][]{{2,0},{4,8}};",
        "let a = vec![vec![2, 0], vec![4, 8]];",
        "let a: [[u32; 2]; 2] = [[2, 0], [4, 8]];",
        "{\"board\": [[2,0],[4,8]]}",
        "2 0\n\n4 8",
        "[[2, 0],\n\n[4, 8]]",
        "\u{feff}2\n2\u{a0}0\n4\u{200b} \u{3000}8",
    ];
    for form in forms {
        assert_eq!(form.parse(), Ok(Board::new(2, 2, [2, 0, 4, 8]).unwrap()), "{form:?}");
    }
}

#[test]
fn a_lone_number_is_a_board_only_when_nothing_follows() {
    assert_eq!(board("4").cells(), [4]);
    assert_eq!(board("1\n4").cells(), [4]);
    assert_eq!(board("a = [[4]]").cells(), [4]);
    assert_eq!(board("[[2], [4]]").to_rows(), [[2], [4]]);
    assert_eq!(format!("{:?}", board("[[2], [4]]")), "Board([[2], [4]])");
    assert_eq!(board("4").to_string(), "4");
}

#[test]
fn a_slash_at_the_end_of_a_line_carries_the_board_on() {
    for form in ["2 0 / 4 8 /\n2 2", "2 0 /\n4 8\n2 2"] {
        assert_eq!(board(form).to_rows(), [[2, 0], [4, 8], [2, 2]], "{form:?}");
    }
}

#[test]
fn a_title_may_hold_numbers_unless_it_is_shaped_like_a_row() {
    for title in ["Board 1", "My board 1", "Case: 2", "My test 1 2", "Size 1 3 2"] {
        assert_eq!(board(&format!("{title}\n2 4 8")), board("2 4 8"));
    }
}

#[test]
fn a_first_row_is_never_taken_for_a_title() {
    assert_eq!(board("입력: 1024 1024 0\n2 0 0\n0 0 2"), board("1024 1024 0 / 2 0 0 / 0 0 2"));
    assert_eq!(board("_ _ 1024\n2 4 4\n2 8 2"), board("0 0 1024 / 2 4 4 / 2 8 2"));
}

#[test]
fn a_list_gives_each_board_with_the_answer_that_is_claimed_for_it() {
    let lists = [
        "2\n2 0\n4 8\n답: 8\n1\n4\n정답은 4입니다",
        "2\n2 0\n4 8\n8\n1\n4\n4",
        "2\n\n2\n2 0\n4 8\n-> 8\n\n1\n4\n=> 4",
        "예제 입력 2\n2\n2 0\n4 8\n예제 출력 2\n8\n\n예제 입력 4\n1\n4\n예제 출력 4\n4",
        "2\n2 0\n4 8\nSample output 2\n8\n1\n4\nExample output 2\n4",
        "#1\n2\n2 0\n4 8\n오답: 16, 정답: 8\n---\n1\n4\nmy output: 2\nAnswer = 4",
        "2 0\n4 8\nans 8\n\n1 / 4\nans 4",
    ];
    for text in lists {
        let list = read_list(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        let read = list.into_iter().map(|it| (it.board, it.answer.map(|(given, _)| given)));
        assert_eq!(
            Vec::from_iter(read),
            [(board("2 0 / 4 8"), Some(8)), (board("4"), Some(4))],
            "{text}"
        );
    }
    let error = read_list("1\n2\n답: 2\n\n3\n2 2 2\n2 2\n2 2 2").err().unwrap();
    assert_eq!(error.to_string(), "line 7, column 3: expected 3 cells, as N says, but found 2");
}

#[test]
fn each_board_of_a_list_ends_where_its_form_says() {
    let lists = [
        "2 0 / 4 8\n4 4 / 2 2",
        "[[2,0],[4,8]]\n[[4,4],[2,2]]",
        "2\n2 0\n4 8\n\n4 4\n2 2",
        "2\n\n2 0\n\n4 8\n\n2\n\n4 4\n\n2 2",
        "1\n2\n2 0\n4 8\n1\n2\n4 4\n2 2",
    ];
    for text in lists {
        let list = read_list(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        let read: Vec<_> = list.into_iter().map(|it| it.board).collect();
        assert_eq!(read, [board("2 0 / 4 8"), board("4 4 / 2 2")], "{text}");
    }
    let error = read_list("2\n2 0\n4 8\n2 2\n답: 8").err().unwrap();
    assert!(
        error.to_string().starts_with("line 4, column 1: N is 2, but this is row 3"),
        "{error}"
    );
}

#[test]
fn an_error_names_its_place_and_its_cause() {
    let wide = "0 ".repeat(65);
    let (tall, endless) = ("0 0\n".repeat(65), "0".to_owned() + &",".repeat(60_000));
    let errors = [
        ("", 1, 1, "there is no board"),
        ("title\n \n", 1, 1, "there is no board"),
        ("2 2\n2", 2, 1, "expected 2 cells, as in the first row, but found 1"),
        ("2 2 2\n2 2", 2, 3, "expected 3 cells"),
        ("2 2\r\n2 2 2 2", 2, 5, "but found 4"),
        ("3\n2 2\n2 2", 2, 3, "expected 3 cells, as N says"),
        ("3\n2 2 2", 1, 1, "N is 3, but the rows end after 1"),
        (" 3\n2 2 2", 1, 2, "N is 3, but the rows end after 1"),
        ("1\n2\n2", 3, 1, "N is 1, but this is row 2"),
        ("0\n2", 1, 1, "N is 0"),
        ("65\n2", 1, 1, "N is 65, but a board has 1 to 64"),
        ("2 3", 1, 3, "3 is not a tile"),
        ("2 1", 1, 3, "1 is not a tile"),
        ("-2 2\n2 2", 1, 1, "found `-2`"),
        ("2 x\n2 2", 1, 3, "found `x`"),
        ("\nNaN,2,2\n2,2,2", 2, 1, "found `NaN`"),
        ("입력 1024 1024 0\n2 0 0\n0 0 2", 1, 1, "found `입력`"),
        ("입력 3 0\n2 0 0", 1, 1, "found `입력`"),
        ("? ? 1024\n2 4 4\n2 8 2", 1, 1, "found `?`"),
        ("x 1024\n2 4", 1, 1, "found `x`"),
        ("입력: 2 3\n2 2", 1, 7, "3 is not a tile"),
        ("2 2\n2 2\n\n4 4\n4 4", 4, 1, "a second board"),
        ("2 2 / 2 2\n4 4 / 4 4", 2, 1, "a second board"),
        ("[[2, 2], [2, 2]]\n[[4, 4], [4, 4]]", 2, 3, "a second board"),
        ("start  1 ← left\n2 2    4* .\n. .    .  .", 1, 1, "side by side"),
        ("a = [[2, 2]] b = [[4, 4]]", 1, 14, "found `b`"),
        ("2 2.5", 1, 3, "found `2.5`"),
        ("2 .0", 1, 3, "found `.0`"),
        ("title\n제목 2", 2, 1, "found `제목`"),
        ("2 \u{1b}c", 1, 3, "found `\\u{1b}c`"),
        ("2,,2", 1, 4, "a cell is missing"),
        ("[[2, 2]", 1, 1, "never closed"),
        ("2 2]", 1, 4, "never opened"),
        ("2 99999999999999999999", 1, 3, "less than 2^53"),
        ("4503599627370496 4503599627370496", 1, 18, "less than 2^53"),
        (&wide, 1, 129, "1 to 64"),
        (&tall, 65, 1, "1 to 64"),
        (&endless, 1, 50_001, "1 to 64"),
        (&"0".repeat(65), 1, 1, "expected 0 or a tile"),
    ];
    for (text, line, column, words) in errors {
        let error = text.parse::<Board>().unwrap_err();
        assert_eq!((error.line, error.column), (line, column), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn the_largest_board_is_read() {
    let text = format!("64\n{}", format!("{}\n", "2, ".repeat(64)).repeat(64));
    assert_eq!(board(&text).cells(), [2; 4096]);
    assert_eq!(board(&"0".repeat(64)).cells(), [0]);
}

#[test]
fn construction_checks_every_limit() {
    assert_eq!(Board::new(0, 1, []), Err(BoardError::Size));
    assert_eq!(Board::new(1, 65, [0; 65]), Err(BoardError::Size));
    assert_eq!(Board::new(2, 3, [0; 5]), Err(BoardError::Shape));
    assert_eq!(Board::new(1, 2, [2, 6]), Err(BoardError::NotATile(6)));
    assert_eq!(Board::new(1, 2, [1 << 52, 1 << 52]), Err(BoardError::Total));
    assert_eq!(Board::new(1, 2, [2, 1 << 63]), Err(BoardError::Total));
    assert_eq!(Board::from_exponents(1, 1, &[200]), Err(BoardError::Total));
    assert_eq!(Board::from_rows(&[vec![2u8, 2], vec![2], vec![2, 2, 2]]), Err(BoardError::Shape));
    assert_eq!(Board::new(1, 2, [1 << 52, 1 << 51]).unwrap().largest(), 1 << 52);
}

#[test]
fn conversions_keep_every_cell_in_its_place() {
    let wide = board("2 0 4 / 8 16 0");
    assert_eq!(Board::from_rows(&[[2u32, 0, 4], [8, 16, 0]]).unwrap(), wide);
    assert_eq!(wide.to_array::<i16, 2, 3>(), [[2, 0, 4], [8, 16, 0]]);
    assert_eq!(wide.to_exponents(), [1, 0, 2, 3, 4, 0]);
    assert_eq!(Board::from_exponents(2, 3, &[1, 0, 2, 3, 4, 0]).unwrap(), wide);

    let square = board("2 4 0 0 / 8 0 0 0 / 0 0 0 0 / 0 0 0 32768");
    for (order, bits) in
        [(Nibbles::HighFirst, 0x1200_3000_0000_000f), (Nibbles::LowFirst, 0xf000_0000_0003_0021)]
    {
        assert_eq!(square.to_nibbles(order), bits);
        assert_eq!(Board::from_nibbles(bits, order), square);
    }
}

#[test]
fn a_conversion_that_would_lose_a_tile_panics() {
    let panics = |convert: fn()| std::panic::catch_unwind(convert).is_err();
    assert!(panics(|| _ = board("256").to_array::<u8, 1, 1>()));
    assert!(panics(|| _ = board("2 2").to_array::<u8, 1, 1>()));
    assert!(panics(|| _ = board("2 2").to_nibbles(Nibbles::LowFirst)));
    assert!(panics(
        || _ = Board::from_exponents(4, 4, &[16; 16]).unwrap().to_nibbles(Nibbles::LowFirst)
    ));
}

#[test]
fn a_direction_is_read_in_any_case() {
    assert_eq!(
        ["left", "Right", "UP", "down"].map(|name| name.parse::<Direction>().unwrap()),
        Direction::ALL
    );
    for name in ["", "north", "l", "left ", "0"] {
        let error = name.parse::<Direction>().unwrap_err();
        assert_eq!(error.to_string(), "expected left, right, up or down");
    }
}

#[test]
fn the_eight_symmetries_give_eight_images() {
    let images: Vec<_> =
        Symmetry::all().map(|image| image.board(&board("2 4 / 8 16")).to_string()).collect();
    let expected = [
        "2 4 / 8 16",
        "4 2 / 16 8",
        "8 16 / 2 4",
        "16 8 / 4 2",
        "2 8 / 4 16",
        "8 2 / 16 4",
        "4 16 / 2 8",
        "16 4 / 8 2",
    ];
    assert_eq!(images, expected);
}

#[test]
fn each_tile_is_followed_to_where_it_lay() {
    let (before, after) = (board("0 0 0 0 / 4 2 0 2"), board("0 0 0 0 / 0 0 4 4"));
    let origins = origins::of_tiles(&before, Direction::Right, &after);
    let origins: Vec<_> =
        origins.iter().map(|origin| (origin.at, origin.from, origin.partner)).collect();
    assert_eq!(origins, [(7, 7, Some(5)), (6, 4, None)]);
    assert_eq!(origins::merged_cells(&before, Direction::Right, &after), [7]);
}

#[test]
fn the_problem_is_narrower_than_the_oracle() {
    let square = |side, tile| Board::new(side, side, vec![tile; side * side]).unwrap();
    assert!(problem::allows(&square(20, 1024)));
    assert!(
        [square(21, 2), square(1, 2048), square(2, 0), board("2 2")]
            .iter()
            .all(|board| !problem::allows(board))
    );
    assert_eq!(problem::input(&board("2 0 / 4 16")), "2\n2 0\n4 16\n");
}
