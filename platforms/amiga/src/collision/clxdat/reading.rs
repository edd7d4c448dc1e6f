//! Working out CLXCON for a rule, reading CLXDAT, and finding the pairs that the reading leaves open.

use super::source::{Source, View, common_planes};
use crate::chips::Clxdat;
use crate::collision::holes::Inspector;
use crate::collision::log::Log;
use crate::collision::method::Method;
use crate::{Chipset, Field};
use beamtime::budget::Price;
use beamtime::collision::{Body, BodyId, Groups};
use beamtime::prelude::*;

/// How far beyond the window new scenery is looked at, to find the planes that it is drawn in.
const LOOK_AHEAD: IVec2 = IVec2::splat(128);

/// Whether a body is new, hidden or of a new shape, or has holes: move.w flags(a0),d0 12;
/// or.w flags(a1),d0 12; bne.s 8. Whether it lies across the window's edge, on each axis:
/// move.w n(a0),d0 12; sub.w 4; cmp.w 4; bhi.s 8.
const FLAGS: Cycles = Cycles(88);
/// move.l (a1)+,d0 12; sub.l corner,d0 8; and.l reach,d0 8; dbeq 10
const STAMP: Cycles = Cycles(38);

/// What the register says of one tick.
pub(in crate::collision) struct Reading {
    pub tick: Tick,
    pub doubts: Doubts,
    /// The pairs that may touch, in order.
    pub suspects: Vec<[BodyId; 2]>,
}

/// What the routines are told of a tick's picture. They look at each pair's step themselves.
#[derive(Clone, Copy)]
pub(in crate::collision) struct Doubts {
    /// The rule's bits of the register.
    pub bits: Clxdat,
    /// Whether the picture may hide an overlap of a pair that moves slowly.
    pub may_hide: bool,
    /// What the 68000 would spend to know that.
    pub cost: Price,
}

impl Doubts {
    pub const ALL: Self =
        Self { bits: Clxdat::NONE, may_hide: true, cost: Price::estimated(DOUBTING, 0) };
}

const DOUBTING: &str = "whether the picture hides a body from CLXDAT";

#[derive(Default)]
pub(super) struct Reader {
    inspector: Inspector,
    /// For each playfield: the planes that the rule's pixels have in common, once it has some.
    planes: [Option<u8>; 2],
    window: Rect,
    /// The bodies of the last tick, in order.
    known: [Vec<BodyId>; 2],
}

/// A body in this tick's picture.
#[derive(Clone, Copy)]
struct Shown<'a> {
    body: &'a Body,
    source: Source,
    is_new: bool,
}

impl Reader {
    /// Whether a pair could meet inside the display window, in the tick that was last read.
    pub fn is_in_view(&self, a: &Body, b: &Body) -> bool {
        a.swept_bounds().intersection(b.swept_bounds()).overlaps(self.window)
    }

    pub fn read(
        &mut self,
        groups: &Groups,
        world: &World,
        method: Method,
    ) -> Result<Reading, String> {
        let (chipset, log) = (world.resource::<Chipset>(), world.resource::<Log>());
        self.inspector.inspect(groups, world, method, log);
        let shown =
            [self.show(0, &groups.a, world, chipset)?, self.show(1, &groups.b, world, chipset)?];
        let watched =
            std::mem::replace(&mut self.window, chipset.window()).intersection(self.window);
        let view =
            View { chipset, planes: self.choose_planes(shown.iter().flatten(), chipset, log)? };
        let pairs = || pairs(groups, &shown);
        let [bits, clxdat] = read_register(view, pairs(), log, method)?;

        let (mut suspects, mut may_hide, mut cost) = (Vec::new(), false, Cycles::ZERO);
        for pair @ [a, b] in pairs() {
            let is_near = self.is_in_view(a.body, b.body);
            let is_in_doubt = method == Method::Clxdat
                && (may_meet_between_pictures(pair)
                    || is_near && self.is_hidden(pair, view, watched));
            let is_slow = (a.body.step - b.body.step).abs().element_sum() <= 1;
            if method == Method::Clxdat && is_near && is_slow {
                may_hide |= is_in_doubt;
                cost += cost_of_doubting(pair, chipset);
            }
            if is_near && (is_in_doubt || clxdat.any(a.source.bits_with(b.source))) {
                suspects.push([a.body.id, b.body.id]);
            }
        }
        let doubts = Doubts { bits, may_hide, cost: Price::estimated(DOUBTING, cost.0) };
        Ok(Reading { tick: groups.tick, doubts, suspects })
    }

