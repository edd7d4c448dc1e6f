//! Where the display chip sees a body, and whether it sees all of it.

use crate::chips::{Clxcon, Clxdat};
use crate::{Bob, Chipset, Dot, Field, Placement, Playfield, Sprite};
use beamtime::collision::Body;
use beamtime::prelude::*;

/// Says that an entity's collider is a piece of the scenery in this playfield, for CLXDAT rules.
/// The entity that has the [`Playfield`] needs none, and nor do the `Tiles` of its map.
///
/// ```
/// # use beamtime_amiga::prelude::*;
/// # #[derive(Component)] struct Ship;
/// # #[derive(Component)] struct Wall;
/// # let mut app = App::new();
/// # app.add_plugins(Amiga::default());
/// let rock = Image::from_fn("rock", ivec2(320, 256), |x, _| Some(u8::from(x >= 100)))?;
/// let ship = Image::from_rows("ship", &["####"; 4])?;
/// app.add_collision_rule(Rule::<Ship, Wall>::new().test(Method::Clxdat));
/// app.world_mut().spawn(Playfield::new(&rock));
/// app.world_mut().spawn((Wall, Terrain(Field::Front), Collider::new(rect(100, 0, 220, 256))));
/// app.world_mut().spawn((Ship, Sprite::new(&ship), Position::new(95, 50), Velocity::new(1, 0)));
/// (0..8).for_each(|_| app.update());
/// # let hits = app.world().resource::<Rules>().of::<Ship, Wall>().unwrap().totals().hits;
/// assert_eq!(hits, 1);
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terrain(pub Field);

/// The part of the display that a body is drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// Bit n is set for channel n. A sprite that does not show has none.
    Sprite {
        channels: u8,
    },
    /// A bob or a dot. Bit n is set if it has pixels of the value n.
    Drawn {
        field: Field,
        values: u64,
    },
    Scenery {
        field: Field,
    },
}

impl Source {
    const UNSEEN: Self = Self::Sprite { channels: 0 };

    pub fn of(body: &Body, world: &World, chipset: &Chipset) -> Result<Self, String> {
        // One that was despawned after the bodies were read is not in the picture.
        let Ok(entity) = world.get_entity(body.entity) else { return Ok(Self::UNSEEN) };
        let shown = |field| if chipset.video().dual { field } else { Field::Front };
        let map =
            entity.get::<ChildOf>().filter(|_| entity.contains::<Tiles>()).map(ChildOf::parent);
        // A map that has layers behind it takes the front playfield, whichever it asked for.
        let field_of =
            |owner: Entity| match (world.get::<Playfield>(owner)?, chipset.placement(owner)) {
                (_, Some(Placement::Playfield { field, .. })) => Some(field),
                (playfield, _) => Some(playfield.field),
            };
        let scenery = field_of(body.entity).or_else(|| field_of(map?));
        if let Some(field) = entity.get::<Terrain>().map(|terrain| terrain.0).or(scenery) {
            return Ok(Self::Scenery { field: shown(field) });
        }
        let drawn =
            entity.get::<Bob>().map(|bob| bob.field).or(entity.get::<Dot>().map(|dot| dot.field));
        match (chipset.placement(body.entity), drawn) {
            (Some(Placement::Sprite { channels }), _) => Ok(Self::Sprite { channels }),
            // A sprite that found no channel, and is drawn as a bob, is tested in software.
            (_, None) if entity.contains::<Sprite>() => Ok(Self::UNSEEN),
            (Some(Placement::Playfield { field, values }), _) => Ok(Self::Drawn { field, values }),
            (None, Some(field)) => Ok(Self::Drawn { field: shown(field), values: 0 }),
            (None, None) => Err(format!(
                "CLXDAT sees only what is drawn, and the body at {} has no Sprite, Bob, Dot, \
                 Playfield or Terrain. Give it one, or use Method::Bzero.",
                body.at
            )),
        }
    }

    pub fn field(self) -> Option<Field> {
        match self {
            Self::Sprite { .. } => None,
            Self::Drawn { field, .. } | Self::Scenery { field } => Some(field),
        }
    }

    pub fn channels(self) -> u8 {
        if let Self::Sprite { channels } = self { channels } else { 0 }
    }

    /// The pairs of sprite channels that it is in.
    pub fn groups(self) -> impl Iterator<Item = u8> + Clone {
        (0..4).filter(move |group| self.channels() >> (2 * group) & 3 != 0)
    }

