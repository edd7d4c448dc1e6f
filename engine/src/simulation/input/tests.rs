use super::*;
use crate::math::{Fixed, FixedVec2, ivec2};

const JUMP: Action = Action::new("jump");

fn game() -> App {
    let mut app = App::new();
    app.add_plugins(InputPlugin);
    app
}

fn tick(app: &mut App) -> &Input {
    app.update();
    app.world().resource()
}

/// Whether fire is (pressed, held, released) in the next tick.
fn fire(app: &mut App) -> (bool, bool, bool) {
    let input = tick(app);
    (input.pressed(FIRE), input.held(FIRE), input.released(FIRE))
}

#[test]
fn a_key_that_goes_down_and_up_between_two_ticks_is_one_press() {
    let mut app = game();
    app.controls().hold(Key::Space).release(Key::Space);
    assert_eq!(fire(&mut app), (true, true, false));
    assert_eq!(fire(&mut app), (false, false, true));
    assert_eq!(fire(&mut app), (false, false, false));
}

#[test]
fn one_press_before_a_frame_that_runs_two_ticks_is_one_press() {
    let mut app = game();
    app.controls().hold(Key::Space);
    assert_eq!(fire(&mut app), (true, true, false));
    assert_eq!(fire(&mut app), (false, true, false));
}

#[test]
fn key_repeat_is_no_press_but_a_quick_second_press_is() {
    let mut app = game();
    app.controls().hold(Key::Space);
    app.update();
    app.controls().hold(Key::Space);
    assert_eq!(fire(&mut app), (false, true, false));
    app.controls().release(Key::Space).hold(Key::Space);
    assert_eq!(fire(&mut app), (true, true, false));
}

#[test]
fn a_key_held_when_focus_is_lost_is_released_on_the_next_tick() {
    let mut app = game();
    app.controls().hold(Key::Space);
    app.update();
    app.controls().release_all();
    assert_eq!(fire(&mut app), (false, false, true));
}

#[test]
fn an_action_stays_held_until_its_last_key_is_up() {
    let mut app = game();
    app.controls().hold(Key::Space).hold(Key::Z);
    app.update();
    app.controls().release(Key::Space);
    assert_eq!(fire(&mut app), (false, true, false));
}

#[test]
fn each_player_has_their_own_keys_and_gamepad() {
    let mut app = game();
    app.controls().hold(Key::Left).hold(Key::W).hold(Control::Pad(Port::Two, Key::PadSouth));
    let input = tick(&mut app);
    assert_eq!(input.stick(), FixedVec2::new(-1, 0));
    assert_eq!(input.stick_on(Port::Two), FixedVec2::new(0, 1));
    assert_eq!((input.held(FIRE), input.held(FIRE.on(Port::Two))), (false, true));
}

#[test]
fn rebinding_takes_an_action_off_its_old_key() {
    let mut app = game();
    app.bind(JUMP, [Key::K]).bind(JUMP, [Key::L]).controls().tap(Key::K);
    let input = tick(&mut app);
    assert_eq!((input.held(JUMP), input.any_key()), (false, Some(Key::K)));
    app.controls().tap(Key::L);
    assert!(tick(&mut app).pressed(JUMP));
}

#[test]
fn a_stick_past_half_way_presses_its_direction_once() {
    let mut app = game();
    app.controls().tilt(Port::One, FixedVec2::new(Fixed::ratio(1, 4), 0));
    let input = tick(&mut app);
    assert_eq!((input.stick().x, input.held(RIGHT)), (Fixed::ratio(1, 4), false));
    app.controls().tilt(Port::One, FixedVec2::new(9, 0));
    let input = tick(&mut app);
    assert_eq!((input.stick().x, input.pressed(RIGHT)), (Fixed::ONE, true));
    let input = tick(&mut app);
    assert_eq!((input.held(RIGHT), input.pressed(RIGHT)), (true, false));
}

#[test]
fn a_stored_state_plays_back_whatever_else_is_held() {
    let mut played = game();
    played.controls().tap(CLICK).point_at(ivec2(40, -3));
    let bytes = postcard::to_stdvec(&tick(&mut played).state()).unwrap();
    assert!(bytes.len() <= 16, "{} bytes", bytes.len());

    let mut app = game();
    app.controls().hold(FIRE).force(postcard::from_bytes(&bytes).unwrap());
    let input = tick(&mut app);
    assert_eq!((input.pressed(CLICK), input.held(FIRE)), (true, false));
    assert_eq!((input.mouse(), input.mouse_step()), (ivec2(40, -3), ivec2(40, -3)));
}

fn failure(app: &mut App) -> Option<&str> {
    app.update();
    app.world().resource::<Problems>().failure()
}

#[test]
fn reading_or_pressing_an_unknown_action_fails_the_run_with_its_name_and_the_remedy() {
    let (mut reader, mut presser) = (game(), game());
    assert!(!tick(&mut reader).held(JUMP));
    presser.controls().tap(JUMP);
    for app in [&mut reader, &mut presser] {
        let expected = "the action \"jump\" was never added. Call `app.bind(action, keys)` for it.";
        assert_eq!(failure(app), Some(expected));
    }
}

#[test]
fn the_64th_action_works_and_the_65th_fails_the_run() {
    let (mut app, action) = (game(), |number: u8| Action::new(number.to_string().leak()));
    (12..=64).for_each(|number| _ = app.bind(action(number), [Key::K]));
    app.controls().tap(Key::K);
    assert!(tick(&mut app).pressed(action(64)));
    assert_eq!(failure(&mut app), None);
    assert!(
        failure(app.bind(action(65), [])).unwrap().starts_with("no room for the action \"65\"")
    );
}
