//! A rule's table on the board, and its contacts there.

use super::Method;
use super::members::Common;
use super::routines::{Names, OWNER, halves};
use crate::board::{Arg, Board};
use beamtime::collision::{BodyId, Moment};
use rustc_hash::{FxHashMap, FxHashSet};

/// The fewest contacts that are added to a rule at once, and the most that it has room for.
const FEW_CONTACTS: usize = 4;
const MOST_CONTACTS: usize = 256;

/// The routines may put two hits in either order if they are no more than one part in this many of a
/// tick apart.
const TIME_STEPS: i64 = 64;

/// A contact as the engine knows it, with the key that the routines would give it.
pub(super) type Named = ([BodyId; 2], Option<u32>);

pub(super) struct Table {
    pub address: u32,
    names: Names,
    blocks: Vec<u32>,
    /// How many contacts it has room for.
    room: usize,
    /// The keys of the contacts on the board, with their bodies if the engine has them too.
    known: Vec<(u32, Option<[BodyId; 2]>)>,
}

impl Table {
    pub fn new(
        (method, mode): (Method, u16),
        is_one_group: bool,
        common: &Common,
        board: &mut Board,
    ) -> Option<Self> {
        let names = common.names;
        let address = board.allocate(OWNER, names.RULE as usize)?;
        let method = board.long(names.methods + 4 * method.number());
        board.load(address + names.rule_method, &halves(method));
        board.load(address + names.rule_mode, &[mode]);
        board.load(address + names.rule_one_group, &[is_one_group.into()]);
        Some(Self { address, names, blocks: vec![address], room: 0, known: Vec::new() })
    }

    /// The argument that each of a rule's routines takes.
    pub fn arg(&self) -> Arg {
        Arg::A(5, self.address)
    }

    pub fn has_contacts(&self) -> bool {
        !self.known.is_empty()
    }

    /// Gives the board the contacts that the engine has, and room for `more`. They differ once a
    /// reaction has broken one, or the routines have not run in the tick before.
    pub fn restore(
        &mut self,
        contacts: &[Named],
        more: usize,
        ran_last_tick: bool,
        board: &mut Board,
    ) {
        let is_right = |&(key, ids): &(u32, Option<[BodyId; 2]>)| {
            let found = ids.and_then(|ids| contacts.binary_search_by_key(&ids, |it| it.0).ok());
            found.is_some_and(|index| contacts[index].1.map_or(ran_last_tick, |own| own == key))
        };
        let (right, wrong): (Vec<_>, Vec<_>) = self.known.iter().copied().partition(is_right);
        let keys = contacts.iter().filter_map(|&(_, key)| key);
        let right: FxHashSet<_> = right.into_iter().map(|(key, _)| key).collect();
        let missing: Vec<_> = keys.filter(|key| !right.contains(key)).collect();
        self.make_room(self.known.len() + missing.len() + more, board);
        for (key, _) in wrong {
            board.call(self.names.break_contact, &[self.arg(), Arg::D(6, key as i32)]);
        }
        for key in missing {
            board.call(self.names.add_contact, &[self.arg(), Arg::D(6, key as i32)]);
        }
    }

    fn make_room(&mut self, wanted: usize, board: &mut Board) {
        let Some(lacking) =
            wanted.min(MOST_CONTACTS).checked_sub(self.room).filter(|&lacking| lacking > 0)
        else {
            return;
        };
        let (count, size) = (lacking.max(self.room / 2).max(FEW_CONTACTS), self.names.CONTACT);
        let Some(first) = board.allocate_low(OWNER, count * size as usize) else { return };
        let last = first + (count as u32 - 1) * size;
        for contact in (first..last).step_by(size as usize) {
            board.load(contact, &[(contact + size) as u16]);
        }
        board.call(self.names.add_spare_contacts, &[self.arg(), Arg::A(0, first), Arg::A(1, last)]);
        self.blocks.push(first);
        self.room += count;
    }

    /// The keys of the contacts that are linked from `head` by their words at `link`.
    fn keys(&self, head: u32, link: u32, board: &Board) -> Vec<u32> {
        let at = |address| Some(u32::from(board.word(address))).filter(|&contact| contact != 0);
        let contacts = std::iter::successors(at(self.address + head), |contact| at(contact + link));
        contacts.map(|contact| board.long(contact + self.names.contact_key)).collect()
    }

    /// The keys of the hits that the routines have just found, in time order.
    pub fn hits(&self, board: &Board) -> Vec<u32> {
        self.keys(self.names.rule_hits, self.names.contact_next_hit, board)
    }

    /// Reads the contacts back, and says whether they, the hits and the order of those are the engine's.
    pub fn agrees(
        &mut self,
        touching: &[Named],
        hits: &[(u32, Option<Moment>)],
        board: &Board,
    ) -> bool {
        let ids: FxHashMap<_, _> = touching.iter().map(|&(ids, key)| (key, ids)).collect();
        let keys = self.keys(self.names.rule_contacts, 0, board);
        self.known = keys.into_iter().map(|key| (key, ids.get(&Some(key)).copied())).collect();
        let (found, times) = (self.hits(board), hits.iter().copied().collect::<FxHashMap<_, _>>());
        let steps = found.iter().filter_map(|key| Some((*times.get(key)?)?.of(TIME_STEPS)));
        (self.known.len(), found.len()) == (touching.len(), hits.len())
            && self.known.iter().all(|(_, ids)| ids.is_some())
            && found.iter().all(|key| times.contains_key(key))
            && steps.is_sorted_by(|one, next| *one <= next + 1)
    }

    pub fn release(&mut self, board: &mut Board) {
        self.blocks.drain(..).for_each(|block| board.release(block));
    }
}
