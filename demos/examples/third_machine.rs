//! A platform of your own: an imaginary handheld, built on the engine's public API alone.
//! Steer the paddle with the arrow keys. F1 shows its budget.

use beamtime::prelude::*;
use pocket::{Block, Pocket, SCREEN};

/// The platform. In a real project it would be a crate, and the game would import only its prelude.
mod pocket {
    use beamtime::budget::{Basis, Category, Price};
    use beamtime::collision::{AllPairs, CollisionModel, Op, Strategy};
    use beamtime::math::uvec2;
    use beamtime::prelude::*;
    use beamtime::screen::{Canvas, Renderer, Screen, View, Viewport};
    use beamtime::{Beamtime, Chores, Draw, Machine, Overrun};
    use std::sync::Arc;
    use std::time::Duration;

    pub const SCREEN: Rect = rect(0, 0, 96, 64);

    /// A 1 MHz CPU that fills blocks into a one-bit screen, 50 times a second.
    pub struct Pocket;

    /// A filled box around the entity's position.
    #[derive(Component)]
    #[require(Position)]
    pub struct Block(pub Rect);

    /// The machine is made up, so its prices can only be declared.
    const fn price(name: &'static str, cycles: u32) -> Price {
        Price { name, cycles: Cycles(cycles), basis: Basis::Declared }
    }

    impl Plugin for Pocket {
        fn build(&self, app: &mut App) {
            let chore = price("game/chores", 30);
            let machine = Machine {
                name: "pocket",
                module: module_path!(),
                clock_hz: 1_000_000,
                frame: Cycles(20_000),
                budget: Cycles(20_000),
                overrun: Overrun::WaitForDisplay,
                chores: Chores::all(chore),
                collision: Arc::new(Pocket),
            };
            let view = View { world: SCREEN, y_up: false, shape: uvec2(768, 512) };
            app.add_plugins(Beamtime(machine))
                .insert_resource(Screen::new::<Lcd>(view))
                .add_systems(Draw, draw);
        }
    }

    impl CollisionModel for Pocket {
        fn price(&self, op: Op) -> Price {
            price("collision", if op == Op::Sweep { 400 } else { 40 })
        }

        fn auto(&self) -> Box<dyn Strategy> {
            Box::new(AllPairs)
        }
    }

    /// Prices the picture in every tick, and freezes it only if someone is looking.
    fn draw(
        blocks: Query<(&Block, &Position)>,
        mut ledger: ResMut<Ledger>,
        mut screen: ResMut<Screen>,
    ) {
        let placed =
            blocks.iter().map(|(block, at)| block.0.moved(at.floor()).intersection(SCREEN));
        let shown: Vec<Rect> = placed.filter(|area| !area.is_empty()).collect();
        let rows: i32 = shown.iter().map(|area| area.size().y).sum();
        ledger.charge(Category::Draw, price("draw/clear", 4_000));
        ledger.charge(Category::Draw, price("draw/blocks", 60 * rows.unsigned_abs()));
        screen.show(|| shown);
    }

    #[derive(Default)]
    struct Lcd;

    impl Renderer for Lcd {
        type Content = Vec<Rect>;

        fn draw(&mut self, blocks: &Vec<Rect>, _: Duration, view: &Viewport, canvas: &mut Canvas) {
            let size = SCREEN.size();
            let pixel = |index: i32| {
                let dark = blocks.iter().any(|b| b.contains(ivec2(index % size.x, index / size.x)));
                if dark { [30, 50, 30, 255] } else { [160, 180, 120, 255] }
            };
            let pixels: Vec<_> = (0..size.x * size.y).map(pixel).collect();
            canvas.stretch(view.area, size.as_uvec2(), &pixels);
        }
    }
}

#[derive(Component)]
struct Paddle;

#[derive(Component)]
struct Ball;

fn main() -> AppExit {
    App::new()
        .add_plugins(Pocket)
        .add_collision_rule(Rule::<Ball, Paddle>::new())
        .add_systems(Startup, spawn)
        .add_systems(Update, steer.costs(Cycles(60)))
        .add_systems(React, bounce.costs(Cycles(40).per_hit::<Ball, Paddle>()))
        .run()
}

fn spawn(mut commands: Commands) {
    let solid = |area| (Block(area), Collider::new(area));
    commands.spawn((Paddle, solid(Rect::centred(20, 3)), Position::new(48, 58)));
    let flight = (Position::new(10, 20), Velocity::new(1, 1), Wrap(SCREEN));
    commands.spawn((Ball, solid(Rect::centred(2, 2)), flight));
}

fn steer(input: Res<Input>, mut paddle: Single<&mut Position, With<Paddle>>) {
    paddle.x += 2 * input.axis(LEFT, RIGHT);
}

fn bounce(mut hits: MessageReader<Hit<Ball, Paddle>>, mut ball: Single<&mut Velocity, With<Ball>>) {
    for _ in hits.read() {
        ball.y = -ball.y;
    }
}
