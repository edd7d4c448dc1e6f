//! The components that say how an entity is drawn on any machine.

use bevy_ecs::prelude::*;

/// Names what an entity is for the profiler: `Label("shots")` is drawn in the span `draw/shots`.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// let shot = app.world_mut().spawn((Position::new(0, 0), Label("shots"))).id();
/// assert_eq!(app.world().get::<Label>(shot).unwrap().0, "shots");
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub &'static str);

/// Draws an entity only if the frame has cycles to spare for it, once all other work is paid for.
///
/// ```
/// # use beamtime::prelude::*;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// // The platform draws this star only in the frames that have room. It moves in all of them.
/// let star = app.world_mut().spawn((Decoration, Velocity::new(0, -1))).id();
/// (0..3).for_each(|_| app.update());
/// assert_eq!(app.world().get(star), Some(&Position::new(0, -2)));
/// ```
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Decoration;

/// Leaves an entity out of the picture. It still collides.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Hero;
/// # #[derive(Component)] struct Trap;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// app.add_collision_rule(Rule::<Hero, Trap>::new());
/// app.world_mut().spawn((Trap, Hidden, Collider::new(Rect::centred(8, 8))));
/// app.world_mut().spawn((Hero, Collider::new(Shape::point())));
/// app.update();
/// # let hits = app.world().resource::<Rules>().of::<Hero, Trap>().unwrap().totals().hits;
/// assert_eq!(hits, 1);
/// ```
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Hidden;
