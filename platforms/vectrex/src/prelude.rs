//! Everything that a Vectrex game needs, the engine's prelude included.

pub use crate::draw::{
    Decoration, DrawError, DrawMethod, Frames, Hidden, Intensity, Label, Text, Zoom,
};
pub use crate::{Console, SCREEN, Sound, Svg, SvgSize, VectorShape, Vectrex};
pub use beamtime::prelude::*;