    /// The bits that an overlap with `other` can set.
    pub fn bits_with(self, other: Self) -> Clxdat {
        let all =
            |bits: &mut dyn Iterator<Item = Clxdat>| bits.fold(Clxdat::NONE, |all, bit| all | bit);
        match (self.field(), other.field()) {
            (Some(_), Some(_)) => Clxdat::PLAYFIELDS,
            (Some(_), None) => other.bits_with(self),
            (None, Some(Field::Front)) => all(&mut self.groups().map(Clxdat::odd_planes)),
            (None, Some(Field::Back)) => all(&mut self.groups().map(Clxdat::even_planes)),
            (None, None) => all(&mut self
                .groups()
                .flat_map(|one| other.groups().map(move |two| Clxdat::sprites(one, two)))),
        }
    }
}

/// This tick's picture, under a setting of CLXCON.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub chipset: &'a Chipset,
    /// For each playfield, the planes that must be set.
    pub planes: [u8; 2],
}

impl View<'_> {
    /// The setting that compares those planes, and lets the odd sprites among `channels` take part.
    pub fn clxcon(self, channels: u8) -> Clxcon {
        let planes = [Field::Front, Field::Back].into_iter().flat_map(|field| self.compared(field));
        let clxcon = planes.fold(Clxcon(0), |clxcon, plane| clxcon.compare(plane as u8 + 1, true));
        (0..4)
            .filter(|group| channels & 2 << (2 * group) != 0)
            .fold(clxcon, Clxcon::with_odd_sprite)
    }

    /// Whether every pixel that `body` has in `area` of the world counts for the register.
    pub fn sees(self, body: &Body, source: Source, area: Rect) -> bool {
        let camera = self.chipset.window().min;
        let area = area.intersection(self.chipset.window());
        pixel_words(body, area)
            .into_iter()
            .all(|(at, pixels)| pixels & !self.counted(source, at - camera) == 0)
    }

    /// Which of the 16 pixels from `at` on the screen are present for `source`.
    fn counted(self, source: Source, at: IVec2) -> u16 {
        let (video, ram) = (self.chipset.video(), self.chipset.ram());
        if let Some(field) = source.field() {
            return self.compared(field).fold(!0, |set, plane| set & video.pixels(ram, plane, at));
        }
        let own =
            video.sprites.iter().filter(|sprite| source.channels() >> sprite.channel & 1 == 1);
        own.filter(|sprite| sprite.area().overlaps(rect(at.x, at.y, 16, 1))).fold(
            0,
            |set, sprite| {
                let [data, datb] = sprite.row(at.y);
                set | (u64::from(data | datb) << (16 + at.x - sprite.position.x) >> 16) as u16
            },
        )
    }

    /// The indices of the display's planes that are compared for `field`.
    fn compared(self, field: Field) -> impl Iterator<Item = usize> {
        let (planes, dual) = (self.planes[field as usize], self.chipset.video().dual);
        let own = (0..6).filter(move |plane| planes >> plane & 1 == 1);
        own.map(move |plane| if dual { 2 * plane + field as usize } else { plane })
    }
}

/// The planes that are set in all the coloured pixels of `body`; `None` if it has no such pixel.
/// Scenery is looked at only in `area`.
pub(super) fn common_planes(
    body: &Body,
    source: Source,
    area: Rect,
    chipset: &Chipset,
) -> Option<u8> {
    let both = |one: u8, other: u8| one & other;
    match source {
        Source::Sprite { .. } => None,
        Source::Drawn { values, .. } => {
            (1..64).filter(|value| values >> value & 1 == 1).reduce(both)
        }
        Source::Scenery { field } => {
            let points = pixel_words(body, area).into_iter().flat_map(|(at, pixels)| {
                (0..16).filter(move |x| pixels << x >> 15 == 1).map(move |x| at + ivec2(x, 0))
            });
            points
                .map(|at| chipset.scenery_value(field, at))
                .filter(|&value| value != 0)
                .reduce(both)
        }
    }
}

/// The pixels of `body` in `area` of the world, 16 at a time. Only masks and boxes are exact: any
/// other part counts as its whole box.
fn pixel_words(body: &Body, area: Rect) -> Vec<(IVec2, u16)> {
    let mut words = Vec::new();
    for piece in body.pieces_in(area) {
        for part in piece.shape.parts() {
            let Rect { min, max } = part.bounds().moved(piece.at).intersection(area);
            let starts =
                (min.y..max.y).flat_map(|y| (min.x..max.x).step_by(16).map(move |x| ivec2(x, y)));
            words.extend(starts.map(|at| {
                let inside = !u16::MAX.unbounded_shr((max.x - at.x) as u32);
                let pixels =
                    if let Part::Mask(mask) = part { mask.word(at - piece.at) >> 48 } else { !0 };
                (at, inside & pixels as u16)
            }));
        }
    }
    words
}
