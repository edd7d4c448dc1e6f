//! Checks that saving a run, playing it again and stepping back through it grow no faster than the run.
//!
//! `cargo bench -p beamtime-tests --bench growth` times each kind of file, a replay and stepping
//! back at one size and at ten times that, and fails if time grows twice as fast as the job. These
//! are Megablast `stress`, start-up and the audit included, in thread CPU time on a 2-core AMD EPYC
//! virtual machine.
//!
//! | Work | Time | At ten times that | Ratio |
//! |---|--:|--:|--:|
//! | `--gif`, 50 ticks | 277 ms | 2,649 ms | 9.6 |
//! | `--trace`, 500 ticks | 14 ms | 105 ms | 7.6 |
//! | `--trace`, 1,000 plain bodies for 10 ticks | 4 ms | 36 ms | 9.1 |
//! | `--perfetto`, 500 ticks | 17 ms | 129 ms | 7.7 |
//! | `--wav`, 100 ticks | 17 ms | 138 ms | 8.2 |
//! | `--record`, 500 ticks | 12 ms | 85 ms | 7.3 |
//! | `--replay --at` tick 500 | 12 ms | 85 ms | 7.3 |
//! | Stepping back 499 frames from tick 500 | 115 ms | 116 ms | 1.0 |
//!
//! A second of GIF takes 0.5 MB of Megablast `stress`, and 1.4 MB of Cavern, whose whole picture
//! scrolls.

use beamtime::prelude::*;
use beamtime::profile::overlay::{Command, Overlay};
use beamtime::screen::Canvas;
use beamtime_demos::DEMOS;
use beamtime_tests::timing::{is_wanted, seconds, show};
use std::process::ExitCode;

/// How much slower than its job's growth still passes, for caches and noise. Quadratic work would
/// be 10 times slower.
const SLACK: f64 = 2.0;

/// A name, how many times larger the job is at ten times the scale, and the seconds at a scale.
type Work<'a> = (&'a str, f64, fn(u32) -> f64);

fn main() -> ExitCode {
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&folder).unwrap();
    let works: [Work; 8] = [
        ("`--gif`, 50 ticks", 10.0, |scale| saving("--gif", 50 * scale)),
        ("`--trace`, 500 ticks", 10.0, |scale| saving("--trace", 500 * scale)),
        ("`--trace`, 1,000 bodies for 10 ticks", 10.0, |scale| tracing(1000 * scale)),
        ("`--perfetto`, 500 ticks", 10.0, |scale| saving("--perfetto", 500 * scale)),
        ("`--wav`, 100 ticks", 10.0, |scale| saving("--wav", 100 * scale)),
        ("`--record`, 500 ticks", 10.0, |scale| saving("--record", 500 * scale)),
        ("`--replay --at` tick 500", 10.0, |scale| replaying(500 * scale)),
        ("Stepping back 499 frames from tick 500", 1.0, |scale| rewinding(500 * scale)),
    ];
    println!("\n| Work | Time | At ten times that | Ratio | In step |\n|---|--:|--:|--:|---|");
    let mut all_in_step = true;
    for (name, growth, time) in works.into_iter().filter(|(name, ..)| is_wanted(name)) {
        let [small, large] = [1, 10].map(time);
        let in_step = large / small < growth * SLACK;
        let verdict = if in_step { "yes" } else { "**no**" };
        let ratio = large / small;
        println!("| {name} | {} | {} | {ratio:.1} | {verdict} |", show(small), show(large));
        all_in_step &= in_step;
    }
    if all_in_step { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn stress(args: &str) -> Run {
    let megablast = DEMOS.iter().find(|demo| demo.name == "megablast").expect("the demo exists");
    let args = format!("--scene stress --headless {args}");
    Run::with_args(megablast.app(), args.split_whitespace()).unwrap()
}

fn saving(option: &str, ticks: u32) -> f64 {
    seconds(|| stress(&format!("--ticks {ticks} {option} file")).finish().unwrap())
}

fn replaying(tick: u32) -> f64 {
    stress(&format!("--ticks {} --record file", tick + 1)).finish().unwrap();
    seconds(|| stress(&format!("--replay file --at {tick}")).finish().unwrap())
}

fn rewinding(ticks: u32) -> f64 {
    let mut run = stress(&format!("--ticks {ticks}"));
    let (mut overlay, mut canvas) = (Overlay::new(run.world_mut()), Canvas::new(360, 440));
    while run.step().is_continue() {
        overlay.record(run.world());
    }
    seconds(|| {
        for _ in 0..499 {
            overlay.apply(Command::StepBack, run.world_mut());
            overlay.paint(&mut canvas);
        }
        overlay.apply(Command::TogglePause, run.world_mut());
    })
}

fn tracing(bodies: u32) -> f64 {
    #[derive(Component)]
    struct Rock;
    seconds(|| {
        let mut app = App::new();
        app.add_plugins(Unbudgeted).add_collision_rule(Rule::<Rock, Rock>::new());
        let shape = Collider::new(rect(0, 0, 8, 8));
        for number in 0..bodies as i32 {
            let place = Position::new(number % 100 * 7, number / 100 * 20);
            app.world_mut().spawn((Rock, place, Velocity::new(1, 0), shape.clone()));
        }
        Run::with_args(app, ["--ticks", "10", "--trace", "file"]).unwrap().finish().unwrap()
    })
}
