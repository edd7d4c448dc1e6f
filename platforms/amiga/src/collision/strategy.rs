//! `auto`, `all-pairs` and `every-nth`: the engine finds a tick's hits, and the 68000 is timed
//! finding them too.

use super::job::Job;
use super::members::Common;
use super::model::Model;
use super::pair::timed;
use super::routines::{OWNER, store_changes};
use super::search::Search;
use super::table::Table;
use super::{Method, bound};
use crate::board::{Arg, Board};
use beamtime::budget::Price;
use beamtime::collision::{
    Body, Changes, EveryNth, Groups, Meter, Op, Pairs, Strategy, StrategyKind, Test,
};
use beamtime::prelude::*;

/// One pair that `all_pairs` passes over: add.w (a3)+,d0 8; cmp.w d1,d0 4; dbls 10.
const FAR_PAIR: Price = Price::estimated("a search of bodies that are not in records", 22);

/// A rule that runs as a routine wherever it can.
pub(super) struct Routine {
    model: Model,
    kind: StrategyKind,
    table: Option<Table>,
    search: Search,
    /// The last tick whose contacts the routines have kept.
    last_tick: Option<Tick>,
    /// Whether they have run for the tick that is being tested.
    has_run: bool,
    /// The tick whose suspects wait for CLXDAT, with the address of their list.
    waiting: Option<(Job, u32)>,
    /// The address of each list of suspects, and how many it has room for. They take turns.
    lists: [(u32, usize); 2],
}

impl Routine {
    pub fn new(model: Model, kind: StrategyKind) -> Self {
        let (table, search, last_tick, has_run, waiting, lists) = Default::default();
        Self { model, kind, table, search, last_tick, has_run, waiting, lists }
    }

    /// The pairs whose boxes meet. A shortcut's contacts last until they are tested, so for one
    /// those are among them.
    fn near_pairs(&self, pairs: &Pairs) -> Vec<(usize, usize)> {
        let (groups, mut near) = (pairs.groups, Vec::new());
        let reach = if self.is_exact() { Body::swept_bounds } else { Body::bounds };
        let bounds: Vec<_> = groups.b.iter().map(reach).collect();
        let all = bounds.iter().copied().fold(Rect::EMPTY, Rect::union);
        for (i, own) in groups.a.iter().map(reach).enumerate().filter(|(_, own)| own.overlaps(all))
        {
            let meeting = (0..bounds.len()).filter(|&j| own.overlaps(bounds[j]));
            near.extend(meeting.filter(|&j| groups.is_pair(i, j)).map(|j| (i, j)));
        }
        if !self.is_exact() {
            let index = |group: &[Body], id| group.binary_search_by_key(&id, |body| body.id).ok();
            let contacts = pairs.contacts().iter().map(|contact| contact.ids);
            near.extend(contacts.filter_map(|[a, b]| index(&groups.a, a).zip(index(&groups.b, b))));
            near.sort_unstable();
            near.dedup();
        }
        near
    }

    /// For a tick whose bodies are not in the records, or a test that has no routine.
    fn run_pair_by_pair(&self, near: &[(usize, usize)], pairs: &mut Pairs) {
        let groups = pairs.groups;
        pairs.meter.count(Op::Rule, 1);
        if groups.pair_count() > 0 {
            pairs.meter.count(Op::Body, groups.a.len() + groups.b.len());
            pairs.meter.charge(FAR_PAIR, groups.pair_count());
        }
        for &(i, j) in near {
            _ = if self.is_exact() { pairs.sweep(i, j) } else { pairs.test_at_end(i, j) };
        }
    }

    /// Makes the rule's table ready for this tick.
    fn prepare(
        &mut self,
        groups: &Groups,
        method: Method,
        common: &mut Common,
        board: &mut Board,
    ) -> Option<()> {
        common.prepare(method, board)?;
        if self.table.is_none() {
            let reads_register = matches!(method, Method::Clxdat | Method::BareClxdat);
            let mode = u16::from(!self.is_exact()) << common.names.AT_END_BIT
                | u16::from(reads_register) << common.names.CLXDAT_BIT;
            self.table = Table::new((method, mode), groups.is_one_group(), common, board);
        }
        let Common { members, parts, names, .. } = common;
        for (set, others) in groups.sets().into_iter().zip([&groups.b, &groups.a]) {
            let own = members
                .iter_mut()
                .filter(|member| member.map.is_some() && member.groups.meets(set));
            for map in own.filter_map(|member| member.map.as_mut()).filter(|map| map.has_changed) {
                let others = others.iter().filter(|other| !other.is_map());
                others.for_each(|other| map.refresh(other, parts, names, board));
            }
        }
        let choice = (groups.sets(), self.kind == StrategyKind::Auto);
        self.search.prepare(choice, self.table.as_ref()?, common, board)
    }

    fn finish(
        &mut self,
        job: &Job,
        suspects: Option<u32>,
        common: &mut Common,
        machine: (&mut Board, &mut Meter),
    ) {
        let last = self.last_tick.replace(job.tick);
        if let Some(table) = &mut self.table {
            job.run(
                (table, last.is_some_and(|last| last.0 + 1 == job.tick.0)),
                suspects,
                common,
                machine,
            );
        }
    }

