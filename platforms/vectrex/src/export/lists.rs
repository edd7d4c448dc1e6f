//! Where a cartridge keeps each tick's display list.
//!
//! A list lies in RAM, where the table changes it. Its long strings lie in ROM, and it calls them,
//! so that they take no RAM and no copying. A list that is still too long lies wholly in ROM.

use super::playback::Store;
use crate::compile::{Ends, Linker};
use crate::draw::{DisplayList, Entry};
use crate::m6809::{Label, Register, Value, ext};
use beamtime::budget::Cycles;
use rustc_hash::FxHashMap;

const LIST: u16 = 0xCA80;
pub(super) const LIST_POINTER: u16 = 0xCBD8;
/// Where a call keeps its place in the list: the top of the stack, which drawing does not use.
const CALLER: u16 = 0xCBFE;
/// The words of a list that fit in RAM.
const ROOM: usize = (LIST_POINTER - LIST) as usize / 2;
/// The fewest glyphs that make a string long.
const LONG: usize = 8;
/// The cycles of calling a string in ROM, and of returning.
const CALL: Cycles = Cycles(22 + 16);

#[derive(Default)]
pub(super) struct Lists {
    /// The list in RAM, and the pointer to a list, as the last tick left them.
    memory: FxHashMap<u16, Value>,
    in_rom: FxHashMap<Vec<Value>, Label>,
}

impl Lists {
    /// Writes what a tick's list needs, with `last` as its last entry. Returns the stores that put
    /// it in place, and the cycles that its calls add.
    pub fn add(
        &mut self,
        linker: &mut Linker,
        list: &DisplayList,
        last: [Label; 2],
    ) -> (Vec<Store>, Cycles) {
        let (mut words, mut calls) = (Vec::new(), 0);
        for object in &list.objects {
            let entries = &list.entries[object.entries.clone()];
            let linked = entries.iter().filter_map(|entry| entry.link(linker, list.console));
            let mut linked: Vec<_> = linked.flatten().collect();
            if entries.iter().filter(|entry| is_glyph(entry)).count() >= LONG {
                let [call, back] = call_and_return(linker);
                linked.extend([0.into(), Value::from(back)]);
                linked = vec![self.rom(linker, linked), call.into()];
                calls += 1;
            }
            words.extend(linked);
        }
        words.extend(last.map(Value::from));
        let wanted = if words.len() <= ROOM {
            (LIST..).step_by(2).zip(words).chain([(LIST_POINTER, LIST.into())]).collect()
        } else {
            vec![(LIST_POINTER, self.rom(linker, words))]
        };
        let is_new = |&(address, word): &Store| self.memory.insert(address, word) != Some(word);
        (wanted.into_iter().filter(is_new).collect(), CALL.times(calls))
    }

    fn rom(&mut self, linker: &mut Linker, words: Vec<Value>) -> Value {
        let label = self.in_rom.entry(words).or_insert_with_key(|words| {
            let label = linker.asm.comment("Entries of a display list.").here("list");
            linker.asm.words(words.iter().copied());
            label
        });
        Value::from(*label)
    }
}

fn is_glyph(entry: &Entry) -> bool {
    matches!(entry, Entry::Run(routine, _) if matches!(routine.ends, Ends::Glyph(_)))
}

fn call_and_return(linker: &mut Linker) -> [Label; 2] {
    let call =
        linker.shared("call_list", "D: entries to run, ending in `return_list`.", |linker| {
            linker.asm.sts(ext(CALLER)).tfr(Register::D, Register::S);
            linker.next_entry();
        });
    let back = linker.shared("return_list", "Goes on behind the last `call_list`.", |linker| {
        linker.asm.lds(ext(CALLER));
        linker.next_entry();
    });
    [call, back]
}
