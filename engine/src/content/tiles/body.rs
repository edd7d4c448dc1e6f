//! Tile maps as bodies that rules and lookups can hit.

use super::{Tile, TileMap};
use crate::collision::{Bodies, CellCollider, Cells, Collider, Mask, Shape};
use crate::math::{Angle, Grid, IVec2, Rect};
use crate::motion::{Flip, Motion, Poses, Position};
use crate::{Problems, Tick};
use bevy_app::prelude::*;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use rustc_hash::FxHashSet;
use std::fmt;
use std::sync::{Arc, OnceLock};

/// Makes some tiles of a [`TileMap`] this entity's collider. The map is its own, or its parent's.
///
/// A tile hits with its collision shape, or else with the outline of its picture and all inside
/// that, or else with its whole cell. A map that is in a rule's group gets [`solid`](Self::solid)
/// by itself. A hit's `cell` says which tile it was.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Hero;
/// # #[derive(Component)] struct Coin;
/// # let tiles = Image::from_fn("rock", ivec2(16, 16), |_, _| Some(1))?;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// let coin = Tile::scenery(0).with_class("coin");
/// let map = TileMap::from_rows(&tiles, &[('o', coin)], &[".oo."])?;
/// app.add_collision_rule(Rule::<Hero, Coin>::new());
/// app.world_mut().spawn((map, children![(Coin, Tiles::class("coin"))]));
/// app.world_mut().spawn((Hero, Collider::new(Shape::point()), Velocity::new(60, 0)));
/// (0..2).for_each(|_| app.update());
/// # let hits = app.world().resource::<Rules>().of::<Hero, Coin>().unwrap().totals().hits;
/// assert_eq!(hits, 2);
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[component(on_remove = stop_colliding)]
#[require(Position)]
pub struct Tiles {
    class: Option<Arc<str>>,
    are_separate: bool,
    are_whole_cells: bool,
}

impl Tiles {
    /// The solid tiles, as one body: a contact lasts for as long as any of them is touched.
    pub fn solid() -> Self {
        Self { class: None, are_separate: false, are_whole_cells: false }
    }

    /// The tiles that [are](Tile::is) of this class. Each has hits of its own, as a coin should.
    pub fn class(class: &str) -> Self {
        Self { class: Some(class.into()), ..Self::solid().separate() }
    }

    /// Makes them one body, as a lake should be.
    pub fn joined(self) -> Self {
        Self { are_separate: false, ..self }
    }

    /// Gives each tile hits of its own, as a brick should have.
    pub fn separate(self) -> Self {
        Self { are_separate: true, ..self }
    }

    /// Lets a tile with no collision shape hit with its whole cell, which is the cheapest to test.
    pub fn whole_cells(self) -> Self {
        Self { are_whole_cells: true, ..self }
    }

    fn includes(&self, tile: &Tile) -> bool {
        self.class.as_ref().map_or(tile.solid, |class| tile.is(class))
    }
}

fn stop_colliding(mut world: DeferredWorld, context: HookContext) {
    world.commands().entity(context.entity).try_remove::<(Collider, CellCollider, Chosen)>();
}

/// The chosen tiles of a map, as they are in one tick.
#[derive(Component, Clone)]
struct Chosen {
    tiles: Tiles,
    map: TileMap,
    tick: Tick,
    is_animated: bool,
    /// The shape of each frame of the tiles' pictures, once something has come near it.
    outlines: Arc<[OnceLock<Shape>]>,
}

impl Chosen {
    fn new(tiles: &Tiles, map: &TileMap, tick: Tick) -> Self {
        let outlines = map.tiles().frames().iter().map(|_| OnceLock::new()).collect();
        let mut chosen =
            Self { tiles: tiles.clone(), map: map.clone(), tick, is_animated: false, outlines };
        let is_animated = chosen.kinds().any(|tile| chosen.changes_shape(tile));
        chosen.is_animated = is_animated;
        chosen
    }

    /// Brings it up to date, in a time that depends only on what has changed. Says whether anything has.
    fn follow(&mut self, tiles: &Tiles, map: &TileMap, tick: Tick) -> bool {
        let changed = map.changed_since(&self.map).filter(|_| *tiles == self.tiles);
        let Some(cells) = changed else {
            *self = Self::new(tiles, map, tick);
            return true;
        };
        self.is_animated |= cells.iter().any(|&cell| self.changes_shape(map.tile(cell)));
        (self.map, self.tick) = (map.clone(), tick);
        self.is_animated || !cells.is_empty()
    }

    fn kinds(&self) -> impl Iterator<Item = &Tile> {
        let all = self.map.kinds().iter().chain(self.map.changes().map(|(_, tile)| tile));
        all.filter(|tile| self.tiles.includes(tile))
    }

