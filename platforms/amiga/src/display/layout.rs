//! The display mode.

use super::{DisplayError, Field};
use beamtime::math::{Rect, rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub planes: u8,
    pub dual: bool,
    /// The playfield's lines.
    pub height: i32,
    /// The panel's lines.
    pub panel: i32,
    pub panel_planes: u8,
    /// Whether blank playfields are wiped whole.
    pub clearing: bool,
}

impl Layout {
    pub const WIDTH: i32 = 320;
    pub const MAX_LINES: i32 = 256;

    pub fn checked(self) -> Result<Self, DisplayError> {
        let Self { planes, height, panel, .. } = self;
        let fewest = 1 + u8::from(self.dual);
        if !(fewest..=6).contains(&planes) {
            Err(DisplayError::Planes { planes, fewest })
        } else if height < 1 || panel < 0 || height.saturating_add(panel) > Self::MAX_LINES {
            Err(DisplayError::Lines { height, panel })
        } else if !(1..=5).contains(&self.panel_planes) {
            Err(DisplayError::PanelPlanes { planes: self.panel_planes })
        } else {
            Ok(self)
        }
    }

    /// The black lines at the top of the panel. The copper needs one to load over four colours.
    pub fn panel_gap(self) -> i32 {
        (self.panel > 0 && self.panel_planes > 2).into()
    }

    /// The playfield's part of the screen.
    pub fn window(self) -> Rect {
        rect(0, 0, Self::WIDTH, self.height)
    }

    /// The playfield and the panel.
    pub fn screen(self) -> Rect {
        rect(0, 0, Self::WIDTH, self.height + self.panel)
    }

    /// The playfields that there are. The front one has the odd planes.
    pub fn fields(self) -> &'static [Field] {
        if self.dual { &[Field::Front, Field::Back] } else { &[Field::Front] }
    }

    /// The playfield that shows what is meant for `field`.
    pub fn resolve(self, field: Field) -> Field {
        if self.dual { field } else { Field::Front }
    }

    /// The planes of one playfield.
    pub fn depth(self, field: Field) -> u8 {
        match field {
            _ if !self.dual => self.planes,
            Field::Front => self.planes.div_ceil(2),
            Field::Back => self.planes / 2,
        }
    }
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            planes: 5,
            dual: false,
            height: Self::MAX_LINES,
            panel: 0,
            panel_planes: 2,
            clearing: false,
        }
    }
}
