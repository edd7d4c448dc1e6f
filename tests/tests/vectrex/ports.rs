//! Exported projects, and the hand port of Bricks. The ignored tests need `mame` and `asm80`.

use crate::cartridges::{demo, lively};
use beamtime::host::{Autoplay, Run, RunError};
use beamtime_demos::bricks::Game;
use beamtime_tests::mame;
use beamtime_tests::port::{Cartridge, Frame, Pad};
use beamtime_vectrex::prelude::*;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::{TempDir, tempdir};

const BRICKS: &str = include_str!("../../../demos/ports/bricks/game.a09");
const BRICKS_BUILD: &str = include_str!("../../../demos/ports/bricks/build");

fn export_to(folder: &Path, app: App, args: &str) -> Result<AppExit, RunError> {
    let option = format!("--export-asm={}/", folder.display());
    Run::with_args(app, args.split(' ').chain(["--headless", &option]))?.finish()
}

fn export(app: App, args: &str) -> TempDir {
    let folder = tempdir().unwrap();
    export_to(folder.path(), app, args).unwrap();
    folder
}

fn read(folder: &TempDir, file: &str) -> String {
    fs::read_to_string(folder.path().join(file)).unwrap()
}

/// The names that a project offers its game.
fn names(folder: &TempDir) -> Vec<String> {
    let source = read(folder, "names.a09");
    let lines = source.lines().filter(|line| line.contains(" equ "));
    let mut names: Vec<_> = lines.map(|line| line.split(' ').next().unwrap().to_owned()).collect();
    names.sort();
    names
}

/// The options with which `build` exports Bricks.
fn bricks_options() -> &'static str {
    BRICKS_BUILD.split_once("--headless ").unwrap().1.split_once(" --export-asm").unwrap().0
}

#[test]
fn a_project_has_a_routine_for_each_system_with_its_price_in_the_order_of_a_tick() {
    let folder = export(demo("bricks"), "--ticks 400");
    let (game, main) = (read(&folder, "game.a09"), read(&folder, "main.a09"));
    let bounce = game.lines().take_while(|line| *line != "game_bounce:").last().unwrap();
    assert!(bounce.contains("React") && bounce.contains("for each hit of ball-solid"), "{bounce}");

    let order = ["game_set_up", "read_controls", "game_move_bat", "game_serve", "ball_move"];
    let order = order.into_iter().chain(["; brick", "ball_solid_rule", "game_bounce"]);
    assert!(order.map(|call| main.find(call).expect(call)).is_sorted(), "{main}");
    assert!(!main.contains("game_play"), "the autopilot is no part of the game");
}

#[test]
fn another_run_of_the_game_gives_the_same_names() {
    let [first, second] =
        [1, 2].map(|seed| export(demo("bricks"), &format!("{} --seed {seed}", bricks_options())));
    assert_eq!(names(&first), names(&second));
    assert!(names(&first).contains(&"spawn_brick".into()));
}

#[test]
fn exporting_again_keeps_the_games_own_file_and_any_bios() {
    let folder = export(lively(), "--ticks 5");
    for file in ["game.a09", "names.a09", "vectrex/exec_rom.bin"] {
        fs::write(folder.path().join(file), "mine").unwrap();
    }
    export_to(folder.path(), lively(), "--ticks 5").unwrap();
    assert_eq!([read(&folder, "game.a09"), read(&folder, "vectrex/exec_rom.bin")], ["mine"; 2]);
    assert_ne!(read(&folder, "names.a09"), "mine");
}

