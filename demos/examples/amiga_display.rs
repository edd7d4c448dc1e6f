//! The Amiga's display: two scrolling playfields, a copper sky, a sprite, bobs, dots and text.
//! Steer with the arrow keys. F1 and then F3 show the DMA slots.

use beamtime_amiga::prelude::*;

#[derive(Component)]
struct Ship;

fn main() -> AppExit {
    App::new()
        .add_plugins(Amiga::default().dual_playfield(4).panel(16))
        .add_systems(Startup, (scenery, actors))
        .add_systems(Update, (scroll.costs(Cycles(20)), steer.costs(Cycles(150))))
        .run()
}

fn scenery(mut commands: Commands, mut copper: ResMut<Copper>) -> Result {
    let hills = |top: i32, colour| {
        let below = |x: i32, y| (y > top + (x % 160 - 80).abs() / 2).then_some(1);
        Image::from_fn("hills", ivec2(320, 240), below)?.with_palette(&[[0; 3], colour])
    };
    let (far, near) = (hills(130, [68, 51, 102])?, hills(185, [17, 85, 51])?);
    commands.spawn(Playfield::new(&far).repeat_x().with_parallax(Fixed::ratio(1, 2)));
    commands.spawn(Playfield::new(&near).repeat_x().in_field(Field::Front));
    copper.gradient(0, 0..170, Rgb12(0x014), Rgb12(0xf84));
    Ok(())
}

fn actors(mut commands: Commands) -> Result {
    let ship = Image::from_rows("ship", &["22.......", "3111122..", "311111111", "22......."])?
        .with_palette(&[[0; 3], [221, 221, 255], [85, 119, 221], [255, 136, 0]])?;
    commands.spawn((Ship, Sprite::new(&ship), Position::new(60, 100), OnScreen));

    let bird =
        Image::from_rows("bird", &["11...11|.......", "..111..|.11111.", "...1...|1..1..1"])?
            .with_palette(&[[0; 3], [255, 221, 85]])?;
    let sky = (Wrap(rect(-8, 0, 336, 240)), OnScreen);
    for n in 0..8 {
        let (flap, at) =
            (Animation::looping(0..2, Ticks(8 + n as u32)), Position::new(40 * n, 50 + 9 * n));
        commands.spawn((Bob::new(&bird), flap, at, Velocity::new(-1, 0), sky));
        commands.spawn((
            Dot::new(1, 2, 3),
            Position::new(41 * n, 30 * n),
            Velocity::new(-2, 3),
            sky,
        ));
    }
    commands.spawn((Text::new("EVENING FLIGHT").centred(), Position::new(160, 16), OnScreen));
    commands.spawn((Text::new("ARROWS TO STEER").in_panel().centred(), Position::new(160, 2)));
    Ok(())
}

fn scroll(mut camera: ResMut<Camera>) {
    camera.at.x += 1;
}

fn steer(input: Res<Input>, mut ship: Single<&mut Position, With<Ship>>) {
    ship.x += 2 * input.axis(LEFT, RIGHT);
    ship.y += 2 * input.axis(UP, DOWN);
}
