// Calls a game's functions for `verify-engine`. `src/bind/host/act.rs` lists what it is told to do.
//
// It is added to a crate of any edition. The glue in each module walks that module's types, which
// both dumps a value and writes into it, and has a thunk for each function.

use std::any::Any;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};

const MOST_ITEMS: usize = 300;

pub type Constant = fn() -> Box<dyn Any>;

pub trait Walk {
    fn walk(&mut self, walker: &mut Walker);

    /// One with no tile in it. `sides` are those of the vectors within it, the outermost first.
    fn blank(_sides: &[usize]) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }
}

/// It dumps what is watched; or else it writes `cells` into one place, or reads them from there.
#[derive(Default)]
pub struct Walker {
    watched: Option<Vec<String>>,
    place: String,
    json: String,
    depth: usize,
    target: Option<(String, String)>,
    is_reading: bool,
    cells: VecDeque<Option<i128>>,
}

impl Walker {
    /// Whether the place in hand is wanted, and whether one below it may be.
    fn interest(&self) -> (bool, bool) {
        let lies_in = |inner: &str, outer: &str| {
            inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let of = |wanted: &String| {
            let is_below = wanted.strip_suffix(".*").is_some_and(|root| lies_in(&self.place, root));
            (is_below || *wanted == self.place, is_below || lies_in(wanted, &self.place))
        };
        match (&self.target, &self.watched) {
            (Some(target), _) => of(&target.0),
            (_, Some(watched)) => {
                watched.iter().map(of).fold((false, false), |a, b| (a.0 || b.0, a.1 || b.1))
            }
            _ => (true, true),
        }
    }

    /// Begins a value with this text, and gives whether it is to be visited.
    pub fn value(&mut self, json: &str) -> bool {
        let is_wanted = self.depth > 0 || self.interest().0;
        if is_wanted && self.target.is_none() {
            self.json.extend(Some(',').filter(|_| !self.json.ends_with(&['[', '{', ':'][..])));
            if self.depth == 0 {
                self.json.extend(vec!["\"", &self.place, "\":"]);
            }
            self.json.push_str(json);
        }
        is_wanted
    }

    fn nested(&mut self, brackets: &str, visit: &mut dyn FnMut(&mut Self)) {
        if self.value(&brackets[..1]) {
            self.depth += 1;
            visit(self);
            self.depth -= 1;
            self.json.push_str(&brackets[1..]);
        }
    }

    pub fn record(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        if self.depth == 0 {
            visit(self)
        } else {
            self.nested("{}", visit)
        }
    }

    /// Within a list, a field is a member of an object. Elsewhere it is a place of its own.
    pub fn field(&mut self, name: &str, visit: &mut dyn FnMut(&mut Self)) {
        let length = self.place.len();
        if self.depth == 0 {
            self.place.extend(vec![if length == 0 { "" } else { "." }, name]);
        } else if self.target.iter().all(|target| target.1 == name || target.1.is_empty()) {
            self.value(&format!("\"{}\":", name));
        } else {
            return;
        }
        if self.depth > 0 || self.interest().1 {
            visit(self);
        }
        self.json.push_str(if self.json.ends_with(':') { "null" } else { "" });
        self.place.truncate(length);
    }

    fn is_writing(&self) -> bool {
        self.target.is_some() && !self.is_reading && (self.depth > 0 || self.interest().0)
    }

    /// A cell that may be empty. `visit` is given whether it is to hold a tile, if that is being written.
    pub fn optional(&mut self, is_there: bool, visit: &mut dyn FnMut(&mut Self, Option<bool>)) {
        let is_due =
            self.cells.front().filter(|_| self.is_writing() && self.depth > 0).map(Option::is_some);
        if !is_due.unwrap_or(is_there) && self.value("null") {
            if self.is_reading {
                self.cells.push_back(None);
            } else {
                self.cells.pop_front();
            }
        }
        visit(self, is_due);
    }
}

macro_rules! numbers {
    ($($kind:ty)*) => {
        $(impl Walk for $kind {
            fn walk(&mut self, walker: &mut Walker) {
                let json = if walker.target.is_none() { self.to_string() } else { String::new() };
                if walker.value(&json) && walker.is_reading {
                    walker.cells.push_back(Some(*self as i128));
                } else if walker.is_writing() {
                    *self = walker.cells.pop_front().flatten().unwrap_or(0) as $kind;
                }
            }

            fn blank(_: &[usize]) -> Option<Self> {
                Some(0)
            }
        })*

        fn number_of<T: Any>(number: i128) -> Option<T> {
            None$(.or_else(|| cast(number as $kind)))*
        }
    };
}
numbers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl Walk for bool {
    fn walk(&mut self, walker: &mut Walker) {
        walker.value(&self.to_string());
    }

    fn blank(_: &[usize]) -> Option<Self> {
        Some(false)
    }
}

impl<T: Walk> Walk for [T] {
    fn walk(&mut self, walker: &mut Walker) {
        if self.len() <= MOST_ITEMS {
            walker.nested("[]", &mut |walker| self.iter_mut().for_each(|it| it.walk(walker)));
        }
    }
}

impl<T: Walk, const N: usize> Walk for [T; N] {
    fn walk(&mut self, walker: &mut Walker) {
        self[..].walk(walker)
    }

