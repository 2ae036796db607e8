//! Finds the answer in a solution's output.

/// Where an answer may stand among debug or timing text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    First,
    Last,
}

impl Place {
    pub const BOTH: [Self; 2] = [Self::First, Self::Last];

    /// The word at this place. A label such as `answer=` is a word of its own.
    pub fn word(self, output: &str) -> Option<&str> {
        let is_separator = |c: char| c.is_whitespace() || matches!(c, '=' | ':' | '\u{feff}');
        let mut words = output.split(is_separator).filter(|word| !word.is_empty());
        match self {
            Self::First => words.next(),
            Self::Last => words.next_back(),
        }
    }

    /// The number at this place, if it is written as a judge expects: `016` and `+16` are not.
    pub fn number(self, output: &str) -> Option<u64> {
        let word = self.word(output)?;
        word.parse().ok().filter(|number: &u64| number.to_string() == word)
    }
}

/// Whether the output is more than one word between spaces and line ends, which a judge rejects.
pub fn is_noisy(output: &str) -> bool {
    Place::First.word(output).is_some_and(|word| word != output.trim_ascii())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn line_ends_and_spaces_are_not_noise() {
        for output in ["16", "16\n", "16\r\n", " 16 \n\n"] {
            assert_eq!(Place::BOTH.map(|place| place.number(output)), [Some(16); 2]);
            assert!(!is_noisy(output));
        }
    }

    #[test]
    fn an_answer_is_found_before_or_after_other_text() {
        for (output, place) in
            [("16\n0.02s", Place::First), ("2 2\n16\n", Place::Last), ("max=16", Place::Last)]
        {
            assert_eq!(place.number(output), Some(16));
            assert!(is_noisy(output));
        }
    }

    #[test]
    fn a_number_that_a_judge_would_reject_is_no_answer() {
        for output in ["016", "+16", "16.0", "[16]", "", "-16"] {
            assert_eq!(Place::Last.number(output), None);
        }
    }
}
