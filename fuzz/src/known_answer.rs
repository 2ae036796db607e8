//! A discrepancy as a line for the files of known answers.

use oracle2048::Outcome;
use oracle2048::differential::Discrepancy;

/// The file in `reference/`, and a draft of the line. Its answer is that of most implementations,
/// or of the search by levels. Where there is none, it has a `?`.
pub fn known_answer(found: &Discrepancy) -> (&'static str, String) {
    let board = found.board();
    if let (Some(moves), Some((_, best))) = (found.moves(), found.answers().next()) {
        return ("searches.txt", format!("{moves} | {board} | {} | Say why.", best.tile));
    }
    let answer = match majority(found).filter(|_| found.broken_laws().is_empty()) {
        Some(Outcome { board, score, .. }) => format!("{board} | {score}"),
        None => "? | ?".to_owned(),
    };
    let direction = found.direction().expect("what is not a search is a move");
    ("moves.txt", format!("{direction} | {board} | {answer} | Say why."))
}

fn majority(found: &Discrepancy) -> Option<&Outcome> {
    let all = || found.outcomes().map(|(_, outcome)| outcome);
    all().find(|&outcome| 2 * all().filter(|&other| other == outcome).count() > all().count())
}

#[cfg(test)]
mod tests {
    use oracle2048::differential::Differential;
    use oracle2048::{Board, Direction};

    use super::*;

    fn lazy(board: &Board, _: Direction) -> Outcome {
        Outcome::new(board.clone(), 0, false)
    }

    fn right(board: &Board, direction: Direction) -> Outcome {
        oracle2048::slide(board, direction).unwrap()
    }

    #[test]
    fn the_line_has_the_answer_of_most_or_none() {
        let board = "[[0], [2], [2]]".parse().unwrap();
        let line = |result: Result<Outcome, _>| known_answer(&result.unwrap_err());
        let two = Differential::new("lazy", lazy).with("right", right);
        let open = "up | [[0], [2], [2]] | ? | ? | Say why.";
        assert_eq!(line(two.slide(&board, Direction::Up)), ("moves.txt", open.into()));
        assert_eq!(known_answer(&two.laws(&board, Direction::Up).unwrap_err()).1, open);

        let decided = "up | [[0], [2], [2]] | [[4], [0], [0]] | 4 | Say why.";
        assert_eq!(line(two.with("too", right).slide(&board, Direction::Up)).1, decided);
    }

    #[test]
    fn a_search_has_the_answer_by_levels() {
        let found = Differential::new("lazy", lazy).search(&"2 2".parse().unwrap(), 3).unwrap_err();
        assert_eq!(known_answer(&found), ("searches.txt", "3 | 2 2 | 2 | Say why.".into()));
    }
}
