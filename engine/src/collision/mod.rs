//! Shapes, the exact tests between them, and the rules that say which bodies meet.

mod search;
mod shape;

pub use search::Search;
pub use shape::{
    Mask, MaskTooLarge, Moment, Part, Polyline, Shape, Touch, overlap, pixel_steps, sweep,
};
