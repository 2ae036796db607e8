//! Weighs the experiments, and says which switches are to blame.

use itertools::Itertools;

use super::aspect::Aspect;
use super::cases::Contrast;
use super::orders::{How, Tweak};
use super::search::{Effect, Effects};
use super::suspicion::{Suspicions, TELLING};
use crate::build::switches::{ChangeSort, Switch, SwitchId, SwitchKind};
use crate::text::regex;
use crate::trace::rank::{Role, Suspect};
use crate::verify::engine::ReplyLaw;

/// The scores of a change that mends the engine, and of the step at which it has stopped. All else
/// comes to less.
const MENDS: f64 = 3.0;
const STOPS: f64 = 2.0;

/// Where changes in more places than this mend it, the cases cannot tell which is right.
const MOST_MENDED: usize = 2;

/// Lines this near to one that is quoted are read with it.
const NEAR: usize = 2;

/// A suspect, with the tweak that speaks against it if one has cured the failure.
pub struct Lead {
    pub switch: SwitchId,
    pub cure: Option<Tweak>,
    pub suspect: Suspect,
}

/// What is known of the switches that the first failure passes.
pub struct Weighing<'a> {
    pub switches: &'a [Switch],
    pub is_adapters: &'a dyn Fn(&Switch) -> bool,
    pub cases: &'a Contrast,
    pub effects: &'a Effects,
    /// Whether the cause is known to lie in the order of a loop.
    pub is_of_an_order: bool,
}

impl Lead {
    fn is_beside(&self, other: &Self) -> bool {
        self.suspect.span.distance(&other.suspect.span).is_some_and(|it| it <= NEAR)
    }
}

