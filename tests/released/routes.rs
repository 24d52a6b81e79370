//! The server's routes, with their bodies, replies and statuses.
//!
//! `routes.json` is one conversation with a released server. Its replies are held as in `json.json`.
//! A word like `$GAME` takes its value from the first reply that has it.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

use super::json::assert_keeps;
use crate::support::server::{Seat, Server, text};

const LISTING: &str = include_str!("routes.json");

/// Notes the value of each `$WORD` of a released reply, and leaves `"*"` in its place.
fn learn(released: &mut Value, now: &Value, words: &mut BTreeMap<String, String>) {
    match released {
        Value::Object(keys) => keys.iter_mut().for_each(|(key, one)| learn(one, &now[key], words)),
        Value::Array(items) => (0..).zip(items).for_each(|(at, one)| learn(one, &now[at], words)),
        Value::String(word) if word.starts_with('$') => {
            words.insert(std::mem::replace(word, "*".to_owned()), text(now));
        }
        _ => {}
    }
}

fn ask(server: &Server, step: &Value) -> (u16, Value) {
    let (method, path) = step["ask"].as_str().unwrap().split_once(' ').unwrap();
    let key = step["key"].as_str().unwrap_or_default();
    if method == "LIVE" {
        let path = path.trim_end_matches("/live").to_owned();
        let mut live = server.follow(&Seat { path, key: key.to_owned(), invite: Value::Null });
        (200, serde_json::from_slice(&live.0.read().unwrap().into_data()).unwrap())
    } else if let Some(file) = step["file"].as_str() {
        let response = server.send(path, &[], Some(file.to_owned()));
        (response.status().as_u16(), serde_json::from_str(response.body()).unwrap())
    } else {
        server.call(path, key, step["body"].clone())
    }
}

#[test]
fn every_released_route_answers_as_it_did() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let mut words = BTreeMap::from([("$OWNER".to_owned(), server.owner.clone())]);
    for step in serde_json::from_str::<Vec<Value>>(LISTING).unwrap() {
        let filled =
            words.iter().fold(step.to_string(), |step, (word, value)| step.replace(word, value));
        let mut step: Value = serde_json::from_str(&filled).unwrap();
        let (status, reply) = ask(&server, &step);
        assert_eq!(u64::from(status), step["status"].as_u64().unwrap_or(200), "{step}: {reply}");
        learn(&mut step["reply"], &reply, &mut words);
        assert_keeps(Some(&reply), &step["reply"], &text(&step["ask"]));
    }
}

#[test]
fn every_released_action_is_still_understood() {
    const ACTIONS: &str = "undo redo hint values line go_on resign rematch decline review previous \
        next next_mistake retry answer explore back";
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let seat = server.create("", json!({"x": "me", "o": "me"}));
    let is_understood =
        |action| [200, 409].contains(&server.post(&seat, "actions", json!({"action": action})).0);
    assert!(!is_understood("dance"));
    for action in ACTIONS.split_whitespace() {
        assert!(is_understood(action), "{action}");
    }
}

#[test]
fn the_listing_has_every_route() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/bin/noughts/server");
    let files = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    let source: String = files.filter_map(|path| fs::read_to_string(path).ok()).collect();
    let routes = source.split(".route(\"").skip(1).filter_map(|rest| rest.split('"').next());
    let routes: Vec<_> = routes.map(|route| route.replace("{id}", "$GAME")).collect();
    assert!(routes.contains(&"/api/games".to_owned()));
    for route in routes {
        let is_listed = ['"', '?'].iter().any(|end| LISTING.contains(&format!(" {route}{end}")));
        assert!(is_listed, "routes.json lacks {route}");
    }
}
