//! Shapes as the tables in ROM that `boxes.a09` and `shapes.a09` describe.

use super::clearance;
use crate::board::Board;
use beamtime::collision::{Body, Part, Polyline, Shape, overlap};
use beamtime::math::{Angle, IVec2, Rect, ivec2, rect};
use bevy_ecs::entity::Entity;
use glam::BVec2;
use rustc_hash::{FxHashMap, FxHashSet};

/// The angles of a quarter turn.
pub(super) const POSES: u8 = 64;
/// Where a small box must lie, for sums of bytes to hold its test.
pub(super) const SMALL_AREA: Rect = rect(-32, -32, 64, 64);
/// `fastest_boxes` in `boxes.a09`.
const FASTEST_BOXES: i32 = 31;
/// Where any shape must lie, for words to hold twice its lengths.
const AREA: Rect = rect(-8192, -8192, 16384, 16384);
/// Where a shape that turns must lie at every angle, and the most points that the stack has room for.
const TURNING_AREA: Rect = rect(-127, -127, 254, 254);
const MOST_POINTS: usize = 20;
/// Where an outline must lie, for `outlines.a09` ever to take it.
const OUTLINE_AREA: Rect = rect(-63, -63, 126, 126);
/// The ROM for the poses of shapes that turn or change. A game with more would work them out in
/// play, which no routine does, so the tests of any further pose are estimated.
const POSES_ROM: usize = 10 * 1024;
/// The most lines, and the most parts, that stand under one box of the tree.
const BRANCH: usize = 8;

const IS_SEVERAL: u8 = 1;
const IS_GENERAL: u8 = 2;
const IS_FAR: u8 = 4;
const IS_TURNED: u8 = 8;
const IS_FILLED: u8 = 16;
const HAS_LINES: u8 = 32;
const IS_NOTHING: u8 = 128;

#[derive(Clone, Copy)]
enum Kind {
    Small = 1,
    Group,
    Solid,
    Lines,
    Outline,
}

/// A shape in ROM.
#[derive(Clone, Copy)]
pub(super) struct Linked {
    pub address: u16,
    /// For one that turns, these hold at every angle.
    pub bounds: Rect,
    flags: u8,
}

impl Linked {
    pub fn is_general(self) -> bool {
        self.flags & IS_GENERAL != 0
    }

    pub fn is_several(self) -> bool {
        self.flags & IS_SEVERAL != 0
    }

    /// Whether `boxes.a09` tests it against `other`, when they differ by this step.
    pub fn meets_as_boxes(self, other: Self, step: IVec2) -> bool {
        let is_general = self.is_general() || other.is_general();
        let are_several = self.is_several() && other.is_several();
        !is_general && !are_several && step.abs().max_element() <= FASTEST_BOXES
    }
}

/// What a shape must know of the record that has it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Holder {
    pub far: bool,
    /// The offset of its angle, or 0.
    pub angle: u8,
}

/// A shape's points as bytes in ROM: at one angle, or at each of a quarter turn.
#[derive(Clone, Copy, Default)]
struct Points {
    table: u16,
    count: u8,
    /// The offset of the angle in a record, or 0.
    angle: u8,
    /// If the one point is the centre of a disc.
    radius: u8,
}

/// A shape that turns.
#[derive(Clone, Copy)]
struct Turning {
    points: Points,
    extent: Extent,
    kind: Kind,
    /// For each quarter turn, a bit for each angle of the table that does not serve in it. A point lies
    /// exactly between two units there, and the whole turns round it the other way.
    ties: [u64; 4],
}

/// The shapes that are in ROM. A shape that the routines cannot take is `None`.
#[derive(Default)]
pub(super) struct Shapes {
    /// Each entity that is turned in this tick: its shape before that, and the angle.
    pub turns: FxHashMap<Entity, (Shape, Angle)>,
    /// Each entity that is zoomed in this tick.
    pub zoomed: FxHashSet<Entity>,
    /// Whether small boxes may go without the part of a header that only `touch_shapes` reads.
    pub is_brief: bool,
    fixed: FxHashMap<(Shape, [bool; 2]), Option<Linked>>,
    turning: FxHashMap<Shape, Option<Turning>>,
    turned: FxHashMap<(u16, Holder), Linked>,
    pose_bytes: usize,
}

impl Shapes {
    /// The shape of a record that no rule should find.
    pub fn nothing(&mut self, board: &mut Board) -> Option<Linked> {
        self.fixed(board, &Shape::default(), false)
    }