impl Weighing<'_> {
    /// The likeliest first.
    pub fn leads(&self) -> Vec<Lead> {
        let Self { cases, effects, .. } = *self;
        let suspicions = &effects.suspicions;
        let by_switch = effects.all.iter().into_group_map_by(|it| it.tweak.switch);
        let mut leads = by_switch
            .iter()
            .filter_map(|(&id, own)| self.lead(id, own, suspicions.at(id)))
            .collect_vec();
        let untried = effects
            .trail
            .steps
            .iter()
            .map(|it| it.switch)
            .unique()
            .filter(|id| !by_switch.contains_key(id));
        let telling = untried.filter(|&id| suspicions.at(id) > TELLING);
        leads.extend(telling.map(|id| self.plain(id, Role::Implicated, 0.55 * suspicions.at(id))));
        leads.extend(self.stop().map(|id| self.plain(id, Role::Stops, STOPS)));
        // Of two that are alike, the later lies deeper in the slide. Of a verdict, the earlier is its ground.
        leads.sort_by_key(|it| (self.first_step(it.switch), it.switch));
        if cases.aspect <= Aspect::Score {
            leads.reverse();
        }
        leads.sort_by(|a, b| b.suspect.score.total_cmp(&a.suspect.score));
        self.follow_back(&mut leads);
        if let Some(gap) = self.gap(&leads, suspicions) {
            leads.insert(0, self.plain(gap, Role::Implicated, leads[0].suspect.score));
        }
        doubt_many_mends(&mut leads);
        // Beside a change that mends it, a guess is only noise.
        let is_proved = leads.first().is_some_and(|it| it.suspect.role == Role::Mends);
        let stands_out = |id| !cases.right.is_empty() && suspicions.at(id) > TELLING;
        leads.retain(|it| !is_proved || it.cure.is_some() || stands_out(it.switch));
        apart(leads)
    }

    /// Where an engine that crashes or hangs has come to.
    fn stop(&self) -> Option<SwitchId> {
        self.effects.trail.end().filter(|_| self.cases.aspect == Aspect::Run)
    }

    fn first_step(&self, id: SwitchId) -> Option<usize> {
        self.effects.trail.steps.iter().position(|it| it.switch == id)
    }

    fn plain(&self, id: SwitchId, role: Role, score: f64) -> Lead {
        Lead {
            switch: id,
            cure: None,
            suspect: Suspect { span: self.switches[id].span.clone(), role, score },
        }
    }

    /// There is none for a switch that has no bearing on the failure.
    fn lead(&self, id: SwitchId, effects: &[&Effect], suspicion: f64) -> Option<Lead> {
        let switch = &self.switches[id];
        let telling = effects.iter().rev().filter(|it| it.matters || suspicion > TELLING);
        let best = telling.max_by(|a, b| {
            self.worth(a).total_cmp(&self.worth(b)).then(a.matters.cmp(&b.matters))
        })?;
        let cures = self.worth(best) > 0.0;
        // One experiment may seem to matter only by where the new tile has fallen.
        let bearing = effects.iter().filter(|it| it.matters).count() as f64 / effects.len() as f64;
        let score = self.worth(best)
            + 0.6 * suspicion
            + self.signs(id, best, suspicion)
            + if cures { 0.0 } else { 0.02 * (bearing - 1.0) };
        let role = match best.tweak.how {
            _ if self.is_proof(best) => Role::Mends,
            _ if !cures => Role::Implicated,
            _ if self.sort(best) != ChangeSort::Skip => Role::Cures,
            How::Changed(_) => Role::Oversteps,
            How::Forced(_) | How::Turned => Role::Decides,
        };
        let span = match best.tweak.how {
            How::Changed(nth) if matches!(role, Role::Mends | Role::Cures) => {
                &switch.changes[nth].span
            }
            _ => &switch.span,
        };
        Some(Lead {
            switch: id,
            cure: cures.then_some(best.tweak),
            suspect: Suspect { span: span.clone(), role, score },
        })
    }

    /// Short of a proof, many switches cure a failure or go with it alike. These tip the scale.
    fn signs(&self, id: SwitchId, best: &Effect, suspicion: f64) -> f64 {
        let (switch, aspect) = (&self.switches[id], self.cases.aspect);
        let in_an_adapter = if (self.is_adapters)(switch) { -0.4 } else { 0.0 };
        if self.is_proof(best) {
            return in_an_adapter + if self.stop() == Some(id) { 0.3 } else { 0.0 };
        }
        let (cures, is_test) = (self.worth(best) > 0.0, switch.kind == SwitchKind::Test);
        let is_of_pairs = match aspect {
            Aspect::Tiles => cures || best.matters && self.is_of_merging(),
            Aspect::Legal | Aspect::Over => cures,
            _ => false,
        };
        // A tile that was not due is the fault of what asked for it, and not of what placed it.
        let is_unearned = self.cases.wrong[0].seen.law() == Some(ReplyLaw::NewTileUnearned);
        // What reads a key or draws the board sets no cells against each other.
        let is_in_the_slide = self.is_in_a_function_with(switch, |it| it.compares_cells);
        let signs = [
            (cures && aspect > Aspect::Tiles, 0.25 * self.earliness(id)),
            (cures && is_test && self.is_one_sided(id), 0.05),
            (is_of_pairs && switch.compares_cells, 0.3),
            (!cures && aspect == Aspect::Tiles && is_in_the_slide, 0.35 * suspicion),
            (is_unearned && self.is_in_a_function_with(switch, draws_lots), -0.2),
            (switch.only_counts() || switch.kind == SwitchKind::Value, -0.15),
            (switch.only_carries, if suspicion > TELLING { -0.1 } else { -0.6 }),
            (!cures && !is_test && !switch.only_carries, 0.03),
        ];
        in_an_adapter + signs.iter().filter(|it| it.0).map(|it| it.1).sum::<f64>()
    }

    fn is_in_a_function_with(&self, switch: &Switch, is_so: fn(&Switch) -> bool) -> bool {
        let is_beside = |it: &&Switch| {
            it.function == switch.function && it.span.file.path == switch.span.file.path
        };
        self.switches.iter().filter(is_beside).any(is_so)
    }

    /// Whether no tile is lost or left behind, but the wrong ones merge.
    fn is_of_merging(&self) -> bool {
        use ReplyLaw::{PairUnmerged, TilesOutOfOrder, TooManyMerges};
        matches!(
            self.cases.wrong[0].seen.law(),
            Some(PairUnmerged | TooManyMerges | TilesOutOfOrder)
        )
    }

    fn sort(&self, effect: &Effect) -> ChangeSort {
        effect.tweak.sort(self.switches)
    }

    fn is_proof(&self, effect: &Effect) -> bool {
        effect.mends(self.switches, self.cases)
    }

    /// A cure that spoils something else has only kept the fault from showing.
    fn worth(&self, effect: &Effect) -> f64 {
        match self.sort(effect) {
            ChangeSort::Token if self.is_proof(effect) => MENDS + 0.1,
            _ if self.is_proof(effect) => MENDS,
            // Many things cure one small failure by chance, as by keeping a tile from moving at all.
            _ if effect.cured.ratio() <= 0.5 => 0.0,
            _ if effect.harmed.count > 0 && self.cases.aspect <= Aspect::Tiles => 0.0,
            _ if effect.harmed.count > 0 => 0.2 * effect.cured.ratio(),
            // To turn one hit breaks nothing, since it is not tried elsewhere.
            _ if effect.tweak.only_at.is_some() => 0.7 * effect.cured.ratio(),
            // Only the tiles have no part that can be switched off as a whole.
            _ if self.cases.aspect <= Aspect::Tiles => {
                effect.cured.ratio() * (1.0 - effect.broken.ratio())
            }
            _ => effect.cured.ratio() * (1.0 - 0.3 * effect.broken.ratio()),
        }
    }

    /// From 1 to 0. A wrong verdict is handed on from step to step, and each of them can undo it. The
    /// first to be done with is where it was made.
    fn earliness(&self, id: SwitchId) -> f64 {
        let last_step = |id| self.effects.trail.steps.iter().rposition(|it| it.switch == id);
        let curing =
            self.effects.all.iter().filter(|it| it.cured.count > 0 && it.harmed.count == 0);
        let curing = curing.map(|it| it.tweak.switch).unique().collect_vec();
        let later = curing.iter().filter(|&&other| last_step(other) > last_step(id)).count();
        later as f64 / curing.len().max(1) as f64
    }

    /// Whether a test goes the same way in every case, and so tests nothing.
    fn is_one_sided(&self, id: SwitchId) -> bool {
        let steps = self.cases.wrong.iter().chain(&self.cases.right).flat_map(|it| &it.trail.steps);
        steps.filter(|it| it.switch == id).filter_map(|it| it.outcome).all_equal()
    }

    /// Whether most of what makes the tiles has been done by then. A test before that only asks
    /// whether to move at all.
    fn follows_the_slide(&self, id: SwitchId) -> bool {
        let makers = self
            .effects
            .all
            .iter()
            .filter(|it| it.harmed.count > 0)
            .map(|it| it.tweak.switch)
            .unique();
        let (earlier, later): (Vec<_>, Vec<_>) =
            makers.partition(|&it| self.first_step(it) <= self.first_step(id));
        earlier.len() >= later.len()
    }

    /// Where the flag for a move is not set, no switch is the faulty one. What is missing belongs
    /// beside the statement that changes the tiles in just those turns.
    fn gap(&self, leads: &[Lead], suspicions: &Suspicions) -> Option<SwitchId> {
        leads.first().filter(|it| it.suspect.role != Role::Mends)?;
        let is_missing = self.cases.wrong[0].seen.law() == Some(ReplyLaw::NewTileMissing)
            && leads.iter().any(|it| it.cure.is_some() && tests_a_flag(&self.switches[it.switch]))
            && self.switches.iter().any(sets_a_flag);
        let is_in_the_slide = |&id: &SwitchId| {
            let switch = &self.switches[id];
            switch.kind == SwitchKind::Statement
                && !switch.only_counts()
                && self.is_in_a_function_with(switch, |it| it.compares_cells)
        };
        let spoilers = self.effects.all.iter().filter(|it| is_missing && it.matters && it.spoils);
        spoilers.map(|it| it.tweak.switch).filter(is_in_the_slide).max_by(|&a, &b| {
            let by_suspicion = suspicions.at(a).total_cmp(&suspicions.at(b));
            by_suspicion.then(self.first_step(a).cmp(&self.first_step(b)))
        })
    }

    /// A statement that ought not to have run was chosen by a test, and an order is set by a loop.
    fn follow_back(&self, leads: &mut Vec<Lead>) {
        let Some(Lead { switch, suspect, .. }) =
            leads.first().filter(|it| it.suspect.role != Role::Mends)
        else {
            return;
        };
        let (first, score) = (&self.switches[*switch], suspect.score);
        let is_to_blame = |it: &Lead| {
            self.is_of_merging() || it.cure.is_some() && self.follows_the_slide(it.switch)
        };
        let guard = leads.iter().position(|it| Some(it.switch) == first.guard && is_to_blame(it));
        match (guard, first.in_loop) {
            (_, Some(head)) if self.is_of_an_order => {
                leads.insert(0, self.plain(head, Role::Implicated, score));
            }
            (Some(guard), _) if first.kind == SwitchKind::Statement => {
                leads[..=guard].rotate_right(1);
            }
            _ => return,
        }
        leads[0].suspect.score = score;
    }
}

