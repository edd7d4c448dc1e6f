use super::*;
use crate::input::{CLICK, Input};
use crate::math::{Rect, Rng, ivec2, uvec2};
use crate::profile::overlay::Command;
use crate::screen::{Renderer, Viewport};
use crate::{Draw, Settings, Tick, Unbudgeted, state_hash};
use bevy_app::App;
use bevy_ecs::prelude::*;
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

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

fn author(run: Run) -> Viewer {
    Viewer::new(run, Audience::Author).unwrap()
}

/// Shows `seconds` of display frames at `hertz`.
fn watch(viewer: &mut Viewer, from: Duration, hertz: u32, seconds: u32) {
    (0..hertz * seconds).for_each(|frame| _ = viewer.advance(from + SECOND * frame / hertz));
}

fn tick(run: &Run) -> u64 {
    run.world().resource::<Tick>().0
}

#[test]
fn the_state_at_a_tick_is_the_same_at_30_60_and_144_hertz() {
    for hertz in [30, 60, 144] {
        let (mut shown, mut headless) = (author(run(&[])), run(&[]));
        watch(&mut shown, Duration::ZERO, hertz, 10);
        let mut shown = shown.run;
        (0..=tick(&shown)).for_each(|_| _ = headless.step());

        assert!((tick(&shown) + 1).abs_diff(500) <= 1, "tick {} at {hertz} Hz", tick(&shown));
        assert_eq!(state_hash(shown.world_mut()), state_hash(headless.world_mut()));
    }
}

#[test]
fn a_paused_game_neither_runs_nor_paints_and_does_not_catch_up_afterwards() {
    let (run, start) = (run(&[]), Duration::ZERO);
    let mut viewer = author(run);
    viewer.advance(start);
    viewer.command(Command::TogglePause);
    assert!(viewer.take_stale());
    watch(&mut viewer, start, 60, 5);
    assert!(!viewer.take_stale());

    viewer.command(Command::Step);
    viewer.command(Command::TogglePause);
    viewer.advance(start + SECOND * 5);
    let run = viewer.run;
    assert_eq!(tick(&run), 2);
}

#[test]
fn the_window_closes_when_the_ticks_run_out() {
    let (run, start) = (run(&["--ticks", "2"]), Duration::ZERO);
    let mut viewer = author(run);
    assert_eq!(viewer.advance(start), Some(start + SECOND / 50));
    assert_eq!(viewer.advance(start + SECOND / 50), None);
}

#[test]
fn a_replay_stays_open_at_its_last_tick_and_keeps_its_settings() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.replay");
    let path = path.to_str().unwrap();
    run(&["--ticks", "10", "--record", path]).finish().unwrap();

    let run = run(&["--replay", path, "--at", "9"]);
    let mut viewer = author(run);
    viewer.command(Command::Step);
    viewer.command(Command::LowerBudget);
    assert!(viewer.advance(Duration::ZERO).is_some());
    let run = viewer.run;
    assert_eq!((tick(&run), run.world().resource::<Settings>().budget), (9, None));
}

#[test]
fn the_picture_returns_after_the_window_has_been_1x1() {
    let run = run(&["--overlay"]);
    let mut viewer = author(run);
    viewer.advance(Duration::ZERO);
    let [before, _, _, after] = [(900, 500), (0, 0), (1, 1), (900, 500)]
        .map(|(width, height)| viewer.paint(Size::new(width, height)).clone());
    assert_eq!(after.pixel(Point::new(200, 250)), Some([0, 255, 0, 255]));
    assert!(before == after);
}

#[test]
fn the_game_has_the_mouse_on_the_picture_but_not_on_the_panel() {
    let click = |x: i32| {
        let (run, start) = (run(&["--overlay"]), Duration::ZERO);
        let mut viewer = author(run);
        viewer.advance(start);
        // The panel takes 372 pixels, and leaves a square for the picture.
        viewer.paint(Size::new(872, 500));
        viewer.point_at(Some(Point::new(x, 250)));
        viewer.click(Key::MouseLeft, true);
        viewer.advance(start + SECOND / 50);
        let run = viewer.run;
        let input = run.world().resource::<Input>();
        (input.mouse(), input.pressed(CLICK))
    };
    assert_eq!(click(300), (ivec2(10, 0), true));
    assert_eq!(click(600), (ivec2(0, 0), false));
}

#[test]
fn a_player_has_full_screen_but_none_of_the_overlays_keys() {
    let mut viewer = Viewer::new(run(&[]), Audience::Player).unwrap();
    viewer.advance(Duration::ZERO);
    for number in 1..=12 {
        let hot_key = viewer.press(&format!("F{number}"), false, false);
        assert_eq!(hot_key, (number == 11).then_some(HotKey::FullScreen));
    }
    assert_eq!(viewer.run.world().resource::<Settings>().budget, None);
}

#[test]
fn a_players_window_stays_open_to_say_why_the_game_failed() {
    let mut viewer = Viewer::new(run(&[]), Audience::Player).unwrap();
    viewer.run.world_mut().resource_mut::<crate::Problems>().fail("ship.png is missing");
    assert!(viewer.advance(Duration::ZERO).is_some());
    let red = [colour::RED.r(), colour::RED.g(), colour::RED.b(), 255];
    assert!(viewer.paint(Size::new(500, 500)).pixels().contains(&red));
}

#[cfg(target_os = "linux")]
#[test]
fn the_play_goes_on_when_its_only_file_fails() {
    let run = run(&["--ticks", "5000", "--trace", "/dev/full"]);
    let mut viewer = author(run);
    watch(&mut viewer, Duration::ZERO, 50, 101);
    let mut run = viewer.run;
    assert_eq!((tick(&run), run.lost_files().len()), (4999, 1));
    assert!(run.stop().unwrap_err().to_string().starts_with("error: --trace /dev/full"));
}
