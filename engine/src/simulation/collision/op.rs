//! The operations of collision that a machine puts a price on.

/// The operations that the engine's own strategies, tests and contact memory count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// Entering and leaving a rule.
    Rule,
    /// Fetching a body of the first group, and working out its bounds for the tests that follow.
    Body,
    /// One comparison of two bodies on one axis, of their centres or of an edge of each.
    Axis,
    /// Doubling the distance between two centres on one axis.
    Double,
    /// Working out where a pair stands at one moment within the tick.
    Position,
    /// Fetching a body of the second group, and comparing the bounds of the pair.
    Bounds,
    /// Testing two standing parts.
    Overlap,
    /// Sweeping one part against another.
    Sweep,
    /// Remembering a new contact, and sending its hit.
    Start,
    /// Finding that a contact goes on.
    Keep,
    /// Forgetting a contact.
    End,
    /// Putting a hit in its place among others that share a body with it.
    Order,
    /// Working out the time and normal of a hit, for a game that reads them.
    Impact,
    /// Storing one body's path for one tick, while its rule waits.
    Store,
    /// Working out the ends and the box of one stretch of a pair's paths, or the cells under it.
    Leg,
    /// Turning one point of a shape to an angle that it passes through.
    Turn,
    /// Reading one cell of a tile map, and finding its shape.
    Cell,
    /// Putting a body back where it struck, and mirroring its velocity.
    Rebound,
}
