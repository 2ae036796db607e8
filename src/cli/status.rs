//! How a command ends.

use std::io::ErrorKind::{QuotaExceeded, StorageFull};

use crate::report::errors::{CommandError, ProgramError};

/// The exit code. Of several, the greatest counts. An interruption ends the command with 130.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    /// The user can mend it, and the message says how.
    Refused = 2,
    Internal = 3,
}

impl Status {
    pub fn of(error: &CommandError) -> Self {
        use CommandError::*;
        match error {
            Io(error) if error.get_ref().is_some_and(|it| it.is::<ProgramError>()) => Self::Refused,
            File(file) if matches!(file.error.kind(), StorageFull | QuotaExceeded) => {
                Self::Internal
            }
            Oracle(_) | Stdout(_) | Io(_) | Program(ProgramError::Io(_)) => Self::Internal,
            _ => Self::Refused,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind::PermissionDenied;

    use super::*;
    use crate::report::errors::Action;

    #[test]
    fn a_full_disk_is_not_the_users_mistake() {
        let of = |kind: std::io::ErrorKind| {
            Status::of(&Action::Write.on("a.in".as_ref())(kind.into()).into())
        };
        assert_eq!([of(StorageFull), of(PermissionDenied)], [Status::Internal, Status::Refused]);
    }
}
