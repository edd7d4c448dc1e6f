//! A small box cast at a larger one, beside parry2d.

use crate::scenes::inside;
use beamtime::collision::{Shape, sweep};
use beamtime::math::{IVec2, Rect, Rng, rect};
use beamtime_tests::timing::{heading, row, seconds};
use parry2d::math::{Pose, Vector};
use parry2d::query::{ShapeCastHit, ShapeCastOptions, cast_shapes};
use parry2d::shape::Cuboid;
use std::hint::black_box;

const CASTS: usize = 50_000;

struct Cast {
    shapes: [Shape; 2],
    offset: IVec2,
    step: IVec2,
}

struct PeerCast {
    shapes: [Cuboid; 2],
    poses: [Pose; 2],
    step: Vector,
}

impl Cast {
    fn random(rng: &mut Rng) -> Self {
        let sizes = [rect(2, 2, 7, 7), rect(12, 12, 21, 21)].map(|sizes| inside(rng, sizes));
        let shapes = sizes.map(|max| Shape::from(Rect { min: IVec2::ZERO, max }));
        Self {
            shapes,
            offset: inside(rng, rect(-16, -16, 57, 57)),
            step: inside(rng, Rect::centred(17, 17)),
        }
    }

    fn for_peer(&self) -> PeerCast {
        let vector = |at: IVec2| Vector::new(at.x as f32, at.y as f32);
        let [a, b] = self.shapes.each_ref().map(|shape| vector(shape.bounds().size()) / 2.0);
        let poses = [a + vector(self.offset), b].map(Pose::from_translation);
        PeerCast { shapes: [a, b].map(Cuboid::new), poses, step: vector(self.step) }
    }

    fn starts_apart(&self) -> bool {
        let [a, b] = self.shapes.each_ref().map(Shape::bounds);
        !a.moved(self.offset).grown(IVec2::ONE).overlaps(b)
    }

    /// Whether a slightly larger first box would touch. parry2d counts such a graze, and we do not.
    fn grazes(&self) -> bool {
        let [a, b] = self
            .shapes
            .each_ref()
            .map(Shape::bounds)
            .map(|Rect { min, max }| Rect { min: min * 64, max: max * 64 });
        sweep(&a.grown(IVec2::ONE).into(), &b.into(), self.offset * 64, self.step * 64).is_some()
    }
}

impl PeerCast {
    fn run(&self) -> Option<ShapeCastHit> {
        let ([a, b], [at, other]) = (&self.shapes, &self.poses);
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        cast_shapes(at, self.step, a, other, Vector::ZERO, b, options)
            .expect("cuboids are supported")
    }
}

pub fn run() {
    let rng = &mut Rng::new(3);
    let ours = |Cast { shapes: [a, b], offset, step }: &Cast| sweep(a, b, *offset, *step);
    let is_fair = |cast: &Cast| cast.starts_apart() && ours(cast).is_some() == cast.grazes();
    let casts: Vec<_> =
        std::iter::repeat_with(|| Cast::random(rng)).filter(is_fair).take(CASTS).collect();
    let peers: Vec<_> = casts.iter().map(Cast::for_peer).collect();
    for (cast, peer) in casts.iter().zip(&peers) {
        let time =
            ours(cast).map_or(-1.0, |touch| touch.time.of(1 << 20) as f32 / (1 << 20) as f32);
        let peer = peer.run().map_or(-1.0, |hit| hit.time_of_impact);
        assert!((time - peer).abs() < 0.01, "we find {time}, and parry2d {peer}");
    }
    let hits = casts.iter().filter_map(ours).count() * 100 / CASTS;
    let time = seconds(|| casts.iter().for_each(|cast| _ = black_box(ours(cast))));
    let peer = seconds(|| peers.iter().for_each(|cast| _ = black_box(cast.run())));
    heading("One sweep", "parry2d");
    row(&format!("Box against box, {hits}% hit"), time / CASTS as f64, peer / CASTS as f64, 10.0);
}