    /// The shape of `body` as it stands.
    pub fn standing(&mut self, board: &mut Board, body: &Body, far: bool) -> Option<Linked> {
        if let Some(&known) = self.fixed.get(&self.key(&body.shape, far)) {
            return known;
        } else if !self.is_pose(body) {
            return self.fixed(board, &body.shape, far);
        }
        let start = (self.pose_bytes < POSES_ROM).then(|| board.rom_end())?;
        let linked = self.link_once(board, &body.shape, far, |_| None);
        self.pose_bytes += board.rom_end() - start;
        linked
    }

    /// A shape, whether it is far, and whether it is brief.
    fn key(&self, shape: &Shape, far: bool) -> (Shape, [bool; 2]) {
        (shape.clone(), [far, self.is_brief && is_small_boxes(shape)])
    }

    /// A shape as it stands, however many there are already.
    pub fn fixed(&mut self, board: &mut Board, shape: &Shape, far: bool) -> Option<Linked> {
        self.link_once(board, shape, far, clearance::table)
    }

    /// Whether its shape is likely to be one of many.
    fn is_pose(&self, Body { entity, reshaped, .. }: &Body) -> bool {
        *reshaped || self.turns.contains_key(entity) || self.zoomed.contains(entity)
    }

    fn link_once(
        &mut self,
        board: &mut Board,
        shape: &Shape,
        far: bool,
        clearances: fn(&Shape) -> Option<Vec<u8>>,
    ) -> Option<Linked> {
        *self.fixed.entry(self.key(shape, far)).or_insert_with_key(|&(_, [_, is_brief])| {
            let (flags, mut pieces) = pieces(shape)?;
            pieces.push(0);
            if is_brief {
                return Some(link_behind(board, &[], shape.bounds(), flags, far, &pieces));
            }
            let points = upright_points(board, shape).unwrap_or_else(|| {
                let table = clearances(shape).map_or(0, |table| link_bytes(board, &table));
                Points { table, ..Points::default() }
            });
            Some(link(board, (Extent::of(shape), points), flags, far, &pieces))
        })
    }

    /// The shape of `body` as one that turns, with the angle that its record must hold.
    pub fn turned(
        &mut self,
        board: &mut Board,
        body: &Body,
        holder: Holder,
    ) -> Option<(Linked, Angle)> {
        let (unturned, angle) = self.turns.get(&body.entity).filter(|_| holder.angle != 0)?;
        if !self.turning.contains_key(unturned) {
            let start = (self.pose_bytes < POSES_ROM).then(|| board.rom_end())?;
            self.turning.insert(unturned.clone(), turning(board, unturned));
            self.pose_bytes += board.rom_end() - start;
        }
        let Turning { points, extent, kind, ties } = self.turning[unturned]?;
        if ties[usize::from(angle.0 / POSES)] >> (angle.0 % POSES) & 1 == 1 {
            return None;
        }
        let linked = self.turned.entry((points.table, holder)).or_insert_with(|| {
            let filled = if matches!(kind, Kind::Outline) { IS_FILLED } else { 0 };
            let flags = IS_GENERAL | IS_TURNED | HAS_LINES | filled;
            let points = Points { angle: holder.angle, ..points };
            link(board, (extent, points), flags, holder.far, &[kind as u8])
        });
        Some((*linked, *angle))
    }
}

/// The box round a shape, and the discs at its origin that are round it and inside it.
#[derive(Clone, Copy)]
struct Extent {
    bounds: Rect,
    outer: u8,
    inner: Option<u8>,
}

impl Extent {
    fn of(shape: &Shape) -> Self {
        let length = |way: IVec2| {
            let square = i64::from(way.x).pow(2).saturating_add(i64::from(way.y).pow(2));
            if square == 0 { 0 } else { (square - 1).isqrt() + 1 }
        };
        let corner = |Rect { min, max }| length(max.max(IVec2::ZERO.saturating_sub(min)));
        let outer = |part: &Part| match part {
            &Part::Circle { centre, radius } => length(centre) + i64::from(radius),
            Part::Polyline(line) => {
                line.points().iter().map(|at| corner(rect(at.x, at.y, 1, 1))).fold(0, i64::max)
            }
            _ => corner(part.bounds()),
        };
        let inner = |part: &Part| match part {
            _ if part.bounds().is_empty() => None,
            &Part::Circle { centre, radius } => Some(i64::from(radius) - length(centre)),
            Part::Box(area) => {
                Some(IVec2::ZERO.saturating_sub(area.min).min(area.max).min_element().into())
            }
            Part::Polyline(line) if line.is_filled() => {
                let (rim, inside) = (Shape::from(line.hollow()), Shape::from(line.clone()));
                let meets =
                    |shape, radius| overlap(shape, &Shape::circle(radius), IVec2::ZERO).is_some();
                let clear = (1..128).take_while(|&radius| !meets(&rim, radius)).last();
                clear.filter(|_| meets(&inside, 1)).map(i64::from)
            }
            _ => None,
        };
        let outer = shape.parts().iter().map(outer).fold(0, i64::max);
        let inner = shape.parts().iter().filter_map(inner).max();
        Self {
            bounds: shape.bounds(),
            outer: outer.try_into().unwrap_or(u8::MAX),
            inner: inner.and_then(|inner| inner.min(127).try_into().ok()),
        }
    }

