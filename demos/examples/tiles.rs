//! A platform game on the Amiga: run with the arrow keys, jump with fire, and take the coins.

use beamtime_amiga::prelude::*;

const LEVEL: &[&str] = &[
    "#......................................#",
    "#..........o.o.............ooo.........#",
    "#.........#####...........#####........#",
    "#.....o...........##...................#",
    "#....###.............###.........##....#",
    "#.P...........o..................##.o..#",
    "########################################",
];
const COLOURS: &[[u8; 3]] = &[[17, 34, 68], [136, 85, 51], [68, 170, 68], [255, 221, 0], [255; 3]];
const COIN: Effect = Effect::tone(988).lasting(Ticks(4)).then(Effect::tone(1319).fading());

fn main() -> AppExit {
    App::new()
        .add_plugins(Amiga::default().height(112))
        .add_systems(Startup, spawn)
        .add_systems(Update, (run.costs(Cycles(200)), collect.costs(Cycles(250))))
        .add_systems(PostUpdate, follow.costs(Cycles(120)).in_set(Motion::Follow))
        .run()
}

fn spawn(mut commands: Commands) -> Result {
    let tiles = Image::from_fn("tiles", ivec2(32, 16), |x, y| match x {
        ..16 => Some(if y < 3 + x % 2 { 2 } else { 1 }),
        _ => (ivec2(x - 24, y - 8).length_squared() < 18).then_some(3),
    })?;
    let legend = [('#', Tile::solid(0)), ('o', Tile::scenery(1).with_class("coin"))];
    let map = TileMap::from_rows(&tiles.with_palette(COLOURS)?.split(16, 16)?, &legend, LEVEL)?;

    let hero = Image::from_fn("hero", ivec2(10, 14), |_, _| Some(4))?.with_palette(COLOURS)?;
    let (hero, start) = (Bob::new(&hero), Position::from(map.object("P")?.area.min + 8));
    commands.spawn((Slide(hero.area()), hero, start, Velocity::default()));
    commands.spawn((map, Playfield::of_map()));
    Ok(())
}

fn run(input: Res<Input>, hero: Single<(&mut Velocity, &Touching)>) {
    let (mut velocity, touching) = hero.into_inner();
    velocity.x = (2 * input.axis(LEFT, RIGHT)).into();
    velocity.y += Fixed::ratio(1, 4);
    if touching.bottom && input.pressed(FIRE) {
        velocity.y = Fixed::ratio(-9, 2);
    }
}

fn collect(
    hero: Single<&Position, With<Slide>>,
    mut map: Single<&mut TileMap>,
    mut sound: ResMut<Sound>,
) {
    let cell = map.cell_at(hero.floor());
    if map.tile(cell).class == "coin" {
        map.set(cell, Tile::EMPTY);
        sound.play(&COIN);
    }
}

fn follow(hero: Single<&Position, With<Slide>>, map: Single<&TileMap>, mut camera: ResMut<Camera>) {
    camera.follow(***hero, rect(120, 0, 80, 112));
    camera.confine(rect(0, 0, 320, 112), map.area());
}
