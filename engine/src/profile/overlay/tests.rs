use super::*;
use crate::budget::{Category, Cycles, Ledger, Price};
use crate::collision::{Rules, StrategyKind};
use crate::math::{Rect, ivec2, rect, uvec2};
use crate::prelude::{AddCollisionRule, Collider, Position, Rule, Velocity};
use crate::screen::Renderer;
use crate::{Beamtime, Draw, Overrun, Settings, Unbudgeted, state_hash};
use bevy_app::App;

const VIEW: View = View { world: Rect::centred(200, 200), y_up: true, shape: uvec2(600, 600) };

#[derive(Component)]
struct Shot;
#[derive(Component)]
struct Wall;

/// Fills the picture with a red that says which tick it is.
#[derive(Default)]
struct Flat;

impl Renderer for Flat {
    type Content = Tick;
    fn draw(&mut self, tick: &Tick, _: Duration, viewport: &Viewport, canvas: &mut Canvas) {
        canvas.fill(viewport.area, Colour::new(tick.0 as u8, 0, 0));
    }
}

/// Tick 7 takes 30,000 cycles, and each other one 10,000 plus its number.
fn draw(tick: Res<Tick>, mut ledger: ResMut<Ledger>, mut screen: ResMut<Screen>) {
    let cycles = if tick.0 == 7 { 30_000 } else { 10_000 + tick.0 as u32 };
    ledger.charge(Category::Draw, Price::derived("draw/all", cycles));
    screen.show(|| *tick);
}

struct Watched {
    app: App,
    overlay: Overlay,
}

/// A shot that passes right through a wall in tick 4.
fn game() -> App {
    let machine =
        Machine { budget: Cycles(20_000), overrun: Overrun::Stretch, ..Unbudgeted::machine() };
    let mut app = App::new();
    app.add_plugins(Beamtime(machine))
        .insert_resource(Screen::new::<Flat>(VIEW))
        .add_systems(Draw, draw)
        .add_collision_rule(Rule::<Shot, Wall>::new());
    let world = app.world_mut();
    world.spawn((
        Shot,
        Position::new(-70, 0),
        Velocity::new(20, 0),
        Collider::new(rect(0, 0, 2, 2)),
    ));
    world.spawn((Wall, Position::new(0, 0), Collider::new(rect(0, -10, 2, 20))));
    app
}

impl Watched {
    fn new(mut app: App) -> Self {
        Self { overlay: Overlay::new(app.world_mut()), app }
    }

    fn run(mut self, ticks: usize) -> Self {
        for _ in 0..ticks {
            self.app.update();
            self.overlay.record(self.app.world());
        }
        self
    }

    /// The tick that is shown after the commands.
    fn ask(&mut self, commands: &[Command]) -> u64 {
        for command in commands {
            self.overlay.apply(*command, self.app.world_mut());
        }
        self.overlay.shown_tick().unwrap().0
    }

    fn paint(&mut self, width: u32, height: u32) -> Canvas {
        let mut canvas = Canvas::new(width, height);
        self.overlay.paint(&mut canvas);
        canvas
    }
}

fn is(pixel: Option<[u8; 4]>, colour: Colour) -> bool {
    pixel == Some([colour.r(), colour.g(), colour.b(), 255])
}

#[test]
fn watching_changes_neither_the_cycles_nor_the_state() {
    let (mut watched, mut plain) = (Watched::new(game()), game());
    for _ in 0..10 {
        watched = watched.run(1);
        watched.ask(&[Command::NextPage, Command::ToggleShapes, Command::StepBack]);
        watched.paint(400, 300);
        plain.update();
        let facts =
            |app: &mut App| (app.world().resource::<Ledger>().total(), state_hash(app.world_mut()));
        assert_eq!(facts(&mut watched.app), facts(&mut plain));
    }
}

#[test]
fn stepping_back_shows_the_stored_picture_and_runs_no_tick() {
    let mut watched = Watched::new(game()).run(10);
    assert_eq!(watched.ask(&[Command::StepBack, Command::StepBack]), 7);
    assert!(is(watched.paint(300, 300).pixel(Point::new(150, 150)), Colour::new(7, 0, 0)));
    assert!(!watched.overlay.needs_tick(Command::Step));
    assert_eq!(watched.ask(&[Command::Step, Command::Step]), 9);
    assert!(watched.overlay.needs_tick(Command::Step));
    assert_eq!(watched.ask(&[Command::StepBack, Command::TogglePause]), 9);
    assert!(!watched.overlay.is_paused());
}

#[test]
fn the_history_is_bounded_but_keeps_the_worst_frame_and_the_last_miss() {
    let mut app = game();
    app.world_mut().resource_mut::<Settings>().strategy = Some(StrategyKind::RoundRobin);
    let mut watched = Watched::new(app).run(20);
    let ordinary = Arc::downgrade(&watched.overlay.history.recent()[10]);
    watched = watched.run(1000);

    assert_eq!((watched.overlay.history.recent().len(), ordinary.strong_count()), (500, 0));
    assert_eq!(watched.ask(&[Command::WorstFrame]), 7);
    assert_eq!(watched.ask(&[Command::Step]), 520);
    assert_eq!(watched.ask(&[Command::LastMiss]), 4);
}

#[test]
fn with_no_miss_the_game_plays_on_and_says_so() {
    let Watched { mut app, mut overlay } = Watched::new(game()).run(10);
    let message = overlay.apply(Command::LastMiss, app.world_mut());
    assert_eq!((message.as_deref(), overlay.is_paused()), (Some("No hit has been missed"), false));
}

