//! How a board lies. A turn may account for how it is stored, but never for a key that is wrong.

use std::cmp::Reverse;

use crate::board::{Direction, Symmetry};

/// How much is known of how its player sees it, the most first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outlook {
    Drawn,
    /// The cells of a page, which a style may lay out by rows or by columns.
    InOrder,
    /// Lists that nothing draws. They may count their rows from the bottom, but no one counts
    /// columns from the right.
    Listed,
    Unknown,
}

/// The turn under which most keys go as they are named. `stored` is where the keys for left,
/// right, up and down move the tiles as those are stored.
pub fn orient(stored: [Option<Direction>; 4], outlook: Outlook) -> Symmetry {
    let is_open = |&turn: &Symmetry| match outlook {
        Outlook::Drawn => turn == Symmetry::default(),
        Outlook::InOrder => [Symmetry::default(), Symmetry::TRANSPOSITION].contains(&turn),
        Outlook::Listed => {
            [Direction::Left, Direction::Up].map(|it| turn.direction(it)).contains(&Direction::Left)
        }
        Outlook::Unknown => true,
    };
    let fits = |turn: &Symmetry| {
        let keys = Direction::ALL.into_iter().zip(stored);
        keys.filter(|&(named, stored)| stored.map(|it| turn.direction(it)) == Some(named)).count()
    };
    Symmetry::all().filter(is_open).min_by_key(|turn| Reverse(fits(turn))).unwrap_or_default()
}