#[test]
fn a_game_that_the_bios_draws_is_refused_and_nothing_is_written() {
    let folder = tempdir().unwrap();
    let refused = export_to(folder.path(), demo("megablast"), "--style bios --ticks 5");
    assert!(refused.unwrap_err().to_string().contains("`bios`"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
#[ignore = "needs mame and asm80"]
fn any_games_project_builds_and_runs_with_one_of_each_kind() {
    let demos = ["lander", "megablast"].map(demo);
    for app in demos.into_iter().chain([lively()]) {
        let folder = export(app, "--ticks 200");
        let names = names(&folder);
        let kinds: Vec<_> = names.iter().filter_map(|it| it.strip_prefix("spawn_")).collect();
        let spawn = |(number, kind)| format!(" ldd #{}\n jsr spawn_{kind}\n", number * 0x0911);
        let spawns: String = kinds.iter().take(8).enumerate().map(spawn).collect();
        let main = read(&folder, "main.a09")
            .replace("        jsr   rt_first_frame", &(spawns + " jsr rt_first_frame"));
        fs::write(folder.path().join("main.a09"), main).unwrap();

        let cartridge = Cartridge::build(folder.path());
        let frames = cartridge.play(&[Pad::default(); 20]);
        for kind in kinds.iter().take(8) {
            assert_eq!(cartridge.records(kind, &frames[19]).len(), 1, "{kind}");
        }
    }
}

#[derive(Component)]
struct Kite;
#[derive(Component)]
struct Tail;
#[derive(Component)]
struct Seed;
#[derive(Component)]
struct Tally(u16);

/// A game of all that Bricks lacks: wrapping, a child, an animation, a timer, lifetimes and round shapes.
fn drift() -> App {
    fn drift_start(mut commands: Commands) {
        commands.spawn((Tally(0), Text::new("0"), Position::new(-60, 100)));
        let frames = Frames(vec![VectorShape::polygon(4, 9), VectorShape::polygon(4, 14)]);
        let look = (frames, Animation::looping(0..2, Ticks(3)), Collider::new(Shape::circle(14)));
        let velocity = Velocity::new(Fixed::from_bits(700), Fixed::from_bits(-90));
        let motion = (velocity, Wrap(rect(-140, -50, 280, 80)), Timer::every(Ticks(7)));
        let kite = commands.spawn((Kite, look, motion)).id();
        commands.spawn((Tail, VectorShape::dot(), Position::new(-12, 0), ChildOf(kite)));
    }
    fn drop_seeds(mut commands: Commands, timer: Single<&Timer>, mut rng: ResMut<Rng>) {
        if timer.rang() {
            let fall = (Velocity::new(0, Fixed::from_bits(-300)), Lifetime(Ticks(90)));
            let body = (VectorShape::dot(), Collider::new(Rect::centred(4, 4)));
            commands.spawn((Seed, Position::new(rng.range(-80..=80), 60), fall, body));
        }
    }
    fn eat_seeds(
        mut commands: Commands,
        mut hits: MessageReader<Hit<Kite, Seed>>,
        mut tally: Single<(&mut Tally, &mut Text)>,
    ) {
        for hit in hits.read() {
            commands.entity(hit.b).despawn();
            let (tally, text) = &mut *tally;
            tally.0 += 1;
            text.set(tally.0.to_string());
        }
    }
    let mut app = App::new();
    app.add_plugins(Vectrex::default())
        .add_collision_rule(Rule::<Kite, Seed>::new())
        .add_systems(Startup, drift_start)
        .add_systems(Update, drop_seeds)
        .add_systems(React, eat_seeds.costs(Cycles(900).per_hit::<Kite, Seed>()));
    app
}

fn places<C: Component>(world: &mut World) -> Vec<[u8; 2]> {
    let place = |entities: Query<Entity, With<C>>, poses: Poses| -> Vec<_> {
        let all = entities.iter().map(|entity| poses.of(entity).at.floor());
        all.map(|at| [at.y as u8, at.x as u8]).collect()
    };
    world.run_system_cached(place).unwrap()
}

#[test]
#[ignore = "needs mame and asm80"]
fn a_port_moves_times_and_animates_its_entities_as_the_engine_does() {
    let folder = export(drift(), "--ticks 400");
    fs::write(folder.path().join("game.a09"), include_str!("drift.a09")).unwrap();
    let (cartridge, mut game) = (Cartridge::build(folder.path()), drift());
    let mut eaten = 0;
    for (tick, frame) in cartridge.play(&[Pad::default(); 400]).iter().enumerate() {
        game.update();
        let world = game.world_mut();
        let ours = [places::<Kite>(world), places::<Tail>(world), places::<Seed>(world)];
        for (kind, mut ours) in ["kite", "tail", "seed"].into_iter().zip(ours) {
            let records = cartridge.records(kind, frame).into_iter();
            let mut theirs: Vec<_> = records.map(|it| frame.word(it).to_be_bytes()).collect();
            ours.sort_unstable();
            theirs.sort_unstable();
            assert_eq!(theirs, ours, "{kind}, in tick {tick}");
        }
        let shown = world.query::<&Animation>().single(world).unwrap().frame() + 1;
        let look = frame.word(cartridge.records("kite", frame)[0] + cartridge.value("rec_look"));
        assert_eq!(look, cartridge.value(&format!("kite_look_{shown}")), "tick {tick}");
        eaten = world.query::<&Tally>().single(world).unwrap().0;
        assert_eq!(frame.word(cartridge.value("total")), eaten, "tick {tick}");
    }
    assert!(eaten > 5, "{eaten}");
}

/// What an export tells its user. To hear it, the test runs again in a process of its own, which
/// only does `export`.
fn told(export: impl FnOnce()) -> String {
    const IS_HEARD: &str = "BEAMTIME_TEST_IS_HEARD";
    if std::env::var_os(IS_HEARD).is_some() {
        export();
        std::process::exit(0);
    }
    let mut test = Command::new(std::env::current_exe().unwrap());
    test.args(["--exact", std::thread::current().name().unwrap()]).env(IS_HEARD, "1");
    let output = test.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_rule_whose_group_had_no_member_is_named() {
    let told =
        told(|| ["--ticks 400", "--ticks 2"].into_iter().for_each(|it| _ = export(drift(), it)));
    let note = "The rule `kite-seed` finds nothing in the port: the run had no `seed` with";
    assert!(told.contains(note) && told.matches("finds nothing").count() == 1, "{told}");
}

#[test]
fn an_export_to_one_file_says_how_to_get_a_project() {
    let told = told(|| {
        let folder = tempdir().unwrap();
        let option = format!("--export-asm={}", folder.path().join("port").display());
        Run::with_args(drift(), ["--headless", "--ticks=2", &option]).unwrap().finish().unwrap();
    });
    assert!(told.contains("--export-asm FOLDER/"), "{told}");
}

/// A project of `drift` that was written before its last system was added, and that system's routine.
fn drift_with_a_new_system() -> (TempDir, String) {
    let (folder, source) = (tempdir().unwrap(), include_str!("drift.a09"));
    let (earlier, added) = source.split_at(source.find("game_eat_seeds:").unwrap());
    fs::write(folder.path().join("game.a09"), earlier).unwrap();
    export_to(folder.path(), drift(), "--ticks 400").unwrap();
    (folder, added.into())
}

#[test]
fn exporting_again_prints_the_routine_of_a_new_system() {
    let told = told(|| _ = drift_with_a_new_system());
    assert!(told.contains("game_eat_seeds:") && told.contains("#rule_kite_seed"), "{told}");
    assert!(!told.contains("game_drop_seeds"), "{told}");
}

#[test]
#[ignore = "needs mame and asm80"]
fn a_project_runs_before_and_after_a_new_systems_routine_is_pasted() {
    let (folder, added) = drift_with_a_new_system();
    let eaten = || {
        let cartridge = Cartridge::build(folder.path());
        cartridge.play(&[Pad::default(); 300])[299].word(cartridge.value("total"))
    };
    assert_eq!(eaten(), 0);
    fs::write(folder.path().join("game.a09"), read(&folder, "game.a09") + &added).unwrap();
    assert!(eaten() > 0);
}

#[test]
#[ignore = "needs mame and asm80"]
fn a_port_keeps_its_longest_frame_and_its_overruns_for_mame_to_show() {
    let folder = export(drift(), "--ticks 400");
    let dawdle = "game_drop_seeds:\n ldx #1\n lda buttons\n beq dawdle\n ldx #4500\n\
                  dawdle: leax -1,x\n bne dawdle\n";
    let game = read(&folder, "game.a09").replace("game_drop_seeds:\n", dawdle);
    fs::write(folder.path().join("game.a09"), game).unwrap();
    let cartridge = Cartridge::build(folder.path());
    let pads: Vec<_> = (0..20).map(|it| Pad { across: 0, fire: (8..12).contains(&it) }).collect();
    let (mut longest, mut overruns) = (0, 0);
    for frame in cartridge.play(&pads) {
        longest = longest.max(frame.cycles);
        overruns += u8::from(frame.cycles > 30_000);
        let kept = 256 * u32::from(frame.byte(cartridge.value("longest_frame")));
        assert!(kept.abs_diff(longest) < 256, "{kept}, {longest}");
        assert_eq!(frame.byte(cartridge.value("overruns")), overruns);
    }
    assert!(overruns > 0);

    let watch = read(&folder, "watch.lua");
    assert!(watch.contains(&format!("0x{:04X}", cartridge.value("longest_frame"))));
    let script = watch.replace("\nend)", "\nio.open('shown', 'w'):close(); os.exit(0) end)");
    mame::play(folder.path(), 2, &script);
    assert!(folder.path().join("shown").exists(), "the script failed");
}

#[derive(Component)]
struct Gun;
#[derive(Component)]
struct Shot;
#[derive(Component)]
struct Rock;
#[derive(Component)]
struct Score;

/// Shows an export all that the tutorial's Meteors has.
fn meteors() -> App {
    fn set_up(mut commands: Commands, mut sound: ResMut<Sound>) {
        commands.spawn((Gun, VectorShape::dot(), Position::new(0, -110)));
        commands.spawn((Score, Text::new("0"), Position::new(-110, 115)));
        let moving = |shape: VectorShape, speed: i32| {
            let flight = (Position::new(0, 0), Velocity::new(0, speed), Lifetime(Ticks(26)));
            (Collider::new(shape.bounds()), shape, flight)
        };
        commands.spawn((Shot, moving(VectorShape::line([(0, 0), (0, 5)]), 9)));
        commands.spawn((Rock, moving(VectorShape::polygon(7, 10), -1)));
        sound.play(&Effect::tone(1500).slide_to(400).fading());
        sound.play(&Effect::noise(400).fading());
    }
    fn steer() {}
    fn drop_rocks() {}
    fn break_rocks(mut score: Single<&mut Text, With<Score>>) {
        score.set("65535");
    }
    let mut app = App::new();
    app.add_plugins(Vectrex::default())
        .add_collision_rule(Rule::<Shot, Rock>::new())
        .add_systems(Startup, set_up)
        .add_systems(Update, (steer, drop_rocks).chain())
        .add_systems(React, break_rocks);
    app
}

#[test]
#[ignore = "needs mame and asm80"]
fn a_port_of_meteors_meets_the_tutorials_prices() {
    let tutorial = include_str!("../../../docs/tutorial.md");
    let [steer, drop_rocks, each_hit] = ["steer", "drop_rocks", "break_rocks"].map(|system| {
        let price = tutorial.split_once(&format!("{system}.costs(Cycles(")).unwrap().1;
        price.split_once(')').unwrap().0.replace('_', "").parse::<u32>().unwrap()
    });
    let folder = export(meteors(), "--ticks 10");
    fs::write(folder.path().join("game.a09"), include_str!("meteors.a09")).unwrap();
    let pad = |tick: i32| Pad { across: 1 - (tick + 25) / 50 % 2 * 2, fire: tick % 6 < 3 };
    let cartridge = Cartridge::build(folder.path());
    let (mut score, mut most) = (59_900, [0; 2]);
    for frame in cartridge.play(&(0..600).map(pad).collect::<Vec<_>>()) {
        let before = std::mem::replace(&mut score, frame.word(cartridge.value("score")));
        let hits = u32::from(score - before) / 10;
        let measured: u32 = frame.systems.values().sum();
        assert!(measured <= steer + drop_rocks + hits * each_hit, "{hits}: {:?}", frame.systems);
        assert!(frame.systems["drop_rocks"] <= drop_rocks, "{:?}", frame.systems);
        most[usize::from(hits > 0)] = most[usize::from(hits > 0)].max(measured);
    }
    println!("The most cycles without a hit, and with any: {most:?}");
    assert!(score > 59_950, "{score}");
}

/// What the Rust game did in one tick.
struct Played {
    pad: Pad,
    state: BricksState,
    cycles: u32,
    /// The declared cycles of each system that ran.
    systems: BTreeMap<&'static str, u32>,
}

#[derive(Debug, PartialEq)]
struct BricksState {
    hits: usize,
    score: u16,
    lives: u8,
    /// The y and x of each ball in 256ths, in order.
    balls: Vec<[i32; 2]>,
}

/// The demo's autopilot plays. Then the bat goes to the side, until that game is lost and another begins.
fn play_bricks(ticks: usize) -> Vec<Played> {
    let mut run = Run::with_args(demo("bricks"), bricks_options().split(' ')).unwrap();
    let tick = |tick: usize| {
        let (world, gives_up) = (run.world_mut(), (1_200..1_750).contains(&tick));
        world.insert_resource(Autoplay(!gives_up));
        if gives_up {
            world
                .resource_mut::<Controls>()
                .release(RIGHT)
                .hold(LEFT)
                .set(FIRE, tick.is_multiple_of(8));
        }
        assert!(run.step().is_continue());
        let world = run.world_mut();
        let mut balls = world.query_filtered::<&Position, With<Velocity>>();
        let mut balls: Vec<_> =
            balls.iter(world).map(|at| [at.y, at.x].map(Fixed::to_bits)).collect();
        balls.sort_unstable();
        let Game { score, lives } = *world.resource();
        let (input, ledger) = (world.resource::<Input>(), world.resource::<Ledger>());
        let mut systems = BTreeMap::new();
        for span in ledger.spans() {
            let name = span.name.strip_prefix("game/").unwrap_or_default();
            *systems.entry(name).or_default() += span.cycles.0;
        }
        let hits = world.resource::<Rules>().iter().map(|rule| rule.hits().len()).sum();
        Played {
            pad: Pad { across: input.axis(LEFT, RIGHT), fire: input.held(FIRE) },
            state: BricksState { hits, score, lives, balls },
            cycles: ledger.total().0,
            systems,
        }
    };
    (0..ticks).map(tick).collect()
}

fn ported_state(cartridge: &Cartridge, frame: &Frame) -> BricksState {
    let (score, lives) =
        (frame.word(cartridge.value("score")), frame.byte(cartridge.value("lives")));
    let side = |ball: u16, axis: &str| {
        let [whole, fraction] = ["rec_", "ball_fraction_"]
            .map(|field| frame.byte(ball + cartridge.value(&format!("{field}{axis}"))));
        i16::from_be_bytes([whole, fraction]).into()
    };
    let balls = cartridge.records("ball", frame).into_iter();
    let mut balls: Vec<_> = balls.map(|ball| [side(ball, "y"), side(ball, "x")]).collect();
    balls.sort_unstable();
    BricksState { hits: frame.byte(0xC880).into(), score, lives, balls }
}

#[test]
#[ignore = "needs mame and asm80"]
fn the_port_of_bricks_plays_as_the_game_does_at_50_hz_and_within_its_prices() {
    let folder = export(demo("bricks"), bricks_options());
    fs::write(folder.path().join("game.a09"), BRICKS).unwrap();
    let (cartridge, ours) = (Cartridge::build(folder.path()), play_bricks(2_000));
    let theirs = cartridge.play(&ours.iter().map(|tick| tick.pad).collect::<Vec<_>>());

    for (tick, (ours, theirs)) in ours.iter().zip(&theirs).enumerate() {
        assert_eq!(ported_state(&cartridge, theirs), ours.state, "tick {tick}");
        assert_eq!(theirs.byte(cartridge.value("shortages")), 0, "tick {tick}");
    }
    let states = || ours.iter().map(|tick| &tick.state);
    let hits: usize = states().map(|state| state.hits).sum();
    let best = states().map(|state| state.score).max().unwrap();
    let games = ours.windows(2).filter(|it| it[0].state.lives < it[1].state.lives).count();
    println!("{hits} hits, a best score of {best}, and {games} games");
    print_prices(&cartridge, &ours, &theirs);
    assert!(hits > 40 && games > 1 && states().any(|state| state.balls.len() > 1));

    let holds =
        [0, 1, 2, 3].map(|which| theirs.iter().map(|frame| frame.holds[which]).min().unwrap());
    println!("The shortest holds of Y, the reference, the intensity and zero: {holds:?}");
    assert!(holds[0] >= 8 && holds[1] >= 6 && holds[2] >= 10, "shorter than Vectorblade's");

    for (tick, (ours, theirs)) in ours.iter().zip(&theirs).enumerate() {
        assert!(theirs.period < 30_050, "tick {tick} took {} cycles", theirs.period);
        let declared = theirs.systems.keys().filter_map(|name| ours.systems.get(name.as_str()));
        let (declared, measured) = (declared.sum::<u32>(), theirs.systems.values().sum::<u32>());
        assert!(measured <= declared, "tick {tick}: {:?} {:?}", theirs.systems, ours.systems);
    }
}

/// The table in the guide.
fn print_prices(cartridge: &Cartridge, ours: &[Played], theirs: &[Frame]) {
    println!("system          most in a tick: declared, measured    when it is not run    bytes");
    for (name, code) in cartridge.routines() {
        let ticks = ours.iter().zip(theirs);
        let ticks = ticks.map(|(ours, theirs)| (ours.systems.get(name), theirs.systems[name]));
        let (ran, idle): (Vec<_>, Vec<_>) = ticks.partition(|it| it.0.is_some_and(|it| *it > 0));
        let most = |ticks: &[(_, u32)]| ticks.iter().map(|tick| tick.1).max().unwrap_or(0);
        let declared = ran.iter().filter_map(|tick| tick.0).max().unwrap_or(&0);
        let (measured, idle, bytes) = (most(&ran), most(&idle), code.len());
        println!("{name:<32}{declared:>8}{measured:>10}{idle:>22}{bytes:>9}");
    }
    let gaps =
        ours.iter().zip(theirs).map(|(ours, theirs)| theirs.cycles as i32 - ours.cycles as i32);
    let mut gaps: Vec<_> = gaps.collect();
    gaps.sort_unstable();
    println!(
        "The longest frame: {} priced, {} in MAME. MAME less the price: {} to {}, median {}.",
        ours.iter().map(|tick| tick.cycles).max().unwrap(),
        theirs.iter().map(|frame| frame.cycles).max().unwrap(),
        gaps[0],
        gaps[gaps.len() - 1],
        gaps[gaps.len() / 2],
    );
}
