use super::*;

struct Anywhere;

impl Room for Anywhere {
    fn variable(&mut self, _: u32) -> u32 {
        0x900
    }

    fn code(&mut self, _: u32) -> u32 {
        0x8000
    }
}

fn words(source: &str) -> Result<Vec<u16>, String> {
    let piece = Assembler::default().assemble(source, &mut Anywhere);
    piece.map(|piece| piece.words).map_err(|error| error.to_string())
}

#[test]
fn each_instruction_gets_its_shortest_form() {
    let source =
        "count: var 2\n move.l #3,d0\n.again: add.w #1,count\n dbra d0,.again\n bra .again";
    assert_eq!(words(source).unwrap(), [0x7003, 0x5278, 0x900, 0x51c8, 0xfffa, 0x60f6]);
}

#[test]
fn a_branch_grows_when_it_cannot_reach() {
    assert_eq!(words(" bne far\n ds.b 126\nfar:").unwrap()[0], 0x667e);
    assert_eq!(words(" bne far\n ds.b 128\nfar:").unwrap()[..2], [0x6600, 130]);
}

#[test]
fn macros_repeats_and_conditions_are_expanded() {
    let source = "row macro\n if \\1>0\n dc.w \\1*2\n endif\n endm\n rept 3\n row \\+\n endr";
    assert_eq!(words(source).unwrap(), [2, 4]);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let error = words(" nop\n and.w a0,d0").unwrap_err();
    assert_eq!(error, "line 2, `and.w a0,d0`: the 68000 has no such instruction");
}
