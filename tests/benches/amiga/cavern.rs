//! Whole ticks of `cavern --scene stress`, with and without a picture.

use beamtime::host::Run;
use beamtime::screen::{Canvas, Screen};
use beamtime_amiga::prelude::*;
use beamtime_demos::cavern::Cavern;
use beamtime_tests::timing::seconds;
use embedded_graphics::geometry::Dimensions;

const TICKS: u32 = 1000;
const VAMIGA_FRAMES_A_SECOND: f64 = 348.0;

pub fn run() {
    println!("\n| `cavern --scene stress` | Ticks a second | Target |\n|---|--:|--:|");
    let mut audited = stress(&["--check"]);
    println!("| Headless, with the audit | {:.0} | 5000 |", rate(|| step(&mut audited)));
    let (rendered, target) = (rendered_rate(), 10.0 * VAMIGA_FRAMES_A_SECOND);
    println!("| Each frame rendered to RGBA | {rendered:.0} | {target:.0} |");
}

fn stress(options: &[&str]) -> Run {
    let mut app = App::new();
    app.add_plugins(Cavern);
    Run::with_args(app, ["--scene", "stress"].iter().chain(options)).expect("the options are valid")
}

fn step(run: &mut Run) {
    assert!(run.step().is_continue());
}

fn rate(mut tick: impl FnMut()) -> f64 {
    f64::from(TICKS) / seconds(|| (0..TICKS).for_each(|_| tick()))
}

fn rendered_rate() -> f64 {
    let mut run = stress(&[]);
    run.world_mut().resource_mut::<beamtime::Watch>().audit = false;
    let mut screen = run.world_mut().resource_mut::<Screen>();
    screen.want(true);
    let (mut painter, size) = (screen.painter(), screen.view().world.size().as_uvec2());
    let mut canvas = Canvas::new(size.x, size.y);
    rate(|| {
        step(&mut run);
        let picture = run.world().resource::<Screen>().picture().expect("a picture is wanted");
        painter.paint(picture, canvas.bounding_box(), &mut canvas);
    })
}
