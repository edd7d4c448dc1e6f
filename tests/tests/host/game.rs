//! A shooting gallery on a machine where every collision operation costs 10 cycles.

use beamtime::host::{Run, RunError};
use beamtime::prelude::*;
use beamtime_tests::machine_of_tens;
use serde_json::Value;
use tempfile::TempDir;

#[derive(Component)]
pub struct Gun;

#[derive(Component)]
pub struct Shot;

#[derive(Component)]
pub struct Duck;

#[derive(clap::Args, Resource, Clone, Debug, PartialEq)]
pub struct Options {
    #[arg(long, default_value_t = 3)]
    pub ducks: u8,
    #[arg(long)]
    pub still: bool,
    #[arg(short, action = clap::ArgAction::Count)]
    pub verbose: u8,
    #[arg(long, num_args = 2)]
    pub pair: Vec<u8>,
    #[arg(long, value_delimiter = ',')]
    pub waves: Vec<i8>,
    pub level: Option<String>,
}

/// A machine with a budget of 5,000 cycles, and no game yet.
pub fn machine() -> App {
    let mut app = App::new();
    app.add_plugins(machine_of_tens(Cycles(5000)));
    app
}

/// The game. Its gated system draws random numbers, so each of the gate's decisions shows in the hash.
pub fn gallery(sparkle_price: Cycles) -> App {
    let mut app = machine();
    app.add_options::<Options>()
        .add_collision_rule(Rule::<Shot, Duck>::new())
        .add_systems(Startup, set_up)
        .add_systems(Update, aim.costs(Cycles(100)))
        .add_systems(Spare, sparkle.costs(sparkle_price).run_if(fits(sparkle_price)));
    app
}

pub fn game() -> App {
    gallery(Cycles(4800))
}

fn set_up(mut commands: Commands, options: Res<Options>, mut rng: ResMut<Rng>) {
    commands.spawn((Gun, Position::new(0, 0)));
    for _ in 0..options.ducks {
        let at = Position::new(rng.range(-20..=20), rng.range(20..=60));
        let speed = Velocity::new(if options.still { 0 } else { 1 }, 0);
        commands.spawn((
            Duck,
            at,
            speed,
            Wrap(rect(-30, 0, 60, 99)),
            Collider::new(rect(0, 0, 20, 2)),
        ));
    }
}

fn aim(mut commands: Commands, input: Res<Input>, mut gun: Single<&mut Position, With<Gun>>) {
    let at = gun.floor() + ivec2(input.axis(LEFT, RIGHT), 0);
    **gun = Position::new(at.x.clamp(-20, 20), 0);
    if input.pressed(FIRE) {
        let body = (Position::from(at), Velocity::new(0, 9), Collider::new(rect(0, 0, 1, 1)));
        commands.spawn((Shot, body, Lifetime(Ticks(9))));
    }
}

fn sparkle(mut rng: ResMut<Rng>) {
    rng.bits();
}

/// A folder for a test's files. In arguments, `@name` stands for the file `name` in it.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn start(&self, app: App, args: &str) -> Result<Run, RunError> {
        let word = |word: &str| word.strip_prefix('@').map_or(word.into(), |name| self.path(name));
        Run::with_args(app, args.split_whitespace().map(word))
    }

    /// Plays the run to its end, and gives its report.
    pub fn report(&self, app: App, args: &str) -> Value {
        self.start(app, &format!("--report @report {args}")).unwrap().finish().unwrap();
        self.json("report")
    }

    /// The message of a run that must end with `status`.
    pub fn error(&self, app: App, args: &str, status: u8) -> String {
        let error = self.start(app, args).and_then(|mut run| run.finish()).unwrap_err();
        assert_eq!(error.status(), status, "{error}");
        error.to_string()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&std::fs::read(self.path(name)).unwrap()).unwrap()
    }
}
