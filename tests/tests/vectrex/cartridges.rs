//! Exported cartridges and source. The ignored tests need `mame` and `asm80`.

use crate::game;
use beamtime::host::{Run, RunError};
use beamtime_demos::DEMOS;
use beamtime_tests::mame::{self, Frame};
use beamtime_vectrex::prelude::*;
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;
use tempfile::{TempDir, tempdir};

pub fn demo(name: &str) -> App {
    DEMOS.iter().find(|demo| demo.name == name).unwrap().app()
}

/// Plays a game headless with each option writing its file into a new folder.
fn export(app: App, args: &str, files: &[(&str, &str)]) -> (TempDir, Result<Vec<Frame>, RunError>) {
    let folder = tempdir().unwrap();
    let files = files
        .iter()
        .map(|(option, file)| format!("--{option}={}", folder.path().join(file).display()));
    let from = args.split(' ').skip_while(|word| *word != "--export-from").nth(1);
    let args = args.split(' ').chain(["--headless"]).map(String::from).chain(files);
    let mut run = Run::with_args(app, args).unwrap();
    let (mut frames, from) = (Vec::new(), from.map_or(0, |tick| tick.parse().unwrap()));
    while run.step().is_continue() {
        let rules = run.world().resource::<Rules>().iter();
        let estimates = run.world().resource::<Ledger>().estimates();
        let found =
            rules.filter(|rule| !DELAYS.iter().any(|why| estimates.contains(&(rule.span(), why))));
        let hits = found.map(|rule| rule.hits().len() as u32).sum();
        frames.push(Frame { cycles: run.world().resource::<Ledger>().total().0, hits });
    }
    (folder, run.finish().map(|_| frames.into_iter().skip(from).collect()))
}

/// What marks the ticks of the shortcuts, whose hits a cartridge does not count.
const DELAYS: [&str; 1] = ["a shortcut strategy"];
const CART: (&str, &str) = ("export-cart", "cart.bin");
const SOURCE: (&str, &str) = ("export-asm", "cart.a09");

/// Checks every frame of two passes through the cartridge.
pub fn check_in_mame(app: App, args: &str) -> Vec<Frame> {
    let (folder, ours) = export(app, args, &[CART]);
    let ours = ours.unwrap();
    let theirs = mame::run(folder.path(), 2 * ours.len());
    let mut worst = 0;
    for (frame, (theirs, ours)) in theirs.iter().zip(ours.iter().cycle()).enumerate() {
        let error = theirs.cycles.abs_diff(ours.cycles);
        assert!(
            error * 50 <= theirs.cycles && theirs.hits == ours.hits,
            "{args}: frame {frame}: {theirs:?}, {ours:?}"
        );
        worst = worst.max(error);
    }
    assert_eq!(theirs.len(), 2 * ours.len());
    println!("{args}: MAME differs by at most {worst} cycles in a frame");
    ours
}

fn check_megablast(args: &str) -> Vec<Frame> {
    check_in_mame(demo("megablast"), &format!("{args} --ticks 100"))
}

#[test]
#[ignore = "needs mame"]
fn mame_agrees_on_the_tuned_measuring_scenes() {
    for (seed, scene) in ["stress", "volley", "dive"].into_iter().enumerate() {
        let frames = check_megablast(&format!("--scene {scene} --seed {seed}"));
        assert!(frames.iter().map(|frame| frame.hits).sum::<u32>() > 30, "{scene}");
    }
}

#[test]
#[ignore = "needs mame"]
fn mame_agrees_on_classic_and_on_settling_time() {
    check_megablast("--scene stress --style classic");
    check_megablast("--scene stress --y-settling 4");
}

#[test]
#[ignore = "needs mame"]
fn mame_agrees_on_the_skip_lab() {
    check_in_mame(demo("skip-lab"), "--ticks 100");
}

#[test]
#[ignore = "needs mame"]
fn mame_finds_the_hits_of_the_small_games() {
    for (name, from) in [("rocks", 100), ("bricks", 120), ("lander", 250)] {
        let frames =
            check_in_mame(demo(name), &format!("--export-from {from} --ticks {}", from + 100));
        assert!(frames.iter().any(|frame| frame.hits > 0), "{name}");
    }
}

