//! The target's cycles for 20 enemies and 120 bullets over scrolling scenery, drawn in each way.

use beamtime::budget::Category;
use beamtime_amiga::prelude::*;

const LOGIC: Cycles = Cycles(21_200);

#[derive(Clone, Copy)]
struct Way {
    name: &'static str,
    amiga: Amiga,
    /// The planes that the scenery and the enemies have colours in.
    planes: u8,
    /// Whether the enemies leave the other planes alone.
    spare_plane: bool,
    /// The colour of the bullets' dots, or `None` for bobs.
    dots: Option<u8>,
}

pub fn run() {
    let (one, two) =
        (Amiga::default().height(208).planes(4), Amiga::default().height(208).dual_playfield(4));
    let way = |name, amiga, planes, dots| Way { name, amiga, planes, spare_plane: false, dots };
    let ways = [
        way("4 planes; bullets as bobs", one, 4, None),
        way("4 planes; dots of colour 15", one, 4, Some(15)),
        way("4 planes; dots of colour 8", one, 4, Some(8)),
        way("4 planes; dots of colour 8, alone in their plane", one, 3, Some(8)),
        Way { spare_plane: true, ..way("The same, with `Bob::planes(3)`", one, 3, Some(8)) },
        way("Dual playfield of 2 + 2; dots", two, 2, Some(2)),
        way("The same, with `Amiga::clearing`", two.clearing(), 2, Some(2)),
    ];
    println!("\n| Way of drawing | Drawing | Whole tick | Left |\n|---|--:|--:|--:|");
    for way in ways {
        let mut app = scene(way);
        let ticks = (0..200).map(|_| {
            app.update();
            assert_eq!(app.world().resource::<Problems>().failure(), None);
            let ledger = app.world().resource::<Ledger>();
            (ledger.total(), ledger.spent_on(Category::Draw))
        });
        let (total, draw) = ticks.max().unwrap_or_default();
        println!("| {} | {draw} | {total} | {} |", way.name, Amiga::FRAME - total);
    }
}

fn scene(way: Way) -> App {
    let (mut app, mut rng) = (App::new(), Rng::new(1));
    app.add_plugins(way.amiga).insert_resource(Palette::new((0..16).map(|n| Rgb12(0x111 * n))));
    app.add_systems(Update, scroll.costs(LOGIC.during_waits()));
    let mut noise = |side| {
        let index = |_, _| Some(rng.range(1..=(1 << way.planes) - 1) as u8);
        Image::from_fn("noise", IVec2::splat(side), index).expect("the size is allowed")
    };
    let (scenery, enemy, bullet) = (noise(64), noise(16), noise(2));
    let world = app.world_mut();
    world.spawn(Playfield::new(&scenery).repeat_x().repeat_y());
    for n in 0..140 {
        let mut entity =
            world.spawn((Position::new(rng.range(8..=312), rng.range(8..=200)), OnScreen));
        match (n, way.dots) {
            (..20, _) if way.spare_plane => entity.insert(Bob::new(&enemy).planes(way.planes)),
            (..20, _) => entity.insert(Bob::new(&enemy)),
            (_, Some(colour)) => entity.insert(Dot::new(2, 2, colour)),
            (_, None) => entity.insert(Bob::new(&bullet)),
        };
    }
    app
}

fn scroll(mut camera: ResMut<Camera>) {
    camera.at.x += 1;
}
