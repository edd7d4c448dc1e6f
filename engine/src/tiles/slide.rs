//! Move-and-slide: bodies stop at solid tiles, and keep moving along them.

use super::TileMap;
use crate::Chores;
use crate::budget::Ledger;
use crate::collision::sweep;
use crate::math::{Fixed, FixedVec2, Grid, IVec2, Rect, ivec2};
use crate::motion::{Position, Trail, Velocity};
use bevy_ecs::prelude::*;

/// Keeps this box, about the entity's position, out of the solid tiles of every [`TileMap`].
///
/// However the entity was moved in a tick, and however fast, it goes across first and then up or
/// down, and stops at the first solid tile each way. That part of its [`Velocity`] becomes 0.
/// A teleport is not stopped, and a tile that the box already overlaps does not hold it.
///
/// Collision sweeps that path, unless no tile stopped it or lies on the straight line.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[require(Position, Touching)]
pub struct Slide(pub Rect);

/// The sides of a [`Slide`] box that a tile stopped in the latest move.
/// Under gravity, `bottom` stays true for as long as the body stands on a floor.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Touching {
    /// The side of lowest x.
    pub left: bool,
    /// The side of highest x.
    pub right: bool,
    /// The side of lowest y.
    pub top: bool,
    /// The side of highest y.
    pub bottom: bool,
}

#[derive(Default)]
struct Work {
    axes: usize,
    cells: usize,
}

pub(super) fn slide(
    mut bodies: Query<(&Slide, &mut Trail, &mut Position, &mut Touching, Option<&mut Velocity>)>,
    maps: Query<&TileMap>,
    chores: Res<Chores>,
    mut ledger: ResMut<Ledger>,
) {
    let maps: Vec<_> = maps.iter().filter(|map| map.may_be_solid()).collect();
    let mut work = Work::default();
    for (&Slide(body), mut trail, mut position, mut touching, velocity) in &mut bodies {
        let step = velocity.as_deref().map_or(FixedVec2::ZERO, |velocity| velocity.0);
        let last = trail.left_at().unwrap_or(**position - step);
        let from = if position.is_placed() { **position } else { last };
        (**position, *touching) = travel(&maps, body, from, **position, &mut work);
        let (area, moved) = (body.moved(from.floor()), position.floor() - from.floor());
        let mut is_in_the_way = |map: &&TileMap| crosses_solid(map, area, moved, &mut work);
        if moved.cmpne(IVec2::ZERO).all()
            && (*touching != Touching::default() || maps.iter().any(&mut is_in_the_way))
        {
            trail.turn_at(FixedVec2 { x: position.x, y: from.y });
        }
        if let Some(mut velocity) = velocity {
            velocity.x = stopped(step.x, touching.left, touching.right);
            velocity.y = stopped(step.y, touching.top, touching.bottom);
        }
    }
    ledger.charge_floating(chores.slide, work.axes);
    ledger.charge_floating(chores.tile, work.cells);
}

/// Whether a solid tile lies on the straight line that takes `area` by `step`.
fn crosses_solid(map: &TileMap, area: Rect, step: IVec2, work: &mut Work) -> bool {
    let grid = Grid { size: map.size(), cell: map.tile_size() };
    let crosses =
        |cell| sweep(&area.into(), &grid.area_of(cell).into(), IVec2::ZERO, step).is_some();
    let mut cells = grid.cells_along(area, step).inspect(|_| work.cells += 1);
    cells.any(|cell| map.tile(cell).solid && crosses(cell))
}

fn stopped(speed: Fixed, low_side: bool, high_side: bool) -> Fixed {
    let blocked = if speed < Fixed::ZERO { low_side } else { high_side };
    if blocked { Fixed::ZERO } else { speed }
}

fn travel(
    maps: &[&TileMap],
    body: Rect,
    from: FixedVec2,
    to: FixedVec2,
    work: &mut Work,
) -> (FixedVec2, Touching) {
    let mut along = |axis, at: FixedVec2, from: Fixed, to: Fixed| {
        let leg = Leg { axis, area: body.moved(at.floor()), from, to };
        let stops = maps.iter().filter_map(|map| leg.stop(map, work));
        let stop = if to > from { stops.min() } else { stops.max() };
        (stop.unwrap_or(to), stop.is_some() && to < from, stop.is_some() && to > from)
    };
    let (x, left, right) = along(0, from, from.x, to.x);
    let (y, top, bottom) = along(1, FixedVec2 { x, ..from }, from.y, to.y);
    (FixedVec2 { x, y }, Touching { left, right, top, bottom })
}

/// A move along one axis by a body that starts by covering `area`.
struct Leg {
    axis: usize,
    area: Rect,
    from: Fixed,
    to: Fixed,
}

