use super::*;

/// A board at the start of a line on which only refresh takes slots, and has just taken them.
fn board() -> Board {
    let mut board = Board::default();
    board.begin_tick(Slot::at(10, 6), &FixedDma::default());
    board
}

#[test]
fn a_call_pays_for_its_arguments_and_its_jsr() {
    let mut board = board();
    let copy = board.link("test", "result: var 2\n move.w d3,result\n rts");
    assert_eq!(board.call(copy, &[Arg::D(3, 7)]), Cycles(4 + 20 + 12 + 16));
    assert_eq!(board.word(board.address("result")), 7);
}

#[test]
fn a_copy_by_the_blitter_keeps_the_cpu_off_the_bus() {
    let source = "copy: move.w #$09f0,BLTCON0(a6)\n move.w d0,BLTSIZE(a6)\n wait_blit\n rts";
    let time = |words: i32| {
        let mut board = board();
        let copy = board.link("test", source);
        board.call(copy, &[Arg::D(0, 64 + words)])
    };
    assert_eq!(time(50) - time(20), Cycles(30 * 4));
}

#[test]
fn a_block_that_is_given_up_is_used_again() {
    let mut board = board();
    let [first, second] = [10, 20].map(|bytes| board.allocate("test", bytes).unwrap());
    board.release(second);
    board.release(first);
    assert_eq!(board.allocate("test", 40), Some(first));
}
