#[path = "../../benches/search/signature.rs"]
mod signature;

use noughts::engine::Limits;

/// Accept a new snapshot only with a match that shows the change to be no worse.
#[test]
fn the_timed_search_has_not_changed_unnoticed() {
    insta::assert_snapshot!(signature::signature(&Limits::default().nodes(5000)).unwrap());
}
