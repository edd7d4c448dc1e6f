//! The cave: its outline, its picture, and the pieces of wall that come and go with the camera.

use super::colours::coloured;
use super::shading::{noise, shade};
use super::{Options, SCREEN, Scene, Wall, wave};
use beamtime_amiga::prelude::*;

/// The cave comes round again after this many pixels.
const LENGTH: i32 = 1536;
const HEIGHT: i32 = SCREEN.max.y;
const STONE: i32 = 16;

/// The colours of each zone in turn: the backdrop's middle, the far wall, and the rock.
const ZONES: [[u16; 7]; 4] = [
    [0x005, 0x113, 0x224, 0x312, 0x633, 0xa54, 0xe96],
    [0x021, 0x022, 0x133, 0x122, 0x253, 0x484, 0x9c6],
    [0x103, 0x213, 0x324, 0x124, 0x348, 0x68c, 0xbef],
    [0x300, 0x211, 0x412, 0x213, 0x425, 0x748, 0xd8b],
];

#[derive(Resource)]
pub(super) struct Cave {
    /// For each column, how deep the roof's rock is, and the floor's.
    rock: Vec<[i32; 2]>,
    /// The width of a piece of wall. Narrow pieces have tight boxes, and so need fewer pixel tests.
    piece_width: i32,
    pieces: Vec<[Collider; 2]>,
    /// The number of the first piece that has yet to appear.
    next_piece: i32,
}

impl Cave {
    /// The open lines at `x`: the first, and the first of the floor.
    pub fn gap(&self, x: i32) -> (i32, i32) {
        let [roof, floor] = self.rock[x.rem_euclid(LENGTH) as usize];
        (roof, HEIGHT - floor)
    }

    /// The lines that are open for `reach` pixels to each side of `x`.
    pub fn gap_around(&self, x: i32, reach: i32) -> (i32, i32) {
        let gaps = (x - reach..=x + reach).map(|x| self.gap(x));
        gaps.fold((0, HEIGHT), |all, one| (all.0.max(one.0), all.1.min(one.1)))
    }

    pub fn middle(&self, x: i32) -> i32 {
        let (roof, floor) = self.gap_around(x, 12);
        (roof + floor) / 2
    }

    /// How far `at` is inside the rock; negative in the open.
    fn depth(&self, at: IVec2) -> i32 {
        let (roof, floor) = self.gap(at.x);
        (roof - 1 - at.y).max(at.y - floor)
    }

    fn pixel(&self, at: IVec2) -> Option<u8> {
        if self.depth(at) < 0 {
            return far_wall(at);
        }
        let beside = (-4..=4).map(|dx: i32| self.depth(at + ivec2(dx, 0)).max(-1) + dx.abs());
        Some(match beside.min().unwrap_or(0) {
            0 => 7,
            depth => shade(&[4, 5, 6, 7], stones(at) + (110 - 14 * depth).max(20 - 2 * depth), at),
        })
    }

    fn piece(&self, number: i32, side: usize) -> Result<Collider> {
        let left = number * self.piece_width;
        let is_rock = |at: IVec2| {
            let (roof, floor) = self.gap(left + at.x);
            [at.y < roof, at.y >= floor][side]
        };
        Ok(Collider::new(Mask::from_fn(rect(0, 0, self.piece_width, HEIGHT), is_rock)?))
    }
}

/// The height of the spikes at `x`, with one in every `spacing` pixels and none over `tallest`.
fn spikes(x: i32, seed: i32, spacing: i32, tallest: i32) -> i32 {
    let cell = x.div_euclid(spacing);
    let spike = |cell: i32| {
        let roll = |salt| noise(ivec2(cell.rem_euclid(LENGTH / spacing), seed + salt));
        let (tip, height) =
            (cell * spacing + roll(0) * spacing / 256, tallest * roll(1).pow(2) / 65_536);
        height - (x - tip).abs() * (5 + roll(2) / 64) / 2
    };
    (cell - 1..=cell + 1).map(spike).max().unwrap_or(0).max(0)
}

fn rock_at(x: i32) -> [i32; 2] {
    let bend = wave(x, LENGTH / 2, 20) + wave(x + 60, LENGTH / 5, 9);
    let squeeze = wave(x - 330, LENGTH / 3, 11);
    [(bend, 10), (-bend, 20)].map(|(bend, seed)| {
        let rough = wave(x + 7 * seed, 48, 2) + noise(ivec2(x / 3, seed)) / 128;
        (22 + bend + squeeze).max(7) + rough + spikes(x, seed, 32, 34)
    })
}

