//! Looks for an engine's faulty lines: builds a copy with switches, and has that followed.

use super::copies::Copier;
use crate::bind::BindError;
use crate::build::switches::Richness;
use crate::build::{BuildError, Unprobed};
use crate::text::regex;
use crate::trace::engine::{self, Symptoms};
use crate::trace::{Trace, Unfollowed};
use crate::verify::engine::{Defect, EnginePlan};
use crate::verify::{Progress, Stage, VerifyError};

/// What a copy holds at each try, until one builds.
const TRIES: [Richness; 4] = [Richness::Full, Richness::Full, Richness::Tokens, Richness::Plain];

/// Whatever goes wrong here, the verdict stands.
pub fn follow(copier: &mut Copier, defects: &[Defect], plan: &EnginePlan) -> (Trace, Symptoms) {
    (plan.progress)(Progress::Begins(Stage::Tracing));
    let (trace, symptoms) = with_switches(copier, defects, plan)
        .unwrap_or_else(|it| (Trace::unfollowed(it), Symptoms::default()));
    (Trace { folder: copier.folder.clone(), ..trace }, symptoms)
}

/// A change that does not compile is known only by its line, so that line is kept plain at the next try.
fn with_switches(
    copier: &mut Copier,
    defects: &[Defect],
    plan: &EnginePlan,
) -> Result<(Trace, Symptoms), Unfollowed> {
    let mut blamed: Vec<(String, usize)> = Vec::new();
    for richness in TRIES {
        let (options, switches) = &copier.wired(|path, lines| {
            let is_blamed =
                blamed.iter().any(|(name, line)| path.ends_with(name) && lines.contains(line));
            if is_blamed { Richness::Plain } else { richness }
        });
        match copier.lend((options, switches), plan, |copy| engine::follow(copy, defects)) {
            // A script shows only when it runs that it does not compile.
            Ok(Ok((trace, _))) if richness != Richness::Plain && has_never_run(&trace) => {}
            Ok(Ok(followed)) => return Ok(followed),
            Ok(Err(said)) => {
                let places = regex!(r"([^\s/\\:]+\.\w+):(\d+)").captures_iter(&said);
                blamed
                    .extend(places.filter_map(|it| Some((it[1].to_owned(), it[2].parse().ok()?))));
            }
            Err(BindError::Build(error)) => return Err(Unfollowed::Failed(error)),
            Err(BindError::Verify(VerifyError::Launch(error))) => {
                return Err(Unfollowed::Failed(BuildError::from(error)));
            }
            Err(_) => return Err(Unfollowed::NotRepeated),
        }
    }
    Err(Unfollowed::Unprobed(Unprobed::DoesNotBuild))
}

fn has_never_run(trace: &Trace) -> bool {
    matches!(trace.unexplained[..], [(_, Unfollowed::NoOwnCode), ..])
}
