//! All that can stop a sliding body, and how far off the nearest of it is.

use super::platform::Block;
use super::tile_pixels::TilePixels;
use super::unit;
use crate::art::image::points;
use crate::collision::sweep;
use crate::math::{Grid, IVec2, Rect};
use crate::tiles::{Tile, TileMap};
use bevy_ecs::entity::Entity;

pub(super) struct Obstacles<'a> {
    pub maps: Vec<PlacedMap<'a>>,
    pixels: &'a mut TilePixels,
    pub blocks: Vec<Block>,
    /// What holds up the body that is moving.
    pub floors: Floors,
    /// The map or platform that is moving it, and so is not in its way.
    pub carrier: Option<Entity>,
    pub work: Work,
}

/// A map in the world.
#[derive(Clone, Copy)]
pub(super) struct PlacedMap<'a> {
    pub entity: Entity,
    pub map: &'a TileMap,
    /// The place of its top left corner.
    pub corner: IVec2,
    /// How far it has moved in this tick.
    pub step: IVec2,
}

/// What a body can stand on, besides what is solid.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Floors {
    /// It is climbing, or dropping through.
    None,
    #[default]
    OneWay,
    /// The tops of ladders too.
    OneWayAndLadders,
}

/// What the target would have done.
#[derive(Default)]
pub(super) struct Work {
    pub axes: usize,
    pub cells: usize,
}

/// Something in the way.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    /// The pixels that are free before it.
    pub gap: i32,
    /// Whether it is a tile with a shape, which may be a slope.
    pub is_shaped: bool,
}

/// A box that looks `reach` pixels ahead along one axis.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub area: Rect,
    pub axis: usize,
    /// Negative towards the axis's low end.
    pub reach: i32,
}

impl Probe {
    fn is_downwards(self) -> bool {
        self.axis == 1 && self.reach > 0
    }

    /// The pixels that it looks at.
    fn ahead(self) -> Rect {
        let (Self { area, axis, reach }, mut ahead) = (self, self.area);
        (ahead.min[axis], ahead.max[axis]) = match reach > 0 {
            true => (area.max[axis], area.max[axis].saturating_add(reach)),
            false => (area.min[axis].saturating_add(reach), area.min[axis]),
        };
        ahead
    }

    /// The free pixels before a box, if that is within reach and not already overlapped.
    fn gap_to(self, other: Rect) -> Option<i32> {
        let (area, axis) = (self.area, self.axis);
        (self.ahead().overlaps(other) && !area.overlaps(other)).then(|| match self.reach > 0 {
            true => other.min[axis] - area.max[axis],
            false => area.min[axis] - other.max[axis],
        })
    }
}

fn nearer(one: Option<Stop>, other: Option<Stop>) -> Option<Stop> {
    one.into_iter().chain(other).min_by_key(|stop| (stop.gap, !stop.is_shaped))
}

/// The cells of `map` that some of its pixels lie in.
fn cells_in(map: &TileMap, pixels: Rect) -> Rect {
    let pixels = pixels.intersection(map.area());
    match pixels.is_empty() {
        true => Rect::EMPTY,
        false => Rect { min: map.cell_at(pixels.min), max: map.cell_at(pixels.max - 1) + 1 },
    }
}

fn each_cell(cells: Rect) -> impl Iterator<Item = IVec2> {
    points(cells.size()).map(move |cell| cells.min + cell)
}

fn grid(map: &TileMap) -> Grid {
    Grid { size: map.size(), cell: map.tile_size() }
}

impl<'a> Obstacles<'a> {
    pub fn new(maps: impl Iterator<Item = PlacedMap<'a>>, pixels: &'a mut TilePixels) -> Self {
        let is_floor = |tile: &Tile| tile.is_one_way() || tile.is_ladder();
        let matters = |PlacedMap { map, .. }: &PlacedMap| {
            let mut tiles = map.kinds().iter().chain(map.changes().map(|(_, tile)| tile));
            map.may_be_solid() || tiles.any(is_floor)
        };
        let (blocks, floors, carrier, work) = Default::default();
        Self { maps: maps.filter(matters).collect(), pixels, blocks, floors, carrier, work }
    }

