//! How a command ends.

use std::io::ErrorKind::{QuotaExceeded, StorageFull};

use crate::build::BuildError;
use crate::pipeline::PipelineError;
use crate::report::errors::CommandError;
use crate::run::LaunchError;
use crate::verify::VerifyError;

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
        let of_launch =
            |error: &LaunchError| matches!(error, LaunchError::Scratch(_) | LaunchError::System(_));
        let is_internal = match error {
            CommandError::File(file) => matches!(file.error.kind(), StorageFull | QuotaExceeded),
            CommandError::Oracle(_) | CommandError::Stdout(_) | CommandError::Launch(_) => true,
            CommandError::Candidate(_, error) => match &**error {
                PipelineError::Build(BuildError::Launch(error))
                | PipelineError::Verify(VerifyError::Launch(error)) => of_launch(error),
                error => matches!(error, PipelineError::Verify(VerifyError::Oracle(_))),
            },
            _ => false,
        };
        if is_internal { Self::Internal } else { Self::Refused }
    }
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind::PermissionDenied;

    use super::*;
    use crate::source::Action;

    #[test]
    fn a_full_disk_is_not_the_users_mistake() {
        let of = |kind: std::io::ErrorKind| {
            Status::of(&Action::Write.on("a.in".as_ref())(kind.into()).into())
        };
        assert_eq!([of(StorageFull), of(PermissionDenied)], [Status::Internal, Status::Refused]);
    }
}
