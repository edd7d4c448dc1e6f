use super::*;
use crate::Unbudgeted;
use crate::art::{Image, image::points};
use crate::budget::{Cycles, Price};
use crate::math::{Rng, ivec2, rect};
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
            app.world_mut().get_mut::<Velocity>(body).unwrap().0 += FixedVec2::from(gravity) / 4;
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
        let mut pixels = TilePixels::default();
        let (entity, corner, step_of_map) = (Entity::PLACEHOLDER, IVec2::ZERO, IVec2::ZERO);
        let placed = PlacedMap { entity, map: &map, corner, step: step_of_map };
        let mut obstacles = Obstacles::new([placed].into_iter(), &mut pixels);
        let mut mover = Mover::new(&mut obstacles, body, from);
        mover.travel(to - from);
        assert_eq!(mover.at.floor(), creep(&map, body, from.floor(), to.floor()));
    }
}
