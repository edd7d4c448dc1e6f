//! Placing that the runtime has no routine for, and that is therefore estimated.

use beamtime::budget::{Category, Ledger, Price};
use beamtime::collision::Bodies;
use beamtime::math::Fixed;
use beamtime::motion::{Camera, OnScreen, Parallax, Poses, Position, Zoom};
use bevy_ecs::prelude::*;

/// Adding the camera's step to a record. For each axis: lda n,x 5; ldb n,x 5; addd step 7; sta n,x 5;
/// stb n,x 5. Then ldx n,x 6; bne 3.
const CARRY: Price = Price::estimated("game/following the camera", 2 * 27 + 9);
/// One word times another, as `multiply` in `vectors.a09` does it: ldd 6; std 6; ldd 6; jsr 8; four
/// mul 44; their loads, sums and stores 73; bpl 3; rts 5; std 6.
const PRODUCT: u32 = 157;
const SHARE: Price = Price::estimated(CARRY.name, 2 * PRODUCT);
const ZOOM: Price = Price::estimated("game/zoom of children", PRODUCT);

/// Charges for what a moving camera carries through the world, and for zooms within zooms.
pub(super) fn charge(
    carried: Query<
        (Entity, Option<&Parallax>),
        (With<Position>, Or<(With<OnScreen>, With<Parallax>)>),
    >,
    zoomed: Query<(&ChildOf, &Zoom)>,
    (poses, bodies, camera): (Poses, Res<Bodies>, Res<Camera>),
    mut ledger: ResMut<Ledger>,
    mut last_camera: Local<Camera>,
) {
    let mut charge = |price: Price, count: usize| {
        if count > 0 {
            ledger.charge(Category::Game, Price { cycles: price.cycles.times(count), ..price });
        }
    };
    if std::mem::replace(&mut *last_camera, *camera) != *camera {
        // A picture that is only `OnScreen` is drawn without the camera, at no cost.
        let is_in_world =
            |&(entity, share): &(_, Option<_>)| share.is_some() || bodies.of(entity).is_some();
        charge(CARRY, carried.iter().filter(is_in_world).count());
        let mut shares: Vec<_> =
            carried.iter().filter_map(|(_, share)| share).map(|it| (it.0.x, it.0.y)).collect();
        shares.sort_unstable();
        shares.dedup();
        charge(SHARE, shares.len());
    }
    let is_nested = |(parent, zoom): &(&ChildOf, &Zoom)| {
        zoom.0 != Fixed::ONE && poses.of(parent.parent()).zoom != Fixed::ONE
    };
    charge(ZOOM, zoomed.iter().filter(is_nested).count());
}

#[cfg(test)]
mod tests {
    use crate::prelude::*;

    #[derive(Component)]
    struct Ship;

    #[test]
    fn a_body_on_the_screen_pays_only_while_the_camera_moves_and_so_does_a_zoom_in_a_zoom() {
        let mut app = App::new();
        app.add_plugins(Vectrex::default()).add_collision_rule(Rule::<Ship, Ship>::new());
        let world = app.world_mut();
        world.spawn((Ship, OnScreen, Collider::new(Rect::centred(8, 8))));
        world.spawn((Text::new("SCORE"), OnScreen, Position::default()));
        let zoomed = (Position::default(), Zoom(Fixed::new(2)));
        world.spawn(zoomed).with_child(zoomed);
        let mut cycles = |camera: i32| {
            app.world_mut().resource_mut::<Camera>().at = FixedVec2::new(camera, 0);
            app.update();
            let spans = app.world().resource::<Ledger>().spans();
            [super::CARRY.name, super::ZOOM.name]
                .map(|name| spans.iter().find(|span| span.name == name).map(|span| span.cycles.0))
        };
        assert_eq!(cycles(3), [Some(63), Some(157)]);
        assert_eq!(cycles(3), [None, Some(157)]);
    }
}
