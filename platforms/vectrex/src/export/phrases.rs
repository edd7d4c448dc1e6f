//! A tick's calls and stores as the orders from which the player puts its main loop together in RAM.
//! Those take much less ROM than the main loop itself would.

use super::main_loops::{Usual, source, statements};
use super::pairs::{FIRST_PHRASE, Order};
use super::recording::Tick;
use crate::board::{RAM_START, Step};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::fmt::Write;

/// What an order has room for: the number of a phrase, bytes of code, and the way to the next store.
const MOST_PHRASES: usize = 128;
const LONGEST_CODE: usize = 23;
const FURTHEST: u16 = 27;
const LONGEST_PHRASE: usize = 255;

/// Some statements, and whether they are a tick's last.
type Stretch<'a> = (&'a [Step], bool);

/// The stretches of code that are worth keeping once, for orders to name.
pub(super) struct Phrases<'a> {
    usual: &'a Usual<'a>,
    /// Those that close a tick come first.
    all: Vec<Stretch<'a>>,
}

/// The bytes of their code.
pub(super) fn size(steps: &[Step]) -> usize {
    steps.iter().map(|step| step.bytes()).sum()
}

/// Each run of usual statements, and each other statement.
fn stretches<'a>(steps: &'a [Step], usual: &Usual) -> Vec<Stretch<'a>> {
    let cut = |(run, is_usual)| if is_usual { vec![run] } else { statements(run).collect() };
    let mut all: Vec<_> =
        usual.runs(steps).into_iter().flat_map(cut).map(|it| (it, false)).collect();
    all.last_mut().into_iter().for_each(|last| last.1 = true);
    all
}

impl<'a> Phrases<'a> {
    pub fn new(ticks: impl Iterator<Item = &'a Tick>, usual: &'a Usual<'a>) -> Self {
        let mut counts = FxHashMap::default();
        for stretch in ticks.flat_map(|tick| stretches(&tick.steps, usual)) {
            let first_seen = counts.len();
            counts.entry(stretch).or_insert((0, first_seen)).0 += 1;
        }
        let saving = |(stretch, _): Stretch, count: usize| {
            let each = if let [Step::StoreWord { .. }] = stretch { 3 } else { size(stretch) };
            (each * count).saturating_sub(size(stretch) + 2)
        };
        let mut all: Vec<_> = counts
            .into_iter()
            .map(|(it, (count, seen))| (Reverse(saving(it, count)), seen, it))
            .collect();
        all.retain(|(saving, _, stretch)| saving.0 > 0 && size(stretch.0) <= LONGEST_PHRASE);
        all.sort_by_key(|&(saving, seen, _)| (saving, seen));
        let mut all: Vec<_> = all.into_iter().take(MOST_PHRASES).map(|it| it.2).collect();
        all.sort_by_key(|(_, closes)| !closes);
        Self { usual, all }
    }

    /// The source of the phrases, behind the table of their addresses.
    pub fn source(&self) -> String {
        let closing = self.all.iter().filter(|(_, closes)| *closes).count();
        let (mut table, mut code) = (String::from("phrases:\n"), String::new());
        for number in 0..=self.all.len() {
            table += if number == closing { "closing_phrases_end:\n" } else { "" };
            _ = writeln!(table, "fdb phrase_{number}");
            let steps = self.all.get(number).map_or(&[][..], |phrase| phrase.0);
            _ = write!(code, "phrase_{number}:\n{}", source(steps));
        }
        table + &code
    }

    /// The orders for `steps`.
    pub fn orders(&self, steps: &[Step]) -> Vec<Order> {
        let number = |stretch: Stretch| self.all.iter().position(|phrase| *phrase == stretch);
        let cut = |stretch| match number(stretch) {
            Some(_) => vec![stretch],
            None => statements(stretch.0).map(|statement| (statement, false)).collect(),
        };
        let pieces: Vec<_> = stretches(steps, self.usual).into_iter().flat_map(cut).collect();
        let (mut orders, mut last_store) = (Vec::new(), None::<u16>);
        for &(piece, closes) in &pieces {
            let (code, operands) = match (number((piece, closes)), piece) {
                (Some(number), _) => (FIRST_PHRASE + number as u8, String::new()),
                (None, &[Step::StoreWord { address, value }]) => {
                    let [page, low] = (address - RAM_START).to_be_bytes();
                    match last_store.map(|last| address.wrapping_sub(last)) {
                        Some(way @ ..=FURTHEST) => {
                            (0x60 + way as u8, format!("fdb ${value:04X}\n"))
                        }
                        _ => (0x7C + page, format!("fcb ${low:02X}\nfdb ${value:04X}\n")),
                    }
                }
                (None, _) => {
                    debug_assert!(size(piece) <= LONGEST_CODE);
                    (7 + size(piece) as u8, source(piece))
                }
            };
            orders.push(Order { code, operands });
            last_store = piece.last().and_then(|step| step.address());
        }
        if !pieces.last().is_some_and(|last| last.1) {
            orders.push(Order { code: 0, operands: String::new() });
        }
        orders
    }
}
