//! The places in a record and a pool that the host uses. A test holds them to `record.s`.

pub const X: u32 = 0;
pub const NEXT: u32 = 4;
pub const LAST_X: u32 = 6;
pub const PART: u32 = 10;
pub const FRACTION: u32 = 30;
pub const VELOCITY: u32 = 34;
pub const TIMER: u32 = 42;
pub const LIFE: u32 = 46;
pub const WAIT: u32 = 48;
pub const STEP: u32 = 52;
pub const RECORD: u16 = 56;
pub const POOL_WRAP: u32 = 6;
pub const POOL: usize = 14;
