//! `noughts serve`.

use std::io::{self, IsTerminal};
use std::net::{Ipv4Addr, SocketAddr};

use anyhow::Result;
use clap::Args;

use super::options::OriginArgs;
use crate::server::{self, DEFAULT_PORT, Options};

#[derive(Debug, Args)]
pub struct ServeArgs {
    /// Where to listen; port 0 takes any that is free [default: 127.0.0.1:7333]
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = parse_address)]
    listen: Option<SocketAddr>,
    /// Listen on the local network, and print a QR code for phones
    #[arg(long)]
    share: bool,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Make the owner's links that earlier runs printed stop working
    #[arg(long)]
    revoke: bool,
    #[command(flatten)]
    origin: OriginArgs,
}

/// No name is looked up, since that would be a connection.
fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    text.replace("localhost:", "127.0.0.1:")
        .parse()
        .or(Err("expected an address and a port, like 127.0.0.1:8080"))
}

pub fn serve(args: &ServeArgs) -> Result<()> {
    let ip = if args.share { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let address = args.listen.unwrap_or((ip, DEFAULT_PORT).into());
    let opens_browser = !args.no_open && io::stdout().is_terminal();
    server::serve(&Options {
        address,
        opens_browser,
        revokes: args.revoke,
        origin: args.origin.get(),
    })
}
