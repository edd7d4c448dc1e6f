//! The boss: a stone head, whose jaw and fists are its children and so move with it.

use super::art::Art;
use super::enemies::{aim, blast, fireball};
use super::hero::Hero;
use super::level::Level;
use super::screens::{Leaving, banner};
use super::{IN_LEVEL, Screen, Step, WINDOW, sounds};
use beamtime_amiga::prelude::*;

/// The ticks that it takes to come down from the roof, and to fall apart.
const WAKING: i32 = 150;
const CRUMBLING: i32 = 160;

#[derive(Component)]
pub(super) struct Guardian {
    pub health: i32,
    /// The middle of its room.
    home: IVec2,
    /// The ticks since it woke, and since it was beaten.
    age: i32,
    crumbling: i32,
}

/// A piece of the guardian. The blitter tests the pixels of its head and jaw.
#[derive(Component)]
pub(super) struct Stone;

#[derive(Component)]
pub(super) struct Fist {
    pub health: i32,
    /// -1 for the left one, and 1 for the right.
    side: i32,
}

#[derive(Component)]
struct Jaw;

impl Guardian {
    pub const FULL_HEALTH: i32 = 70;

    pub fn is_fighting(&self) -> bool {
        self.age >= WAKING && self.health > 0
    }

    fn is_angry(&self) -> bool {
        self.health < Self::FULL_HEALTH / 2
    }

    /// From 0, just after it has spat, to 89.
    fn breath(&self) -> i32 {
        self.age % 90
    }
}

pub(super) fn plugin(app: &mut App) {
    let systems = (
        sway.costs(Cycles(500)),
        swing_fists.costs(Cycles(220).per::<Fist>()),
        breathe_fire.costs(Cycles(400)),
        crumble.costs(Cycles(200)),
    );
    app.add_systems(Update, systems.chain().in_set(Step::Guardian));
}

pub(super) fn spawn(commands: &mut Commands, art: &Art, home: IVec2) {
    let stone = |image| (Stone, Bob::new(image), Label("guardian"));
    let guardian = Guardian { health: Guardian::FULL_HEALTH, home, age: 0, crumbling: 0 };
    let at = Position::from(home - ivec2(0, 2 * WAKING));
    let mut head = commands.spawn((guardian, stone(&art.head), Animation::still(0), at, IN_LEVEL));
    head.with_child((Jaw, stone(&art.jaw)));
    for side in [-1, 1] {
        head.with_child((
            Fist { health: 14, side },
            stone(&art.fist),
            Contour::Box,
            Flip { x: side > 0, y: false },
        ));
    }
}

/// A sine wave that swings `reach` each way, and comes round after `period` ticks.
fn wave(age: i32, period: i32, reach: i32) -> i32 {
    Angle((age.rem_euclid(period) * 256 / period) as u8).vector(reach).y.round()
}

fn sway(
    mut commands: Commands,
    head: Single<(&mut Guardian, &mut Position, &mut Animation)>,
    (art, mut level): (Res<Art>, ResMut<Level>),
) {
    let (mut guardian, mut position, mut animation) = head.into_inner();
    level.area.min.x = guardian.home.x - WINDOW.max.x / 2;
    if guardian.health > 0 {
        guardian.age += 1;
        // Setting the words is expensive, and so is the frame in which it appears.
        if guardian.age == 4 {
            commands.spawn(banner(&art, "THE GUARDIAN WAKES"));
        }
        let fought = guardian.age - WAKING;
        let offset = match fought {
            ..0 => ivec2(0, 2 * fought),
            _ => ivec2(wave(fought, 512, 70), wave(fought, 256, 26)),
        };
        **position = (guardian.home + offset).into();
        animation.play(&Animation::still(guardian.is_angry().into()));
    }
}

/// The fists pound the floor in turn.
fn swing_fists(guardian: Single<&Guardian>, mut fists: Query<(&Fist, &mut Position)>) {
    for (fist, mut position) in &mut fists {
        let drop = (fist.side * wave(guardian.age, 128, 44)).max(-8);
        **position = FixedVec2::new(fist.side * 54, 12 + drop);
    }
}

fn breathe_fire(
    mut commands: Commands,
    head: Single<(&Guardian, &Position)>,
    mut jaw: Single<&mut Position, (With<Jaw>, Without<Guardian>)>,
    heroes: Query<&Position, (With<Hero>, Without<Jaw>)>,
    (art, mut sound): (Res<Art>, ResMut<Sound>),
) {
    let (guardian, position) = *head;
    let gape = (guardian.breath() - 70).max(20 - guardian.breath()).max(0) / 2;
    ***jaw = FixedVec2::new(0, 29 + gape);
    let mouth = **position + FixedVec2::new(0, 28);
    if let Some(way) =
        aim(mouth, heroes).filter(|_| guardian.is_fighting() && guardian.breath() == 0)
    {
        let fan = if guardian.is_angry() { &[-24, 0, 24][..] } else { &[0] };
        for &degrees in fan {
            commands.spawn(fireball(&art, mouth, Angle::of(way) + Angle::degrees(degrees)));
        }
        sound.play(&sounds::SPIT);
    }
}

fn crumble(
    mut commands: Commands,
    head: Single<(&mut Guardian, &mut Position)>,
    (art, mut rng, mut leaving): (Res<Art>, ResMut<Rng>, ResMut<Leaving>),
    (mut palette, mut sound): (ResMut<Palette>, ResMut<Sound>),
) {
    let (mut guardian, mut position) = head.into_inner();
    if guardian.health > 0 {
        return;
    }
    guardian.crumbling += 1;
    position.y += Fixed::ratio(1, 3);
    if guardian.crumbling % 8 == 0 {
        let offset = ivec2(rng.range(-28..=28), rng.range(-24..=32));
        commands.spawn(blast(&art, position.floor() + offset));
    }
    match guardian.crumbling {
        1 => {
            palette.flash(Rgb12::WHITE, Ticks(20));
            sound.play(&art.rumble);
        }
        CRUMBLING => {
            leaving.go_to(Screen::Ending, &mut palette, &mut sound);
            palette.fade_to(Rgb12::WHITE, Ticks(40));
            sound.stop(&art.rumble);
        }
        _ => {}
    }
}
