//! What the game wants shown, as the ECS holds it.

use super::Owner;
use super::backdrop::{self, Backdrops};
use crate::display::{DisplayError, Layout};
use crate::entities::Records;
use crate::{Amiga, Bar, Bob, Copper, Dot, Palette, PanelPicture, Playfield, Sprite, Text};
use beamtime::prelude::*;
use bevy_ecs::system::SystemParam;

pub(super) const ALWAYS_DRAWN: &str = "the panel and a `Playfield` are drawn only where they change, so they \
    cannot be `Decoration`, and are always shown. Take it off them.";

/// An entity that shows, and where it is seen.
pub(crate) struct Seen {
    owner: Owner,
    pub is_decoration: bool,
    pose: Pose,
}

impl Seen {
    pub(super) fn owner(&self) -> Owner {
        self.owner
    }

    pub fn flip(&self) -> Flip {
        self.pose.flip
    }

    pub fn frame(&self) -> usize {
        self.pose.frame
    }

    /// Its position on the screen.
    pub fn at(&self) -> IVec2 {
        self.pose.on_screen
    }

    /// Its position as if nothing scrolled, as in the panel.
    pub fn unscrolled(&self) -> IVec2 {
        self.pose.unscrolled().floor()
    }

    /// Where a box that is measured from its position lies on the screen.
    pub fn place(&self, area: Rect) -> Rect {
        let (flip, mirrored) = (self.flip(), IVec2::ZERO.saturating_sub(area.max));
        let min = IVec2::select(glam::bvec2(flip.x, flip.y), mirrored, area.min);
        Rect { min, max: min.saturating_add(area.size()) }.moved(self.at())
    }

    /// Refuses a picture whose collider would turn or zoom without it.
    pub fn upright(&self, name: &str) -> Result<(), DisplayError> {
        match self.pose.angle() == Angle(0) && self.pose.zoom == 1 {
            true => Ok(()),
            false => Err(DisplayError::Rotated { name: name.into() }),
        }
    }
}

type Marks = (Option<&'static Label>, Has<Decoration>);
type Shown<'w, 's, T> =
    Query<'w, 's, (&'static T, Entity, &'static SpawnOrder, Marks), Without<Hidden>>;

#[derive(SystemParam)]
pub(crate) struct Scene<'w, 's> {
    pub bobs: Shown<'w, 's, Bob>,
    pub dots: Shown<'w, 's, Dot>,
    pub sprites: Shown<'w, 's, Sprite>,
    pub texts: Shown<'w, 's, Text>,
    bars: Shown<'w, 's, Bar>,
    panel_pictures: Shown<'w, 's, PanelPicture>,
    playfields: Query<
        'w,
        's,
        (Entity, Ref<'static, Playfield>, Option<Ref<'static, TileMap>>, Marks),
        Without<Hidden>,
    >,
    poses: Poses<'w, 's>,
    records: Res<'w, Records>,
    pub amiga: Res<'w, Amiga>,
    pub tick: Res<'w, Tick>,
    pub camera: Res<'w, Camera>,
    pub copper: Res<'w, Copper>,
    pub palette: Res<'w, Palette>,
}

/// One thing in the panel.
pub(super) enum PanelItem<'a> {
    Picture(&'a Image),
    Bar(&'a Bar),
    Text(&'a Text),
}

impl PanelItem<'_> {
    pub fn name(&self) -> String {
        match self {
            Self::Picture(image) => image.name().into(),
            Self::Bar(_) => "a `Bar`".into(),
            Self::Text(text) => format!("the text {:?}", text.text),
        }
    }
}

impl Scene<'_, '_> {
    /// Each of `shown` with its pose, oldest first.
    pub(super) fn seen<'a, T: Component>(
        &'a self,
        shown: &'a Shown<T>,
    ) -> impl Iterator<Item = (&'a T, Seen)> {
        let oldest_first = shown.iter().sort_unstable::<&SpawnOrder>();
        oldest_first.map(|(it, entity, &order, (label, is_decoration))| {
            let (pose, label) = (self.poses.of(entity), label.copied());
            let owner = Owner {
                entity,
                order,
                label,
                at: pose.on_screen,
                record: self.records.of(entity).map(u32::from),
            };
            (it, Seen { owner, is_decoration, pose })
        })
    }

    /// What is in the panel, from back to front.
    pub(super) fn panel(&self) -> Vec<(PanelItem<'_>, Seen)> {
        let pictures = self.seen(&self.panel_pictures);
        let texts = self.seen(&self.texts).filter(|(text, _)| text.in_panel);
        let mut items: Vec<_> = pictures
            .map(|(picture, seen)| (PanelItem::Picture(&picture.image), seen))
            .chain(self.seen(&self.bars).map(|(bar, seen)| (PanelItem::Bar(bar), seen)))
            .chain(texts.map(|(text, seen)| (PanelItem::Text(text), seen)))
            .collect();
        items.sort_by_key(|(_, seen)| seen.owner.order);
        items
    }

    pub(super) fn backdrops(&self, layout: Layout) -> Result<Backdrops, DisplayError> {
        let all = self.playfields.iter().map(|(entity, playfield, map, (label, is_decoration))| {
            let (pose, one) = (self.poses.of(entity), FixedVec2::new(1, 1));
            let share = playfield.parallax.or(map.as_deref().map(TileMap::parallax));
            // With no speed of its own it goes where its pose does, as under `OnScreen`.
            let corner = if share.is_none_or(|it| it == one) { pose.at } else { pose.unscrolled() };
            backdrop::Shown {
                entity,
                changed: playfield.is_changed() || map.as_ref().is_some_and(Ref::is_changed),
                playfield: playfield.into_inner(),
                map: map.map(Ref::into_inner),
                label: label.copied(),
                corner: corner.floor(),
                warning: is_decoration.then_some(ALWAYS_DRAWN),
            }
        });
        backdrop::arrange(&all.collect::<Vec<_>>(), layout, &self.camera, *self.tick)
    }
}
