//! The tutorial's blocks are pieces of two programs, so they are compiled as two examples.

#[test]
fn the_tutorials_blocks_add_up_to_its_examples() {
    let blocks = include_str!("../../docs/tutorial.md").split("```rust").skip(1);
    let tutorial = blocks.flat_map(|block| block.lines().take_while(|line| *line != "```"));
    let examples = [
        include_str!("../examples/tutorial_vectrex.rs"),
        include_str!("../examples/tutorial_amiga.rs"),
    ];
    let examples = examples.into_iter().flat_map(|example| example.lines().skip(1));
    let is_code = |line: &&str| !line.is_empty();
    assert_eq!(
        tutorial.filter(is_code).collect::<Vec<_>>(),
        examples.filter(is_code).collect::<Vec<_>>()
    );
}