    fn changes_shape(&self, tile: &Tile) -> bool {
        let is_outlined = tile.shape.is_none() && !self.tiles.are_whole_cells;
        is_outlined && !tile.animation.is_empty() && self.tiles.includes(tile)
    }

    fn shape_of(&self, tile: &Tile) -> Shape {
        let cell = Rect { min: IVec2::ZERO, max: self.map.tile_size() };
        let outline = |frame: usize| {
            let mask = Mask::non_zero(self.map.tiles().frame(frame)).filled();
            let pixels: i32 = mask.runs(cell).map(|run| run.size().x).sum();
            match pixels {
                0 => cell.into(),
                _ if pixels == mask.bounds().size().element_product() => mask.bounds().into(),
                _ => mask.into(),
            }
        };
        match (&tile.shape, tile.frame_at(self.tick)) {
            (Some(shape), _) => shape.clone(),
            (None, Some(frame)) if !self.tiles.are_whole_cells => {
                self.outlines[frame % self.outlines.len()].get_or_init(|| outline(frame)).clone()
            }
            _ => cell.into(),
        }
    }
}

impl Cells for Chosen {
    fn grid(&self) -> Grid {
        Grid { size: self.map.size(), cell: self.map.tile_size() }
    }

    fn shape(&self, cell: IVec2) -> Option<Shape> {
        let tile = self.map.tile(cell);
        self.tiles.includes(tile).then(|| self.shape_of(tile))
    }

    fn shapes(&self) -> Vec<Shape> {
        self.kinds().map(|tile| self.shape_of(tile)).collect()
    }

    fn are_separate(&self) -> bool {
        self.tiles.are_separate
    }
}

impl fmt::Debug for Chosen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} of {}", self.tiles, self.map.tiles().name())
    }
}

pub(super) fn plugin(app: &mut App) {
    let systems = (give_default, make_colliders).chain();
    app.add_systems(PostUpdate, systems.after(Motion::Follow).before(Motion::Track));
}

fn give_default(
    maps: Query<EntityRef, (With<TileMap>, Without<Collider>, Without<Tiles>)>,
    bodies: Res<Bodies>,
    mut commands: Commands,
) {
    for map in &maps {
        if bodies.group_types().any(|group| map.contains_type_id(group)) {
            commands.entity(map.id()).try_insert(Tiles::solid());
        }
    }
}

fn make_colliders(
    mut entities: Query<(Entity, &Tiles, Option<&ChildOf>, Option<&mut Chosen>, Has<Collider>)>,
    (maps, poses, tick): (Query<&TileMap>, Poses, Res<Tick>),
    mut problems: ResMut<Problems>,
    mut classes_found: Local<FxHashSet<Arc<str>>>,
    mut commands: Commands,
) {
    for (entity, tiles, parent, chosen, has_collider) in &mut entities {
        let map = maps.get(entity).ok().or_else(|| maps.get(parent?.parent()).ok());
        let Some(map) = map else {
            return problems.fail(
                "an entity has `Tiles`, but neither it nor its parent has a `TileMap`. Spawn it as \
                 a child of the map.",
            );
        };
        let (pose, name) = (poses.of(entity), map.tiles().name());
        if (pose.flip, pose.angle()) != (Flip::default(), Angle(0)) || pose.zoom != 1 {
            return problems.fail(format_args!(
                "the map of {name} has a `Flip`, a `Zoom` or a `Rotation`, and its tiles cannot \
                 collide so. Take that off the map and its parents."
            ));
        }
        let colliders =
            |chosen: &Chosen| (Collider::new(map.area()), CellCollider(Arc::new(chosen.clone())));
        if let Some(mut chosen) = chosen {
            if chosen.follow(tiles, map, *tick) && has_collider {
                commands.entity(entity).try_insert(colliders(&chosen));
            }
        } else if has_collider {
            return problems.fail(format_args!(
                "an entity has both a `Collider` and `Tiles` of {name}. Give each an entity of its own."
            ));
        } else {
            let chosen = Chosen::new(tiles, map, *tick);
            if let Some(class) = &tiles.class {
                let message = format!(
                    "no map with `Tiles::class({class:?})` had a tile of that class as it was \
                     spawned. Check its spelling against the tileset or the legend."
                );
                if chosen.kinds().next().is_some() {
                    classes_found.insert(class.clone());
                    problems.withdraw(&message);
                } else if !classes_found.contains(class) {
                    problems.suspect(message);
                }
            }
            commands.entity(entity).try_insert((colliders(&chosen), chosen));
        }
    }
}