#[test]
fn an_overrun_and_slow_motion_lengthen_the_tick() {
    let mut watched = Watched::new(game()).run(7);
    assert_eq!(watched.overlay.tick_length(), Duration::from_millis(20));
    watched = watched.run(1);
    assert_eq!(watched.overlay.tick_length(), Duration::from_millis(30));
    watched.ask(&[Command::SlowMotion, Command::SlowMotion]);
    assert_eq!(watched.overlay.tick_length(), Duration::from_millis(120));
}

#[test]
fn the_strategy_and_the_budget_change_in_play_and_change_back() {
    let mut watched = Watched::new(game()).run(1);
    watched.ask(&[Command::NextStrategy, Command::NextStrategy, Command::LowerBudget]);
    watched = watched.run(1);
    let world = watched.app.world();
    let rule = world.resource::<Rules>().iter().next().unwrap();
    assert_eq!(rule.strategy().unwrap().name(), "every-nth:2");
    assert_eq!(world.resource::<Ledger>().budget(), Cycles(19_000));

    watched.ask(&[Command::NextStrategy; 4]);
    watched.ask(&[Command::RaiseBudget]);
    assert_eq!(*watched.app.world().resource::<Settings>(), Settings::default());
}

#[test]
fn the_span_table_has_the_last_the_median_and_the_worst() {
    let Overlay { history, .. } = Watched::new(game()).run(11).overlay;
    let rows = budget_page::span_rows(&history, history.recent().back().unwrap());
    let figures: Vec<_> =
        rows.iter().map(|row| [row.sum.cycles.0, row.median.0, row.worst.0]).collect();
    assert_eq!(figures, [[10_010, 10_005, 30_000]]);
}

#[test]
fn shapes_are_drawn_where_the_bodies_are() {
    let mut watched = Watched::new(game()).run(1);
    let wall_corner = Point::new(300, 270);
    assert!(!is(watched.paint(600, 600).pixel(wall_corner), colour::CYAN));
    watched.ask(&[Command::ToggleShapes]);
    assert!(is(watched.paint(600, 600).pixel(wall_corner), colour::CYAN));
    assert_eq!(watched.overlay.point_at(Some(wall_corner)), Some(ivec2(0, 9)));
}

#[test]
fn the_panel_leaves_the_picture_whole_in_a_wide_window() {
    for (width, height) in [(600, 800), (640, 480), (1280, 720), (1920, 1080), (3840, 2160)] {
        let layout = Layout::new(Size::new(width, height), Some(VIEW), true);
        assert!(layout.panel.intersection(&layout.picture).is_zero_sized(), "{width}x{height}");
        assert!(layout.font.cell().height * 60 >= height, "{width}x{height}");
    }
}

#[test]
fn every_page_covers_a_canvas_of_any_size() {
    let mut watched = Watched::new(game()).run(10);
    watched.overlay.set_notices(vec![(colour::RED, "a notice".into())]);
    watched.overlay.point_at(Some(Point::new(30, 30)));
    let stain = Colour::new(1, 2, 3);
    for page in OWN_PAGES {
        watched.overlay.open(page).unwrap();
        for width in [0, 1, 9, 64, 333, 900] {
            for height in [0, 1, 9, 40, 77, 200, 700] {
                let mut canvas = Canvas::new(width, height);
                canvas.fill(canvas.bounding_box(), stain);
                watched.overlay.paint(&mut canvas);
                let stained = canvas.pixels().iter().any(|pixel| is(Some(*pixel), stain));
                assert!(!stained, "{page} at {width}x{height}");
            }
        }
    }
}

struct Stamp(Tick);

impl Page for Stamp {
    const NAME: &str = "Stamp";

    fn capture(world: &World) -> Option<Self> {
        Some(Self(*world.resource()))
    }

    fn panel(&self, panel: &mut Panel) {
        let block = panel.block(30);
        panel.canvas().fill(block, Colour::new(0, self.0.0 as u8, 9));
    }
}

#[test]
fn an_added_page_opens_by_name_and_steps_back_with_the_rest() {
    let mut app = game();
    app.add_page::<Stamp>();
    let mut watched = Watched::new(app).run(5);
    let error = watched.overlay.open("dma").unwrap_err();
    assert_eq!(
        error,
        "the overlay has no page called `dma`; this game has: budget, collision, memory, stamp"
    );

    watched.overlay.open("stamp").unwrap();
    watched.ask(&[Command::StepBack]);
    assert!(is(watched.paint(1200, 700).pixel(Point::new(1000, 350)), Colour::new(0, 3, 9)));
}

#[test]
fn a_clip_plays_the_last_ten_seconds_in_order() {
    let watched = Watched::new(game()).run(500);
    let (mut clip, mut canvas) = (watched.overlay.clip(watched.app.world()), Canvas::new(1, 1));
    let frames =
        std::iter::from_fn(|| Some((clip.paint_next(&mut canvas)?, canvas.pixels()[0][0])));
    let (lengths, reds): (Vec<_>, Vec<_>) = frames.unzip();
    // Tick 7 lasts 30 ms, so tick 0 is just too old.
    assert_eq!(lengths.iter().sum::<Duration>(), Duration::from_millis(9990));
    assert_eq!(reds, (1..500).map(|tick| tick as u8).collect::<Vec<_>>());
}