    fn show<'a>(
        &mut self,
        side: usize,
        group: &'a [Body],
        world: &World,
        chipset: &Chipset,
    ) -> Result<Vec<Shown<'a>>, String> {
        let known = &mut self.known[side];
        let show = |body: &'a Body| {
            let is_new = known.binary_search(&body.id).is_err();
            Ok(Shown { body, source: Source::of(body, world, chipset)?, is_new })
        };
        let shown = group.iter().map(show).collect();
        known.clear();
        known.extend(group.iter().map(|body| body.id));
        shown
    }

    /// The planes for CLXCON to compare. It holds one pattern a playfield, for all rules together.
    fn choose_planes<'a>(
        &mut self,
        shown: impl Iterator<Item = &'a Shown<'a>> + Clone,
        chipset: &Chipset,
        log: &Log,
    ) -> Result<[u8; 2], String> {
        let mut entries = log.entries();
        for field in [Field::Front, Field::Back] {
            let here = shown.clone().filter(|it| it.source.field() == Some(field));
            if here.clone().all(|it| it.is_new) {
                self.planes[field as usize] = None;
            }
            let has_only_tiles = here.clone().all(|it| is_tiles(it.body));
            for it in here {
                let area = if it.is_new { self.window.grown(LOOK_AHEAD) } else { Rect::EMPTY };
                self.learn(it, area, chipset);
            }
            let Some(own) = self.planes[field as usize] else { continue };
            let shared = entries.planes[field as usize].get_or_insert(own);
            if *shared & own != 0 {
                *shared &= own;
            } else if !has_only_tiles {
                return Err(no_common_plane(field, own));
            }
        }
        Ok([0, 1].map(|field| {
            let now = entries.planes[field].unwrap_or(0);
            entries.last_planes[field]
                .map(|last| last & now)
                .filter(|&both| both != 0)
                .unwrap_or(now)
        }))
    }

    fn learn(&mut self, it: &Shown, area: Rect, chipset: &Chipset) {
        if let Some((field, common)) =
            it.source.field().zip(common_planes(it.body, it.source, area, chipset))
        {
            let planes = &mut self.planes[field as usize];
            let common = common & planes.unwrap_or(common);
            // Tiles have all sorts of colours. Those that the register cannot see are tested in software.
            if common != 0 || !is_tiles(it.body) {
                *planes = Some(common);
            }
        }
    }

    /// Whether the chip could overlook an overlap of the pair: beyond the part of the world that it
    /// has `watched` for two pictures, in one pair of channels, through a hole, or under a bob.
    fn is_hidden(&mut self, pair @ [a, b]: [Shown; 2], view: View, watched: Rect) -> bool {
        let shared = a.body.swept_bounds().intersection(b.body.swept_bounds());
        shared.intersection(watched) != shared
            || shares_channels([a.source, b.source])
            || pair.iter().any(|it| {
                let is_scenery = matches!(it.source, Source::Scenery { .. });
                let is_seen = view.sees(
                    it.body,
                    it.source,
                    if is_scenery { shared } else { it.body.bounds() },
                );
                if !is_seen {
                    self.learn(it, shared, view.chipset);
                }
                !is_seen
            })
    }
}