    /// What holds for both.
    fn or(self, other: Self) -> Self {
        let (outer, inner) = (self.outer.max(other.outer), self.inner.min(other.inner));
        Self { bounds: self.bounds.union(other.bounds), outer, inner }
    }
}

fn link(
    board: &mut Board,
    (extent, points): (Extent, Points),
    flags: u8,
    far: bool,
    rest: &[u8],
) -> Linked {
    let Extent { bounds, outer, inner } = extent;
    let [high, low] = points.table.to_be_bytes();
    let Points { count, angle, radius, .. } = points;
    let before = [radius, high, low, count, angle, outer, inner.unwrap_or(u8::MAX)];
    let before = [&before[..], &bounds_bytes(bounds)].concat();
    link_behind(board, &before, bounds, flags, far, rest)
}

/// Links what every shape has, behind the bytes `before` its address.
fn link_behind(
    board: &mut Board,
    before: &[u8],
    bounds: Rect,
    flags: u8,
    far: bool,
    rest: &[u8],
) -> Linked {
    let flags = flags | if far { IS_FAR } else { 0 };
    let size = bounds.size().min(IVec2::splat(255));
    let header = [flags, bounds.max.y as u8, bounds.max.x as u8, size.y as u8, size.x as u8];
    let address = link_bytes(board, &[before, &header, rest].concat()) + before.len() as u16;
    Linked { address, bounds, flags }
}

fn link_bytes(board: &mut Board, bytes: &[u8]) -> u16 {
    let line = |bytes: &[u8]| {
        let numbers: Vec<_> = bytes.iter().map(u8::to_string).collect();
        format!("        fcb   {}\n", numbers.join(","))
    };
    board.link("collision/shapes", &bytes.chunks(16).map(line).collect::<String>())
}

fn words(numbers: impl IntoIterator<Item = i32>) -> Vec<u8> {
    numbers.into_iter().flat_map(|number| (number as i16).to_be_bytes()).collect()
}

fn bounds_bytes(Rect { min, max }: Rect) -> Vec<u8> {
    words([min.y, max.y, min.x, max.x])
}

fn lies_in(bounds: Rect, area: Rect) -> bool {
    area.union(bounds) == area
}

/// Whether the test of small boxes can take it.
pub(super) fn is_small_boxes(shape: &Shape) -> bool {
    let is_box = |part: &Part| matches!(part, Part::Box(_));
    lies_in(shape.bounds(), SMALL_AREA) && shape.parts().iter().all(is_box)
}

/// A shape's flags and pieces.
fn pieces(shape: &Shape) -> Option<(u8, Vec<u8>)> {
    let parts: Vec<_> = shape.parts().iter().filter(|part| !part.bounds().is_empty()).collect();
    if parts.is_empty() {
        return Some((IS_NOTHING, Vec::new()));
    }
    let several = if parts.len() > 1 { IS_SEVERAL } else { 0 };
    if is_small_boxes(shape) {
        let small = |part: &&Part| {
            let Rect { min, max } = part.bounds();
            [Kind::Small as u8, min.y as u8, min.x as u8, max.y as u8, max.x as u8]
        };
        return Some((several, parts.iter().flat_map(small).collect()));
    }
    let is_filled = |part: &&Part| matches!(part, Part::Polyline(line) if line.is_filled());
    let flags = IS_GENERAL | several | if parts.iter().any(is_filled) { IS_FILLED } else { 0 };
    let is_line = |part: &&Part| matches!(part, Part::Polyline(_));
    let flags = flags | if parts.iter().any(is_line) { HAS_LINES } else { 0 };
    let leaves: Option<Vec<_>> = parts.into_iter().map(leaves).collect();
    let pieces = tree(&leaves?.concat());
    (lies_in(shape.bounds(), AREA) && i16::try_from(pieces.len()).is_ok())
        .then_some((flags, pieces))
}

/// A piece with no others under it.
#[derive(Clone)]
struct Leaf {
    kind: Kind,
    bounds: Rect,
    data: Vec<u8>,
}

