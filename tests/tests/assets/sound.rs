//! Pitch and tempo, measured from the files that `--wav` writes.

use crate::files::path;
use beamtime::host::Run;
use beamtime::prelude::*;
use beamtime::sound::Audio;
use beamtime_amiga::{Amiga, Module, Sample};
use beamtime_vectrex::Vectrex;
use std::io::Cursor;

const RATE: f64 = 48_000.0;
const AMIGA_FRAME: f64 = 142_102.0 / 7_093_790.0;

/// The left and the right of a run's sound.
fn record(app: App, ticks: u32) -> [Vec<f64>; 2] {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.wav");
    let args = ["--headless", "--ticks", &ticks.to_string(), "--wav", path.to_str().unwrap()];
    Run::with_args(app, args).unwrap().finish().unwrap();
    let reader = hound::WavReader::open(path).unwrap();
    assert_eq!((reader.spec().sample_rate, reader.spec().channels), (48_000, 2));
    let levels: Vec<f64> =
        reader.into_samples::<i16>().map(|level| level.unwrap().into()).collect();
    [0, 1].map(|side| levels.iter().skip(side).step_by(2).copied().collect())
}

/// The times at which the wave comes up through its top half, after a visit to its bottom half.
fn rises(levels: &[f64]) -> Vec<f64> {
    let threshold = levels.iter().fold(0.0, |most: f64, level| most.max(-level)) / 3.0;
    let mut low = false;
    let rise = |&at: &usize| {
        let rose = low && levels[at] > threshold;
        low = !rose && (low || levels[at] < -threshold);
        rose
    };
    (0..levels.len()).filter(rise).map(|at| at as f64 / RATE).collect()
}

fn hertz(levels: &[f64]) -> f64 {
    mean_rate(&rises(&levels[2400..]))
}

/// The mean time from one burst of sound to the next.
fn beat(levels: &[f64]) -> f64 {
    let rises = rises(levels);
    let starts = rises.windows(2).filter(|pair| pair[1] - pair[0] > 0.015).map(|pair| pair[1]);
    1.0 / mean_rate(&starts.collect::<Vec<_>>())
}

fn mean_rate(times: &[f64]) -> f64 {
    (times.len() - 1) as f64 / (times[times.len() - 1] - times[0])
}

#[track_caller]
fn assert_near(measured: f64, expected: f64, share: f64) {
    assert!((measured / expected - 1.0).abs() < share, "{measured} is not {expected}");
}

fn vectrex(load: u32, start: impl FnOnce(&mut beamtime_vectrex::Sound)) -> App {
    let mut app = App::new();
    app.add_plugins(Vectrex::default()).add_systems(Update, (|| {}).costs(Cycles(load)));
    start(&mut app.world_mut().resource_mut());
    app
}

fn amiga(load: u32, start: impl FnOnce(&mut beamtime_amiga::Sound)) -> App {
    let mut app = App::new();
    app.add_plugins(Amiga::default()).add_systems(Update, (|| {}).costs(Cycles(load)));
    start(&mut app.world_mut().resource_mut());
    app
}

fn tune(notes: &str) -> Tune {
    Tune::new(Ticks(5), &[(Instrument { sustain: 13, ..Instrument::LEAD }, notes)]).unwrap()
}

/// A module whose rows all hold this period and effect, for a square wave of 32 samples that
/// repeats, or plays four times.
fn module(period: u16, effect: u16, repeats: bool) -> Module {
    let mut file = vec![0; 1084];
    file[42..50].copy_from_slice(&[0, 64, 0, 64, 0, 0, 0, if repeats { 64 } else { 1 }]);
    file[950] = 1;
    file[1080..].copy_from_slice(b"M.K.");
    let cell = u32::from(period) << 16 | 0x1000 | u32::from(effect);
    file.extend([cell.to_be_bytes(), [0; 4], [0; 4], [0; 4]].as_flattened().repeat(64));
    file.extend([[156; 16], [100; 16]].as_flattened().repeat(4));
    Module::from_bytes("song", &file).unwrap()
}

#[test]
fn the_vectrex_plays_a4_at_its_nearest_period() {
    let [left, _] = record(vectrex(0, |sound| sound.play_music(&tune("a4"))), 50);
    assert_eq!(left.len(), 48_000);
    assert_near(hertz(&left), 1_500_000.0 / 16.0 / 213.0, 0.0005);
}

#[test]
fn vectrex_music_drags_when_frames_overrun_and_keeps_its_pitch() {
    let beat_under = |load| beat(&record(vectrex(load, |s| s.play_music(&tune("a5 ."))), 100)[0]);
    assert_near(beat_under(0), 0.2, 0.002);
    // With the upkeep and the sound itself, these frames take about 45,000 cycles.
    assert_near(beat_under(43_650), 0.3, 0.01);
    let [left, _] = record(vectrex(43_650, |sound| sound.play_music(&tune("a4"))), 30);
    assert_near(hertz(&left), 440.0, 0.002);
}