fn pairs<'a>(
    groups: &'a Groups,
    [a, b]: &'a [Vec<Shown>; 2],
) -> impl Iterator<Item = [Shown<'a>; 2]> {
    let all = (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j)));
    all.filter(|&(i, j)| groups.is_pair(i, j)).map(|(i, j)| [a[i], b[j]])
}

/// The bits that matter to `pairs`, and those of them that the picture sets.
fn read_register<'a>(
    view: View,
    pairs: impl Iterator<Item = [Shown<'a>; 2]>,
    log: &Log,
    method: Method,
) -> Result<[Clxdat; 2], String> {
    let (mut wanted, mut channels, mut has_shared_channels) = (Clxdat::NONE, 0, false);
    for sources @ [a, b] in pairs.map(|pair| pair.map(|it| it.source)) {
        if a.field().is_some() && a.field() == b.field() {
            return Err(ONE_PLAYFIELD.into());
        }
        wanted |= a.bits_with(b);
        channels |= a.channels() | b.channels();
        has_shared_channels |= shares_channels(sources);
    }
    let mut entries = log.entries();
    if has_shared_channels && method == Method::BareClxdat {
        return Err(ONE_PAIR.into());
    } else if has_shared_channels {
        entries.warnings.push(format!("{ONE_PAIR} Until then they are tested in software."));
    }
    let registers = entries.registers.get_or_insert_default();
    let clxcon = view.clxcon(channels);
    let clxdat = view.chipset.video().collisions(view.chipset.ram(), clxcon, wanted);
    registers.clxcon.0 |= clxcon.0;
    registers.wanted |= wanted;
    registers.clxdat |= clxdat;
    Ok([wanted, clxdat])
}

fn is_tiles(body: &Body) -> bool {
    body.is_map() || body.id.cell().is_some()
}

fn shares_channels([a, b]: [Source; 2]) -> bool {
    a.groups().any(|group| b.groups().any(|other| other == group))
}

/// Whether the pair can meet where no picture shows it. At a pixel a tick along one axis, masks and
/// boxes cannot, unless the last picture showed another shape. On a slant, anything can.
fn may_meet_between_pictures(pair @ [a, b]: [Shown; 2]) -> bool {
    let step = (a.body.step - b.body.step).abs();
    let is_masks =
        |it: &Shown| it.body.shape.parts().iter().all(|part| matches!(part, Part::Mask(_)));
    let is_box = |it: &Shown| it.body.shape.as_box().is_some() && !it.body.is_map();
    let is_stepped =
        step.min_element() == 0 && (pair.iter().any(is_masks) || pair.iter().all(is_box));
    let has_changed = |it: &Shown| it.is_new || it.body.placed || it.body.reshaped;
    pair.iter().any(|it| !it.body.goes_straight())
        || step.max_element() > i32::from(is_stepped && !pair.iter().any(has_changed))
}

/// What it takes to know whether the chip saw all of a pair: their flags, and a box test against
/// each bob and line of text that is drawn over their playfields.
fn cost_of_doubting(pair: [Shown; 2], chipset: &Chipset) -> Cycles {
    let stamps = pair.iter().filter_map(|it| it.source.field()).map(|field| chipset.stamps(field));
    FLAGS + STAMP.times(stamps.sum())
}

fn no_common_plane(field: Field, own: u8) -> String {
    let cause = if own == 0 {
        "its colours have no plane in common"
    } else {
        "another rule needs other planes"
    };
    format!(
        "CLXCON matches one pattern of planes in the {field:?} playfield, and {cause}. Give solid \
         things a plane of their own, such as colours 8 to 15 of 16, or use Method::Bzero."
    )
}

const ONE_PLAYFIELD: &str = "CLXDAT has no bit for two things in the same playfield. Make one of \
    them a Sprite, put them in the two fields of a dual playfield, or use Method::Bzero.";

const ONE_PAIR: &str = "CLXDAT has no bit for two sprites in the same pair of channels. Keep its \
    two groups in different pairs with Sprite::in_channels.";
