//! Linking the collision routines, and the places in their tables that the host uses.

use crate::board::Board;
pub(super) use crate::entities::halves;

pub(super) const OWNER: &str = "runtime/collision";

const SOURCE: &str = concat!(
    include_str!("common.s"),
    include_str!("rule.s"),
    include_str!("touch.s"),
    include_str!("lines.s"),
    include_str!("pixels.s"),
    include_str!("maps.s"),
    include_str!("clxdat.s"),
    include_str!("search.s"),
    include_str!("bands.s"),
);

macro_rules! names {
    ($($name:ident),* $(,)?) => {
        /// The value of each name in the source that the host uses.
        #[allow(non_snake_case)]
        #[derive(Clone, Copy)]
        pub(super) struct Names {
            $(pub $name: u32,)*
        }

        impl Names {
            pub fn link(board: &mut Board) -> Self {
                board.link(OWNER, SOURCE);
                Self { $($name: board.address(stringify!($name)),)* }
            }
        }
    };
}

names! {
    run_rule, find_hits, end_contacts, add_contact, break_contact, add_spare_contacts,
    touch, touch_leg, end_legs, find_overlap, choose_search, scan, all_pairs, search_bands, replace_in_bands, fill_bands,
    find_suspects, name_suspects, name_exactly, name_blindly,
    methods, buffer, gave_up, pair_parts,
    RULE, rule_many, rule_bands, rule_method, rule_mode, rule_one_group, rule_first, rule_contacts,
    rule_hits, rule_envelope, rule_reach, rule_window, rule_search,
    CONTACT, contact_key, contact_next_hit, BANDS, SUSPECT, IN_VIEW_BIT, AT_END_BIT, CLXDAT_BIT,
    CIRCLE, LINE, OUTLINE, MASK, PARTS, MAP, CELLS, UNTESTED, PART, part_data, map_parts,
}

/// Stores the words that are not there already, as a charged move for each run of them.
pub(super) fn store_changes(board: &mut Board, address: u32, words: &[u16]) {
    let differs = |&n: &usize| board.word(address + 2 * n as u32) != words[n];
    let changed: Vec<_> = (0..words.len()).filter(differs).collect();
    for run in changed.chunk_by(|one, next| one + 1 == *next) {
        board.store(address + 2 * run[0] as u32, &words[run[0]..][..run.len()]);
    }
}
