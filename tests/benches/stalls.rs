//! The longest tick of a run, which is the one that first shows a large shape or a new level.

use beamtime::prelude::*;
use beamtime_demos::DEMOS;
use beamtime_tests::timing::{is_wanted, show};
use beamtime_vectrex::prelude::{Angles, VectorShape, Vectrex};
use cpu_time::ThreadTime;

fn main() {
    println!("\n| Run | Longest tick | Which | The first, with loading |\n|---|--:|--:|--:|");
    for demo in DEMOS.iter().filter(|demo| is_wanted(demo.name)) {
        let args = ["--headless", "--ticks", "6000"];
        let mut run = Run::with_args(demo.app(), args).expect("the options are right");
        report(demo.name, (0..6000).map(|_| time(|| _ = run.step())));
    }
    let ragged = |points: i32, step: i32| {
        let mut rng = Rng::new(1);
        VectorShape::line((0..points).map(move |n| (n * step % 4000 - 100, rng.range(-60..=60))))
    };
    let shapes = [
        ("A line of 40 points", ragged(40, 5), None),
        ("A line of 400 points", ragged(400, 5), None),
        ("A line of 4,000 points", ragged(4000, 1), None),
        ("100 loose lines", (0..100).map(|n| ragged(2, 9).moved(n * 2, n % 7)).collect(), None),
        ("A rock of 12 points at 64 angles", VectorShape::polygon(20, 12), Some(Angles(64))),
    ];
    for (name, shape, angles) in shapes.into_iter().filter(|(name, ..)| is_wanted(name)) {
        let mut app = App::new();
        app.add_plugins(Vectrex::default());
        let first = time(|| app.update());
        let mut entity = app.world_mut().spawn((shape, Position::new(0, 0)));
        angles.map(|angles| entity.insert((angles, Rotation::default())));
        report(name, [first, time(|| app.update())].into_iter());
    }
}

fn time(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64()
}

fn report(name: &str, mut ticks: impl Iterator<Item = f64>) {
    let first = ticks.next().unwrap_or_default();
    let (tick, longest) = (1..).zip(ticks).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
    println!("| {name} | {} | {tick} | {} |", show(longest), show(first));
}
