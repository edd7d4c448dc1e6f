//! The 6809 assembler, against a table of cycle counts and against a public assembler.

use beamtime_tests::asm80;
use beamtime_vectrex::m6809::{Asm, AsmError, Index, Label, Operand, Register, dir, ext, imm};
use std::collections::HashMap;

type WithOperand = for<'a> fn(&'a mut Asm, Operand) -> &'a mut Asm;
type Branch = for<'a> fn(&'a mut Asm, Label) -> &'a mut Asm;

macro_rules! methods {
    ($($name:ident)*) => { [$((stringify!($name), Asm::$name as _)),*] };
}

/// The indexed operands, with the offsets that the table uses.
fn indexed(base: Index) -> Vec<Operand> {
    let both = [
        base.at(0),
        base.plus_a(),
        base.plus_b(),
        base.plus_d(),
        base.inc2(),
        base.dec2(),
        base.at(0x100),
    ];
    let direct = [base.at(5), base.at(0x20), base.inc(), base.dec(), base.at(4).indirect()];
    both.into_iter()
        .chain(both.map(Operand::indirect))
        .chain(direct)
        .chain([ext(0x2000).indirect()])
        .collect()
}

/// Calls `check` with each mnemonic's name and a function that appends one form of it.
fn each_instruction(base: Index, mut check: impl FnMut(&str, &dyn Fn(&mut Asm))) {
    let reads: [(_, WithOperand); 29] = methods!(suba subb cmpa cmpb sbca sbcb anda andb bita bitb lda ldb eora adca
        ora orb adda addb subd addd cmpd cmpx cmpy cmpu ldd ldx ldy ldu lds);
    let writes: [(_, WithOperand); 12] = methods!(sta stb std stx sty stu sts jsr dec inc jmp clr);
    let addresses: [(_, WithOperand); 4] = methods!(leax leay leas leau);
    let flags: [(_, WithOperand); 1] = methods!(orcc);
    for (methods, operands) in [
        ([&reads[..], &flags].concat(), vec![imm(0x12)]),
        ([&reads[..], &writes].concat(), vec![dir(0x10), ext(0x2000)]),
        ([&reads[..], &writes, &addresses].concat(), indexed(base)),
    ] {
        for (name, method) in methods {
            operands.iter().for_each(|operand| check(name, &|asm| _ = method(asm, *operand)));
        }
    }
    let inherent: [(_, fn(&mut Asm) -> &mut Asm); 20] = methods!(nega negb coma comb lsra lsrb rorb aslb deca decb inca incb tsta tstb
        clra clrb nop abx mul rts);
    inherent.iter().for_each(|(name, method)| check(name, &|asm| _ = method(asm)));
    check("tfr", &|asm| _ = asm.tfr(Register::A, Register::B));
    check("pshs", &|asm| _ = asm.pshs(&[Register::Cc, Register::D, Register::U]));
    check("puls", &|asm| _ = asm.puls(&[Register::Dp, Register::Pc]));
    check("pshu", &|asm| _ = asm.pshu(&[Register::A, Register::Y, Register::S]));
    check("pulu", &|asm| _ = asm.pulu(&[Register::B, Register::X]));
}

fn branches() -> [(&'static str, Branch); 15] {
    methods!(bra brn bhi bls bhs blo bne beq bvs bpl bmi bge blt bgt ble)
}

/// The bytes that decide an instruction's cycles: its opcode, its length and any postbyte.
fn timing_key(bytes: &[u8]) -> (Vec<u8>, usize) {
    let prefix = usize::from(matches!(bytes[0], 0x10 | 0x11));
    let postbyte = matches!(bytes[prefix], 0x30..=0x37 | 0x60..=0x6F | 0xA0..=0xAF | 0xE0..=0xEF);
    (bytes[..prefix + 1 + usize::from(postbyte)].to_vec(), bytes.len())
}

/// The fewest cycles and the label of each row of the table.
fn reference() -> HashMap<(Vec<u8>, usize), (u32, &'static str)> {
    let mut rows = HashMap::new();
    for line in include_str!("../../vectors/vectrex/cpu_cycles.tsv").lines().skip(1) {
        let [hex, _, cycles, label] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let row = (cycles.parse().unwrap(), label);
        let known = rows.entry(timing_key(&from_hex(hex))).or_insert(row);
        *known = row.min(*known);
    }
    rows
}

fn from_hex(hex: &str) -> Vec<u8> {
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect()
}

#[test]
fn every_instruction_has_the_opcode_and_cycles_of_the_reference_table() {
    let reference = reference();
    each_instruction(Index::X, |name, append| {
        let mut asm = Asm::new();
        append(&mut asm);
        let program = asm.assemble(0).unwrap();
        let (cycles, label) = reference[&timing_key(program.bytes())];
        assert_eq!(label.split(' ').next().unwrap(), name.to_uppercase());
        assert_eq!(asm.cycles().0, cycles, "{}", program.source());
    });
}

#[test]
fn a_branch_is_long_only_when_its_target_is_out_of_reach() {
    for (gap, start) in [(127, &[0x27, 127][..]), (128, &[0x10, 0x27, 0, 128])] {
        let mut asm = Asm::new();
        let target = asm.label("target");
        asm.beq(target).bytes(vec![0; gap]).place(target);
        assert!(asm.assemble(0).unwrap().bytes().starts_with(start));
    }
}

#[test]
fn a_label_with_no_place_is_named() {
    let mut asm = Asm::new();
    let lost = asm.label("lost");
    asm.bra(lost);
    assert_eq!(asm.assemble(0).unwrap_err(), AsmError::Misplaced { name: "lost".into(), times: 0 });
}

#[test]
#[ignore = "needs asm80"]
fn asm80_assembles_the_source_to_the_same_bytes() {
    let mut asm = Asm::new();
    let (start, end, variable) =
        (asm.here("x"), asm.label("round"), asm.equate("variable", 0xC880));
    asm.comment("Two lines\nof comment");
    for base in [Index::X, Index::Y, Index::U, Index::S] {
        each_instruction(base, |_, append| append(&mut asm));
        for offset in [-300, -129, -128, -17, -16, -1, 15, 16, 127, 128, 300] {
            asm.lda(base.at(offset)).note("a note");
        }
    }
    for (name, branch) in branches() {
        let (behind, ahead) = (asm.here(name), asm.label(name));
        [start, behind, ahead, end].into_iter().for_each(|target| _ = branch(&mut asm, target));
        asm.place(ahead);
    }
    for value in [start + 0, start + 3, end - 2, variable + 1] {
        asm.ldx(imm(value)).ldb(imm(value)).lda(dir(value)).jmp(ext(value)).lda(Index::X.at(value));
        asm.words([value]);
    }
    asm.lda(imm(-3)).ldd(imm(-3)).bytes(0..=255).place(end).rts();
    let program = asm.assemble(0).unwrap();

    let bytes = asm80(&program.source());

    let first_difference = bytes.iter().zip(program.bytes()).position(|(a, b)| a != b);
    assert_eq!((first_difference, bytes.len()), (None, program.bytes().len()));
}
