//! The path cover: for each class of five-move sequences, a board on which it alone wins.
//!
//! Opposite last moves make the same tiles, so a class is four moves and an axis: 512 in all. A
//! solution that never tries a class must fail on a board that forces it.

use std::sync::LazyLock;

use crate::board::{Board, Direction, Symmetry};

pub const MOVES: usize = 5;

/// Four moves, then left for a horizontal move or up for a vertical one.
pub type Class = [Direction; MOVES];

pub struct Covering {
    pub class: Class,
    /// The other classes that do as well on this board. With none, the board forces its class.
    pub rivals: u32,
    pub board: Board,
}

/// All 512 classes.
#[cfg(feature = "_internals")]
pub fn classes() -> impl Iterator<Item = Class> {
    // Two bits for each move. The last one's low bit is clear, which leaves left and up.
    (0..1024)
        .step_by(2)
        .map(|code: usize| [8, 6, 4, 2, 0].map(|shift| Direction::ALL[code >> shift & 3]))
}

/// The class that wins on the image of a board on which `class` wins.
pub fn image(class: Class, symmetry: Symmetry) -> Class {
    let mut image = class.map(|direction| symmetry.direction(direction));
    image[MOVES - 1] = image[MOVES - 1].min(image[MOVES - 1].opposite());
    image
}

/// One board for each class. The file holds one for each orbit, and the symmetries give the rest.
pub fn coverings() -> &'static [Covering] {
    static COVERINGS: LazyLock<Vec<Covering>> = LazyLock::new(|| {
        let mut coverings: Vec<Covering> = Vec::new();
        for (note, board) in
            super::prepared::boards(include_str!("../../../reference/cases/path-cover.txt"))
        {
            let (class, rivals) = parse(note).expect("a test parses every line of the cover");
            for symmetry in Symmetry::all() {
                let class = image(class, symmetry);
                if coverings.iter().rev().take(8).all(|covering| covering.class != class) {
                    coverings.push(Covering { class, rivals, board: symmetry.board(&board) });
                }
            }
        }
        coverings
    });
    &COVERINGS
}

/// Reads five directions and a number of rivals.
fn parse(note: &str) -> Option<(Class, u32)> {
    let (class, rivals) = note.rsplit_once(' ')?;
    let class: Vec<Direction> =
        class.split_whitespace().map(|name| name.parse().ok()).collect::<Option<_>>()?;
    Some((class.try_into().ok()?, rivals.parse().ok()?))
}
