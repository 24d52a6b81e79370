//! The public library, held against a listing of every item and signature that was released.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

const LISTING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/library.txt");

fn public_items() -> Vec<String> {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("public-api");
    let mut rustdoc = Command::new(env!("CARGO"));
    rustdoc.args(["rustdoc", "--lib", "--no-default-features", "--target-dir"]).arg(&target);
    rustdoc.args(["--", "-Zunstable-options", "--output-format=json"]);
    assert!(rustdoc.env("RUSTC_BOOTSTRAP", "noughts").status().unwrap().success());
    let builder = public_api::Builder::from_rustdoc_json(target.join("doc/noughts.json"));
    let items = builder.omit_blanket_impls(true).build().unwrap();
    // The two unstable auto traits cannot be named by any program.
    let is_nameable = |item: &String| !item.contains("Freeze") && !item.contains("UnsafeUnpin");
    items.items().map(ToString::to_string).filter(is_nameable).collect()
}

/// A new variant of an exhaustive enum breaks every `match` on it, though the listing only grows.
fn extends_exhaustive_enum(item: &str, released: &BTreeSet<&str>) -> bool {
    let Some(path) = item.strip_prefix("pub ").and_then(|rest| rest.split(['(', ' ']).next())
    else {
        return false;
    };
    let mut parents = path.match_indices("::").map(|(end, _)| &path[..end]);
    parents.any(|parent| released.contains(format!("pub enum {parent}").as_str()))
}

#[test]
#[ignore = "reads rustdoc's JSON, whose format changes with the toolchain"]
fn the_public_library_only_grows() {
    let (items, listing) = (public_items(), fs::read_to_string(LISTING).unwrap());
    let released: BTreeSet<&str> = listing.lines().collect();
    let now: BTreeSet<&str> = items.iter().map(String::as_str).collect();
    let lost: Vec<_> = released.difference(&now).collect();
    assert!(lost.is_empty(), "released items have gone or changed: {lost:#?}");
    let added = now.difference(&released);
    let variants: Vec<_> = added.filter(|item| extends_exhaustive_enum(item, &released)).collect();
    assert!(variants.is_empty(), "exhaustive enums have grown: {variants:#?}");

    if env::var_os("NOUGHTS_LIST_API").is_some() {
        fs::write(LISTING, items.join("\n") + "\n").unwrap();
    }
    assert_eq!(
        now.len(),
        fs::read_to_string(LISTING).unwrap().lines().collect::<BTreeSet<_>>().len(),
        "new public items are promises: list them with NOUGHTS_LIST_API=1"
    );
}