/// Rotation, animation, changing text, decoration, and things that cross the screen's edges.
pub fn lively() -> App {
    let mut app = game(DrawMethod::Tuned, |world| {
        let ship = VectorShape::line([(0, 12), (8, -8), (0, -4)]).mirrored();
        let flap =
            (Frames(vec![ship.clone(), ship.flipped_y()]), Animation::looping(0..2, Ticks(3)));
        world.spawn((ship, Position::new(100, 0), Velocity::new(2, 0), Rotation::default()));
        world.spawn((flap, Position::new(0, 100), Velocity::new(0, 3), Wrap(SCREEN)));
        world.spawn((Text::new(""), Position::new(-40, -140)));
        world.spawn((Text::new("").raster(), Position::new(40, -140)));
        world.spawn((VectorShape::dot(), Position::new(9, 9), Decoration, Intensity(40)));
        let fading = (Lifetime(Ticks(9)), Timer::every(Ticks(4)), Zoom(Fixed::ratio(3, 2)));
        let parent = world.spawn((VectorShape::polygon(5, 9), Velocity::new(-1, 1), fading)).id();
        world.spawn((VectorShape::dot(), Position::new(12, 0), ChildOf(parent)));
        let ground = VectorShape::line((0..99).map(|n| (20 * n - 500, n * 7 % 30)));
        world.spawn((ground, Position::new(0, -100), Velocity::new(-5, 0)));
        world.resource_mut::<Sound>().play(&Effect::tone(900).slide_to(200));
    });
    let change =
        |mut texts: Query<&mut Text>, mut rotation: Single<&mut Rotation>, tick: Res<Tick>| {
            texts.iter_mut().for_each(|mut text| text.set((tick.0 * 37).to_string()));
            rotation.0 += Angle(16);
        };
    app.add_systems(Update, change.costs(Cycles(300).during_waits()));
    app
}

#[test]
#[ignore = "needs mame"]
fn mame_agrees_on_rotation_animation_and_changing_text() {
    check_in_mame(lively(), "--ticks 40");
}

#[test]
#[ignore = "needs mame"]
fn mame_agrees_on_an_export_that_starts_in_the_middle_of_a_game() {
    check_in_mame(demo("megablast"), "--export-from 1000 --ticks 1100");
}

#[test]
fn an_export_has_no_delay_but_what_the_game_has_declared() {
    use beamtime::budget::Basis;
    let mut app = lively();
    for _ in 0..20 {
        app.update();
        for span in app.world().resource::<Ledger>().spans() {
            assert!(span.basis == Basis::Measured || span.basis == Basis::Declared, "{span:?}");
        }
    }
}

#[test]
fn a_start_with_no_export_is_refused() {
    let (_folder, refused) = export(lively(), "--export-from 3 --ticks 5", &[]);
    assert!(refused.unwrap_err().to_string().contains("--export-cart"));
}

/// The half units of the screen that are bright in a picture.
fn bright_places(path: &Path, pixels_per_unit: impl Fn(usize) -> f32) -> HashSet<IVec2> {
    let mut reader =
        png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    let (width, height) = (info.width as usize, info.height as usize);
    let half_units = |pixel: usize, size: usize| {
        ((pixel as f32 + 0.5 - size as f32 / 2.0) * 2.0 / pixels_per_unit(width)).round() as i32
    };
    let pixels = bytes.chunks(info.color_type.samples()).enumerate();
    let bright = pixels.filter(|(_, pixel)| pixel[0] > 100);
    bright
        .map(|(at, _)| ivec2(half_units(at % width, width), half_units(at / width, height)))
        .collect()
}