    fn blank(sides: &[usize]) -> Option<Self> {
        let inner = sides.get(1..).unwrap_or(&[]);
        T::blank(inner).map(|_| std::array::from_fn(|_| T::blank(inner).unwrap()))
    }
}

impl<T: Walk> Walk for Vec<T> {
    fn walk(&mut self, walker: &mut Walker) {
        self[..].walk(walker)
    }

    fn blank(sides: &[usize]) -> Option<Self> {
        let is_flat = std::mem::size_of::<T>() <= 16;
        let length = if is_flat { sides.iter().product() } else { *sides.first()? };
        (0..length).map(|_| T::blank(sides.get(1..).unwrap_or(&[]))).collect()
    }
}

impl<T: Walk> Walk for Option<T> {
    fn walk(&mut self, walker: &mut Walker) {
        walker.optional(self.is_some(), &mut |walker, is_due| {
            *self = is_due.map_or(self.take(), |is_due| T::blank(&[]).filter(|_| is_due));
            self.iter_mut().for_each(|it| it.walk(walker));
        });
    }

    fn blank(_: &[usize]) -> Option<Self> {
        Some(None)
    }
}

impl<T: Walk, E> Walk for Result<T, E> {
    fn walk(&mut self, walker: &mut Walker) {
        self.iter_mut().for_each(|it| it.walk(walker));
    }
}

impl<T: Walk> Walk for Box<T> {
    fn walk(&mut self, walker: &mut Walker) {
        (**self).walk(walker)
    }
}

macro_rules! tuples {
    ($(($($kind:ident $at:tt)*))*) => {
        $(impl<$($kind: Walk),*> Walk for ($($kind,)*) {
            fn walk(&mut self, _walker: &mut Walker) {
                $(_walker.field(stringify!($at), &mut |walker| self.$at.walk(walker));)*
            }
        })*
    };
}
tuples!(() (A 0 B 1) (A 0 B 1 C 2) (A 0 B 1 C 2 D 3));

/// `(&mut Maybe(it)).visit(walker)` walks what can be walked, and passes over the rest.
pub struct Maybe<'a, T: 'a>(pub &'a mut T);

pub trait Visit {
    fn visit(&mut self, _walker: &mut Walker) {}
}

impl<'a, T: Walk> Maybe<'a, T> {
    pub fn visit(&mut self, walker: &mut Walker) {
        self.0.walk(walker)
    }
}

impl<'a, T> Visit for Maybe<'a, T> {}

fn cast<T: Any, U: Any>(value: U) -> Option<T> {
    (Box::new(value) as Box<dyn Any>).downcast().ok().map(|it| *it)
}

type Slot = (String, Box<dyn Any>, fn(&mut dyn Any, &mut Walker));
pub type Thunk = fn(&mut Host, &[&str]) -> Option<()>;

#[derive(Default)]
pub struct Host {
    slots: Vec<Slot>,
    /// By the numbers of functions and of forms. The first word is the slot of what comes of it.
    pub functions: Vec<(usize, Thunk)>,
    pub forms: Vec<(usize, Thunk)>,
    pub constants: Vec<(&'static str, Constant)>,
    walker: Walker,
}

impl Host {
    /// What a word stands for. What is taken from a slot must be put back.
    pub fn take<T: Any>(&mut self, word: &str) -> Option<T> {
        let name = word.strip_prefix('@');
        if let Some(at) = self.slots.iter().position(|it| Some(&*it.0) == name && it.1.is::<T>()) {
            return std::mem::replace(&mut self.slots[at].1, Box::new(()))
                .downcast()
                .ok()
                .map(|it| *it);
        }
        let constant = self
            .constants
            .iter()
            .find(|it| Some(it.0) == name)
            .and_then(|it| (it.1)().downcast().ok());
        let text = word.trim_start_matches('\'');
        let number = if name.is_some() { Some(0) } else { word.parse().ok() };
        let plain = || {
            cast(word == "true")
                .or_else(|| cast(text.to_owned()))
                .or_else(|| cast(text.chars().next()?))
        };
        constant.map(|it| *it).or_else(|| number_of(number?)).or_else(plain)
    }

    pub fn put_back<T: Any>(&mut self, word: &str, value: T) {
        if let Some(slot) = self.slots.iter_mut().find(|it| word.strip_prefix('@') == Some(&it.0)) {
            slot.1 = Box::new(value);
        }
    }

    pub fn keep<T: Any + Walk>(&mut self, name: &str, value: T) -> Option<()> {
        self.slots.retain(|it| it.0 != name);
        self.slots.push((name.into(), Box::new(value), |it, walker| {
            it.downcast_mut::<T>().into_iter().for_each(|it| it.walk(walker))
        }));
        Some(())
    }

    pub fn make<T: Any + Walk>(&mut self, words: &[&str]) -> Option<()> {
        let sides: Vec<usize> = words[1..].iter().filter_map(|it| it.parse().ok()).collect();
        self.keep(words[0], T::blank(&sides)?)
    }

    fn walk_all(&mut self, target: Option<(&str, &str)>, is_reading: bool) {
        self.walker.target = target.map(|(place, field)| (place.into(), field.into()));
        self.walker.is_reading = is_reading;
        for slot in &mut self.slots {
            let (value, walk) = (&mut *slot.1, slot.2);
            self.walker.field(&slot.0, &mut |walker| walk(value, walker));
        }
    }

    fn act(&mut self, words: &[&str], reply: &mut String) {
        let thunk = |all: &[(usize, Thunk)], name: &str| {
            let number = name.rsplit(&['#', ':'][..]).next()?.parse().ok()?;
            all.iter().find(|it| it.0 == number).map(|it| it.1)
        };
        match words[0] {
            "look" => self.walker.watched = None,
            "watch" => {
                self.walker.watched = Some(words[1..].iter().map(|it| it.to_string()).collect())
            }
            "list" => *reply += &std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap(),
            "put" | "set" => {
                let (field, cells) =
                    if words[0] == "put" { (words[2], &words[3..]) } else { ("", &words[2..]) };
                self.walker.cells = cells
                    .iter()
                    .filter(|it| !it.starts_with('@'))
                    .map(|it| it.rsplit('=').next()?.parse().ok())
                    .collect();
                if let Some(source) = cells[0].strip_prefix('@') {
                    self.walk_all(Some((source, "")), true);
                }
                self.walk_all(
                    Some((words[1], field)).filter(|_| !self.walker.cells.is_empty()),
                    false,
                );
            }
            "make" | "call" => {
                let found =
                    thunk(if words[0] == "make" { &self.forms } else { &self.functions }, words[2]);
                self.keep(words[1], 0_u64);
                found.and_then(|thunk| thunk(self, &[&words[1..2], &words[3..]].concat()));
            }
            _ => (),
        }
    }

    pub fn serve(mut self) {
        let (requests, mut replies) = own_streams();
        for line in BufReader::new(requests).lines().map(Result::unwrap) {
            let mut reply = String::from("{");
            line.split(" ; ")
                .for_each(|act| self.act(&act.split(' ').collect::<Vec<_>>(), &mut reply));
            self.walker.json = reply + "\"values\":{";
            self.walk_all(None, false);
            self.walker.json += "}}\n";
            replies.write_all(self.walker.json.as_bytes()).unwrap();
        }
    }
}

/// Standard input and output, which the game is given others in place of.
#[cfg(unix)]
fn own_streams() -> (File, File) {
    use std::os::fd::{AsFd, AsRawFd};
    unsafe extern "C" {
        fn dup2(from: i32, to: i32) -> i32;
    }
    let own = (
        std::io::stdin().as_fd().try_clone_to_owned(),
        std::io::stdout().as_fd().try_clone_to_owned(),
    );
    let nowhere = File::options().read(true).write(true).open("/dev/null").unwrap();
    // SAFETY: all three are open, and the two that are replaced stay so.
    unsafe { (dup2(nowhere.as_raw_fd(), 0), dup2(nowhere.as_raw_fd(), 1)) };
    (own.0.unwrap().into(), own.1.unwrap().into())
}

#[cfg(windows)]
fn own_streams() -> (File, File) {
    use std::os::windows::io::AsHandle;
    unsafe extern "system" {
        fn SetStdHandle(which: i32, handle: usize) -> i32;
    }
    let own = (
        std::io::stdin().as_handle().try_clone_to_owned(),
        std::io::stdout().as_handle().try_clone_to_owned(),
    );
    // SAFETY: a process may have no standard handles, and Rust then reads and prints nothing.
    unsafe { (SetStdHandle(-10, 0), SetStdHandle(-11, 0)) };
    (own.0.unwrap().into(), own.1.unwrap().into())
}
