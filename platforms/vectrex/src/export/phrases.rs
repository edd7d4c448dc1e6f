//! A tick's calls and stores as the orders from which the player puts its main loop together in RAM.
//! Those take much less ROM than the main loop itself would.

use super::main_loops::{Usual, source, statements};
use super::recording::Tick;
use crate::board::{RAM_START, Step};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::fmt::Write;

/// What an order has room for: the number of a phrase, bytes of code, and the way to the next store.
const MOST_PHRASES: usize = 128;
const LONGEST_CODE: usize = 28;
const FURTHEST: u16 = 27;
const LONGEST_PHRASE: usize = 255;

/// The stretches of code that are worth keeping once, for orders to name.
pub(super) struct Phrases<'a> {
    usual: &'a Usual<'a>,
    all: Vec<&'a [Step]>,
}

/// The bytes of their code.
pub(super) fn size(steps: &[Step]) -> usize {
    steps.iter().map(|step| step.bytes()).sum()
}

/// Each run of usual statements, and each other statement.
fn stretches<'a>(steps: &'a [Step], usual: &Usual) -> impl Iterator<Item = &'a [Step]> + use<'a> {
    usual.runs(steps).into_iter().flat_map(|(run, is_usual)| match is_usual {
        true => vec![run],
        false => statements(run).collect(),
    })
}

impl<'a> Phrases<'a> {
    pub fn new(ticks: impl Iterator<Item = &'a Tick>, usual: &'a Usual<'a>) -> Self {
        let mut counts = FxHashMap::default();
        for stretch in ticks.flat_map(|tick| stretches(&tick.steps, usual)) {
            let first_seen = counts.len();
            counts.entry(stretch).or_insert((0, first_seen)).0 += 1;
        }
        let saving = |stretch: &[Step], count: usize| {
            let each = if let [Step::StoreWord { .. }] = stretch { 2 } else { size(stretch) };
            (each * count).saturating_sub(size(stretch) + 2)
        };
        let mut all: Vec<_> = counts
            .into_iter()
            .map(|(it, (count, seen))| (Reverse(saving(it, count)), seen, it))
            .collect();
        all.retain(|(saving, _, stretch)| saving.0 > 0 && size(stretch) <= LONGEST_PHRASE);
        all.sort_by_key(|&(saving, seen, _)| (saving, seen));
        Self { usual, all: all.into_iter().take(MOST_PHRASES).map(|it| it.2).collect() }
    }

    /// The source of the phrases, behind the table of their addresses.
    pub fn source(&self) -> String {
        let table: String = (0..=self.all.len()).map(|it| format!("fdb phrase_{it}\n")).collect();
        let phrase =
            |(number, steps): (usize, &&[Step])| format!("phrase_{number}:\n{}", source(steps));
        let phrases: String = self.all.iter().enumerate().map(phrase).collect();
        format!("phrases:\n{table}{phrases}phrase_{}:\n", self.all.len())
    }

    /// The source of the orders for `steps`, and the number of those.
    pub fn orders(&self, steps: &[Step]) -> (String, usize) {
        let number = |stretch: &[Step]| self.all.iter().position(|phrase| *phrase == stretch);
        let pieces = stretches(steps, self.usual).flat_map(|stretch| match number(stretch) {
            Some(_) => vec![stretch],
            None => statements(stretch).collect(),
        });
        let (mut orders, mut count, mut last_store) = (String::new(), 0, None::<u16>);
        for piece in pieces {
            _ = match (number(piece), piece) {
                (Some(number), _) => writeln!(orders, "fcb $80+{number}"),
                (None, &[Step::StoreWord { address, value }]) => {
                    let [page, low] = (address - RAM_START).to_be_bytes();
                    match last_store.map(|last| address.wrapping_sub(last)) {
                        Some(way @ ..=FURTHEST) => {
                            writeln!(orders, "fcb $60+{way}\nfdb ${value:04X}")
                        }
                        _ => writeln!(orders, "fcb $7C+{page},${low:02X}\nfdb ${value:04X}"),
                    }
                }
                (None, _) => {
                    debug_assert!(size(piece) <= LONGEST_CODE);
                    write!(orders, "fcb 3+{}\n{}", size(piece), source(piece))
                }
            };
            (count, last_store) = (count + 1, piece.last().and_then(|step| step.address()));
        }
        (orders, count)
    }
}