/// Two layers of distant rock.
fn far_wall(at: IVec2) -> Option<u8> {
    let (side, from_edge) = if at.y < HEIGHT / 2 { (0, at.y) } else { (100, HEIGHT - 1 - at.y) };
    let layer = |seed: i32, base, tallest| {
        let seed = seed + side;
        base + wave(at.x + 9 * seed, LENGTH / 8, 9) + spikes(at.x, seed, 24, tallest) - from_edge
    };
    let dither = 2 * ((at.x + at.y) & 1);
    match (layer(30, 44, 46), layer(40, 66, 44)) {
        (near, _) if near > 0 && noise(at) == 0 && noise(at + 1) < 90 => Some(3),
        (near, _) if near > dither => Some(2),
        (_, far) if far > dither => Some(1),
        _ => None,
    }
}

/// The light on a wall of packed stones: dark in the cracks, and bright on each stone's upper left.
fn stones(at: IVec2) -> i32 {
    let mut nearest = [(i32::MAX, IVec2::ZERO); 2];
    for cell in (0..9).map(|n| at / STONE + ivec2(n % 3 - 1, n / 3 - 1)) {
        let roll = noise(ivec2(cell.x.rem_euclid(LENGTH / STONE), cell.y));
        let from = at - cell * STONE - ivec2(roll % STONE, roll / STONE);
        let found = ((from * ivec2(3, 4)).length_squared(), from);
        if found.0 < nearest[1].0 {
            nearest =
                if found.0 < nearest[0].0 { [found, nearest[0]] } else { [nearest[0], found] };
        }
    }
    let [(first, from), (second, _)] = nearest;
    if second.isqrt() - first.isqrt() < 5 { -20 } else { 110 - 4 * from.x - 8 * from.y }
}

pub(super) fn dig(
    mut commands: Commands,
    options: Res<Options>,
    mut palette: ResMut<Palette>,
    mut copper: ResMut<Copper>,
) -> Result {
    // Only the ship meets the walls in `stress`, and the register does most of that work.
    let piece_width = if options.scene == Scene::Game { 64 } else { 384 };
    let mut cave = Cave {
        rock: (0..LENGTH).map(rock_at).collect(),
        piece_width,
        pieces: Vec::new(),
        next_piece: 0,
    };
    let pieces = (0..LENGTH / piece_width).map(|n| Ok([cave.piece(n, 0)?, cave.piece(n, 1)?]));
    cave.pieces = pieces.collect::<Result<_>>()?;
    let picture = Image::from_fn("cave", ivec2(LENGTH, HEIGHT), |x, y| cave.pixel(ivec2(x, y)))?;
    commands.spawn(Playfield::new(&coloured(picture)?).repeat_x());
    commands.insert_resource(cave);
    paint_zone(1, &mut palette, &mut copper);
    Ok(())
}

/// Gives the cave the colours of a zone, counted from 1.
pub(super) fn paint_zone(zone: u32, palette: &mut Palette, copper: &mut Copper) {
    let [backdrop, colours @ ..] = ZONES[(zone as usize - 1) % ZONES.len()].map(Rgb12);
    for (register, colour) in [1, 2, 4, 5, 6, 7].into_iter().zip(colours) {
        palette.set(register, colour);
    }
    copper.gradient(0, 0..HEIGHT / 2, Rgb12::BLACK, backdrop);
    copper.gradient(0, HEIGHT / 2..HEIGHT, backdrop, Rgb12::BLACK);
}

/// Moves on a pixel, and keeps walls wherever the screen is.
pub(super) fn scroll(
    mut commands: Commands,
    mut camera: ResMut<Camera>,
    mut cave: ResMut<Cave>,
    walls: Query<(Entity, &Position), With<Wall>>,
) {
    camera.at.x += 1;
    let (view, width) = (SCREEN.moved(camera.scroll()), cave.piece_width);
    while cave.next_piece * width <= view.max.x {
        for collider in &cave.pieces[cave.next_piece as usize % cave.pieces.len()] {
            commands.spawn((
                Wall,
                Terrain(Field::Front),
                Position::new(cave.next_piece * width, 0),
                collider.clone(),
            ));
        }
        cave.next_piece += 1;
    }
    for (wall, _) in walls.iter().filter(|(_, at)| at.floor().x + width < view.min.x) {
        commands.entity(wall).despawn();
    }
}
