//! Weighs the experiments, and says which switches are to blame.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::aspect::Aspect;
use super::cases::{Baseline, Contrast};
use super::orders::{How, Tweak};
use super::search::{Effect, Effects};
use crate::build::switches::{ChangeSort, Switch, SwitchId, SwitchKind};
use crate::trace::rank::{Role, Suspect};

/// A suspect, with the tweak that speaks against it if one has cured the failure.
pub struct Lead {
    pub switch: SwitchId,
    pub cure: Option<Tweak>,
    pub suspect: Suspect,
}

/// For each switch, from 0 to 1: 1 if all wrong turns take one way through it, and no right one does.
pub struct Suspicions(HashMap<SwitchId, f64>);

impl Suspicions {
    /// This is the Ochiai coefficient.
    pub fn of(Contrast { wrong, right, .. }: &Contrast) -> Self {
        let counts = |cases: &[Baseline]| {
            let ways = |it: &Baseline| -> HashSet<_> {
                it.trail
                    .steps
                    .iter()
                    .flat_map(|it| [(it.switch, it.outcome), (it.switch, None)])
                    .collect()
            };
            cases.iter().flat_map(ways).counts()
        };
        let (in_wrong, in_right, mut all) = (counts(wrong), counts(right), HashMap::new());
        for (way, &count) in &in_wrong {
            let taken = count + in_right.get(way).unwrap_or(&0);
            let suspicion: &mut f64 = all.entry(way.0).or_default();
            *suspicion = suspicion.max(count as f64 / ((wrong.len() * taken) as f64).sqrt());
        }
        Self(all)
    }

    pub fn at(&self, switch: SwitchId) -> f64 {
        self.0.get(&switch).copied().unwrap_or(0.0)
    }
}

/// The likeliest first.
pub fn leads(
    switches: &[Switch],
    is_adapters: &dyn Fn(&Switch) -> bool,
    cases: &Contrast,
    effects: &Effects,
) -> Vec<Lead> {
    let suspicions = Suspicions::of(cases);
    let steps = &effects.trail.steps;
    let by_switch = effects.all.iter().into_group_map_by(|it| it.tweak.switch);
    if let Some(path) = std::env::var_os("ODUMP") {
        use std::io::Write;
        let ids = steps.iter().map(|it| it.switch).chain(by_switch.keys().copied()).unique();
        let all = ids.map(|id| {
            let s = &switches[id];
            let es = by_switch.get(&id).into_iter().flatten().map(|e| serde_json::json!({"how": match e.tweak.how { How::Changed(n) => format!("{:?}", s.changes[n].sort), h => format!("{h:?}") }, "line": match e.tweak.how { How::Changed(n) => s.changes[n].span.line, _ => s.span.line }, "once": e.tweak.only_at, "m": e.matters, "c": [e.cured.count, e.cured.of], "b": [e.broken.count, e.broken.of], "h": e.harmed.count})).collect_vec();
            serde_json::json!({"id": id, "file": s.span.file.path, "line": s.span.line, "text": s.span.text(), "kind": format!("{:?}", s.kind), "fn": s.function, "loop": s.heads_a_loop, "carry": s.only_carries, "sus": suspicions.at(id), "first": steps.iter().position(|it| it.switch == id), "hits": steps.iter().filter(|it| it.switch == id).count(), "e": es})
        }).collect_vec();
        let mut f = std::fs::File::options().append(true).create(true).open(path).unwrap();
        writeln!(f, "{}", serde_json::json!({"aspect": format!("{:?}", cases.aspect), "law": format!("{:?}", cases.wrong[0].seen.law()), "start": cases.wrong[0].seen.turn.direction.is_none(), "w": cases.wrong.len(), "r": cases.right.len(), "steps": steps.len(), "runaway": effects.trail.runaway, "s": all})).unwrap();
    }
    let lead = |(&id, own): (&SwitchId, &Vec<&Effect>)| {
        let switch = &switches[id];
        let best =
            own.iter().filter(|it| it.matters).max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
        let mut score = worth(best) + 0.5 * suspicions.at(id);
        if is_adapters(switch) || switch.only_carries && !best.mends() {
            score *= 0.5;
        }
        let span = match best.tweak.how {
            How::Changed(nth) if best.mends() => &switch.changes[nth].span,
            _ => &switch.span,
        };
        let role = match best.tweak.how {
            _ if best.mends() => Role::Mends,
            _ if best.cured.count == 0 => Role::Implicated,
            How::Forced(_) | How::Turned => Role::Decides,
            How::Changed(nth) if switch.changes[nth].sort == ChangeSort::Skip => Role::Oversteps,
            How::Changed(_) => Role::Cures,
        };
        let _ = (SwitchKind::Test, Aspect::Run);
        Some(Lead {
            switch: id,
            cure: Some(best.tweak).filter(|_| best.cured.count > 0),
            suspect: Suspect { span: span.clone(), role, score },
        })
    };
    let leads = by_switch.iter().filter_map(lead).sorted_by_key(|it| it.switch);
    leads.sorted_by(|a, b| b.suspect.score.total_cmp(&a.suspect.score)).collect()
}

fn worth(effect: &Effect) -> f64 {
    if effect.mends() {
        3.0
    } else {
        effect.cured.ratio() * (1.0 - effect.harmed.ratio()) * (1.0 - effect.broken.ratio() / 2.0)
    }
}
