//! What a game is told when it is put together wrongly.

use crate::game::*;
use beamtime::prelude::*;

type Hits<'w, 's> = MessageReader<'w, 's, Hit<Shot, Duck>>;

fn read(mut hits: Hits) {
    hits.clear();
}

/// A shot that crosses a duck in tick 2.
fn crossing(rule: Rule<Shot, Duck>) -> App {
    let mut app = machine();
    app.add_collision_rule(rule).add_systems(Startup, |mut commands: Commands| {
        let shape = Collider::new(rect(0, 0, 2, 2));
        commands.spawn((Shot, Velocity::new(20, 0), shape.clone()));
        commands.spawn((Duck, Position::new(30, 0), shape));
    });
    app
}

fn warnings(mut app: App, build: impl FnOnce(&mut App) -> &mut App) -> Vec<String> {
    build(&mut app);
    (0..9).for_each(|_| app.update());
    app.world().resource::<Problems>().warnings().into()
}

#[track_caller]
fn assert_warns(text: &str, build: impl FnOnce(&mut App) -> &mut App) {
    let warnings = warnings(crossing(Rule::new()), build);
    assert!(matches!(&warnings[..], [only] if only.contains(text)), "{warnings:?}");
}

#[track_caller]
fn assert_quiet(build: impl FnOnce(&mut App) -> &mut App) {
    assert_eq!(warnings(crossing(Rule::new()), build), [""; 0]);
}

#[track_caller]
fn assert_fails(text: &str, build: impl FnOnce(&mut App) -> &mut App) {
    let mut app = machine();
    build(&mut app);
    let error = Folder::new().error(app, "--ticks 9", 2);
    assert!(error.contains(text), "{error}");
}

fn every(period: u64) -> impl Fn(Res<Tick>) -> bool {
    move |tick| tick.0.is_multiple_of(period)
}

#[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash)]
enum Phase {
    #[default]
    Play,
    Over,
}

#[test]
fn a_reader_that_is_skipped_while_a_hit_lasts_is_named() {
    let lost = "::read` lost a `Hit<Shot, Duck>`";
    assert_warns(lost, |app| app.add_systems(React, read.costs(Cycles(1)).run_if(every(5))));
    assert_warns(lost, |app| app.add_systems(Update, read.run_if(every(2))));
    assert_warns(lost, |app| {
        app.init_state::<Phase>()
            .add_systems(React, read.run_if(in_state(Phase::Play)).run_if(every(5)))
    });
    assert_warns("lost a `Hit", |app| app.add_systems(React, |_: Hits, _: Single<&Position>| {}));
    assert_warns("lost a `Parted", |app| {
        app.add_systems(React, (|_: MessageReader<Parted<Shot, Duck>>| {}).run_if(every(5)))
    });
}

#[test]
fn a_reader_that_comes_in_time_or_is_off_on_purpose_is_not() {
    assert_quiet(|app| {
        app.add_systems(First, read).add_systems(Update, read).add_systems(Last, read)
    });
    assert_quiet(|app| app.add_systems(React, read.run_if(every(3))));
    assert_quiet(|app| app.add_systems(React, read.run_if(on_message::<Hit<Shot, Duck>>)));
    assert_quiet(|app| app.add_systems(Spare, read.run_if(fits(Cycles(9000)))));
    assert_quiet(|app| {
        let others = (|_: &mut World| {}, |_: &World| {}, |_: Query<EntityRef>| {});
        app.add_systems(React, others.run_if(every(5)))
    });
    assert_quiet(|app| {
        app.init_state::<Phase>()
            .add_systems(Update, |mut next: ResMut<NextState<Phase>>| next.set(Phase::Over))
            .add_systems(React, read.run_if(in_state(Phase::Play)))
    });
    assert_quiet(|app| {
        app.init_state::<Phase>().add_systems(React, read.run_if(in_state(Phase::Over)))
    });
    let cosmetic = crossing(Rule::new().cosmetic());
    assert!(warnings(cosmetic, |app| app.add_systems(React, read.run_if(every(5)))).is_empty());
}

