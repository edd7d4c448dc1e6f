//! Colour 0 inside a picture, which the chips take for empty space.

use super::contour::{filled, non_zero, picture};
use super::log::Log;
use super::method::Method;
use beamtime::collision::{Body, Groups, overlap};
use beamtime::prelude::*;
use glam::BVec2;
use rustc_hash::FxHashMap;

/// The holes in the picture that an entity shows now, around its position.
pub(super) fn holes_of(entity: EntityRef) -> Option<Shape> {
    let (image, area) = picture(entity.get(), entity.get())?;
    let flip = entity.get::<Flip>().copied().unwrap_or_default();
    let holes = holes(image, entity.get().map_or(0, Animation::frame), area.min)?;
    Some(Shape::from(holes).transformed(BVec2::new(flip.x, flip.y), Angle(0)))
}

fn holes(image: &Image, frame: usize, corner: IVec2) -> Option<Mask> {
    let (whole, coloured) =
        (filled(image, frame, corner).ok()?, non_zero(image, frame, corner).ok()?);
    let holes =
        Mask::from_fn(whole.bounds(), |at| whole.contains(at) && !coloured.contains(at)).ok()?;
    (!holes.bounds().is_empty()).then_some(holes)
}

/// Looks once at each picture that a rule's hardware test depends on.
#[derive(Default)]
pub(super) struct Inspector(FxHashMap<(usize, usize), Image>);

impl Inspector {
    const LIMIT: usize = 1024;

    pub fn inspect(&mut self, groups: &Groups, world: &World, method: Method, log: &Log) {
        for body in groups.a.iter().chain(&groups.b).filter(|body| body.placed || body.reshaped) {
            let Ok(entity) = world.get_entity(body.entity) else { continue };
            let Some((image, _)) = picture(entity.get(), entity.get()) else { continue };
            let frame = entity.get().map_or(0, Animation::frame) % image.frames().len();
            if self.0.len() < Self::LIMIT
                && self.0.insert((image.id(), frame), image.clone()).is_none()
            {
                log.entries().warnings.extend(
                    holes_of(entity).and_then(|holes| warning(image, &holes, body, method)),
                );
            }
        }
    }
}

fn warning(image: &Image, holes: &Shape, body: &Body, method: Method) -> Option<String> {
    let is_covered = overlap(holes, &body.shape, IVec2::ZERO).is_some();
    let effect = match (method, is_covered) {
        (Method::Clxdat, true) => {
            "CLXDAT cannot see them, so its pixels are tested in software instead"
        }
        (Method::Clxdat | Method::BareClxdat, _) => "hits by CLXDAT fall through them",
        (_, true) => return None,
        (_, false) => "hits by BZERO fall through them",
    };
    Some(format!(
        "{} has holes of colour 0 inside it, and {effect}. Paint them in another colour that is \
         also black, or give it a contour of its own: Contour::Filled or Contour::Drawn.",
        image.name()
    ))
}