impl Leg {
    /// Where `map` stops the body, if it does. A fraction of a pixel into a tile is stopped too,
    /// so a body at rest touches its floor in every tick.
    fn stop(&self, map: &TileMap, work: &mut Work) -> Option<Fixed> {
        if self.to == self.from || self.area.is_empty() {
            return None;
        }
        work.axes += 1;
        let (axis, across, start) = (self.axis, 1 - self.axis, self.from.floor());
        let (tile, last) = (map.tile_size()[axis], map.size() - 1);
        let (low, high) = (map.cell_at(self.area.min), map.cell_at(self.area.max - 1));
        let is_solid = |line: &i32| {
            (low[across].max(0)..=high[across].min(last[across])).any(|other| {
                work.cells += 1;
                let cell: IVec2 = if axis == 0 { ivec2(*line, other) } else { ivec2(other, *line) };
                map.tile(cell).solid
            })
        };
        let gap = if self.to > self.from {
            let reach = self.area.max[axis].saturating_add(-(-self.to).floor() - start - 1);
            let mut lines = (high[axis] + 1).max(0)..=reach.div_euclid(tile).min(last[axis]);
            lines.find(is_solid)? * tile - self.area.max[axis]
        } else {
            let reach = self.area.min[axis].saturating_add(self.to.floor() - start);
            let mut lines = reach.div_euclid(tile).max(0)..low[axis].min(last[axis] + 1);
            (lines.rfind(is_solid)? + 1) * tile - self.area.min[axis]
        };
        Some(Fixed::new(start + gap))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Unbudgeted;
    use crate::art::{Image, image::points};
    use crate::budget::{Cycles, Price};
    use crate::math::{Rng, rect};
    use crate::tiles::Tile;
    use bevy_app::App;

    fn map(tile: IVec2, rows: &[&str]) -> TileMap {
        let tiles = Image::from_fn("rock", tile, |_, _| Some(1)).unwrap();
        TileMap::from_rows(&tiles, &[('#', Tile::solid(0))], rows).unwrap()
    }

    /// A 16x16 body at `start`, inside a room of 16x16 tiles with 20 clear each way.
    fn room(start: IVec2) -> (App, Entity) {
        let (wall, inside) = ("#".repeat(22), format!("#{}#", ".".repeat(20)));
        let rows = [&[&*wall][..], &[&*inside; 20], &[&*wall]].concat();
        let mut app = App::new();
        app.add_plugins(Unbudgeted).world_mut().spawn(map(IVec2::splat(16), &rows));
        let body = (Slide(rect(0, 0, 16, 16)), Position::from(start), Velocity::default());
        let body = app.world_mut().spawn(body).id();
        app.update();
        (app, body)
    }

    #[test]
    fn a_body_runs_over_the_seams_of_floors_ceilings_and_walls() {
        let none = Touching::default();
        for (start, run, gravity, side) in [
            (ivec2(16, 320), IVec2::X, IVec2::Y, Touching { bottom: true, ..none }),
            (ivec2(320, 16), -IVec2::X, -IVec2::Y, Touching { top: true, ..none }),
            (ivec2(16, 16), IVec2::Y, -IVec2::X, Touching { left: true, ..none }),
            (ivec2(320, 320), -IVec2::Y, IVec2::X, Touching { right: true, ..none }),
        ] {
            let (mut app, body) = room(start);
            app.world_mut().entity_mut(body).insert(Velocity((run * 2).into()));
            for _ in 0..100 {
                app.world_mut().get_mut::<Velocity>(body).unwrap().0 +=
                    FixedVec2::from(gravity) / 4;
                app.update();
                assert_eq!(app.world().get(body), Some(&side));
            }
            assert_eq!(**app.world().get::<Position>(body).unwrap(), (start + run * 200).into());
            assert_eq!(app.world().get(body), Some(&Velocity((run * 2).into())));
        }
    }

    #[test]
    fn a_position_set_by_hand_is_stopped_and_a_teleport_is_not() {
        let (mut app, body) = room(ivec2(16, 16));
        app.world_mut().get_mut::<Position>(body).unwrap().x += 1_000_000;
        app.update();
        assert_eq!(app.world().get::<Position>(body).unwrap().floor(), ivec2(320, 16));
        app.world_mut().get_mut::<Position>(body).unwrap().teleport(ivec2(900, 16));
        app.update();
        app.update();
        assert_eq!(app.world().get::<Position>(body).unwrap().floor(), ivec2(900, 16));
    }

    #[test]
    fn a_map_with_no_solid_tile_costs_nothing_and_each_cell_ahead_is_priced() {
        let (mut app, body) = room(ivec2(24, 320));
        let chores = app.world_mut().resource_mut::<Chores>().into_inner();
        (chores.slide, chores.tile) = (Price::estimated("axis", 100), Price::estimated("cell", 1));
        let sky = Image::from_rows("sky", &["#"]).unwrap();
        app.world_mut().spawn(TileMap::from_rows(&sky, &[], &["."]).unwrap());
        app.world_mut().entity_mut(body).insert(Velocity::new(0, -20));
        app.update();
        assert_eq!(app.world().resource::<Ledger>().total(), Cycles(100 + 2 * 2));
    }

    /// Goes a pixel at a time, until the body would cover a solid cell that it did not before.
    fn creep(map: &TileMap, body: Rect, mut at: IVec2, to: IVec2) -> IVec2 {
        let cells = |at| points(body.size()).map(move |point| map.cell_at(body.min + at + point));
        for unit in [IVec2::X, IVec2::Y] {
            loop {
                let next = at + (to - at).signum() * unit;
                let is_new = |cell| cells(at).all(|old| old != cell);
                if next == at || cells(next).any(|cell| map.tile(cell).solid && is_new(cell)) {
                    break;
                }
                at = next;
            }
        }
        at
    }

    #[test]
    fn sliding_ends_where_creeping_a_pixel_at_a_time_does() {
        let mut rng = Rng::new(3);
        let mut pair = |low, high| ivec2(rng.range(low..=high), rng.range(low..=high));
        for _ in 0..3000 {
            let map = map(pair(1, 6), &["#...#.", "..#...", "....##", "#.....", ".#..#."]);
            let corner = pair(-4, 4);
            let body = Rect { min: corner, max: corner + pair(1, 7) };
            let [from, to] = [(); 2].map(|()| FixedVec2::from(pair(-40, 160)) / 4);
            let (end, _) = travel(&[&map], body, from, to, &mut Work::default());
            assert_eq!(end.floor(), creep(&map, body, from.floor(), to.floor()));
        }
    }
}