#[test]
#[ignore = "needs mame"]
fn mame_draws_the_same_lines_in_the_same_places() {
    for method in [DrawMethod::Tuned, DrawMethod::Classic] {
        let app = game(method, |world| {
            let bullet = |x: i32| VectorShape::line([(5 * x, 0), (5 * x, -5)]);
            let shapes = [
                (0..8).map(bullet).collect::<VectorShape>().unrolled(),
                VectorShape::polygon(16, 24),
                VectorShape::polygon(5, 6).and(VectorShape::polygon(4, 3)),
                VectorShape::line([(0, 24), (16, -16), (0, -8)]).mirrored(),
            ];
            for (x, shape) in (0..).zip(shapes) {
                world.spawn((shape, Position::new(60 * x - 110, 100), Intensity(127)));
            }
            world.spawn((VectorShape::polygon(7, 60), Position::new(0, -90), Intensity(127)));
            let posed = (Rotation(Angle(21)), Zoom(Fixed::ratio(5, 4)), Intensity(127));
            world.spawn((VectorShape::polygon(6, 12), Position::new(-100, -60), posed));
            world.spawn((VectorShape::polygon(5, 12), Position::new(100, -60), posed.1, posed.2));
            let text = Text::new("THE QUICK BROWN FOX\nJUMPS, 0123456789").size(12).centred();
            world.spawn((text, Position::new(0, 30), Intensity(127)));
        });
        let (folder, frames) = export(app, "--ticks 2", &[CART, ("screenshot", "ours.png")]);
        mame::run(folder.path(), 2 * frames.unwrap().len());

        let ours = bright_places(&folder.path().join("ours.png"), |width| {
            width as f32 / SCREEN.size().x as f32
        });
        let theirs =
            bright_places(&folder.path().join("snap/frame.png"), |_| mame::PIXELS_PER_UNIT);
        let strays = |these: &HashSet<IVec2>, those: &HashSet<IVec2>| {
            let near =
                |at: IVec2| (0..49).any(|n| those.contains(&(at + ivec2(n % 7 - 3, n / 7 - 3))));
            these.iter().filter(|&&at| !near(at)).count()
        };
        assert!(ours.len() > 2_000);
        assert_eq!(
            [strays(&ours, &theirs), strays(&theirs, &ours)],
            [0, 0],
            "{method:?} {:?}",
            folder.keep()
        );
    }
}

#[test]
#[ignore = "needs asm80"]
fn a_public_assembler_makes_the_cartridge_from_its_source() {
    for (app, args) in [
        (demo("megablast"), "--scene stress --ticks 20"),
        (demo("megablast"), "--scene dive --style classic --ticks 20"),
        (lively(), "--ticks 40"),
    ] {
        let (folder, frames) = export(app, args, &[CART, SOURCE]);
        frames.unwrap();
        let bytes =
            beamtime_tests::asm80(&fs::read_to_string(folder.path().join(SOURCE.1)).unwrap());
        assert!(bytes == fs::read(folder.path().join(CART.1)).unwrap(), "{args}");
    }
}

#[test]
fn a_run_that_is_too_long_is_refused_with_the_most_ticks_that_fit() {
    let try_ticks = |ticks: usize| export(lively(), &format!("--ticks {ticks}"), &[CART]);
    let (folder, refused) = try_ticks(3_000);
    let message = refused.unwrap_err().to_string();
    let most: usize = message.rsplit(' ').next().unwrap().parse().unwrap();

    assert!(message.contains("32 KB") && !folder.path().join(CART.1).exists(), "{message}");
    assert!(try_ticks(most).1.is_ok() && try_ticks(most + 1).1.is_err());
}

/// Its art and the runtime leave the table only a quarter of the cartridge.
#[test]
fn ten_seconds_of_rocks_fit() {
    export(demo("rocks"), "--ticks 500", &[CART]).1.unwrap();
}

#[test]
fn bios_drawing_is_refused_by_name() {
    let (_folder, refused) = export(demo("megablast"), "--style bios --ticks 5", &[CART]);
    assert!(refused.unwrap_err().to_string().contains("`bios`"));
}

#[test]
fn a_long_run_still_exports_its_routines_as_source() {
    let (folder, frames) = export(lively(), "--ticks 3000", &[SOURCE]);
    frames.unwrap();
    let source = fs::read_to_string(folder.path().join(SOURCE.1)).unwrap();
    assert!(source.contains("picture_shapes:") && !source.contains("; tick 0"));
}
