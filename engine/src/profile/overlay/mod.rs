//! The profiler's face: drawn on the CPU, the same in a window, a screenshot and a GIF.
#![expect(dead_code, reason = "nothing shows the pages yet")]

pub mod colour;
mod font;
mod marks;
mod page;
mod panel;

pub use marks::Marks;
pub use page::{AddPage, Page};
pub use panel::Panel;
