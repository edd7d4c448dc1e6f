//! Control of the music, and samples that loop.

use crate::game::Game;
use beamtime::sound::Audio;
use beamtime_amiga::prelude::*;

fn listening() -> Game {
    let mut game = Game::new(Amiga::default());
    game.0.init_resource::<Audio>();
    game
}

/// Runs `ticks`, and gives the loudest level of the last.
fn peak(game: &mut Game, ticks: u32) -> u16 {
    (0..ticks).for_each(|_| _ = game.tick());
    game.resource::<Audio>().samples().iter().map(|[left, _]| left.unsigned_abs()).max().unwrap()
}

#[test]
fn music_has_a_volume_and_fades_out_to_its_end() {
    let mut game = listening();
    let organ = Tune::new(Ticks(200), &[(Instrument::LEAD, "a4")]).unwrap();
    game.resource::<Sound>().play_music(&organ);
    let full = peak(&mut game, 40);
    game.resource::<Sound>().set_music_volume(32);
    assert!((2 * peak(&mut game, 2)).abs_diff(full) < full / 8);

    game.resource::<Sound>().fade_music_out(Ticks(10));
    assert!((4 * peak(&mut game, 5)).abs_diff(full) < full / 4);
    assert!(peak(&mut game, 7) < 4 && !game.resource::<Sound>().has_music());

    game.resource::<Sound>().play_music(&organ);
    game.resource::<Sound>().fade_music_in(Ticks(4));
    let levels = [(); 5].map(|()| (game.tick().total(), game.resource::<Sound>().music_volume()).1);
    assert_eq!(levels, [8, 16, 24, 32, 32]);
}

#[test]
fn a_module_pauses_in_silence_and_can_be_sent_to_any_row() {
    let mut game = listening();
    let row = |game: &mut Game| game.resource::<Sound>().song_position().unwrap().row;
    game.resource::<Sound>().play_music(&Module::load("../demos/assets/ruins/ruins.mod").unwrap());
    assert!(peak(&mut game, 10) > 100 && row(&mut game) == 1);
    game.resource::<Sound>().pause_music();
    assert!(peak(&mut game, 30) < 4 && row(&mut game) == 1);
    game.resource::<Sound>().resume_music();
    assert!(peak(&mut game, 8) > 100 && row(&mut game) == 2);

    let go_to = |game: &mut Game, position| {
        game.resource::<Sound>().set_song_position(SongPosition { position, row: 40 })
    };
    go_to(&mut game, 0).unwrap();
    peak(&mut game, 9);
    assert_eq!(row(&mut game), 40);
    assert!(go_to(&mut game, 99).unwrap_err().to_string().contains("position 99"));
}

#[test]
fn a_sample_loops_until_it_is_stopped() {
    let mut game = listening();
    let hum = Sample::new("hum", 8000, &[100, 100, -100, -100].repeat(8)).unwrap().looping(0..32);
    game.resource::<Sound>().play(&hum);
    assert!(peak(&mut game, 100) > 1000);
    game.resource::<Sound>().stop(&hum);
    assert!(peak(&mut game, 2) < 4);
}
