//! Shapes other than boxes, from a game's code.

use crate::scene::{A, B, PLATFORMS, Scene};
use beamtime::budget::Ticks;
use beamtime::collision::{Moment, Risk};
use beamtime::prelude::*;
use std::num::NonZeroU16;

fn mask(rows: &[&str]) -> Mask {
    Mask::non_zero(Image::from_rows("art", rows).unwrap().frame(0))
}

#[test]
fn masks_that_only_touch_do_not_collide() {
    for platform in PLATFORMS {
        let mut scene = Scene::on(platform, Rule::<A, B>::new());
        let solid = mask(&["11111111"; 8]);
        let (a, b) = (scene.spawn(A, solid.clone(), (0, 0)), scene.spawn(B, solid, (8, 0)));
        assert!(scene.hits().is_empty());
        scene.entity(b).insert(Position::new(7, 0));
        assert_eq!(scene.hits(), [[a, b]]);
    }
}

#[test]
fn of_two_black_entries_in_a_2_bit_png_3_collides_and_0_does_not() {
    let mut file = Vec::new();
    let mut png = png::Encoder::new(&mut file, 5, 1);
    png.set_color(png::ColorType::Indexed);
    png.set_depth(png::BitDepth::Two);
    png.set_palette(&[0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 0]);
    png.write_header().unwrap().write_image_data(&[0b01_00_11_00, 0b11_000000]).unwrap();

    let mut scene = Scene::new();
    scene.spawn(B, Mask::non_zero(Image::from_bytes("black.png", &file).unwrap().frame(0)), (0, 0));
    let probes = [0, 1, 2, 3, 4].map(|x| scene.spawn(A, Shape::point(), (x, 0)));
    let hits: Vec<_> = scene.hits().iter().map(|[probe, _]| *probe).collect();
    assert_eq!(hits, [probes[0], probes[2], probes[4]]);
}

#[test]
fn a_probe_falls_through_a_hole_unless_the_outline_is_filled() {
    let mut scene = Scene::new();
    let ring = mask(&["111", "101", "111"]);
    let probe = scene.spawn(A, Shape::point(), (1, 1));
    scene.spawn(B, ring.clone(), (0, 0));
    let filled = scene.spawn(B, ring.filled(), (0, 0));
    assert_eq!(scene.hits(), [[probe, filled]]);
}

#[test]
fn a_fast_probe_stops_at_the_first_pixel_of_a_mask() {
    let mut scene = Scene::new();
    scene.spawn((A, Velocity::new(40, 0)), Shape::point(), (-8, 1));
    scene.spawn(B, mask(&["1111", "..1.", "1111"]), (0, 0));
    scene.tick();
    let hit = scene.tick().started[0];
    assert_eq!((hit.time, hit.normal), (Moment::new(10, 40), ivec2(-1, 0)));
}

#[test]
fn a_shape_follows_a_flip_a_turn_and_a_frame_in_the_same_tick() {
    let mut scene = Scene::new();
    let sword = scene.spawn(A, Shape::segment(ivec2(0, 0), ivec2(20, 0)), (0, 0));
    let [left, above, far] =
        [(-18, 0), (0, 18), (-50, 0)].map(|at| scene.spawn(B, Shape::circle(2), at));
    assert!(scene.hits().is_empty());

    scene.entity(sword).insert(Flip { x: true, y: false });
    assert_eq!(scene.hits(), [[sword, left]]);
    scene.entity(sword).insert(Rotation(-Angle::QUARTER));
    assert_eq!(scene.hits(), [[sword, above]]);

    let thrust = Collider::frames([Rect::EMPTY, rect(45, 0, 9, 1)]);
    scene.entity(sword).remove::<Rotation>().insert((thrust, Animation::looping(0..2, Ticks(2))));
    let hit = (0..3).find_map(|_| scene.hits().pop());
    assert_eq!(
        (hit, scene.entity(sword).get::<Animation>().unwrap().frame()),
        (Some([sword, far]), 1)
    );
}

#[test]
fn a_corner_is_cut_at_a_speed_that_passes_the_skip_rule_and_the_rule_says_so() {
    let each_tick = StrategyKind::EveryNth(NonZeroU16::MIN);
    for (strategy, missed, risk) in
        [(each_tick, 1, Some(Risk::CutsCorners)), (StrategyKind::Auto, 0, None)]
    {
        let mut scene = Scene::on(PLATFORMS[0], Rule::<A, B>::new().strategy(strategy));
        scene.spawn((A, Velocity::new(4, -4)), rect(0, 0, 2, 2), (-3, 1));
        scene.spawn(B, rect(0, 0, 8, 8), (0, 0));
        scene.tick();
        scene.tick();
        let rule = scene.rule();
        assert_eq!(rule.skip_analysis().unwrap().longest_period(), Ticks(2));
        assert_eq!((rule.audit().unwrap().missed, rule.risk()), (missed, risk));
    }
}
