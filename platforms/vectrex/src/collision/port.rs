//! Collision for a port, whose shapes and rules are all laid out before it starts.

use super::code::Code;
use super::jobs::Jobs;
use super::members::LONGEST_BOX_STEP;
use super::parties::{Class, Party};
use super::shapes::{Holder, Linked, SMALL_AREA, Shapes};
use crate::board::Board;
use crate::runtime::List;
use beamtime::budget::Cycles;
use beamtime::collision::{Body, Shape};
use beamtime::math::{Angle, Rect};
use glam::BVec2;
use std::collections::BTreeMap;
use std::fmt::Write;

const OWNER: &str = "collision/rules";
/// `contact_bytes` in `rule.a09`.
const CONTACT: usize = 6;
/// A kind with no more bodies than this is swept even if none has moved in the run.
const FEW: usize = 8;

/// A shape that a body has had.
#[derive(Clone)]
pub(crate) struct Outline {
    /// The body, with its shape as it was before any turn.
    pub body: Body,
    pub turns: bool,
}

/// A kind of body.
pub(crate) struct Bodies<'a> {
    pub list: &'a List,
    pub outlines: &'a [Outline],
    /// The most that there have been at once, and the longest step that any has taken on an axis.
    pub most: usize,
    pub fastest: i32,
}

impl Bodies<'_> {
    fn may_move(&self) -> bool {
        self.fastest > 0 || self.most <= FEW
    }
}

/// A rule, by the places of its groups' kinds among the bodies.
pub(crate) struct Meeting {
    pub sides: [Vec<usize>; 2],
    /// The contacts to make room for.
    pub room: usize,
}

/// The shapes of all the kinds of body, in ROM.
pub(crate) struct Collision {
    code: Code,
    /// By kind. One that the routines cannot take is `None`.
    shapes: Vec<Vec<Option<Linked>>>,
    /// The shape that hits nothing.
    pub nothing: u16,
}

impl Collision {
    /// Links the routines and the shapes, and `shape_ends`: the address behind each kind's shapes.
    pub fn link(board: &mut Board, kinds: &[Bodies]) -> Option<Self> {
        let (mut code, mut shapes, mut ends) = (Code::default(), Vec::new(), String::new());
        code.routines(board);
        let nothing = Shapes::default().fixed(board, &Shape::default(), false)?.address;
        for kind in kinds {
            let holder =
                Holder { far: kind.list.kind.needs.far, angle: kind.list.layout.angle as u8 };
            // A shape says which kind its record is, so no two kinds share one.
            let mut own = Shapes::default();
            let link = |Outline { body, turns }: &Outline| {
                own.turns.clear();
                own.turns.extend(turns.then(|| (body.entity, (body.shape.clone(), Angle(0)))));
                let turned = own.turned(board, body, holder).map(|(shape, _)| shape);
                turned.or_else(|| own.fixed(board, &body.shape, holder.far))
            };
            shapes.push(kind.outlines.iter().map(link).collect::<Vec<_>>());
            _ = write!(ends, "{},", board.rom_end());
        }
        let is_special = |shape: &Linked| shape.is_general() || shape.is_several();
        if shapes.iter().flatten().flatten().any(is_special)
            || kinds.iter().any(|kind| kind.fastest > LONGEST_BOX_STEP)
        {
            code.need_shapes(board)?;
        }
        board.link(OWNER, &format!("\nshape_ends: fdb {ends}$FFFF"));
        Some(Self { code, shapes, nothing })
    }

    /// The address of each shape of a kind.
    pub fn shapes(&self, kind: usize) -> impl Iterator<Item = u16> {
        self.shapes[kind].iter().map(|shape| shape.map_or(self.nothing, |shape| shape.address))
    }

    /// Puts the rules' working space in bytes that end at `end`, and returns its start. They are free
    /// for other work between the runs of the rules.
    pub fn place_working_space(&mut self, end: u16, kinds: &[Bodies], rules: &[Meeting]) -> u16 {
        let most = |side: &Vec<usize>| side.iter().map(|&kind| kinds[kind].most).sum::<usize>();
        let windows = rules.iter().map(|rule| most(&rule.sides[0]).min(most(&rule.sides[1])));
        self.code.place_windows(end, windows.max().unwrap_or(0))
    }

    /// Links `port.a09` for these rules, and returns the table of each, for its `find_hits`.
    pub fn link_rules(
        &mut self,
        board: &mut Board,
        kinds: &[Bodies],
        rules: &[Meeting],
    ) -> Option<Vec<u16>> {
        let (mut tables, mut all_contacts) = (Vec::new(), String::new());
        for Meeting { sides, room } in rules {
            let contacts = board.allocate("collision/contacts", 2 + CONTACT * room + 2)?;
            board.decide(contacts, &(contacts + 2).to_be_bytes());
            _ = write!(all_contacts, "${contacts:04X},");
            let parties = [0, 1].map(|side| self.parties(kinds, &sides[side], &sides[1 - side]));
            let (code, unpaid) = (&mut self.code, &mut Cycles::default());
            let jobs = Jobs::default().words_for(parties, true, (board, code), unpaid)?;
            let words = [&[contacts, contacts + 2 + (CONTACT * room) as u16][..], &jobs].concat();
            let end = code.routines(board).end_rule;
            tables.push(code.table(board, &words, end));
        }
        let moving = kinds.iter().filter(|kind| kind.may_move());
        let moving = self.code.table(board, &Vec::from_iter(moving.map(|it| it.list.head)), 0);
        let source = format!("{}all_contacts: fdb {all_contacts}0", include_str!("port.a09"));
        board.link_with(OWNER, &[("moving_lists", moving.into())], &source);
        Some(tables)
    }

    /// The kinds of one `side` of a rule, in the classes that go into a job together.
    fn parties(&self, kinds: &[Bodies], side: &[usize], other_side: &[usize]) -> Vec<Party> {
        let mut parties = BTreeMap::new();
        for &index in side {
            let shapes = self.shapes[index].iter().flatten().map(|shape| shape.bounds);
            let bounds = shapes.filter(|it| !it.is_empty()).fold(Rect::EMPTY, Rect::union);
            let is_large = SMALL_AREA.union(bounds) != SMALL_AREA;
            let class =
                Class { is_shared: other_side.contains(&index), is_large, ..Class::default() };
            let empty = Party { class, ..Party::default() };
            let (party, kind) = (parties.entry(class).or_insert(empty), &kinds[index]);
            party.heads.push(kind.list.head);
            party.moves |= BVec2::splat(kind.may_move());
            party.far |= kind.list.kind.needs.far;
            (party.bounds, party.most) = (party.bounds.union(bounds), party.most + kind.most);
        }
        parties.into_values().collect()
    }
}
