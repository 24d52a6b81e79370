//! The JSON keys, with their types and meanings.
//!
//! `json.json` holds what a release printed for each command line. Its arrays are cut short, and
//! `"*"` and `-1` stand for any text and any number, where the value itself is no promise.

use serde_json::{Map, Value};

use super::commands::run_line;

pub fn assert_keeps(now: Option<&Value>, released: &Value, path: &str) {
    let now = now.unwrap_or_else(|| panic!("{path} has gone"));
    match released {
        Value::Object(keys) => {
            for (key, value) in keys {
                assert_keeps(now.get(key), value, &format!("{path} .{key}"));
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                assert_keeps(now.get(index), item, &format!("{path}[{index}]"));
            }
        }
        _ if released == "*" => assert!(now.is_string(), "{path} is no text"),
        _ if released == -1 => assert!(now.is_number(), "{path} is no number"),
        _ => assert_eq!(now, released, "{path}"),
    }
}

#[test]
fn every_released_key_keeps_its_meaning() {
    let released: Map<String, Value> = serde_json::from_str(include_str!("json.json")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (line, object) in &released {
        let now = serde_json::from_str(&run_line(line, folder.path()).out).unwrap();
        assert_keeps(Some(&now), object, line);
    }
}
