//! Tile maps as bodies.

use crate::hits::{map, on_each_machine};
use crate::scene::{A, AMIGA, B, Scene, VECTREX};
use beamtime::prelude::*;

fn legend() -> [(char, Tile); 2] {
    [('#', Tile::solid(0)), ('o', Tile::scenery(0).with_class("coin"))]
}

impl Scene {
    /// Runs some ticks, and gives the cells that were hit.
    fn cells_in(&mut self, ticks: u32) -> Vec<(i32, i32)> {
        let mut cells = Vec::new();
        for _ in 0..ticks {
            self.tick();
            cells
                .extend(self.rule().hits().iter().map(|hit| <(i32, i32)>::from(hit.cell.unwrap())));
        }
        cells
    }
}

#[test]
fn a_map_in_a_group_hits_with_its_solid_tiles_and_names_the_cell() {
    on_each_machine(|scene| {
        scene.0.world_mut().spawn((B, map(&legend(), &["........", ".o##..#.", "........"])));
        scene.spawn((A, Velocity::new(9, 0)), rect(0, 0, 4, 4), (0, 20));
        assert_eq!(scene.cells_in(20), [(2, 1), (6, 1)]);
    });
}

#[test]
fn each_tile_of_a_class_is_hit_however_fast_the_body_is() {
    for (tiles, cells) in [
        (Tiles::class("coin"), &[(4, 0), (2, 0), (1, 0)][..]),
        (Tiles::class("coin").joined(), &[(4, 0)]),
    ] {
        on_each_machine(|scene| {
            scene.0.world_mut().spawn((map(&legend(), &[".oo#o"]), children![(B, tiles.clone())]));
            scene.spawn((A, Velocity::new(-200, 0)), Shape::point(), (100, 5));
            assert_eq!(scene.cells_in(3), cells);
        });
    }
}

#[test]
fn a_coin_that_is_taken_parts_and_is_not_hit_again() {
    fn take(mut hits: MessageReader<Hit<A, B>>, mut map: Single<&mut TileMap>) {
        hits.read().first_for_both().for_each(|hit| map.set(hit.cell.unwrap(), Tile::EMPTY));
    }
    on_each_machine(|scene| {
        scene.0.add_systems(React, take).world_mut().spawn((
            B,
            Tiles::class("coin"),
            map(&legend(), &["oo"]),
        ));
        let [left, _] = [2, 20].map(|x| scene.spawn(A, Shape::point(), (x, 5)));
        assert_eq!(scene.cells_in(1), [(0, 0), (1, 0)]);
        assert_eq!(scene.tick().ended.len(), 2);
        scene.entity(left).insert(Velocity::new(5, 0));
        assert_eq!(scene.cells_in(8), []);
    });
}

#[test]
fn a_tile_hits_with_its_shape_or_its_pixels_unless_whole_cells_are_asked_for() {
    let lower_half =
        Image::from_fn("spikes", IVec2::splat(16), |x, y| (y >= 8 + x % 2).then_some(1)).unwrap();
    let legend = [('^', Tile::solid(0)), ('-', Tile::solid(0).with_shape(rect(0, 0, 16, 4)))];
    for (tiles, y, cells) in [
        (Tiles::solid(), 7, 0),
        (Tiles::solid(), 8, 1),
        (Tiles::solid(), 3, 1),
        (Tiles::solid().whole_cells(), 7, 1),
    ] {
        on_each_machine(|scene| {
            let map = TileMap::from_rows(&lower_half, &legend, &[".^.-"]).unwrap();
            scene.0.world_mut().spawn((B, map, tiles.clone().separate()));
            scene.spawn((A, Velocity::new(40, 0)), Shape::point(), (0, y));
            assert_eq!(scene.cells_in(3).len(), cells, "{tiles:?} at {y}");
        });
    }
}

#[test]
fn a_map_that_moves_hits_a_body_that_stands() {
    on_each_machine(|scene| {
        scene.0.world_mut().spawn((
            B,
            map(&legend(), &["..#"]),
            Position::new(100, 0),
            Velocity::new(-70, 0),
        ));
        scene.spawn(A, Shape::point(), (0, 5));
        assert_eq!(scene.cells_in(2), []);
        assert_eq!(scene.cells_in(2), [(2, 0)]);
    });
}

