//! A whole tick of 200 shots against one long line, on each machine, beside parry2d's casts alone.

use beamtime::prelude::*;
use beamtime_tests::timing::{heading, row, seconds};
use parry2d::math::{Pose, Vector};
use parry2d::query::{ShapeCastOptions, cast_shapes};
use parry2d::shape::{Cuboid, Polyline};

#[derive(Component)]
struct Shot;

#[derive(Component)]
struct Ground;

const SHOTS: usize = 200;
const STEP: IVec2 = ivec2(1, -5);

pub fn run() {
    heading("200 shots against a line", "parry2d's casts");
    for count in [400, 4_000, 40_000] {
        let rng = &mut Rng::new(1);
        let points: Vec<_> = (0..count).map(|n| ivec2(4 * n, rng.range(-40..=40))).collect();
        let shots = [(); SHOTS].map(|()| ivec2(rng.range(0..=4 * count), rng.range(-60..=60)));
        let peer = peer_seconds(&points, &shots);
        let platforms: [(_, fn(&mut App) -> &mut App); _] = [
            ("no budget", |app| app.add_plugins(Unbudgeted)),
            ("Vectrex", |app| app.add_plugins(beamtime_vectrex::Vectrex::default())),
            ("Amiga", |app| app.add_plugins(beamtime_amiga::Amiga::default())),
        ];
        for (name, platform) in platforms {
            let mut app = App::new();
            platform(&mut app).add_collision_rule(Rule::<Shot, Ground>::new());
            app.world_mut().spawn((Ground, Collider::new(Shape::polyline(points.iter().copied()))));
            let flight = (Velocity(STEP.into()), Wrap(rect(0, -60, 4 * count, 120)));
            let shot = |at| (Shot, Collider::new(rect(0, 0, 2, 2)), Position::from(at), flight);
            app.world_mut().spawn_batch(shots.map(shot));
            row(&format!("{count} points, {name}"), seconds(|| app.update()), peer, 2.0);
            assert!(app.world().resource::<Rules>().iter().all(|rule| rule.totals().hits > 0));
        }
    }
}

fn peer_seconds(points: &[IVec2], shots: &[IVec2]) -> f64 {
    let vector = |at: IVec2| Vector::new(at.x as f32, at.y as f32);
    let ground = Polyline::new(points.iter().copied().map(vector).collect(), None);
    let (shot, options) =
        (Cuboid::new(Vector::ONE), ShapeCastOptions::with_max_time_of_impact(1.0));
    let cast = |&at: &IVec2| {
        let at = Pose::from_translation(vector(at));
        cast_shapes(&at, vector(STEP), &shot, &Pose::IDENTITY, Vector::ZERO, &ground, options)
            .unwrap()
    };
    seconds(|| shots.iter().filter_map(cast).count())
}