#[test]
fn the_amiga_plays_every_wave_in_tune_high_and_low() {
    for (wave, pitch) in [(Wave::Square, 440), (Wave::Triangle, 55), (Wave::Saw, 1760)] {
        let effect = Effect::new(wave, pitch).lasting(Ticks(50));
        assert_near(
            hertz(&record(amiga(0, |sound| sound.play(&effect)), 50)[0]),
            pitch.into(),
            0.003,
        );
    }
}

#[test]
fn a_module_has_pal_tuning_and_its_first_channel_is_on_the_left() {
    let song = module(428, 0xF1F, true);
    let [left, right] = record(amiga(0, |sound| sound.play_music(&song)), 30);
    assert_near(hertz(&left), 3_546_895.0 / 428.0 / 32.0, 0.0005);
    let peak = |levels: &[f64]| levels.iter().copied().fold(0.0, f64::max);
    assert_near(peak(&left) / peak(&right), 4.0, 0.01);
}

#[test]
fn amiga_music_keeps_its_tempo_at_25_hz() {
    for (load, frames) in [(0, 1.0), (200_000, 2.0)] {
        let [left, _] = record(amiga(load, |sound| sound.play_music(&tune("a5 ."))), 100);
        assert_near(left.len() as f64 / RATE, 100.0 * frames * AMIGA_FRAME, 0.0001);
        assert_near(beat(&left), 10.0 * AMIGA_FRAME, 0.002);
        // Six ticks a row, and 24 ticks a beat, at 150 beats a minute.
        let song = module(428, 0xF96, false);
        assert_near(beat(&record(amiga(load, |s| s.play_music(&song)), 100)[0]), 0.1, 0.001);
    }
}

#[test]
fn a_stereo_wav_at_44_khz_keeps_its_pitch_and_length() {
    let (channels, sample_format) = (2, hound::SampleFormat::Int);
    let spec = hound::WavSpec { channels, sample_rate: 44_100, bits_per_sample: 16, sample_format };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
    for at in 0..44_100 {
        writer.write_sample(if at / 100 % 2 == 0 { 20_000i16 } else { -20_000 }).unwrap();
    }
    writer.finalize().unwrap();
    let sample = Sample::from_bytes("beep.wav", file.get_ref()).unwrap();
    let [left, _] = record(amiga(0, |sound| sound.play(&sample)), 50);
    assert_near(hertz(&left), 441.0, 0.003);
    assert_near(*rises(&left).last().unwrap(), 0.5, 0.01);

    let mut rng = Rng::new(2);
    let refused = (0..2000).filter(|_| {
        let mut short = file.get_ref()[..84].to_vec();
        short[40..44].copy_from_slice(&40u32.to_le_bytes());
        (0..2).for_each(|_| {
            short[rng.range(4..=43) as usize] = *rng.pick(&[0, 1, 3, 32, 255]).unwrap()
        });
        Sample::from_bytes("beep.wav", &short).is_err()
    });
    assert!((1..2000).contains(&refused.count()));
}

#[test]
fn a_wav_with_no_byte_rate_and_an_8svx_have_the_sound_of_the_plain_wav() {
    let sample = |name| Sample::load(path(name)).unwrap();
    assert_eq!(sample("beep.wav").levels().len(), 400);
    assert_eq!(sample("beep-no-byte-rate.wav"), sample("beep.wav"));
    assert_eq!(sample("beep.8svx"), sample("beep.wav"));
}

#[test]
fn a_module_cut_short_and_one_of_15_samples_have_the_sound_of_the_whole() {
    let sound = |name| record(amiga(0, |it| it.play_music(&Module::load(path(name)).unwrap())), 10);
    let whole = sound("tune.mod");
    assert!(rises(&whole[0]).len() > 10);
    assert!(sound("tune-short.mod") == whole && sound("tune-15.mod") == whole);
}

#[test]
fn sound_is_priced_the_same_whether_or_not_anyone_listens() {
    let total = |song: Option<Module>, listens: bool| {
        let mut app = amiga(0, |sound| song.iter().for_each(|song| sound.play_music(song)));
        if listens {
            app.init_resource::<Audio>();
        }
        let tick = |_| {
            app.update();
            app.world().resource::<Ledger>().total()
        };
        (0..20).map(tick).sum::<Cycles>()
    };
    let song = || Some(module(214, 0x444, true));
    assert_eq!(total(song(), true), total(song(), false));
    assert!(total(song(), false) > total(None, false));
}

#[test]
fn a_tune_with_too_many_voices_ends_the_run_by_name() {
    let tune = Tune::new(Ticks(1), &[(Instrument::LEAD, "c4"); 4]).unwrap();
    let mut app = vectrex(0, |sound| sound.play_music(&tune));
    app.update();
    assert!(app.world().resource::<Problems>().failure().unwrap().contains("4 voices"));
}
