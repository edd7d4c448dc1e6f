//! Layers out of their groups.

use super::element::Element;
use crate::art::blend::{Blend, scale};
use crate::math::IVec2;
use crate::tiles::read::sketch::Layer;
use crate::tiles::read::source::Source;
use crate::tiles::read::{Wanted, colour};
use crate::tiles::stamp::bytes_of;
use glam::{BVec2, Vec2, vec2};

/// A layer, with what it takes from the groups around it.
#[derive(Clone)]
pub struct Chosen<'a> {
    pub element: &'a Element,
    pub layer: Layer,
    pub offset: IVec2,
}

/// The layers that are `wanted`, from the lowest.
pub fn choose<'a>(
    map: &'a Element,
    wanted: &Wanted,
    source: &mut Source,
) -> Result<Vec<Chosen<'a>>, String> {
    let root = Chosen { element: map, layer: Layer::default(), offset: IVec2::ZERO };
    let mut all = Vec::new();
    root.gather(wanted, false, &mut all, source)?;
    wanted.check_layers(&all.iter().map(|(it, _)| it.element.text("name")).collect::<Vec<_>>())?;
    Ok(all.into_iter().filter(|(_, is_wanted)| *is_wanted).map(|(layer, _)| layer).collect())
}

impl<'a> Chosen<'a> {
    fn gather(
        &self,
        wanted: &Wanted,
        is_wanted: bool,
        all: &mut Vec<(Self, bool)>,
        source: &mut Source,
    ) -> Result<(), String> {
        let is_layer = |tag: &str| matches!(tag, "layer" | "objectgroup" | "imagelayer" | "group");
        for element in self.element.children.iter().filter(|child| is_layer(&child.tag)) {
            let is_wanted = is_wanted || wanted.has_layer(element.text("name"));
            let inner = self.inner(element, source)?;
            source.allowance.spend(size_of::<Self>() + bytes_of(&inner.layer.properties))?;
            all.push((inner.clone(), is_wanted));
            inner.gather(wanted, is_wanted, all, source)?;
        }
        Ok(())
    }

    fn inner(&self, element: &'a Element, source: &Source) -> Result<Self, String> {
        let outer = &self.layer;
        let mut tint = colour(element.text("tintcolor")).unwrap_or([255; 4]);
        tint[3] = scale(tint[3], (element.number("opacity", 1.0)? * 255.0).round() as u8);
        let blend = match element.text("mode") {
            "" => outer.blend,
            mode => serde_json::from_value(mode.into()).unwrap_or_else(|_| {
                source.note(
                    element.error(format!("has the unknown mode {mode:?}, so is drawn plain")),
                );
                Blend::Normal
            }),
        };
        let parallax = vec2(element.number("parallaxx", 1.0)?, element.number("parallaxy", 1.0)?);
        let repeats = ["repeatx", "repeaty"].map(|name| element.flag(name) == Some(true));
        let mut properties = outer.properties.clone();
        properties.extend(element.properties());
        let layer = Layer {
            name: element.text("name").into(),
            visible: outer.visible && element.flag("visible") != Some(false) && tint[3] > 0,
            tint: [0, 1, 2, 3].map(|channel| scale(outer.tint[channel], tint[channel])),
            blend,
            parallax: (outer.parallax * parallax).clamp(Vec2::splat(-256.0), Vec2::splat(256.0)),
            repeats: BVec2::from(repeats) & BVec2::splat(element.tag == "imagelayer"),
            solid: element.solid()?.or(outer.solid),
            properties,
            placed: Vec::new(),
        };
        let offset = self.offset + element.pixels(["offsetx", "offsety"], IVec2::ZERO)?;
        let limit = IVec2::splat(1 << 24);
        Ok(Self { element, layer, offset: offset.clamp(-limit, limit) })
    }
}
