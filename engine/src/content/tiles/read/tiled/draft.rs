//! An object as its file describes it.

use super::data::parse_id;
use super::element::Element;
use crate::tiles::figure::{Figure, turn};
use crate::tiles::tile::Properties;
use glam::{Affine2, Vec2, vec2};

/// An object about its own position, before it is turned.
#[derive(Clone, Default)]
pub struct Draft {
    pub name: String,
    pub class: String,
    pub size: Vec2,
    pub degrees: f32,
    pub form: Form,
    pub tile: Option<u32>,
    pub hidden: bool,
    pub solid: Option<bool>,
    pub properties: Properties,
}

#[derive(Clone, Default)]
pub enum Form {
    #[default]
    Box,
    Ellipse,
    Capsule,
    Points(Figure),
}

impl Draft {
    pub fn amended(mut self, element: &Element) -> Result<Self, String> {
        let (name, class) = (element.text("name"), element.class());
        for (field, text) in [(&mut self.name, name), (&mut self.class, class)] {
            if !text.is_empty() {
                *field = text.into();
            }
        }
        let [width, height] = self.size.to_array();
        self.size = vec2(element.number("width", width)?, element.number("height", height)?);
        self.degrees = element.number("rotation", self.degrees)?;
        let tile = element.attribute("gid").map(parse_id).transpose();
        self.tile =
            tile.map_err(|reason| element.error(reason))?.or(self.tile).filter(|&id| id > 0);
        self.hidden = element.flag("visible").map_or(self.hidden, |visible| !visible);
        self.solid = element.solid()?.or(self.solid);
        for child in &element.children {
            let points = || {
                let points = child.text("points").split_whitespace().map(point);
                points.collect::<Option<_>>().ok_or_else(|| child.error("has a bad point"))
            };
            match child.tag.as_str() {
                "ellipse" => self.form = Form::Ellipse,
                "capsule" => self.form = Form::Capsule,
                "polygon" => self.form = Form::Points(Figure::polygon(points()?)),
                "polyline" => self.form = Form::Points(Figure::line(points()?)),
                "text" => drop(self.properties.insert("text".into(), child.content.clone())),
                _ => {}
            }
        }
        self.properties.extend(element.properties());
        Ok(self)
    }

    pub fn figure(&self) -> Figure {
        let figure = match &self.form {
            Form::Box => Figure::rectangle(self.size),
            Form::Ellipse => Figure::ellipse(self.size),
            Form::Capsule => Figure::rounded(self.size, Vec2::splat(self.size.min_element() / 2.0)),
            Form::Points(figure) => figure.clone(),
        };
        figure.mapped(turn(self.degrees.into()))
    }

    /// As a shape from the collision editor, from the top left corner of its tile.
    pub fn figure_on_tile(&self, element: &Element) -> Result<Figure, String> {
        let at = vec2(element.number("x", 0.0)?, element.number("y", 0.0)?);
        Ok(self.figure().mapped(Affine2::from_translation(at)))
    }
}

fn point(text: &str) -> Option<Vec2> {
    let (x, y) = text.split_once(',')?;
    let at = vec2(x.parse().ok()?, y.parse().ok()?);
    at.is_finite().then(|| at.clamp(Vec2::splat(-1e7), Vec2::splat(1e7)))
}
