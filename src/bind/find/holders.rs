//! What may hold a board for functions to move: a value that is made, an object, or the globals.

use itertools::Itertools;
use serde_json::Value;

use crate::bind::host::{Act, Function, Parameter, View};
use crate::bind::read::{Held, Lay, held};
use crate::bind::vocabulary::{Meaning, last_name, phrase};
use crate::board::Size;

/// The slots of the holder, and of a second board for a function to write its result into.
pub const IT: &str = "it";
pub const OUT: &str = "out";

#[derive(Clone)]
pub struct BoardHolder {
    /// That of the parameters which take it. The globals are passed to none.
    pub sort: Option<String>,
    /// What must run first, such as the filling of tables.
    pub setup: Vec<Act>,
    /// What makes it, where it is a plain value and so is made anew for each call.
    pub making: Vec<Act>,
}

impl BoardHolder {
    /// Each in its variants, the plainest first. `size` is that of the boards to make.
    pub fn all(functions: &[Function], forms: &[&str], size: Size) -> Vec<Vec<Self>> {
        let is_setup =
            |it: &&Function| it.makes.is_none() && Meaning::Setup.is_named_by(last_name(&it.id));
        let setups = functions.iter().filter(is_setup).collect_vec();
        let inits = setups.iter().filter(|it| it.parameters.is_empty()).take(4);
        let inits = inits.map(|it| Act::call("made", &it.id, &[])).collect_vec();
        let inits = [vec![]]
            .into_iter()
            .chain(inits.iter().map(|it| vec![it.clone()]))
            .chain([inits.clone()]);
        let inits = inits.unique().collect_vec();
        let after_each_init = |sort: Option<&str>, making: Vec<Act>| {
            let holder = |setup: &Vec<Act>| Self {
                sort: sort.map(String::from),
                setup: setup.clone(),
                making: making.clone(),
            };
            inits.iter().map(holder).collect_vec()
        };

        let mut all = vec![after_each_init(None, Vec::new())];
        let sorts = functions.iter().flat_map(|it| &it.parameters).map(|it| &*it.sort);
        for form in forms.iter().copied().chain(sorts.filter(|it| is_form(it))).unique() {
            let has_rows = form.starts_with("grid") || form.starts_with("bits");
            for size in [size, (1, size.1)].into_iter().take(if has_rows { 1 } else { 2 }).dedup() {
                all.push(after_each_init(Some(form), vec![Act::make(IT, form, size)]));
            }
        }
        // Where nothing has a type, a function that begins a game may return it.
        let factories = setups
            .iter()
            .copied()
            .filter(|it| !forms.is_empty() && it.parameters.iter().all(|it| it.sort.is_empty()));
        for maker in functions.iter().filter(|it| it.makes.is_some()).chain(factories.take(3)) {
            let sort = maker.makes.clone().unwrap_or_default();
            let starts =
                setups.iter().filter(|it| it.parameters.first().is_some_and(|it| it.sort == sort));
            let start = |it: &&Function| {
                let rest = it.parameters[1..].iter().map(|it| filler(it, size));
                Some(Act::call(
                    "made",
                    &it.id,
                    &[Some(format!("@{IT}"))]
                        .into_iter()
                        .chain(rest)
                        .collect::<Option<Vec<_>>>()?,
                ))
            };
            let starts = starts.filter_map(start).take(3).map(|act| vec![act]).collect_vec();
            let mut variants = Vec::new();
            for made in constructions(IT, maker, functions, size) {
                let plain = inits.iter().map(|init| [&init[..], &made].concat());
                let started = starts.iter().map(|start| [&made[..], start].concat());
                variants.extend(plain.chain(started).map(|setup| Self {
                    sort: Some(sort.clone()),
                    setup,
                    making: Vec::new(),
                }));
            }
            all.push(variants);
        }
        all
    }

    pub fn is_taken_by(&self, parameter: &Parameter, function: &Function) -> bool {
        let is_first = function.parameters.first().is_some_and(|it| it.name == parameter.name);
        let may_be_it =
            is_first && !is_direction(parameter) || Meaning::Board.is_named_by(&parameter.name);
        // An object is offered to a plain function too, but not to a method of another.
        self.sort.as_ref().is_some_and(|sort| {
            *sort == parameter.sort
                || parameter.sort.is_empty()
                    && may_be_it
                    && !function.parameters.iter().any(|it| it.sort == *sort)
        })
    }

    /// The tables in it that could be a board with few tiles or none, the likeliest first.
    pub fn boards(&self, view: &View, size: Size) -> Vec<Held> {
        let is_within = |place: &str| (place.split('.').next() == Some(IT)) == self.sort.is_some();
        let places = view.values.iter().filter(|(place, _)| is_within(place));
        let places =
            places.sorted_by_key(|(place, _)| !Meaning::Board.is_named_by(last_name(place)));
        places
            .flat_map(|(place, value)| blank_boards(place, value, size, !self.making.is_empty()))
            .take(4)
            .collect()
    }
}

