use super::*;
use crate::chips::Bitplane;
use beamtime::math::{Rng, rect};

fn sprite(channel: u8, x: i32, rows: &[[u16; 2]]) -> HardwareSprite {
    HardwareSprite { channel, position: ivec2(x, 0), attached: false, rows: rows.into() }
}

fn sparse(rng: &mut Rng) -> u16 {
    (0..4).fold(u32::MAX, |bits, _| bits & rng.bits()) as u16
}

/// A small scrolled window, with sprites that reuse channels and cross its edges.
fn random_video(rng: &mut Rng, ram: &mut ChipRam) -> Video {
    ram.write(0, (0..1024).map(|_| sparse(rng)));
    let plane = |n: i32, rng: &mut Rng| Bitplane {
        pointer: 256 * n as u32,
        row_bytes: 10,
        scroll: rng.range(0..=15) as u8,
        split: rng.one_in(2).then_some((3, 256 * n as u32 + 128)),
    };
    let sprite = |rng: &mut Rng| HardwareSprite {
        channel: rng.range(0..=7) as u8,
        position: ivec2(rng.range(-16..=44), rng.range(-3..=9)),
        attached: rng.one_in(2),
        rows: (0..rng.range(1..=5)).map(|_| [sparse(rng), sparse(rng)]).collect(),
    };
    Video {
        window: rect(rng.range(0..=9), rng.range(0..=3), rng.range(1..=35), rng.range(1..=7)),
        dual: rng.one_in(2),
        planes: (0..rng.range(0..=6)).map(|n| plane(n, rng)).collect(),
        sprites: (0..12).map(|_| sprite(rng)).collect(),
    }
}

fn at_one_pixel(video: &Video, ram: &ChipRam, clxcon: u16, at: IVec2) -> u16 {
    let Some(bits) = video.pixel(ram, at) else { return 0 };
    let wrong = (u16::from(bits) ^ clxcon) & clxcon >> 6;
    let even = wrong & 0b101010 == 0;
    let odd = wrong & 0b010101 == 0 && (video.dual || even);
    let [g0, g1, g2, g3] = [0, 1, 2, 3].map(|group| {
        let odd_enabled = clxcon >> (12 + group) & 1 == 1;
        video.sprites.iter().any(|sprite| {
            (sprite.channel == 2 * group || odd_enabled && sprite.channel == 2 * group + 1)
                && sprite.area().contains(at)
                && opaque(sprite, at.y) << (at.x - sprite.position.x) & 0x8000 != 0
        })
    });
    let groups = [g0, g1, g2, g3];
    let pairs =
        [(odd, even)].into_iter().chain(groups.map(|g| (odd, g))).chain(groups.map(|g| (even, g)));
    let pairs = pairs.chain([(g0, g1), (g0, g2), (g0, g3), (g1, g2), (g1, g3), (g2, g3)]);
    pairs.enumerate().map(|(bit, (one, other))| u16::from(one && other) << bit).sum()
}

#[test]
fn collisions_match_a_pixel_loop() {
    let (mut rng, mut ram, mut seen) = (Rng::new(1), ChipRam::default(), 0);
    for _ in 0..2000 {
        let (video, clxcon) = (random_video(&mut rng, &mut ram), rng.bits() as u16);
        let pixels = (0..10).flat_map(|y| (0..44).map(move |x| ivec2(x, y)));
        let expected = pixels.fold(0, |bits, at| bits | at_one_pixel(&video, &ram, clxcon, at));
        assert_eq!(video.collisions(&ram, Clxcon(clxcon), Clxdat::ALL).0, expected, "{video:x?}");
        seen |= expected;
    }
    assert_eq!(seen, Clxdat::ALL.0);
}

#[test]
fn sprites_that_only_touch_do_not_collide() {
    let found_at = |x| {
        let sprites = vec![sprite(0, 0, &[[0xff00, 0]]), sprite(2, x, &[[0, 0xff00]])];
        let video = Video { window: rect(0, 0, 320, 256), sprites, ..Video::default() };
        video.collisions(&ChipRam::default(), Clxcon::default().compare(2, true), Clxdat::ALL)
    };
    assert_eq!([found_at(8), found_at(7)], [Clxdat::NONE, Clxdat::sprites(0, 1)]);
}

#[test]
fn bits_gather_until_a_read_clears_them() {
    let mut clxdat = Clxdat::odd_planes(0);
    clxdat |= Clxdat::sprites(3, 2);
    assert_eq!([clxdat.read(), clxdat.read()], [0xc002, 0x8000]);
}
