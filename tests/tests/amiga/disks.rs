//! Exported disks, on an emulator that we did not write.

use crate::game::{Game, Shot, stripes};
use beamtime::screen::Screen;
use beamtime_amiga::prelude::*;
use beamtime_demos::{cavern::Cavern, ruins::Ruins};
use beamtime_tests::fs_uae::{self, Frame};
use std::process::Command;

fn app(game: impl Plugin) -> App {
    let mut app = App::new();
    app.add_plugins(game);
    app
}

fn hits_so_far(world: &World) -> u64 {
    world.resource::<Rules>().iter().map(|rule| rule.totals().hits).sum()
}

/// Exports 100 ticks `from` one on, and requires FS-UAE to agree with the run. Returns the hits.
fn check(app: App, options: &str, from: u64) -> u32 {
    let folder = tempfile::tempdir().unwrap();
    let disk = folder.path().join("game.adf");
    let args =
        format!("{options} --headless --export-from {from} --ticks {} --export-disk", from + 100);
    let mut run = Run::with_args(app, args.split_whitespace().chain(disk.to_str())).unwrap();
    let (mut priced, mut hits) = (Vec::new(), 0);
    for tick in 0..from + 100 {
        run.world_mut().resource_mut::<Screen>().want(tick >= from);
        _ = run.step();
        let cycles = run.world().resource::<Ledger>().total().0;
        let before = std::mem::replace(&mut hits, hits_so_far(run.world()));
        priced.extend((tick >= from).then_some(Frame {
            tick,
            cycles,
            hits: (hits - before) as u32,
        }));
    }
    let ours = Shot::of(run.world());
    run.finish().unwrap();

    let pass = fs_uae::run(&disk);
    let hits = |frames: &[Frame]| frames.iter().map(|it| (it.tick, it.hits)).collect::<Vec<_>>();
    let error = |(seen, priced): (&Frame, &Frame)| {
        100.0 * (f64::from(seen.cycles) / f64::from(priced.cycles) - 1.0)
    };
    let errors: Vec<_> = pass.frames.iter().zip(&priced).map(error).collect();
    let [least, most] =
        [f64::min, f64::max].map(|pick| errors.iter().copied().reduce(pick).unwrap());
    println!(
        "`{options}` from tick {from}: FS-UAE differs from the price by {least:+.2}% to {most:+.2}%"
    );
    assert_eq!(hits(&pass.frames), hits(&priced));
    assert!(least > -2.0 && most < 2.0, "{errors:.2?}");
    let wrong =
        ours.0.iter().zip(&pass.picture).position(|(ours, &seen)| *ours != Rgb12::from(seen).0);
    assert_eq!(wrong.map(|at| (at % 320, at / 320)), None, "the first pixel that differs");
    priced.iter().map(|frame| frame.hits).sum()
}

#[test]
#[ignore = "needs FS-UAE and Xvfb"]
fn caverns_game_takes_its_price_in_fs_uae() {
    assert!(check(app(Cavern), "", 1200) > 0);
}

#[test]
#[ignore = "needs FS-UAE and Xvfb"]
fn the_fan_takes_its_price_in_fs_uae() {
    assert!(check(app(Cavern), "--scene fan", 0) > 100);
}

#[test]
#[ignore = "needs FS-UAE and Xvfb"]
fn ruins_takes_its_price_in_fs_uae() {
    assert!(check(app(Ruins), "", 900) > 0);
}

/// Five planes that scroll both ways, an overrun, text, a tall sprite and a change of scene.
fn another_game() -> App {
    let mut game = Game::new(Amiga::default());
    let wall =
        |colour| Playfield::new(&stripes("wall", 48, 32, &[0x006, colour, 0x440])).repeat_x();
    let scenery = game.spawn(wall(0x060));
    let (rock, bird) =
        (stripes("rock", 23, 19, &[0xf80, 0x888]), stripes("bird", 20, 40, &[0xf0f]));
    for n in 0..12 {
        let flight = |y| (Position::new(30 * n, y + 17 * n), Velocity::new(1 + n % 4, n % 3 - 2));
        game.spawn((Bob::new(&rock), flight(0)));
        game.spawn((Dot::new(3, 5, 9), flight(30)));
    }
    game.spawn((Sprite::new(&bird), Position::new(3, 5), OnScreen));
    game.spawn((Text::new("Not tuned"), Position::new(200, 205), OnScreen));
    let play = move |mut commands: Commands, mut camera: ResMut<Camera>, tick: Res<Tick>| {
        camera.at += FixedVec2::new(3, -1);
        if tick.0 == 40 {
            commands.entity(scenery).insert(wall(0x600));
        }
    };
    let think = (|| {}).costs(Cycles(120_000)).run_if(|tick: Res<Tick>| tick.0 == 70);
    game.0.add_systems(Update, (play.costs(Cycles(900)), think));
    game.0
}

#[test]
#[ignore = "needs FS-UAE and Xvfb"]
fn a_game_with_two_scenes_takes_its_price_in_fs_uae() {
    check(another_game(), "", 0);
}

#[test]
fn a_run_that_is_too_long_for_a_disk_says_how_much_would_fit() {
    let folder = tempfile::tempdir().unwrap();
    let disk = folder.path().join("fan.adf");
    let args = "--scene fan --headless --ticks 2000 --export-disk".split(' ').chain(disk.to_str());
    let error = Run::with_args(app(Cavern), args).unwrap().finish().unwrap_err().to_string();
    assert!(error.contains("880 KB") && error.contains("ticks would fit"), "{error}");
    assert!(!disk.exists());

    let source = folder.path().join("fan.s");
    let args = "--scene fan --headless --ticks 400 --export-asm".split(' ').chain(source.to_str());
    Run::with_args(app(Cavern), args).unwrap().finish().unwrap();
    assert!(std::fs::read_to_string(source).unwrap().contains("not all the ticks"));
}

#[test]
#[ignore = "needs GNU as and objcopy for the 68000 (Debian's binutils-m68k-linux-gnu)"]
fn a_public_assembler_turns_the_source_into_the_bytes_on_the_disk() {
    for game in [app(Cavern), app(Ruins)] {
        let folder = tempfile::tempdir().unwrap();
        let [source, disk] =
            ["all.s", "all.adf"].map(|name| folder.path().join(name).display().to_string());
        let args = [
            "--headless",
            "--export-from=900",
            "--ticks=903",
            "--export-asm",
            &source,
            "--export-disk",
            &disk,
        ];
        Run::with_args(game, args).unwrap().finish().unwrap();
        for (program, args) in
            [("as", "--mri -m68000 -o all.o all.s"), ("objcopy", "-O binary all.o all.bin")]
        {
            let mut command = Command::new(format!("m68k-linux-gnu-{program}"));
            assert!(command.args(args.split(' ')).current_dir(&folder).status().unwrap().success());
        }

        // The memory that the loader fills from the disk. The gaps in the source are zeros.
        let disk = std::fs::read(disk).unwrap();
        let (mut memory, mut sectors) = (disk[..1024].to_vec(), disk[2048..].chunks(512));
        for &page in &disk[1026..2044] {
            memory.extend(if page == 2 { sectors.next().unwrap() } else { &[0; 512] });
        }
        let assembled = std::fs::read(folder.path().join("all.bin")).unwrap();
        let code = assembled.iter().zip(&memory).enumerate().filter(|(_, (byte, _))| **byte != 0);
        assert!(code.clone().count() > 10_000);
        assert_eq!(code.filter(|(_, (ours, theirs))| ours != theirs).map(|it| it.0).next(), None);
    }
}
