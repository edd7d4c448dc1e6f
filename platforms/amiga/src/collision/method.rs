//! Choosing how a rule tests pixels.

use std::fmt;

/// A way to run a rule's exact test. All but the bare register find the same contacts.
///
/// ```
/// # use beamtime_amiga::prelude::*;
/// # #[derive(Component)] struct Ship;
/// # #[derive(Component)] struct Rock;
/// # let mut app = App::new();
/// # app.add_plugins(Amiga::default());
/// let diamond = Image::from_rows("diamond", &[".#.", "###", ".#."])?;
/// app.add_collision_rule(Rule::<Ship, Rock>::new().test(Method::Bzero));
/// app.world_mut().spawn((Ship, Bob::new(&diamond), Position::new(50, 50)));
/// app.world_mut().spawn((Rock, Bob::new(&diamond), Position::new(52, 50)));
/// app.update();
/// # let hits = app.world().resource::<Rules>().of::<Ship, Rock>().unwrap().totals().hits;
/// assert_eq!(hits, 1);
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Method {
    /// The 68000 alone: boxes, circles, and masks ANDed a word at a time.
    #[default]
    Shapes,
    /// The 68000 probes the larger mask under each pixel of the smaller. Made for points.
    Btst,
    /// Where the boxes of two masks overlap, the blitter ANDs them.
    Bzero,
    /// The same through an off-screen buffer: two blits and a clear.
    BzeroOffScreen,
    /// The display chip notes overlaps as it shows the picture. Hits come a tick late, and only
    /// from the display window. Boxes and BZERO name the entities, and test what the chip cannot see.
    Clxdat,
    /// The register with no pixel test behind it: when its bit is set, every pair whose boxes meet
    /// is a hit. It misses what passes between two pictures, or through a colour-0 hole.
    BareClxdat,
}

impl Method {
    /// Every method.
    pub const ALL: [Self; 6] = [
        Self::Shapes,
        Self::Btst,
        Self::Bzero,
        Self::BzeroOffScreen,
        Self::Clxdat,
        Self::BareClxdat,
    ];

    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Shapes => "shapes",
            Self::Btst => "btst",
            Self::Bzero => "bzero",
            Self::BzeroOffScreen => "bzero-off-screen",
            Self::Clxdat => "clxdat",
            Self::BareClxdat => "clxdat-bare",
        }
    }

    /// Its place in the routines' table of `methods`.
    pub(super) fn number(self) -> u32 {
        match self {
            Self::Shapes => 0,
            Self::Btst => 1,
            Self::Bzero | Self::Clxdat | Self::BareClxdat => 2,
            Self::BzeroOffScreen => 3,
        }
    }

    pub(super) fn uses_the_blitter(self) -> bool {
        !matches!(self, Self::Shapes | Self::Btst)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
