//! No lines make the protocol panic, and every reply is one plain line.

#![no_main]

use noughts::app::gomocup;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let monitor = noughts::engine::Monitor::default();
    monitor.cancel();
    let mut brain = gomocup::Brain::new(monitor, 1);
    for reply in text.lines().filter_map(|line| brain.reply(line.trim())) {
        assert!(!reply.contains(char::is_control));
    }
});
