//! A crash, or undefined behaviour, as a runtime, a sanitizer or a compiler tells of it.

use std::sync::Arc;

use crate::run::incidents::{Incident, Incidents};
use crate::source::SourceFile;
use crate::trace::{Finding, Role, Seen, Trace, rank};
use crate::verify::Verdict;

pub fn finding(seen: fn(String) -> Seen, incident: Incident, file: &Arc<SourceFile>) -> Finding {
    let spans = incident.lines.into_iter().map(|line| file.line(line));
    Finding::new(seen(incident.message), rank::in_order(spans, Role::Involved))
}

/// The trace, with what was said of `file` in a run that has earned this verdict.
pub fn joined(
    mut trace: Trace,
    said: Incidents,
    file: &Arc<SourceFile>,
    verdict: Verdict,
) -> Trace {
    let Incidents { crash, undefined, warning } = said;
    let finding = |seen, incident| finding(seen, incident, file);
    let has_died = verdict == Verdict::RuntimeError;
    // A warning is of something that may never run, so it counts only where nothing else is seen
    // and the program behaves as an undefined one does.
    let is_erratic = has_died || verdict == Verdict::Flaky || trace.copy_differs();
    let warning = warning.filter(|_| is_erratic && trace.findings.is_empty());
    match (crash, undefined) {
        (Some(crash), _) if has_died || verdict == Verdict::NoOutput => {
            trace.findings.insert(0, finding(Seen::Crash, crash));
        }
        (None, Some(undefined)) if has_died => {
            trace.findings.insert(0, finding(Seen::Crash, undefined));
        }
        (crash, undefined) => {
            let caught = undefined.or(crash).map(|it| finding(Seen::UndefinedBehaviour, it));
            trace.findings.extend(caught.or(warning.map(|it| finding(Seen::Warned, it))));
        }
    }
    let crash = trace.findings.first_mut().filter(|it| matches!(it.seen, Seen::Crash(_)));
    if let Some((crash, origin)) = crash.zip(trace.origin.take()) {
        crash.lead_with(&origin.span, origin.role);
    }
    trace
}