#[test]
fn a_deferred_rule_hits_the_tiles_that_were_there_at_the_time() {
    let mut scene = Scene::on(AMIGA, Rule::<A, B>::new().deferrable(Ticks(4)));
    let level = scene.0.world_mut().spawn((B, map(&legend(), &[".#"]))).id();
    scene.spawn((A, Velocity::new(40, 0)), Shape::point(), (0, 5));
    scene.set_budget(1);
    assert_eq!(scene.cells_in(2), []);
    scene.entity(level).get_mut::<TileMap>().unwrap().set(ivec2(1, 0), Tile::EMPTY);
    assert_eq!(scene.cells_in(4), [(1, 0)]);
}

#[test]
fn a_lookup_finds_tiles_and_names_their_cells() {
    for (tiles, found) in
        [(Tiles::solid(), vec![(3, 16 * 3 - 1)]), (Tiles::class("coin"), vec![(1, 15), (2, 31)])]
    {
        let mut scene = Scene::new();
        scene.0.world_mut().spawn((B, tiles, map(&legend(), &[".oo##"])));
        scene.tick();
        let look = |mut lookup: Lookup| {
            assert!(lookup.at::<B>(ivec2(3, 3)).is_empty());
            let found = lookup.along::<B>(ivec2(0, 5), ivec2(200, 5));
            found.iter().map(|it| (it.cell.unwrap().x, it.at.x)).collect::<Vec<_>>()
        };
        assert_eq!(scene.0.world_mut().run_system_cached(look).unwrap(), found);
    }
}

#[test]
fn the_price_follows_the_cells_that_are_touched_and_not_the_size_of_the_map() {
    for (platform, tiles) in [VECTREX, AMIGA]
        .into_iter()
        .flat_map(|it| [(it, Tiles::solid()), (it, Tiles::class("coin"))])
    {
        let [small, large] = [0, 300].map(|more| {
            let rows =
                ["....".to_owned() + &"#o".repeat(more), ".#o.".to_owned() + &"#o".repeat(more)];
            let mut scene = Scene::on(platform, Rule::<A, B>::new());
            scene.0.world_mut().spawn((B, tiles.clone(), map(&legend(), &[&rows[0], &rows[1]])));
            scene.spawn((A, Velocity::new(4, 2)), rect(0, 0, 4, 4), (10, 4));
            let price = |_| {
                scene.tick();
                let spans = scene.get::<Ledger>().spans().iter();
                let own = spans.filter(|span| span.name == scene.rule().span());
                own.map(|span| span.cycles.0).sum::<u32>()
            };
            ((0..9).map(price).collect::<Vec<_>>(), scene.rule().totals().hits)
        });
        assert_eq!((small.1, large.1), (1, 1));
        // The 68000 multiplies by the length of a row, which takes 2 cycles for each of its set bits.
        let is_alike = |(&small, &large): (&u32, &u32)| small.abs_diff(large) <= 2 * u16::BITS;
        assert!(small.0.iter().zip(&large.0).all(is_alike), "{small:?}, {large:?}");
    }
}

#[test]
fn tiles_that_cannot_collide_are_refused_by_name() {
    let level = || map(&legend(), &["#"]);
    let fails = |spawn: &dyn Fn(&mut World), cause: &str| {
        let mut scene = Scene::new();
        spawn(scene.0.world_mut());
        assert!(scene.failure().contains(cause), "{cause}");
    };
    fails(
        &|world| _ = world.spawn((B, Tiles::solid())),
        "neither it nor its parent has a `TileMap`",
    );
    fails(&|world| _ = world.spawn((B, level(), Rotation(Angle(3)))), "cannot collide so");
    fails(
        &|world| _ = world.spawn((level(), Tiles::solid(), Collider::new(Shape::point()))),
        "both",
    );
}

#[test]
fn no_dot_slips_between_the_corners_of_two_tiles() {
    let line = Image::from_fn("line", IVec2::splat(16), |x, y| (x == y).then_some(1)).unwrap();
    let dot = Shape::from(Mask::from_fn(rect(0, 0, 1, 1), |_| true).unwrap());
    let lines = TileMap::from_rows(&line, &legend(), &["#.", ".#"]).unwrap();
    for (level, shot) in [(lines, Shape::point()), (map(&legend(), &["#.", ".#"]), dot)] {
        on_each_machine(|scene| {
            scene.0.world_mut().spawn((B, level.clone()));
            scene.spawn((A, Velocity::new(-3, 3)), shot.clone(), (20, 11));
            assert_eq!(scene.cells_in(4).len(), 1);
        });
    }
}

#[test]
fn a_class_that_no_tile_has_is_named() {
    let mut scene = Scene::new();
    scene.0.world_mut().spawn((B, Tiles::class("coins"), map(&legend(), &["o"])));
    scene.tick();
    assert!(scene.get::<Problems>().warnings()[0].contains("`Tiles::class(\"coins\")`"));
}
