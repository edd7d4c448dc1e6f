//! Options that a game adds, and those that a test need not give.

use crate::game::{Folder, game};
use beamtime::prelude::*;

#[test]
fn two_modules_may_each_have_a_struct_called_options() {
    #[derive(clap::Args, Resource)]
    struct Options {
        #[arg(long)]
        geese: Option<u8>,
    }
    let mut app = game();
    app.add_options::<Options>();
    let run = Folder::new().start(app, "--ducks 1 --geese 2").unwrap();
    assert_eq!(run.world().resource::<crate::game::Options>().ducks, 1);
    assert_eq!(run.world().resource::<Options>().geese, Some(2));
}

#[test]
fn an_option_that_the_engine_has_too_is_named() {
    #[derive(clap::Args, Resource)]
    struct World {
        #[arg(long)]
        seed: Option<String>,
    }
    let mut app = game();
    app.add_options::<World>();
    let error = Folder::new().error(app, "--ticks 1", 2);
    assert!(error.starts_with("error: two options are called --seed"), "{error}");
}

#[test]
fn a_test_that_asks_for_no_audit_still_sees_missed_hits() {
    let args = "--ticks 300 --seed 5 --random-input --strategy every-nth:7";
    let mut run = Folder::new().start(game(), args).unwrap();
    run.finish().unwrap();
    assert_ne!(run.report()["rules"][0]["missed"], 0);
}
