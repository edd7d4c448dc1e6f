use super::*;
use crate::input::{CLICK, Input};
use crate::math::{Rect, Rng, ivec2, uvec2};
use crate::profile::overlay::Command;
use crate::screen::{Renderer, Viewport};
use crate::{Draw, Settings, Tick, Unbudgeted, state_hash};
use bevy_app::App;
use bevy_ecs::prelude::*;
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};
use std::time::Duration;

const SECOND: Duration = Duration::from_secs(1);

#[derive(Default)]
struct Green;

impl Renderer for Green {
    type Content = ();
    fn draw(&mut self, _: &(), _: Duration, viewport: &Viewport, canvas: &mut Canvas) {
        canvas.fill(viewport.area, Rgb888::GREEN);
    }
}

/// A game whose state changes in every tick.
fn run(args: &[&str]) -> Run {
    let view = View { world: Rect::centred(100, 100), y_up: false, shape: uvec2(100, 100) };
    let mut app = App::new();
    app.add_plugins(Unbudgeted).insert_resource(Screen::new::<Green>(view));
    app.add_systems(Draw, |mut screen: ResMut<Screen>, mut rng: ResMut<Rng>| {
        rng.bits();
        screen.show(|| ());
    });
    Run::with_args(app, args).unwrap()
}

/// Shows `seconds` of display frames at `hertz`.
fn watch(viewer: &mut Viewer, from: Instant, hertz: u32, seconds: u32) {
    (0..hertz * seconds).for_each(|frame| _ = viewer.advance(from + SECOND * frame / hertz));
}

fn tick(run: &Run) -> u64 {
    run.world().resource::<Tick>().0
}

#[test]
fn the_state_at_a_tick_is_the_same_at_30_60_and_144_hertz() {
    for hertz in [30, 60, 144] {
        let (mut shown, mut headless) = (run(&[]), run(&[]));
        watch(&mut Viewer::new(&mut shown).unwrap(), Instant::now(), hertz, 10);
        (0..=tick(&shown)).for_each(|_| _ = headless.step());

        assert!((tick(&shown) + 1).abs_diff(500) <= 1, "tick {} at {hertz} Hz", tick(&shown));
        assert_eq!(state_hash(shown.world_mut()), state_hash(headless.world_mut()));
    }
}

#[test]
fn a_paused_game_neither_runs_nor_paints_and_does_not_catch_up_afterwards() {
    let (mut run, start) = (run(&[]), Instant::now());
    let mut viewer = Viewer::new(&mut run).unwrap();
    viewer.advance(start);
    viewer.command(Command::TogglePause);
    viewer.paint(&mut Canvas::new(8, 8));
    watch(&mut viewer, start, 60, 5);
    assert!(!viewer.is_stale());

    viewer.command(Command::Step);
    viewer.command(Command::TogglePause);
    viewer.advance(start + SECOND * 5);
    drop(viewer);
    assert_eq!(tick(&run), 2);
}

#[test]
fn the_window_closes_when_the_ticks_run_out() {
    let (mut run, start) = (run(&["--ticks", "2"]), Instant::now());
    let mut viewer = Viewer::new(&mut run).unwrap();
    assert_eq!(viewer.advance(start), Some(start + SECOND / 50));
    assert_eq!(viewer.advance(start + SECOND / 50), None);
}

#[test]
fn a_replay_stays_open_at_its_last_tick_and_keeps_its_settings() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.replay");
    let path = path.to_str().unwrap();
    run(&["--ticks", "10", "--record", path]).finish().unwrap();

    let mut run = run(&["--replay", path, "--at", "9"]);
    let mut viewer = Viewer::new(&mut run).unwrap();
    viewer.command(Command::Step);
    viewer.command(Command::LowerBudget);
    assert!(viewer.advance(Instant::now()).is_some());
    drop(viewer);
    assert_eq!((tick(&run), run.world().resource::<Settings>().budget), (9, None));
}

#[test]
fn the_picture_returns_after_the_window_has_been_1x1() {
    let mut run = run(&["--overlay"]);
    let mut viewer = Viewer::new(&mut run).unwrap();
    viewer.advance(Instant::now());
    let [before, _, _, after] = [(900, 500), (0, 0), (1, 1), (900, 500)].map(|(width, height)| {
        let mut canvas = Canvas::new(width, height);
        viewer.paint(&mut canvas);
        canvas
    });
    assert_eq!(after.pixel(Point::new(200, 250)), Some([0, 255, 0, 255]));
    assert!(before == after);
}

#[test]
fn the_game_has_the_mouse_on_the_picture_but_not_on_the_panel() {
    let click = |x: i32| {
        let (mut run, start) = (run(&["--overlay"]), Instant::now());
        let mut viewer = Viewer::new(&mut run).unwrap();
        viewer.advance(start);
        // The panel takes 372 pixels, and leaves a square for the picture.
        viewer.paint(&mut Canvas::new(872, 500));
        viewer.point_at(Some(Point::new(x, 250)));
        viewer.click(Key::MouseLeft, true);
        viewer.advance(start + SECOND / 50);
        drop(viewer);
        let input = run.world().resource::<Input>();
        (input.mouse(), input.pressed(CLICK))
    };
    assert_eq!(click(300), (ivec2(10, 0), true));
    assert_eq!(click(600), (ivec2(0, 0), false));
}

#[cfg(target_os = "linux")]
#[test]
fn the_play_goes_on_when_its_only_file_fails() {
    let mut run = run(&["--ticks", "5000", "--trace", "/dev/full"]);
    watch(&mut Viewer::new(&mut run).unwrap(), Instant::now(), 50, 101);
    assert_eq!((tick(&run), run.lost_files().len()), (4999, 1));
    assert!(run.stop().unwrap_err().to_string().starts_with("error: --trace /dev/full"));
}
