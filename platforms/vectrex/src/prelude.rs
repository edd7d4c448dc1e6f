//! Everything that a Vectrex game needs, the engine's prelude included.

pub use crate::draw::{Angles, DrawError, DrawMethod, Frames, Intensity, Text};
pub use crate::{Console, SCREEN, Sound, Svg, SvgSize, VectorShape, Vectrex};
pub use beamtime::prelude::*;
