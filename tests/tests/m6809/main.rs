//! The 6809 assembler, against a table of instructions and against a public assembler.

use beamtime_tests::asm80;
use beamtime_vectrex::assembler::{Assembler, Piece, SourceError};
use std::collections::HashSet;

const READS: &str = "suba subb cmpa cmpb sbca sbcb anda andb bita bitb lda ldb eora eorb adca adcb \
    ora orb adda addb subd addd cmpd cmpx cmpy cmpu cmps ldd ldx ldy ldu lds";
const WRITES: &str =
    "sta stb std stx sty stu sts jsr jmp neg com lsr ror asr asl rol dec inc tst clr";
const INHERENT: &str = "nega negb coma comb lsra lsrb rora rorb asra asrb asla aslb rola rolb deca \
    decb inca incb tsta tstb clra clrb nop daa sex abx mul rts";
const BRANCHES: &str = "bra brn bhi bls bhs blo bne beq bvc bvs bpl bmi bge blt bgt ble bsr";
/// With the offsets that the table uses.
const INDEXED: &str = ",x a,x b,x d,x ,x++ ,--x $100,x 5,x $20,x ,x+ ,-x \
    [,x] [a,x] [b,x] [d,x] [,x++] [,--x] [$100,x] [4,x] [$2000]";

fn assemble(source: &str) -> Result<Piece, SourceError> {
    Assembler::default().assemble(source, 0, |_| 0xC880)
}

/// Each mnemonic with each of its operands, with X as the index.
fn instructions() -> Vec<(&'static str, &'static str)> {
    let forms = [
        (READS, "#$12 <$10 $2000"),
        (READS, INDEXED),
        (WRITES, "<$10 $2000"),
        (WRITES, INDEXED),
        ("leax leay leas leau", INDEXED),
        ("orcc andcc", "#$12"),
        ("tfr exg", "a,b"),
        ("pshs puls", "cc,d,u dp,pc"),
        ("pshu pulu", "a,y,s b,x"),
        (INHERENT, ""),
    ];
    let all = |(names, operands): (&'static str, &'static str)| {
        names.split(' ').flat_map(move |name| operands.split(' ').map(move |it| (name, it)))
    };
    forms.into_iter().flat_map(all).collect()
}

/// An instruction's opcode with any postbyte, and its length.
fn form(bytes: &[u8]) -> (Vec<u8>, usize) {
    let prefix = usize::from(matches!(bytes[0], 0x10 | 0x11));
    let postbyte = matches!(bytes[prefix], 0x30..=0x37 | 0x60..=0x6F | 0xA0..=0xAF | 0xE0..=0xEF);
    (bytes[..prefix + 1 + usize::from(postbyte)].to_vec(), bytes.len())
}

#[test]
fn every_instruction_has_the_opcode_of_the_reference_table() {
    let row = |line: &str| {
        let [hex, _, _, label] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        let bytes: Vec<_> = (0..hex.len()).step_by(2).map(byte).collect();
        (label.split(' ').next().unwrap().to_lowercase(), form(&bytes))
    };
    let table = include_str!("../../vectors/vectrex/cpu_cycles.tsv");
    let reference: HashSet<_> = table.lines().skip(1).map(row).collect();
    for (name, operand) in instructions() {
        let bytes = assemble(&format!("{name} {operand}")).unwrap().bytes;
        assert!(reference.contains(&(name.into(), form(&bytes))), "{name} {operand}: {bytes:02X?}");
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let far = format!("beq end\nfcb {}\nend:", ["0"; 128].join(","));
    for (source, reason) in [
        ("nop\n bra lost", "line 2, `bra lost`: `lost` is not defined"),
        (&far, "128 bytes away"),
        ("lda #256", "does not fit 8 bits"),
        ("sta #1", "no such mode"),
        ("twice: nop\ntwice: nop", "defined twice"),
        ("first: bra @end\nsecond:\n@end: rts", "`@end` is not defined"),
    ] {
        let message = assemble(source).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn a_text_can_be_assembled_again_with_other_constants() {
    let mut assembler = Assembler::default();
    let mut with = |speed: i32| {
        let source =
            format!("speed equ {speed}\nstep:\n.if speed\n adda #speed*2\n.else\n nop\n.endif");
        assembler.assemble(&source, 0, |_| 0).unwrap().bytes
    };
    assert_eq!([with(3), with(0)], [vec![0x8B, 6], vec![0x12]]);
}

#[test]
#[ignore = "needs asm80"]
fn asm80_assembles_the_listing_to_the_same_bytes() {
    let mut source = String::from("; A comment\nvariable: rmb 2\nnone equ 0\nround:\n");
    for base in ["x", "y", "u", "s"] {
        for (name, operand) in instructions() {
            let operand =
                if name.starts_with('p') { operand.into() } else { operand.replace('x', base) };
            source += &format!("{name} {operand} ; a note\n");
        }
        for offset in ["-300", "-129", "-128", "-17", "-16", "15", "16", "127", "128", "none", "x1"]
        {
            source += &format!("lda {offset},{base}\n");
        }
    }
    for name in BRANCHES.split(' ') {
        source +=
            &format!("to_{name}: {name} to_{name}\n{name} @on\nl{name} round\n@on: l{name} x1\n");
    }
    for value in ["round", "round+3", "x1-2", "variable+1", "@0"] {
        source += &format!("ldx #{value}\nlda <{value}\njmp {value}\nfdb {value},-3\n");
    }
    source += "x1: lda #-3\nldd #(2+%101)*256-1\nfcb 1,-2,variable/256\n";
    let mut assembler = Assembler::default();
    let first = assembler.assemble(&source, 0, |_| 0xC880).unwrap();
    let second = assembler.assemble(&source, first.bytes.len() as u16, |_| 0xC890).unwrap();

    let theirs = asm80(&format!(" org 0\n{}{}", first.listing, second.listing));

    let ours = [first.bytes, second.bytes].concat();
    let first_difference = theirs.iter().zip(&ours).position(|(a, b)| a != b);
    assert_eq!((first_difference, theirs.len()), (None, ours.len()));
}
