//! What happens in a tick, and what it costs. It uses integers only, and knows nothing of pictures,
//! files or windows. Each module uses only those before it in this list:
//!
//! | Module | Job |
//! |---|---|
//! | `math` | Fixed point, angles, boxes and random numbers |
//! | `tick` | The number of a tick, its schedules, the pause and the run's problems |
//! | `budget` | Cycles, bytes, the ledger of a frame and the gate |
//! | `input`, `motion` | Named actions; positions, poses and the paths between them |
//! | `collision` | Shapes, bodies, rules, hits and the audit |
//! | `machine`, `hash` | What a platform says of its machine; the state hash |

pub mod budget;
pub mod collision;
pub mod hash;
pub mod input;
pub mod machine;
pub mod math;
pub mod motion;
pub mod tick;
