//! Modules made by hand, tick by tick.

use super::*;
use crate::sound::paula::{Paula, Voice};
use beamtime::math::Rng;

/// Two positions of one pattern, whose first channel has these periods and effects. Its one
/// instrument, at volume 32, goes with each note.
fn file(rows: &[(u16, u16)]) -> Vec<u8> {
    let mut file = vec![0; 1084 + 1024 + 600];
    file[42..50].copy_from_slice(&[1, 44, 0, 32, 0, 0, 1, 44]);
    file[950] = 2;
    file[1080..1084].copy_from_slice(b"M.K.");
    for (cell, &(period, effect)) in file[1084..].chunks_mut(16).zip(rows) {
        let instrument = u32::from(period > 0) << 12;
        let bits = u32::from(period) << 16 | instrument | u32::from(effect);
        cell[..4].copy_from_slice(&bits.to_be_bytes());
    }
    file
}

fn play<T>(rows: &[(u16, u16)], ticks: usize, read: fn(Voice) -> T) -> Vec<T> {
    let mut tracker = Tracker::new(Module::from_bytes("song", &file(rows)).unwrap());
    (0..ticks).filter_map(|_| tracker.tick().0[0].take()).map(read).collect()
}

fn periods(rows: &[(u16, u16)], ticks: usize) -> Vec<u16> {
    play(rows, ticks, |voice| voice.period)
}

#[test]
fn effects_bend_the_period_on_every_tick_but_the_first() {
    assert_eq!(periods(&[(428, 0x047)], 4), [428, 339, 285, 428]);
    assert_eq!(periods(&[(120, 0x103)], 4), [120, 117, 114, 113]);
    assert_eq!(periods(&[(428, 0xE23)], 2), [431, 431]);
    assert_eq!(periods(&[(428, 0x488)], 6), [428, 428, 439, 443, 439, 428]);
    assert_eq!(periods(&[(428, 0), (404, 0x30A)], 11)[6..], [428, 418, 408, 404, 404]);
    assert_eq!(periods(&[(428, 0xE58)], 1), [453]);
}

#[test]
fn effects_change_the_volume_and_restart_the_sample() {
    let volumes = |effect| play(&[(428, effect)], 4, |voice| voice.volume);
    assert_eq!(volumes(0xA0F), [32, 17, 2, 0]);
    assert_eq!(volumes(0xC7F), [64; 4]);
    assert_eq!(volumes(0xEC2), [32, 32, 0, 0]);
    let restarts = |effect| play(&[(428, effect)], 4, |voice| voice.restart);
    assert_eq!(restarts(0x902), [Some(512), None, None, None]);
    assert_eq!(restarts(0xE93), [Some(0), None, None, Some(0)]);
    assert_eq!(restarts(0xED3), [Some(0)]);
}

#[test]
fn rows_loop_wait_and_break() {
    let rows = [(200, 0xF01), (300, 0xE60), (400, 0xE62), (500, 0xEE1), (600, 0xD03)];
    assert_eq!(periods(&rows, 12), [200, 300, 400, 300, 400, 300, 400, 500, 500, 600, 500, 500]);
}

#[test]
fn a_note_with_no_instrument_keeps_the_sample_offset() {
    let mut file = file(&[(428, 0xF01), (428, 0x901), (428, 0), (428, 0)]);
    file[1084 + 2 * 16 + 2] = 0;
    let mut tracker = Tracker::new(Module::from_bytes("song", &file).unwrap());
    let starts = [(); 4].map(|()| tracker.tick().0[0].take().unwrap().restart);
    // ProTracker adds the offset once before its note, and once after.
    assert_eq!(starts, [0, 256, 512, 0].map(Some));
}

/// The same song with `channels`, whose first channel is at each of `places`.
fn widened(file: &[u8], channels: usize, places: &[usize]) -> Vec<u8> {
    let row = |row: &[u8]| {
        let cell = |channel| if places.contains(&channel) { &row[..4] } else { &[0; 4] };
        (0..channels).flat_map(cell).copied().collect::<Vec<_>>()
    };
    let rows: Vec<_> = file[1084..2108].chunks(16).flat_map(row).collect();
    [&file[..1080], format!("{channels}CHN").as_bytes(), &rows, &file[2108..]].concat()
}

#[test]
fn a_module_plays_the_same_however_its_tracker_laid_it_out() {
    let mut plain = file(&[(428, 0)]);
    plain[42..50].copy_from_slice(&[1, 44, 0, 32, 0, 100, 0, 200]);
    plain[2108..2400].fill(7);
    let changed = |at: usize, byte| [&plain[..at], &[byte], &plain[at + 1..]].concat();
    let fifteen = [&changed(47, 200)[..470], &plain[950..1080], &plain[1084..]].concat();
    let voice = |file: &[u8]| Tracker::new(Module::from_bytes("song", file).unwrap()).tick().0;
    for (file, why) in [
        (fifteen, "15 samples"),
        (changed(47, 200), "a repeat that starts in bytes"),
        (changed(1000, 9), "an unplayed position whose pattern is not stored"),
        (widened(&plain, 2, &[0]), "2 channels"),
        (widened(&plain, 8, &[0]), "8 channels, of which one is used"),
        (plain[..2500].into(), "cut short"),
    ] {
        assert!(voice(&file) == voice(&plain), "{why}");
    }
    let notes = beamtime::art::take_notes();
    assert_eq!(notes, ["song: lacks its last 208 bytes, which are silent; save it again"]);
}

#[test]
fn a_module_that_paula_cannot_play_is_refused() {
    let refusal = |file: &[u8]| Module::from_bytes("song", file).err().unwrap().to_string();
    let file = file(&[(428, 0)]);
    assert!(refusal(&file[..1500]).contains("cut short before its first pattern ends"));
    assert!(refusal(&widened(&file, 8, &[0, 1, 2, 3, 7])).contains("four channels"));
    assert!(refusal(b"Extended Module: ").contains("is a FastTracker XM module"));
    assert!(refusal(&[0; 3000]).contains("is a binary file"));
}

#[test]
fn random_modules_play_within_paulas_limits() {
    let (mut rng, mut played) = (Rng::new(7), 0);
    for _ in 0..300 {
        let mut file = file(&[]);
        file[1084..].fill_with(|| rng.bits() as u8);
        file[1084..].iter_mut().step_by(4).for_each(|high| *high &= 15);
        (0..3).for_each(|_| file[rng.range(40..=80) as usize] = rng.range(0..=2) as u8);
        file[rng.range(20..=1083) as usize] = rng.bits() as u8;
        let Ok(module) = Module::from_bytes("song", &file) else { continue };
        let (mut tracker, mut paula) = (Tracker::new(module), Paula::default());
        for _ in 0..1000 {
            let voices = tracker.tick().0;
            assert!(voices.iter().flatten().all(|voice| voice.period >= 113 && voice.volume <= 64));
            paula.write(&voices);
            paula.sample();
        }
        played += 1;
    }
    assert!(played > 100);
}
