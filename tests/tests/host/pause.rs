//! A pause changes nothing but when things happen.

use beamtime::prelude::*;
use beamtime::sound::{Audio, Stereo};
use beamtime::state_hash;
use beamtime_demos::DEMOS;

fn demo(index: usize, args: &[&str]) -> Run {
    let mut run = Run::with_args(DEMOS[index].app(), args).unwrap();
    run.world_mut().init_resource::<Audio>();
    run
}

fn step(run: &mut Run) -> (Tick, u64, Vec<Stereo>) {
    assert!(run.step().is_continue(), "{:?}", run.finish());
    let world = run.world();
    (*world.resource(), state_hash(world), world.resource::<Audio>().samples().to_vec())
}

fn press_p(run: &mut Run) {
    run.world_mut().resource_mut::<Controls>().tap(Key::P);
}

#[test]
fn every_demo_goes_on_after_a_pause_as_it_would_have_without_it() {
    for (index, name) in DEMOS.iter().map(|demo| demo.name).enumerate() {
        let [mut steady, mut paused] = [(); 2].map(|()| demo(index, &["--autoplay"]));
        for tick in 0..300 {
            let pauses = tick % 7 == 0;
            if pauses {
                press_p(&mut paused);
            }
            let (now, hash, sound) = step(&mut paused);
            assert!((now, hash, sound) == step(&mut steady), "{name} differs at tick {tick}");
            for frame in (0..3).filter(|_| pauses) {
                if frame == 2 {
                    press_p(&mut paused);
                }
                let (then, same, silence) = step(&mut paused);
                assert_eq!((then, same), (now, hash), "{name} moves while it is paused");
                assert!(!silence.is_empty() && silence.iter().all(|sample| *sample == [0; 2]));
            }
        }
        for key in ["ticks", "rules", "warnings"] {
            assert_eq!(paused.report()[key], steady.report()[key], "{name}");
        }
    }
}

#[test]
fn a_replay_holds_its_pauses_and_at_still_counts_ticks() {
    let mut run = demo(0, &["--autoplay"]);
    run.keep_replay();
    let hashes: Vec<_> = (0..100)
        .map(|frame| {
            if frame == 20 || frame == 50 {
                press_p(&mut run);
            }
            step(&mut run).1
        })
        .collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, run.kept_replay().unwrap()).unwrap();

    let mut again =
        demo(0, &["--headless", "--replay", file.path().to_str().unwrap(), "--at", "60"]);
    again.finish().unwrap();
    assert_eq!((*again.world().resource(), state_hash(again.world())), (Tick(60), hashes[90]));
}

#[test]
fn a_hit_waits_through_a_pause_for_its_reader() {
    #[derive(Component)]
    struct Rock;
    fn count(mut hits: MessageReader<Hit<Rock, Rock>>, mut commands: Commands) {
        hits.read().for_each(|hit| commands.entity(hit.a).despawn());
    }
    let mut app = App::new();
    app.add_plugins(Unbudgeted)
        .add_collision_rule(Rule::<Rock, Rock>::new())
        .add_systems(Update, count);
    for _ in 0..2 {
        app.world_mut().spawn((Rock, Position::new(0, 0), Collider::new(Rect::centred(4, 4))));
    }
    let rocks = |app: &mut App| app.world_mut().query::<&Rock>().iter(app.world()).count();

    app.world_mut().resource_mut::<Pause>().set(true);
    (0..10).for_each(|_| app.update());
    assert_eq!(rocks(&mut app), 2);
    app.world_mut().resource_mut::<Pause>().set(false);
    app.update();
    assert_eq!(rocks(&mut app), 1);
}
