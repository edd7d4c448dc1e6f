//! A small assembler for the Motorola 6809, the Vectrex's CPU.
//!
//! Code is written as method calls on an [`Asm`], and comes out as bytes, as cycle counts and as
//! source text that `asm80` assembles to the same bytes.
//!
//! ```
//! use beamtime_vectrex::m6809::{Asm, Index::X, imm};
//!
//! let mut asm = Asm::new();
//! asm.ldb(imm(8));
//! let next = asm.here("next");
//! asm.clr(X.inc()).decb().bne(next).rts();
//!
//! let program = asm.assemble(0x1000).unwrap();
//! assert_eq!(program.bytes(), [0xC6, 8, 0x6F, 0x80, 0x5A, 0x26, 0xFB, 0x39]);
//! ```
//!
//! It has only the instructions that the routines use.

mod asm;
mod instruction;
mod mnemonics;
mod operand;
mod program;
#[cfg(test)]
pub(crate) mod runner;

pub use asm::Asm;
pub use instruction::Register;
pub use operand::{Index, Label, Operand, Value, dir, ext, imm};
pub use program::{AsmError, Program};