    /// Lists this tick's suspects, and gives the address of the list.
    fn list_suspects(
        &mut self,
        job: &Job,
        near: usize,
        common: &Common,
        board: &mut Board,
    ) -> Option<u32> {
        let (table, names) = (self.table.as_ref()?, &common.names);
        let (list, room) = &mut self.lists[(job.tick.0 % 2) as usize];
        // The routine also lists the cells beside a slanting path.
        let wanted = 2 * near + 4;
        if *room < wanted {
            let larger = board.allocate(OWNER, 2 * wanted * names.SUSPECT as usize + 2)?;
            board.release(*list);
            (*list, *room) = (larger, 2 * wanted);
        }
        let window = [0, common.window.x as u16, 0, common.window.y as u16];
        store_changes(board, table.address + names.rule_window, &window);
        let args = [table.arg(), Arg::A(0, *list), Arg::A(1, *list + *room as u32 * names.SUSPECT)];
        board.call(names.find_suspects, &args);
        Some(*list)
    }

    /// Says whether the routines could run. If not, no pair has been reported.
    fn run_on_board(
        &mut self,
        near: &[(usize, usize)],
        pairs: &mut Pairs,
        common: &mut Common,
        board: &mut Board,
    ) -> bool {
        let groups = pairs.groups;
        if let Some((job, list)) =
            self.waiting.take().filter(|(job, _)| job.tick.0 + 1 == common.parts.now.0)
        {
            common.is_late = job.reads_register(list, &common.names, board);
            board.catch_up(pairs.meter.now());
            let is_late = common.is_late;
            let mut finish =
                |board: &mut Board| self.finish(&job, Some(list), common, (board, pairs.meter));
            if is_late {
                board.after_display(finish)
            } else {
                finish(board)
            }
            common.is_late = false;
        }
        let is_unfit =
            common.unfit.iter().any(|unfit| groups.sets().iter().any(|&set| unfit.meets(set)));
        let method =
            Method::of(pairs.test).filter(|_| groups.tick == common.parts.now && !is_unfit);
        let Some(method) = method else { return false };
        // A game has no table for a rule until it has a pair for it.
        if self.table.is_none()
            && groups.sets().iter().any(|&set| common.members_of(set).next().is_none())
        {
            return true;
        }
        let mut prepared = None;
        if common.is_starting {
            board.while_loading(|board| {
                prepared = self.prepare(groups, method, common, board);
                self.table
                    .iter()
                    .for_each(|table| _ = board.call(common.names.fill_bands, &[table.arg()]));
            });
        }
        let prepare = |board: &mut Board| self.prepare(groups, method, common, board);
        if prepared.or_else(|| timed(board, pairs.meter, prepare)).is_none() {
            return false;
        }
        let mut job = Job::find(self.is_exact(), near, method, pairs, common);
        let Some(doubts) = job.doubts else {
            self.finish(&job, None, common, (board, pairs.meter));
            return true;
        };
        let list =
            timed(board, pairs.meter, |board| self.list_suspects(&job, near.len(), common, board));
        let has_suspects = list.is_some_and(|list| board.word(list).cast_signed() >= 0);
        pairs.meter.charge(doubts.cost, has_suspects.into());
        let has_contacts = self.table.as_ref().is_some_and(Table::has_contacts);
        let has_work = has_suspects || has_contacts || !job.bent.is_empty() || !job.hits.is_empty();
        if has_work {
            let mut most = Meter::new(pairs.meter.model());
            bound::count_rule(groups, [near.len(), job.earlier.len()], [0; 2], false, &mut most);
            bound::count_tests(groups, near.len(), method, &mut most);
            job.most.cycles = most.cycles();
        }
        self.waiting = list.filter(|_| has_work).map(|list| (job, list));
        true
    }

    fn is_due(&self, groups: &Groups) -> bool {
        match self.kind {
            StrategyKind::EveryNth(n) => groups.tick.0.is_multiple_of(n.get().into()),
            _ => true,
        }
    }
}

impl Strategy for Routine {
    fn name(&self) -> String {
        self.kind.to_string()
    }

    fn is_exact(&self) -> bool {
        !matches!(self.kind, StrategyKind::EveryNth(_))
    }

    fn period(&self, groups: &Groups) -> Option<Ticks> {
        self.kind.portable()?.period(groups)
    }

    fn most_tests(&self, groups: &Groups) -> usize {
        match self.kind {
            StrategyKind::EveryNth(n) => EveryNth(n).most_tests(groups),
            _ => groups.pair_count(),
        }
    }

    fn run(&mut self, pairs: &mut Pairs) {
        self.has_run = true;
        if self.is_due(pairs.groups) {
            let near = self.near_pairs(pairs);
            let model = self.model.clone();
            model.if_linked(|common, board| {
                self.has_run = self.run_on_board(&near, pairs, common, board)
            });
            if !self.has_run {
                self.run_pair_by_pair(&near, pairs);
            }
        }
    }

    fn settle(&mut self, changes: Changes, meter: &mut Meter) {
        if !self.has_run {
            changes.count(meter);
        }
    }

    fn count_cells(&self, cells: usize, meter: &mut Meter) {
        meter.count(Op::Cell, if self.has_run { 0 } else { cells });
    }

    fn bound(&self, groups: &Groups, contacts: usize, test: &dyn Test, meter: &mut Meter) {
        let (pairs, mut tables) = (self.most_tests(groups), [0; 2]);
        self.model.if_linked(|common, _| tables = [common.pools.len(), common.record_blocks]);
        let may_use_bands =
            self.kind == StrategyKind::Auto && groups.a.len().min(groups.b.len()) > 2;
        bound::count_rule(groups, [pairs, contacts], tables, may_use_bands, meter);
        test.bound(groups, pairs, meter);
        if let Some((job, _)) = &self.waiting {
            meter.charge(job.most, 1);
        }
    }
}

impl Drop for Routine {
    fn drop(&mut self) {
        self.model.if_linked(|_, board| {
            self.table.iter_mut().for_each(|table| table.release(board));
            self.search.release(board);
            self.lists.iter().for_each(|&(list, _)| board.release(list));
        });
    }
}