#[test]
fn a_member_of_a_group_that_never_had_a_collider_is_named() {
    assert_warns("an entity with `Duck` has no `Collider`", |app| {
        app.add_systems(Startup, |mut commands: Commands| {
            _ = commands.spawn((Duck, Position::new(0, 9)))
        })
    });
    assert_quiet(|app| {
        let disarm = |duck: Single<Entity, With<Duck>>, mut commands: Commands| {
            commands.entity(*duck).remove::<Collider>();
        };
        app.add_systems(React, disarm)
    });
}

#[test]
fn a_price_by_the_hits_of_no_rule_is_named() {
    assert_warns("::read` is charged nothing", |app| {
        app.add_systems(React, read.costs(Cycles(9).per_hit::<Duck, Shot>()))
    });
    assert_quiet(|app| app.add_systems(React, read.costs(Cycles(9).per_contact::<Shot, Duck>())));
}

#[test]
fn an_empty_range_is_named_by_its_place() {
    assert_warns("mistakes.rs:", |app| {
        app.add_systems(Update, |mut rng: ResMut<Rng>, tick: Res<Tick>| {
            assert_eq!(rng.range(9..=tick.0 as i32), 9);
        })
    });
}

#[test]
fn reading_the_hits_of_no_rule_says_which_rule_to_add() {
    assert_fails("Add `.add_collision_rule(Rule::<Shot, Duck>::new())`", |app| {
        app.add_collision_rule(Rule::<Shot, Gun>::new()).add_systems(React, read.costs(Cycles(1)))
    });
    assert_fails("reads `Hit<Shot, Duck>`, but the rule is `Rule::<Duck, Shot>`", |app| {
        app.add_collision_rule(Rule::<Duck, Shot>::new()).add_systems(React, read)
    });
}

#[test]
fn a_missing_message_or_resource_says_how_to_add_it() {
    #[derive(Message)]
    struct Quack;
    assert_fails("`add_message::<Quack>()`", |app| {
        app.add_systems(Update, |_: MessageWriter<Quack>| {})
    });
    assert_fails("needs `Res<Options>`", |app| app.add_systems(Startup, |_: Res<Options>| {}));
}

fn load() -> Result {
    Ok(std::fs::read("no-such-level").map(drop)?)
}

#[test]
fn an_error_from_a_system_or_a_command_ends_the_run_with_its_name() {
    assert_fails("::load` failed: ", |app| app.add_systems(Update, load.costs(Cycles(1))));
    assert_fails("::load` failed: ", |app| {
        app.add_systems(Last, load.run_if(resource_equals(Tick(8))))
    });
    assert_fails("the command `", |app| {
        app.add_systems(Update, |mut commands: Commands| {
            let gone = commands.spawn_empty().id();
            commands.entity(gone).despawn();
            commands.entity(gone).insert(Duck);
        })
    });
}

#[test]
#[should_panic(expected = "::load` failed: ")]
fn an_error_still_fails_a_test_that_updates_the_app_itself() {
    machine().add_systems(Update, load).update();
}

#[test]
fn a_game_with_no_platform_does_not_start() {
    let mut app = App::new();
    app.add_collision_rule(Rule::<Shot, Duck>::new()).add_systems(Update, |_: Res<Input>| {});
    assert_eq!(app.run(), AppExit::from_code(2));
}

#[test]
fn the_summary_of_a_run_with_a_warning_has_something_to_fix() {
    let mut app = crossing(Rule::new());
    app.add_systems(React, read.costs(Cycles(1)).run_if(every(5)));
    let mut run = Folder::new().start(app, "--ticks 9").unwrap();
    run.finish().unwrap();
    assert!(run.summary().contains("Fix first: the system `"), "{}", run.summary());
}
