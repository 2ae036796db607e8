// Works the switches of a copy. `trace/engine/orders.rs` gives the formats. It is included in a
// module of the user's crate, which may be of any edition, and may forbid `unsafe`.

use ::std::fmt::Debug;
use ::std::fs::{File, OpenOptions};
use ::std::io::{Cursor, Read, Seek, SeekFrom, Write};
use ::std::path::Path;
use ::std::sync::Mutex;

const TRUE: i32 = -2;
const TURNED: i32 = -3;
const SWITCHES: usize = 16384;
const RUNAWAY: i32 = 1_000_000;

#[derive(Default)]
struct Order {
    serial: i32,
    target: usize,
    how: i32,
    nth: i32,
    logs: i32,
    shows: bool,
    is_bounded: bool,
    gate: Option<usize>,
}

struct State {
    order: Order,
    cursor: u64,
    /// For each switch: its hits, and those that were false and true.
    counts: Vec<[i32; 3]>,
    /// The switches at which an order has begun.
    doors: Vec<bool>,
    orders: File,
    log: File,
}

static NO_COUNTS: [[i32; 3]; SWITCHES] = [[0; 3]; SWITCHES];
static STATE: Mutex<Option<State>> = Mutex::new(None);

fn with<T>(work: impl FnOnce(&mut State) -> T) -> T {
    let mut state = STATE.lock().unwrap_or_else(|it| it.into_inner());
    work(state.get_or_insert_with(|| {
        let folder = ::std::env::var_os("ORACLE2048_SWITCHES").unwrap_or_default();
        let open =
            |name| OpenOptions::new().read(true).append(true).open(Path::new(&folder).join(name));
        let (orders, log) = (open("orders").unwrap(), open("log").unwrap());
        let (counts, doors) = (vec![[0; 3]; SWITCHES], vec![false; SWITCHES]);
        State { order: Order::default(), cursor: 0, counts, doors, orders, log }
    }))
}

impl State {
    /// What is taken from the heap would move a board that has been found there.
    fn write(&mut self, mark: &str, id: usize, rest: &str) {
        let mut line = Cursor::new([0; 16]);
        write!(line, "{}{}", mark, id).unwrap();
        let parts = [&line.get_ref()[..line.position() as usize], rest.as_bytes(), b"\n"];
        parts.iter().for_each(|part| self.log.write_all(part).unwrap());
    }

    fn listen(&mut self, id: usize) {
        let mut record = [0; 32];
        self.orders.seek(SeekFrom::Start(32 * self.cursor)).unwrap();
        let is_whole = self.orders.read_exact(&mut record).is_ok();
        let word = |at: usize| i32::from_le_bytes([0, 1, 2, 3].map(|byte| record[4 * at + byte]));
        if !is_whole || word(0) == self.order.serial {
            return;
        }
        self.order = Order {
            serial: word(0),
            target: word(1) as usize,
            how: word(2),
            nth: word(3),
            logs: word(4),
            shows: word(5) != 0,
            is_bounded: word(6) != 0,
            gate: Some(word(7) as usize).filter(|&it| it < SWITCHES),
        };
        self.counts.copy_from_slice(&NO_COUNTS);
        self.doors[id] = true;
        self.write("#", word(0) as usize, "");
    }

    fn is_ordered(&self, id: usize) -> bool {
        id == self.order.target && (self.order.nth == 0 || self.order.nth == self.counts[id][0])
    }
}

pub fn at(id: usize) -> bool {
    with(|state| {
        if state.order.serial == 0 {
            state.listen(id);
        }
        let is_gate = state.order.gate == Some(id);
        state.cursor += u64::from(is_gate);
        if state.counts[id][0] == 0 || state.doors[id] || is_gate {
            state.listen(id);
        }
        state.counts[id][0] += 1;
        if state.counts[id][0] <= state.order.logs {
            state.write("", id, "");
        } else if state.counts[id][0] > RUNAWAY && state.order.is_bounded {
            state.write("!", id, "");
            ::std::process::abort();
        }
        state.order.how > 0 && state.is_ordered(id)
    })
}

pub fn picks(change: i32) -> bool {
    with(|state| state.order.how == change)
}

pub fn test(id: usize, value: bool) -> bool {
    with(|state| {
        let outcome = match state.order.how {
            how if how >= 0 || !state.is_ordered(id) => value,
            TURNED => !value,
            how => how == TRUE,
        };
        let count = &mut state.counts[id][1 + usize::from(outcome)];
        *count += 1;
        if *count <= state.order.logs {
            state.write("", id, if outcome { " 1" } else { " 0" });
        }
        outcome
    })
}

pub fn shows() -> bool {
    with(|state| state.order.shows)
}

pub fn show(id: usize, texts: &[String]) {
    with(|state| {
        if state.counts[id][0] < state.order.logs {
            state.write("=", id, &["\t", &texts.join("\t")].concat());
        }
    });
}

/// A method call finds `Plain` first, and `Opaque` only where that does not apply.
pub struct Shown<'a, T: ?Sized>(pub &'a T);

pub trait Plain {
    fn o2048_text(&self) -> String;
}

impl<T: Debug + ?Sized> Plain for Shown<'_, T> {
    fn o2048_text(&self) -> String {
        format!("{:?}", self.0).chars().take(2000).filter(|it| !it.is_control()).collect()
    }
}

pub trait Opaque {
    fn o2048_text(&self) -> String {
        "null".to_string()
    }
}

impl<T: ?Sized> Opaque for &Shown<'_, T> {}
