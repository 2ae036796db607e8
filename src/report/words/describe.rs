//! The two things that a report asks of its data.

use crate::board::Direction;
use crate::text::Text;

pub trait Describe {
    /// Words for people. Whatever in them is the candidate's has been escaped.
    fn describe(&self) -> Text;
}

pub trait Identify: Describe {
    /// A name for scripts, which never changes.
    fn id(&self) -> &'static str;
}

impl Describe for Direction {
    fn describe(&self) -> Text {
        let ko = ["왼쪽", "오른쪽", "위", "아래"][*self as usize];
        Text { en: self.to_string(), ko: ko.to_owned() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_direction_has_its_korean_name() {
        assert_eq!(Direction::ALL.map(|way| way.describe().ko), ["왼쪽", "오른쪽", "위", "아래"]);
    }
}
