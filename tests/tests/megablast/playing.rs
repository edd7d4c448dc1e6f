//! The game, from scripted keys and from its own pilot.

use crate::{count, megablast, run_for};
use beamtime::collision::Bodies;
use beamtime::host::{Run, RunError};
use beamtime::state_hash;
use beamtime_vectrex::prelude::*;

fn run(app: &mut App, ticks: u32) {
    (0..ticks).for_each(|_| app.update());
    assert_eq!(app.world().resource::<Problems>().failure(), None);
}

fn shows(app: &mut App, words: &str) -> bool {
    let world = app.world_mut();
    world.query::<&Text>().iter(world).any(|text| text.as_str().contains(words))
}

fn bullets(app: &App) -> u32 {
    app.world().resource::<Counters>().get("bullets")
}

#[test]
fn one_key_on_the_title_starts_a_game_with_120_bullets() {
    let mut app = megablast();
    run(&mut app, 2);
    assert!(shows(&mut app, "ARROWS"));
    app.controls().tap(Key::M);
    run(&mut app, 1);
    app.controls().hold(FIRE);
    run(&mut app, 58);
    assert!(!shows(&mut app, "ARROWS"));
    assert_eq!(bullets(&app), 120);
}

#[test]
fn the_title_gives_way_to_the_attract_mode_which_a_key_ends() {
    let mut app = megablast();
    run(&mut app, 670);
    assert_eq!(bullets(&app), 120);
    app.controls().tap(START);
    run(&mut app, 5);
    assert!(shows(&mut app, "WAVE 1") && !shows(&mut app, "PRESS"));
    assert_eq!(app.world().resource::<Bodies>().iter().len(), 1, "only the new fighter is left");
}

#[test]
fn a_player_who_does_nothing_loses_the_game() {
    let mut app = megablast();
    run(&mut app, 2);
    app.controls().tap(START);
    let over = (0..200).any(|_| {
        run(&mut app, 50);
        shows(&mut app, "GAME OVER")
    });
    assert!(over);
}

#[test]
fn tab_steps_through_the_styles() {
    let mut app = megablast();
    let methods = [(); 3].map(|()| {
        app.controls().tap(Key::Tab);
        run(&mut app, 2);
        *app.world().resource::<DrawMethod>()
    });
    assert_eq!(methods, [DrawMethod::Classic, DrawMethod::Bios, DrawMethod::Tuned]);
}

#[test]
fn a_tight_budget_sheds_cosmetic_work_and_makes_pickups_wait_but_loses_nothing() {
    let (text, end) = run_for("--report", "--ticks 2500 --budget 6000 --check");
    let report = serde_json::from_str(&text).unwrap();
    assert!(matches!(end, Err(RunError::Check(_))), "{end:?}");
    assert!(count(&report, "player-debris", "skipped_ticks") > 0);
    assert!(count(&report, "player-pickup", "deferred_ticks") > 0);
    assert!(count(&report, "player-pickup", "late") > 0);
    for rule in ["shot-enemy", "player-hazard", "player-pickup"] {
        assert_eq!(count(&report, rule, "missed"), 0, "{rule}");
    }
}

#[test]
fn an_unused_component_on_half_the_bodies_leaves_the_game_the_same() {
    #[derive(Component)]
    struct Unused;

    fn mark(mut commands: Commands, new: Query<Entity, Added<Collider>>) {
        new.iter().step_by(2).for_each(|entity| _ = commands.entity(entity).insert(Unused));
    }
    let hash = |marked: bool| {
        let mut app = megablast();
        app.add_systems(Last, mark.run_if(move || marked));
        run(&mut app, 1700);
        state_hash(app.world())
    };
    assert_eq!(hash(false), hash(true));
}

#[test]
fn a_pickup_outlives_the_delay_of_its_hit() {
    /// In `Spare`, the hits are delivered and the reactions have yet to run.
    fn check(rules: Res<Rules>, entities: Query<(), With<Position>>) {
        for hit in rules.named("player-pickup").unwrap().hits() {
            assert!(entities.contains(hit.entities[1]), "the pickup of {hit:?} is gone");
        }
    }
    for seed in ["5", "6", "7"] {
        let mut app = megablast();
        app.add_systems(Spare, check);
        let args = ["--headless", "--ticks", "2500", "--budget", "1", "--seed", seed];
        let mut run = Run::with_args(app, args).unwrap();
        run.finish().unwrap();
        assert!(run.world().resource::<Rules>().named("player-pickup").unwrap().totals().hits > 0);
    }
}

#[test]
fn debris_is_tested_when_the_frame_has_room() {
    let report = crate::report("--ticks 3000");
    assert!(count(&report, "player-debris", "skipped_ticks") < 300);
    assert!(count(&report, "player-debris", "hits") > 0);
}

#[test]
fn the_game_fits_the_console_through_its_busiest_waves() {
    beamtime::host::assert_seeds_fit(megablast, [1], Ticks(14_000));
}
