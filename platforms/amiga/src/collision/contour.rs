//! Colliders made from pictures.

use crate::{Bob, Dot, Playfield, Sprite};
use beamtime::art::Reload;
use beamtime::collision::{Bodies, MaskTooLarge};
use beamtime::motion::Parallax;
use beamtime::prelude::*;
use rustc_hash::FxHashMap;

/// Makes an entity's [`Collider`] from its [`Bob`], [`Sprite`] or [`Dot`], and keeps it in step.
///
/// An entity that has a picture, is in a rule's group and has no collider gets the default.
///
/// ```
/// # use beamtime_amiga::prelude::*;
/// # #[derive(Component)] struct Shot;
/// # #[derive(Component)] struct Rock;
/// # let mut app = App::new();
/// # app.add_plugins(Amiga::default());
/// let ring = Bob::new(&Image::from_rows("ring", &["###", "#.#", "###"])?);
/// app.add_collision_rule(Rule::<Shot, Rock>::new());
/// app.world_mut().spawn((Rock, ring, Contour::NonZero, Position::new(50, 50)));
/// app.world_mut().spawn((Shot, Collider::new(Shape::point()), Position::new(50, 50)));
/// app.update();
/// # let hits = app.world().resource::<Rules>().of::<Shot, Rock>().unwrap().totals().hits;
/// assert_eq!(hits, 0); // The shot is in the hole. The default contour would be hit.
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub enum Contour {
    /// The picture's outline and all that it encloses, so that colour 0 makes no hole.
    #[default]
    Filled,
    /// Only the pixels whose colour is not 0, as the display chip sees them.
    NonZero,
    /// The smallest box around the picture's pixels, which is the cheapest to test.
    Box,
    /// The non-zero pixels of another picture, laid over this one from its top left corner.
    Drawn(Image),
}

/// The picture that an entity shows, and its box around the entity's position.
pub(super) fn picture<'a>(
    bob: Option<&'a Bob>,
    sprite: Option<&'a Sprite>,
) -> Option<(&'a Image, Rect)> {
    bob.map(|bob| (&bob.image, bob.area())).or(sprite.map(|sprite| (&sprite.image, sprite.area())))
}

/// The pixels of `frame` that are drawn or enclosed, with the picture's corner at `corner`.
pub(super) fn filled(image: &Image, frame: usize, corner: IVec2) -> Result<Mask, MaskTooLarge> {
    Ok(pixels(image, frame, corner, |_| true)?.filled())
}

pub(super) fn non_zero(image: &Image, frame: usize, corner: IVec2) -> Result<Mask, MaskTooLarge> {
    pixels(image, frame, corner, |index| index != 0)
}

fn pixels(
    image: &Image,
    frame: usize,
    corner: IVec2,
    counts: fn(u8) -> bool,
) -> Result<Mask, MaskTooLarge> {
    let is_set = |at: IVec2| image.frame(frame).pixel(at.x, at.y).is_some_and(counts);
    Ok(Mask::from_fn(Rect { min: IVec2::ZERO, max: image.size() }, is_set)?.moved(corner))
}

impl Contour {
    fn collider(&self, image: &Image, corner: IVec2) -> Result<Collider, MaskTooLarge> {
        let shape = |frame| match self {
            Self::Filled => filled(image, frame, corner).map(Shape::from),
            Self::NonZero | Self::Drawn(_) => non_zero(image, frame, corner).map(Shape::from),
            Self::Box => pixels(image, frame, corner, |_| true).map(|mask| mask.bounds().into()),
        };
        (0..image.frames().len()).map(shape).collect::<Result<Vec<_>, _>>().map(Collider::frames)
    }
}

type Pictured = Or<(With<Bob>, With<Sprite>, With<Dot>)>;

pub(super) fn give_default(
    shapeless: Query<EntityRef, (Pictured, Without<Collider>, Without<Contour>)>,
    bodies: Res<Bodies>,
    mut commands: Commands,
) {
    for entity in &shapeless {
        if bodies.group_types().any(|group| entity.contains_type_id(group)) {
            commands.entity(entity.id()).try_insert(Contour::default());
        }
    }
}

/// Each image stays beside its collider, so that no other image can come to have its id.
#[derive(Default)]
pub(super) struct Known(
    FxHashMap<(usize, IVec2, std::mem::Discriminant<Contour>), (Image, Collider)>,
);

impl Known {
    const LIMIT: usize = 1024;

    fn collider(
        &mut self,
        contour: &Contour,
        image: &Image,
        corner: IVec2,
    ) -> Result<Collider, MaskTooLarge> {
        let image = if let Contour::Drawn(drawn) = contour { drawn } else { image };
        let key = (image.id(), corner, std::mem::discriminant(contour));
        if let Some((_, collider)) = self.0.get(&key) {
            return Ok(collider.clone());
        }
        if self.0.len() == Self::LIMIT {
            self.0.clear();
        }
        let collider = contour.collider(image, corner)?;
        self.0.insert(key, (image.clone(), collider.clone()));
        Ok(collider)
    }
}

pub(super) fn make_colliders(
    changed: Query<
        (Entity, &Contour, AnyOf<(&Bob, &Sprite, &Dot)>),
        Or<(Changed<Contour>, Changed<Bob>, Changed<Sprite>, Changed<Dot>)>,
    >,
    mut known: Local<Known>,
    mut problems: ResMut<Problems>,
    mut commands: Commands,
) {
    for (entity, contour, (bob, sprite, dot)) in &changed {
        let collider = match picture(bob, sprite) {
            Some((image, area)) => known.collider(contour, image, area.min),
            None => Ok(Collider::new(dot.map_or(Rect::EMPTY, Dot::area))),
        };
        match collider {
            Ok(collider) => drop(commands.entity(entity).try_insert(collider)),
            Err(error) => problems.fail(error),
        }
    }
}

/// Makes scenery with a parallax, and its children, collide where they are seen.
pub(super) fn follow_playfields(
    playfields: Query<(Entity, &Playfield, Option<&TileMap>, Option<&Parallax>)>,
    mut commands: Commands,
) {
    for (entity, playfield, map, known) in &playfields {
        let share =
            playfield.parallax.or(map.map(TileMap::parallax)).unwrap_or(FixedVec2::new(1, 1));
        if share != known.map_or(FixedVec2::new(1, 1), |known| known.0) {
            commands.entity(entity).try_insert(Parallax(share));
        }
    }
}

pub(super) fn refuse_repeating_tiles(
    tiles: Query<(Entity, Option<&ChildOf>), With<Tiles>>,
    playfields: Query<&Playfield>,
    mut problems: ResMut<Problems>,
) {
    let owners =
        tiles.iter().flat_map(|(entity, parent)| [Some(entity), parent.map(ChildOf::parent)]);
    if playfields.iter_many(owners.flatten()).flatten().any(|playfield| playfield.repeats.any()) {
        problems.fail(
            "a `Playfield` that repeats has tiles that collide, and only their first copy would. Take \
             its map out of the rules' groups, or make the map long enough not to repeat.",
        );
    }
}

impl Reload for Contour {
    fn reloaded(&self) -> Result<Option<Self>, ArtError> {
        let Self::Drawn(image) = self else { return Ok(None) };
        Ok(image.newer()?.map(Self::Drawn))
    }
}
