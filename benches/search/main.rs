//! The timed search with fixed work. Its answers are the same on any machine, so a change that should
//! only make it faster must print the same lines.

#[path = "../support/median.rs"]
mod median;
mod signature;

use std::error::Error;
use std::time::Instant;

use median::median;
use noughts::engine::{Limits, Monitor};
use signature::signature;

const NODES: u64 = 100_000;
const RUNS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", signature(&Limits::default().nodes(NODES))?);
    for threads in [1, 2] {
        let mut times = Vec::new();
        for _ in 0..RUNS {
            let (monitor, started) = (Monitor::default(), Instant::now());
            signature(&Limits::default().nodes(NODES).threads(threads).monitor(monitor.clone()))?;
            times.push(started.elapsed() / u32::try_from(monitor.nodes())?);
        }
        println!("{threads} at a time: {:?} a node", median(times));
    }
    Ok(())
}