fn leaves(part: &Part) -> Option<Vec<Leaf>> {
    let solid =
        |radius| vec![Leaf { kind: Kind::Solid, bounds: part.bounds(), data: words([radius]) }];
    match part {
        Part::Box(_) => Some(solid(0)),
        Part::Circle { radius, .. } => Some(solid((*radius).into())),
        Part::Polyline(line) => {
            let points = points(line);
            let run = |start: usize| {
                let points = &points[start..points.len().min(start + BRANCH + 1)];
                let lines = [points.len() as u8 - 1];
                let data = [&lines[..], &words(points.iter().flat_map(|at| [at.y, at.x]))].concat();
                Leaf { kind: kind_of(line), bounds: Polyline::new(points.to_vec()).bounds(), data }
            };
            Some((0..points.len() - 1).step_by(BRANCH).map(run).collect())
        }
        Part::Mask(_) => None,
    }
}

fn kind_of(line: &Polyline) -> Kind {
    if line.is_filled() { Kind::Outline } else { Kind::Lines }
}

/// At least two points. All outlines go the same way round, so that their windings add up.
fn points(line: &Polyline) -> Vec<IVec2> {
    let mut points = line.points().to_vec();
    points.resize(points.len().max(2), points[0]);
    let area = |[from, to]: [IVec2; 2]| i64::from(from.x - to.x) * i64::from(from.y + to.y);
    if line.lines().map(area).sum::<i64>() < 0 {
        points.reverse();
    }
    points
}

fn tree(leaves: &[Leaf]) -> Vec<u8> {
    let piece = |kind: Kind, bounds, data: &[u8]| {
        [&[kind as u8][..], &bounds_bytes(bounds), &words([data.len() as i32]), data].concat()
    };
    if leaves.len() <= BRANCH / 2 {
        return leaves.iter().flat_map(|leaf| piece(leaf.kind, leaf.bounds, &leaf.data)).collect();
    }
    let group = |leaves: &[Leaf]| {
        let bounds = leaves.iter().map(|leaf| leaf.bounds).fold(Rect::EMPTY, Rect::union);
        piece(Kind::Group, bounds, &tree(leaves))
    };
    leaves.chunks(leaves.len().div_ceil(2)).flat_map(group).collect()
}

/// A shape that is one box or a few lines, as lines.
fn outline(shape: &Shape) -> Option<Polyline> {
    match shape.parts() {
        [Part::Polyline(line)] if (1..=MOST_POINTS).contains(&line.points().len()) => {
            Some(line.clone())
        }
        &[Part::Box(area @ Rect { min, max })] if !area.is_empty() => {
            Some(Polyline::closed([min, ivec2(max.x - 1, min.y), max - 1, ivec2(min.x, max.y - 1)]))
        }
        _ => None,
    }
}

fn point_bytes(points: &[IVec2]) -> impl Iterator<Item = u8> {
    points.iter().flat_map(|at| [at.y as u8, at.x as u8])
}

/// Links the points of an outline or a disc that is small enough for `outlines.a09`.
fn upright_points(board: &mut Board, shape: &Shape) -> Option<Points> {
    let (mut points, radius) = match *shape.parts() {
        _ if !lies_in(shape.bounds(), OUTLINE_AREA) => return None,
        [Part::Circle { centre, radius }] => (vec![centre], radius as u8),
        _ => (outline(shape)?.points().to_vec(), 0),
    };
    points.dedup();
    let table = link_bytes(board, &point_bytes(&points).collect::<Vec<_>>());
    Some(Points { table, count: points.len() as u8, angle: 0, radius })
}

/// Links the points of an outline at each angle.
fn turning(board: &mut Board, shape: &Shape) -> Option<Turning> {
    let line = outline(shape).filter(|line| line.points().len() > 1)?;
    let (kind, count) = (kind_of(&line), line.points().len() as u8);
    let (shape, mut bytes, mut extent) =
        (Shape::from(line.clone()), Vec::new(), Extent::of(&line.into()));
    let (turn, mut ties) = (|shape: &Shape, angle| shape.transformed(BVec2::FALSE, angle), [0; 4]);
    for angle in (0..POSES).map(Angle) {
        let pose = turn(&shape, angle);
        let differs = |quarters| turn(&pose, quarters) != turn(&shape, angle + quarters);
        for (quarters, ties) in (0..4).zip(&mut ties) {
            *ties |= u64::from(differs(Angle(quarters * POSES))) << angle.0;
        }
        let [Part::Polyline(line)] = pose.parts() else { return None };
        bytes.extend(point_bytes(line.points()));
        extent = extent.or(Extent::of(&pose));
    }
    let reach = extent.bounds.max.max(-extent.bounds.min).max_element();
    extent.bounds = Rect::centred(2 * reach, 2 * reach);
    lies_in(extent.bounds, TURNING_AREA).then(|| Turning {
        points: Points { table: link_bytes(board, &bytes), count, ..Points::default() },
        extent,
        kind,
        ties,
    })
}
