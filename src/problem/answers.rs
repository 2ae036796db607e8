//! Finds the boards in what a solution of a one-move problem has printed.
//!
//! A judge compares word by word. What fails that is read more freely, so that a wrong label or
//! debugging text is not taken for a wrong move.

use super::format::Format;
use crate::board::Board;

/// No label, however wrong, has more words than this.
const LONGEST_LABEL: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answers {
    /// The numbers of each answer, as far as answers were found. They need not make a board.
    pub cells: Vec<Vec<i64>>,
    /// The index of the first answer with a wrong label, and that label, not yet escaped.
    pub wrong_label: Option<(usize, String)>,
    /// Whether anything but the labels and the cells was printed.
    pub is_noisy: bool,
}

impl Answers {
    /// The index of the first board that is `due` and was not printed.
    pub fn first_wrong(&self, due: &[Board]) -> Option<usize> {
        due.iter()
            .enumerate()
            .position(|(nth, due)| self.cells.get(nth) != Some(&due.signed_cells()))
    }
}

struct Word<'a> {
    text: &'a str,
    line: LineKind,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum LineKind {
    Numbers,
    /// Numbers, among brackets and commas.
    List,
    Other,
}

impl Format {
    /// The answers in `output`, where these are `due`.
    pub fn answers(&self, output: &str, due: &[Board]) -> Answers {
        let words = words(output);
        let (before, parts) = self.split_at_labels(&words, due.len());
        if parts.len() < due.len()
            && let Some(answers) = self.under_other_labels(&words, due)
        {
            return answers;
        }
        let cells: Vec<_> = parts.iter().zip(due).map(|(part, due)| cells(part, due)).collect();
        let is_bare = |(part, cells): (&&[Word], &Vec<i64>)| {
            part.len() == cells.len() && part.iter().all(|word| number(word.text).is_some())
        };
        let is_noisy = before > 0 || !parts.iter().zip(&cells).all(is_bare);
        Answers { cells, wrong_label: None, is_noisy }
    }

    /// The number of words before the first label, and the words after each label that is found.
    fn split_at_labels<'w, 'a>(
        &self,
        words: &'w [Word<'a>],
        count: usize,
    ) -> (usize, Vec<&'w [Word<'a>]>) {
        let (mut pieces, mut rest) = (Vec::new(), words);
        for label in (0..count).map(|nth| self.label(nth)) {
            let label: Vec<&str> = label.split_ascii_whitespace().collect();
            let is_at = |&at: &usize| {
                rest[at..].iter().map(|it| it.text).take(label.len()).eq(label.iter().copied())
            };
            let Some(at) = (0..=rest.len()).find(is_at) else { break };
            pieces.push(&rest[..at]);
            rest = &rest[at + label.len()..];
        }
        pieces.push(rest);
        (pieces.remove(0).len(), pieces)
    }

    /// The answers, if each is a whole board after the same few words.
    fn under_other_labels(&self, words: &[Word], due: &[Board]) -> Option<Answers> {
        let spare = words.len().checked_sub(due.iter().map(|it| it.cells().len()).sum())?;
        let length = Some(spare / due.len()).filter(|&it| it * due.len() == spare)?;
        let (mut answers, mut rest) = (Answers::default(), words.iter().map(|word| word.text));
        for (nth, board) in due.iter().enumerate() {
            let label = rest.by_ref().take(length).collect::<Vec<_>>().join(" ");
            if label != self.label(nth) {
                answers.wrong_label.get_or_insert((nth, label));
            }
            let cells = rest.by_ref().take(board.cells().len()).map(number);
            answers.cells.push(cells.collect::<Option<_>>()?);
        }
        (length <= LONGEST_LABEL).then_some(answers)
    }
}

/// The bare rows, if they are just enough for a board. Else the right board if it stands first or
/// last, else the numbers without those in other text, if that makes a board.
fn cells(words: &[Word], due: &Board) -> Vec<i64> {
    let due = due.signed_cells();
    let [bare, listed, all] = [LineKind::Numbers, LineKind::List, LineKind::Other].map(|loosest| {
        let taken = words.iter().filter(|word| word.line <= loosest);
        taken.flat_map(|word| pieces(word.text)).filter_map(number).collect::<Vec<_>>()
    });
    if bare.len() == due.len() {
        bare
    } else if [&bare, &listed, &all].iter().any(|it| it.starts_with(&due) || it.ends_with(&due)) {
        due
    } else if listed.len() == due.len() {
        listed
    } else {
        all
    }
}

fn words(output: &str) -> Vec<Word<'_>> {
    let lines = output.lines().map(str::split_ascii_whitespace);
    let words = lines.flat_map(|line| {
        let is_number = |word| number(word).is_some();
        let kind = match line.clone().flat_map(pieces).all(is_number) {
            true if line.clone().all(is_number) => LineKind::Numbers,
            true => LineKind::List,
            false => LineKind::Other,
        };
        line.map(move |text| Word { text, line: kind })
    });
    words.collect()
}

/// A word without the marks that a language puts around a list.
fn pieces(word: &str) -> impl Iterator<Item = &str> {
    word.split(['[', ']', '(', ')', ',', '\u{feff}']).filter(|piece| !piece.is_empty())
}

/// A number as a judge expects it: `016` and `+16` are none.
fn number(word: &str) -> Option<i64> {
    word.parse()
        .ok()
        .filter(|_| word == "0" || !word.trim_start_matches('-').starts_with(['0', '+']))
}