    /// One of the maps, with nothing else.
    pub fn only(&mut self, map: PlacedMap<'a>) -> Obstacles<'_> {
        let (blocks, carrier, work) = Default::default();
        let (maps, floors) = (vec![map], self.floors);
        Obstacles { maps, pixels: self.pixels, blocks, floors, carrier, work }
    }

    /// Counts the work of finding the cells ahead on one axis, in each map.
    pub fn begin_axis(&mut self) {
        self.work.axes += self.maps.len().max(self.blocks.len().min(1));
    }

    /// The first thing that stops the probe's box.
    pub fn first(&mut self, probe: Probe) -> Option<Stop> {
        if probe.ahead().is_empty() {
            return None;
        }
        let mut first = None;
        for number in 0..self.maps.len() {
            let PlacedMap { entity, map, corner, .. } = self.maps[number];
            if Some(entity) != self.carrier {
                let probe = Probe { area: probe.area.moved(-corner), ..probe };
                first = nearer(first, self.first_in(map, probe));
            }
        }
        self.work.cells += self.blocks.len();
        let holds = probe.is_downwards() && self.floors != Floors::None;
        let blocks = self.blocks.iter().filter(|it| Some(it.entity) != self.carrier);
        let gaps =
            blocks.filter(|it| holds || !it.is_one_way).filter_map(|it| probe.gap_to(it.area));
        nearer(first, gaps.min().map(|gap| Stop { gap, is_shaped: false }))
    }

    /// Goes through the map a line of cells at a time, from the nearest.
    fn first_in(&mut self, map: &TileMap, probe: Probe) -> Option<Stop> {
        let (cells, axis) = (cells_in(map, probe.ahead()), probe.axis);
        let mut line = cells;
        line.min[axis] = if probe.reach > 0 { cells.min[axis] } else { cells.max[axis] - 1 };
        line.max[axis] = line.min[axis] + 1;
        (0..cells.size()[axis]).find_map(|number| {
            let line = line.moved(unit(axis, probe.reach) * number);
            each_cell(line).fold(None, |first, cell| nearer(first, self.stop_at(map, cell, probe)))
        })
    }

    fn stop_at(&mut self, map: &TileMap, cell: IVec2, probe: Probe) -> Option<Stop> {
        let (tile, whole) = (map.tile(cell), grid(map).area_of(cell));
        // The target need not look again at a plain cell that the box is already in.
        self.work.cells += usize::from(tile.shape.is_some() || !whole.overlaps(probe.area));
        let floors = if probe.is_downwards() { self.floors } else { Floors::None };
        let stops = match tile.is_one_way() {
            true => floors != Floors::None,
            false => tile.solid,
        };
        let is_top_rung = || tile.is_ladder() && !map.tile(cell - IVec2::Y).is_ladder();
        (stops || floors == Floors::OneWayAndLadders && is_top_rung()).then_some(())?;
        let Some(shape) = &tile.shape else {
            return probe.gap_to(whole).map(|gap| Stop { gap, is_shaped: false });
        };
        // Its table of heights is one more thing to look up.
        self.work.cells += 1;
        let probe = Probe { area: probe.area.moved(-whole.min), ..probe };
        let gap = match self.pixels.of(shape) {
            None => probe.gap_to(shape.bounds()),
            Some(mask) if mask.runs(probe.area).next().is_some() => None,
            Some(mask) => mask.runs(probe.ahead()).filter_map(|run| probe.gap_to(run)).min(),
        };
        gap.map(|gap| Stop { gap, is_shaped: true })
    }

    /// Whether any tile in `area` has a shape.
    pub fn has_shapes_in(&self, area: Rect) -> bool {
        self.maps.iter().any(|&PlacedMap { map, corner, .. }| {
            each_cell(cells_in(map, area.moved(-corner))).any(|cell| map.tile(cell).shape.is_some())
        })
    }

    /// The middle of a ladder's cell in `area`, if there is one.
    pub fn ladder_in(&mut self, area: Rect) -> Option<i32> {
        self.maps.iter().find_map(|&PlacedMap { map, corner, .. }| {
            let mut cells =
                each_cell(cells_in(map, area.moved(-corner))).inspect(|_| self.work.cells += 1);
            let cell = grid(map).area_of(cells.find(|&cell| map.tile(cell).is_ladder())?);
            Some(corner.x + (cell.min.x + cell.max.x) / 2)
        })
    }

    /// Whether something solid lies on the straight line that takes `area` by `step`.
    pub fn is_across(&mut self, area: Rect, step: IVec2) -> bool {
        let crosses = |other: Rect| sweep(&area.into(), &other.into(), IVec2::ZERO, step).is_some();
        let in_map = |&PlacedMap { map, corner, .. }: &PlacedMap| {
            let grid = grid(map);
            let mut cells =
                grid.cells_along(area.moved(-corner), step).inspect(|_| self.work.cells += 1);
            cells.any(|cell| map.tile(cell).solid && crosses(grid.area_of(cell).moved(corner)))
        };
        self.maps.iter().any(in_map)
            || self.blocks.iter().any(|it| !it.is_one_way && crosses(it.area))
    }
}
