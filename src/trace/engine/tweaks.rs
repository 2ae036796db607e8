//! Which tweaks there are to try at a switch, and which switches go first.

use itertools::Itertools;

use super::aspect::Aspect;
use super::orders::{How, Trail, Tweak};
use crate::build::switches::{ChangeSort, Switch, SwitchId, SwitchKind};
use crate::text::regex;

/// So many hits of a switch are tweaked one at a time.
const MOST_ALONE: usize = 16;

/// A slow game leaves no time for every switch. Names decide only which go first, and blame nothing.
pub fn sounds_related(switch: &Switch, aspect: Aspect) -> bool {
    let names = match aspect {
        Aspect::Run | Aspect::Tiles => {
            regex!(r"(?i)merge|slide|shift|combine|compress|move|rotate|transpose")
        }
        Aspect::NewTile | Aspect::Moved => {
            regex!(r"(?i)moved|chang|success|spawn|add|same|equal|compare|flag")
        }
        Aspect::Score => regex!(r"(?i)score|point|reward|gain"),
        Aspect::Legal | Aspect::Over => {
            regex!(r"(?i)over|los[est]|can_?[mb]|possible|avail|stat|end|full|legal")
        }
        Aspect::Won => regex!(r"(?i)w[io]n|2048|goal|stat"),
    };
    names.is_match(switch.span.text()) || names.is_match(&switch.function)
}

/// The tweaks of these sorts that hold at every hit.
pub fn lasting(id: SwitchId, switch: &Switch, sorts: &[ChangeSort]) -> Vec<Tweak> {
    let changes = switch.changes.iter().positions(|it| sorts.contains(&it.sort)).map(How::Changed);
    let may_force = switch.kind == SwitchKind::Test && sorts.contains(&ChangeSort::Skip);
    let forced = [false, true]
        .into_iter()
        .filter(|&it| may_force && !(it && switch.heads_a_loop))
        .map(How::Forced);
    changes.chain(forced).map(|how| Tweak { switch: id, how, only_at: None }).collect()
}

/// A test is turned, or a statement skipped, at one of its hits. The rarer outcome goes first.
pub fn single(id: SwitchId, switch: &Switch, trail: &Trail) -> Vec<Tweak> {
    let skip = switch.changes.iter().position(|it| it.sort == ChangeSort::Skip).map(How::Changed);
    let how = skip.or((switch.kind == SwitchKind::Test).then_some(How::Turned));
    let outcomes =
        trail.steps.iter().filter(|it| it.switch == id).map(|it| it.outcome).collect_vec();
    let counts = outcomes.iter().counts();
    let hits = (1..).zip(&outcomes).sorted_by_key(|(_, outcome)| counts[outcome]).take(MOST_ALONE);
    hits.filter_map(|(hit, _)| Some(Tweak { switch: id, how: how?, only_at: Some(hit) })).collect()
}
