//! Each demo, played by its autopilot, must show the picture that is pinned beside this file.
//!
//! After a change that is meant to show, run this with `BEAMTIME_PIN=1` and look at the new pictures.

use beamtime::host::Run;
use beamtime::screen::{Canvas, Screen};
use beamtime_demos::{DEMOS, Demo};
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

const TICKS: &str = "600";
/// The tube is painted in floating point, so another CPU may shade a few pixels differently.
const MOST_CHANGED_PIXELS: usize = 8;

#[test]
fn every_demo_shows_its_pinned_picture() {
    let changed: Vec<_> = DEMOS.iter().filter_map(change_in).collect();
    assert!(changed.is_empty(), "{changed:#?}");
}

fn change_in(demo: &Demo) -> Option<String> {
    let file = Path::new(demo.name).with_extension("png");
    let pinned = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pictures").join(&file);
    let shown = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&file);
    last_frame(demo).write_png(File::create(&shown).unwrap()).unwrap();
    if std::env::var_os("BEAMTIME_PIN").is_some() {
        std::fs::copy(&shown, &pinned).unwrap();
    }
    let (old, new) = (pixels(&pinned), pixels(&shown));
    let changed = old.iter().zip(&new).filter(|(old, new)| old != new).count();
    let changed = changed + old.len().abs_diff(new.len());
    (changed > MOST_CHANGED_PIXELS)
        .then(|| format!("{changed} pixels differ in {}", shown.display()))
}

/// One pixel to a unit, and without the tube's glow.
fn last_frame(demo: &Demo) -> Canvas {
    let mut run = Run::with_args(demo.app(), ["--headless", "--ticks", TICKS]).unwrap();
    run.world_mut().resource_mut::<Screen>().want(true);
    run.finish().unwrap();
    let screen = run.world().resource::<Screen>();
    let size = screen.view().world.size().as_uvec2();
    let mut canvas = Canvas::new(size.x, size.y).plain();
    screen.painter().paint(screen.picture().unwrap(), canvas.area(), &mut canvas);
    canvas
}

fn pixels(path: &Path) -> Vec<Vec<u8>> {
    let file = File::open(path).unwrap_or_else(|cause| panic!("{}: {cause}", path.display()));
    let mut reader = png::Decoder::new(BufReader::new(file)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    bytes.chunks(info.color_type.samples()).map(Vec::from).collect()
}
