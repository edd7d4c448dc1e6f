//! Prices one scene on both machines: the same bodies, motion and rule, with each machine's own art.

use beamtime_amiga::prelude::*;
use beamtime_vectrex::prelude::{Label, VectorShape, Vectrex};

#[derive(Component)]
struct Shot;

#[derive(Component)]
struct Rock;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let shot = (VectorShape::line([(0, -2), (0, 2)]), Label("shots"));
    let rock = (VectorShape::outline([(-4, -4), (4, -4), (4, 4), (-4, 4)]), Label("rocks"));
    let vectrex = scene(Vectrex::default(), ivec2(-100, -100), shot, rock);

    let rock = Bob::new(&Image::from_rows("rock", &["########"; 8])?);
    let amiga = scene(Amiga::default(), ivec2(60, 28), Dot::new(1, 4, 1), rock);

    for game in [vectrex, amiga] {
        let mut run = Run::with_args(game, ["--ticks", "500"])?;
        run.finish()?;
        println!("{}", run.summary());
    }
    Ok(())
}

/// Eight shots and twelve rocks in a square of 200 units, whose lowest corner is `corner`.
fn scene(
    machine: impl Plugin,
    corner: IVec2,
    shot: impl Bundle + Clone,
    rock: impl Bundle + Clone,
) -> App {
    let mut app = App::new();
    app.add_plugins(machine).add_collision_rule(Rule::<Shot, Rock>::new());
    let wrap = Wrap(rect(corner.x, corner.y, 200, 200));
    let mut rng = Rng::new(1);
    let mut place = || Position::from(corner + ivec2(rng.range(0..=199), rng.range(0..=199)));
    for _ in 0..8 {
        let body = (place(), Velocity::new(0, 4), wrap, Collider::new(Rect::centred(1, 4)));
        app.world_mut().spawn((Shot, body, shot.clone()));
    }
    for _ in 0..12 {
        let body = (place(), Velocity::new(1, 0), wrap, Collider::new(Rect::centred(8, 8)));
        app.world_mut().spawn((Rock, body, rock.clone()));
    }
    app
}
