//! Gems, from the tutorial.

use beamtime_amiga::prelude::*;

#[derive(Component)]
struct Basket;
#[derive(Component)]
struct Gem;
#[derive(Component)]
struct Score(u32);
#[derive(Resource)]
struct GemPicture(Image);

fn main() -> AppExit {
    App::new()
        .add_plugins(Amiga::default().planes(3).panel(16))
        .add_collision_rule(Rule::<Basket, Gem>::new().deferrable(Ticks(4)))
        .add_systems(Startup, set_up)
        .add_systems(Update, (steer.costs(Cycles(70)), drop_gems.costs(Cycles(190))).chain())
        .add_systems(React, catch.costs(Cycles(300).per_hit::<Basket, Gem>()))
        .run()
}

fn set_up(mut commands: Commands, mut copper: ResMut<Copper>) -> Result {
    let rows = ["1..............1", "1222222222222221", ".12121212121211.", "..111111111111.."];
    let basket = Image::from_rows("basket", &rows)?.with_palette(&[
        [0; 3],
        [170, 102, 34],
        [238, 187, 85],
    ])?;
    let gem = Image::from_rows("gem", &[".11211.", "1122211", ".11211.", "..111..", "...1..."])?
        .with_palette(&[[0; 3], [34, 221, 170], [255, 255, 255]])?;

    commands.spawn((Basket, Sprite::new(&basket), Position::new(160, 220)));
    commands.spawn((Score(0), Text::new("0 GEMS").in_panel(), Position::new(8, 2)));
    commands.insert_resource(GemPicture(gem));
    copper.gradient(0, 0..240, Rgb12(0x003), Rgb12(0x637));
    Ok(())
}

fn steer(input: Res<Input>, mut basket: Single<&mut Position, With<Basket>>) {
    basket.x = (basket.x + 4 * input.axis(LEFT, RIGHT)).within(8..=312);
}

fn drop_gems(mut commands: Commands, picture: Res<GemPicture>, mut rng: ResMut<Rng>) {
    if rng.one_in(12) {
        let start = Position::new(rng.range(8..=312), -4);
        let fall = (start, Velocity::new(0, rng.range(2..=4)), Lifetime(Ticks(125)));
        commands.spawn((Gem, Bob::new(&picture.0), fall));
    }
}

fn catch(
    mut commands: Commands,
    mut hits: MessageReader<Hit<Basket, Gem>>,
    mut score: Single<(&mut Score, &mut Text)>,
    mut sound: ResMut<Sound>,
) {
    let (score, text) = &mut *score;
    for hit in hits.read() {
        commands.entity(hit.b).try_despawn();
        score.0 += 1;
        text.set(format!("{} GEMS", score.0));
        sound.play(&Effect::tone(880).slide_to(1760).fading());
    }
}
