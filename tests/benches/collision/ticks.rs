//! A whole tick with no budget, through the ECS, swept and with messages, beside broccoli's search alone.

use crate::pairs::broccoli_seconds;
use crate::scenes::{Groups, Layout, ROWS, Scene, bounced};
use beamtime::collision::Bodies;
use beamtime::prelude::*;
use beamtime_tests::timing::{heading, row, seconds};

#[derive(Component)]
struct Bullet;

#[derive(Component)]
struct Enemy;

#[derive(Component)]
struct Pen(Rect);

/// The contacts that have started, less those that have ended.
#[derive(Resource, Default)]
struct Open(isize);

pub fn run() {
    heading("A whole tick", "broccoli's search");
    for (name, groups, layout) in ROWS {
        for count in [10_000, 100_000] {
            let seconds = match groups {
                Groups::Two => time::<Enemy>(groups, layout, count),
                Groups::One => time::<Bullet>(groups, layout, count),
            };
            let peer = broccoli_seconds(&Scene::new(groups, layout, count).frames());
            row(&format!("{name}, {count}"), seconds, peer, 1.0);
        }
    }
}

fn time<Target: Component>(groups: Groups, layout: Layout, count: usize) -> f64 {
    let mut app = App::new();
    app.add_plugins(Unbudgeted)
        .init_resource::<Open>()
        .add_collision_rule(Rule::<Bullet, Target>::new())
        .add_systems(Update, bounce)
        .add_systems(React, count_contacts::<Target>);
    let [bullets, enemies] = Scene::new(groups, layout, count).0.map(|group| {
        group.into_iter().map(|mover| {
            let collider = Collider::new(Rect { min: IVec2::ZERO, max: mover.size });
            (Position::from(mover.position), Velocity(mover.velocity), collider, Pen(mover.pen))
        })
    });
    let world = app.world_mut();
    let bodies = world.spawn_batch(bullets.map(|body| (body, Bullet))).collect::<Vec<_>>();
    let bodies = [bodies, world.spawn_batch(enemies.map(|body| (body, Enemy))).collect()].concat();
    shuffle_ids(&mut app, &bodies);

    (0..10).for_each(|_| app.update());
    let seconds = seconds(|| app.update());
    check::<Target>(app.world(), groups);
    seconds
}

/// Bodies that appear together are numbered by position. This makes their order unrelated to it,
/// as it is in a game that has run for a while, and as it is for broccoli.
fn shuffle_ids(app: &mut App, bodies: &[Entity]) {
    let mut swap_in = |positions: Vec<Position>| {
        let swap =
            |(&body, new)| std::mem::replace(&mut *app.world_mut().get_mut(body).unwrap(), new);
        let old: Vec<Position> = bodies.iter().zip(positions).map(swap).collect();
        app.update();
        old
    };
    let mut places =
        swap_in((0..bodies.len() as i32).map(|index| Position::new(index * 64, 0)).collect());
    places.iter_mut().for_each(|place| place.teleport(place.floor()));
    swap_in(places);
}

fn bounce(mut movers: Query<(&Position, &mut Velocity, &Pen)>) {
    movers.iter_mut().for_each(|(position, mut velocity, pen)| {
        velocity.0 = bounced(**position, velocity.0, pen.0)
    });
}

fn count_contacts<Target: Component>(
    mut hits: MessageReader<Hit<Bullet, Target>>,
    mut ends: MessageReader<Parted<Bullet, Target>>,
    mut open: ResMut<Open>,
) {
    open.0 += hits.read().filter(|hit| hit.a != hit.b).count() as isize;
    open.0 -= ends.read().filter(|end| end.a != end.b).count() as isize;
}

/// The messages must add up to the pairs that overlap now.
fn check<Target: Component>(world: &World, groups: Groups) {
    let bodies = world.resource::<Bodies>();
    let boxes =
        [bodies.group::<Bullet>(), bodies.group::<Target>().filter(|_| groups == Groups::Two)].map(
            |group| {
                let members =
                    bodies.iter().filter(|body| body.groups.meets(group.unwrap_or_default()));
                members.map(|body| body.bounds()).collect()
            },
        );
    let pairs = crate::pairs::find(&mut Default::default(), &boxes).len();
    assert_eq!(world.resource::<Open>().0, pairs as isize);
}