fn doubt_many_mends(leads: &mut [Lead]) {
    let mut mends = leads.iter_mut().filter(|it| it.suspect.role == Role::Mends).collect_vec();
    let is_a_new_place = |&nth: &usize| !mends[..nth].iter().any(|it| it.is_beside(mends[nth]));
    if (0..mends.len()).filter(is_a_new_place).count() > MOST_MENDED {
        mends.iter_mut().for_each(|it| it.suspect.role = Role::Cures);
    }
}

/// Each that has no proof of its own, and stands beside a likelier one, is left out.
fn apart(leads: Vec<Lead>) -> Vec<Lead> {
    let mut kept: Vec<Lead> = Vec::new();
    for lead in leads {
        if lead.suspect.role == Role::Mends || !kept.iter().any(|it| it.is_beside(&lead)) {
            kept.push(lead);
        }
    }
    kept
}

fn draws_lots(switch: &Switch) -> bool {
    regex!(r"\b(rand(om|int|range)?|choice|nextInt|gen_range)\s*\(").is_match(switch.span.text())
}

fn tests_a_flag(switch: &Switch) -> bool {
    let is_bare = regex!(r"^(!|not )?[\w.>-]+( *={2,3} *([Tt]rue|1))?$");
    switch.kind == SwitchKind::Test && is_bare.is_match(switch.span.text())
}

fn sets_a_flag(switch: &Switch) -> bool {
    regex!(r"(?i)(mov|chang|done|flag|success)\w* *= *(true|1);?$").is_match(switch.span.text())
}