pub fn is_form(sort: &str) -> bool {
    ["grid", "list", "bits"].iter().any(|it| sort.split(':').next() == Some(it))
}

pub fn is_direction(parameter: &Parameter) -> bool {
    crate::text::regex!(r"(?i)^(d|dir\w*|key\w*|act\w*|move|way|side|cmd|command)$")
        .is_match(&parameter.name)
}

/// What to give a parameter that is neither a board nor a direction, if anything will do.
pub fn filler(parameter: &Parameter, size: Size) -> Option<String> {
    let is_size = Meaning::Size.is_named_by(&parameter.name)
        || ["n", "N", "len", "dim", "cols", "w", "h"].contains(&&*parameter.name);
    Some(match &*parameter.sort {
        "number" | "" if is_size => size.1.to_string(),
        "number" | "" => "0".into(),
        "flag" => "false".into(),
        "text" => "'a".into(),
        "out" => format!("@{}", parameter.name),
        _ => return None,
    })
}

/// The ways to call a constructor. A board that it wants is an empty one, and any other object of
/// the game's is made by that of `others` which needs least.
fn constructions(slot: &str, maker: &Function, others: &[Function], size: Size) -> Vec<Vec<Act>> {
    let part = |Parameter { name, sort }: &Parameter| {
        let makers =
            others.iter().filter(|it| it.makes.as_ref() == Some(sort) && it.makes != maker.makes);
        let plainest = makers.min_by_key(|it| it.parameters.len())?;
        constructions(&format!("its_{name}"), plainest, &[], size).into_iter().next()
    };
    let with = |other: Option<&str>| {
        let mut acts = Vec::new();
        let arguments = maker.parameters.iter().map(|it| {
            if is_form(&it.sort)
                || it.sort.is_empty()
                    && Meaning::Board.is_named_by(&it.name)
                    && !Meaning::Size.is_named_by(&it.name)
            {
                acts.push(Act::make(OUT, if it.sort.is_empty() { "grid" } else { &it.sort }, size));
                return format!("@{OUT}");
            }
            if let Some(made) = part(it) {
                acts.extend(made);
                return format!("@its_{}", it.name);
            }
            let usual = filler(it, size).unwrap_or("null".into());
            other.filter(|_| usual == "0").map_or(usual, String::from)
        });
        let call = Act::call(slot, &maker.id, &arguments.collect_vec());
        acts.into_iter().chain([call]).collect_vec()
    };
    [Some(&*size.1.to_string()), None].into_iter().map(with).unique().collect()
}

fn blank_boards(place: &str, value: &Value, size: Size, is_made: bool) -> Vec<Held> {
    let (shape, items) = held::items(value);
    let flat = |size: Size| (size, Lay::window(size, size, (0, 0)));
    let is_new_bitboard = |bits: u64| bits & 0xcccc_cccc_cccc_cccc == 0 && bits.count_ones() <= 3;
    let is_named =
        phrase(last_name(place)).rsplit(' ').next().is_some_and(|it| Meaning::Board.is_in(it));
    let lays = match shape[..] {
        [] if value.as_u64().is_some_and(is_new_bitboard)
            && (is_made || is_named || [IT, "it.0"].contains(&place)) =>
        {
            return vec![Held::plain(place, None, (4, 4), Lay::Nibbles).as_exponents()];
        }
        // A line of three has room for one tile to move, which any shuffle would seem to do.
        [count @ 4..=8] if is_made => vec![flat((1, count))],
        [count @ 9..=144] => {
            Vec::from_iter(held::sizes(count).first().copied().filter(|it| it.0 == it.1).map(flat))
        }
        [rows @ 3..=12, cols @ 3..=12] => {
            let corners = [(0, 0), (1, 1)]
                .into_iter()
                .filter(|at| at.0 + size.0 <= rows && at.1 + size.1 <= cols);
            let windows = corners.map(|at| (size, Lay::window(size, (rows, cols), at)));
            [flat((rows, cols))].into_iter().chain(windows).dedup().collect()
        }
        _ => Vec::new(),
    };
    let fields = match items.first() {
        Some(Value::Object(tile)) => tile.keys().cloned().map(Some).collect(),
        Some(Value::Bool(_)) => Vec::new(),
        _ => vec![None],
    };
    let each = fields.into_iter().cartesian_product(lays).map(|(field, (size, lay))| {
        let mut held = Held::plain(place, field, size, lay);
        held.note_ground(&[value]);
        held
    });
    let is_sparse = |held: &Held| {
        held.levels(value).is_some_and(|it| it.iter().filter(|&&it| it != 0.0).count() <= 4)
    };
    let is_plain = items.iter().map(|it| it.is_object()).all_equal();
    let is_flag = |held: &Held| held.field.as_ref().is_some_and(|it| items[0][it].is_boolean());
    each.filter(|held| is_plain && is_sparse(held) && !is_flag(held)).collect()
}
