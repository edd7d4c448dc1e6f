//! Running, jumping and climbing.

use super::obstacles::{Floors, Obstacles};
use super::{Slide, Touching};
use crate::budget::{Ledger, Ticks};
use crate::math::{Fixed, IVec2, Rect, rect};
use crate::motion::Velocity;
use crate::screen::Screen;
use crate::{Chores, Problems};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

/// Makes a [`Slide`] body run, jump, fall and climb ladders, where y grows downwards.
///
/// The game sets [`steer`](Self::steer) and [`jumps`](Self::jumps), from a joystick or an enemy's
/// plans, and the walker sets its [`Velocity`]. Speeds are in units a tick.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// fn control(input: Res<Input>, mut hero: Single<&mut Walker>) {
///     hero.steer = ivec2(input.axis(LEFT, RIGHT), input.axis(UP, DOWN));
///     hero.jumps = input.held(BUTTON_2);
/// }
///
/// app.world_mut().spawn(Platform::solid(rect(-100, 0, 200, 8)));
/// let hero = app.world_mut().spawn((Walker::default(), Slide(rect(-5, -24, 10, 24)))).id();
/// app.add_systems(Update, control).controls().hold(RIGHT);
/// (0..10).for_each(|_| app.update());
/// assert_eq!(app.world().get::<Velocity>(hero).unwrap().x, Walker::default().speed);
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[component(on_add = warn_if_upside_down)]
#[require(Velocity)]
pub struct Walker {
    /// The stick: -1, 0 or 1 on each axis. Up and down take hold of a ladder.
    pub steer: IVec2,
    /// Whether the jump button is down. Letting go early makes a lower jump. With the stick down,
    /// it drops through a one-way floor.
    pub jumps: bool,
    /// How fast it runs. The default is 2.
    pub speed: Fixed,
    /// How much its speed across can change in a tick. The default is 1/2.
    pub grip: Fixed,
    /// How much faster it falls in each tick. The default is 1/4.
    pub gravity: Fixed,
    /// How fast it leaves the ground. The default of 5 rises by 52 units.
    pub jump_speed: Fixed,
    /// The fastest that it falls. The default is 6.
    pub fall_speed: Fixed,
    /// How fast it climbs. The default is 1.
    pub climb_speed: Fixed,
    /// For how long a jump still works after it has run off an edge, or if it is pressed before
    /// landing. The default is 4 ticks.
    pub grace: Ticks,
    /// What it is doing. Leave this as it is.
    pub state: WalkerState,
}

/// What a [`Walker`] remembers from tick to tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct WalkerState {
    /// Whether the button was down in the last tick.
    pub was_jumping: bool,
    /// The ticks left in which a press of the button counts.
    pub press: u32,
    /// The ticks left in which the ground counts.
    pub footing: u32,
    /// Whether it is rising from a jump.
    pub is_leaping: bool,
    /// Whether it is on a ladder.
    pub is_climbing: bool,
    /// Whether it is dropping through a one-way floor.
    pub is_dropping: bool,
    /// How far across it is to the middle of a ladder that it covers.
    pub ladder: Option<i32>,
    /// The same for a ladder under its feet.
    pub ladder_below: Option<i32>,
}

impl Default for Walker {
    fn default() -> Self {
        Self {
            steer: IVec2::ZERO,
            jumps: false,
            speed: 2.into(),
            grip: Fixed::ratio(1, 2),
            gravity: Fixed::ratio(1, 4),
            jump_speed: 5.into(),
            fall_speed: 6.into(),
            climb_speed: 1.into(),
            grace: Ticks(4),
            state: WalkerState::default(),
        }
    }
}

impl Walker {
    /// Whether it is on a ladder.
    pub fn is_climbing(&self) -> bool {
        self.state.is_climbing
    }

    pub(super) fn floors(&self) -> Floors {
        let passes = self.state.is_climbing || self.state.is_dropping;
        if passes { Floors::None } else { Floors::OneWayAndLadders }
    }

    /// Notes the ladders at its middle, if it could want one.
    pub(super) fn look_about(&mut self, area: Rect, obstacles: &mut Obstacles) {
        let (middle, looks) =
            ((area.min.x + area.max.x) >> 1, self.steer.y != 0 || self.is_climbing());
        let mut find = |column| looks.then(|| obstacles.ladder_in(column))?.map(|x| x - middle);
        self.state.ladder = find(rect(middle, area.min.y, 1, area.size().y));
        self.state.ladder_below = find(rect(middle, area.max.y, 1, 1));
    }

    fn step(&mut self, velocity: &mut Velocity, is_grounded: bool) {
        let (steer, state) = (self.steer.signum(), &mut self.state);
        let renewed = |is_now, left: u32| {
            if is_now { self.grace.0.saturating_add(1) } else { left.saturating_sub(1) }
        };
        state.press = renewed(self.jumps && !state.was_jumping, state.press);
        state.footing = renewed(is_grounded || state.is_climbing, state.footing);
        state.was_jumping = self.jumps;
        state.is_leaping &= velocity.y < Fixed::ZERO;

        let ladder = if steer.y > 0 {
            state.ladder_below.or(state.ladder.filter(|_| !is_grounded))
        } else {
            state.ladder
        };
        let holds_on = steer.y != 0 || state.is_climbing && steer.x == 0;
        let ladder = ladder.filter(|_| holds_on && !state.is_leaping);
        let has_left_the_top = state.is_climbing && ladder.is_none() && velocity.y < Fixed::ZERO;
        let acts = state.press > 0 && state.footing > 0;
        state.is_dropping = acts && steer.y > 0;
        state.is_climbing = ladder.is_some() && !acts;

        if let Some(offset) = ladder.filter(|_| state.is_climbing) {
            *velocity = Velocity::new(offset.signum(), self.climb_speed * steer.y);
            return;
        }
        let change = (self.speed * steer.x - velocity.x).within(-self.grip.abs()..=self.grip.abs());
        velocity.x += change;
        if has_left_the_top {
            velocity.y = Fixed::ZERO;
        } else if state.is_leaping && !self.jumps {
            (velocity.y, state.is_leaping) = (velocity.y / 2, false);
        }
        velocity.y = (velocity.y + self.gravity).min(self.fall_speed);
        if acts {
            (state.press, state.footing, state.is_leaping) = (0, 0, !state.is_dropping);
            velocity.y = if state.is_dropping { Fixed::ONE } else { -self.jump_speed };
        }
    }
}

fn warn_if_upside_down(mut world: DeferredWorld, _: HookContext) {
    if world.get_resource::<Screen>().is_some_and(|screen| screen.view().y_up) {
        world.resource_mut::<Problems>().warn(
            "a `Walker` falls towards +y, which is up on this machine's screen. Take it off, and \
             lower the entity's `Velocity` in a system of your own; `Touching::top` is then the ground.",
        );
    }
}

pub(super) fn walk(
    mut walkers: Query<(&mut Walker, &mut Velocity, Option<&Touching>, Has<Slide>)>,
    (chores, mut ledger, mut problems): (Res<Chores>, ResMut<Ledger>, ResMut<Problems>),
) {
    for (mut walker, mut velocity, touching, slides) in &mut walkers {
        if !slides {
            return problems
                .fail("a `Walker` has no box to stand with. Give its entity a `Slide`.");
        }
        walker.step(&mut velocity, touching.is_some_and(|touching| touching.bottom));
    }
    ledger.charge_floating(chores.walk, walkers.count());
}
