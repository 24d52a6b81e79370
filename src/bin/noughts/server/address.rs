//! The links to this server. They come from its interfaces, with no connection made.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::thread;

use anstyle::{Ansi256Color, Color, Style};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use super::secret::Secret;
use crate::style::BOLD;

pub const DEFAULT_PORT: u16 = 7333;
/// Dark on light, whatever the terminal's colours, since some cameras read nothing else.
const PAPER: Style =
    Ansi256Color(16).on_default().bg_color(Some(Color::Ansi256(Ansi256Color(231))));

pub struct Links {
    own: String,
    /// Those that other devices can reach, the likeliest first.
    pub shared: Vec<String>,
}

impl Links {
    pub fn of(address: SocketAddr) -> Self {
        let link = |ip: IpAddr| format!("http://{}/", SocketAddr::new(ip, address.port()));
        let (own, shared) = match address.ip() {
            ip if ip.is_loopback() => (ip, Vec::new()),
            ip if !ip.is_unspecified() => (ip, vec![ip]),
            IpAddr::V4(_) => (Ipv4Addr::LOCALHOST.into(), local_network()),
            IpAddr::V6(_) => (Ipv6Addr::LOCALHOST.into(), local_network()),
        };
        Self { own: link(own), shared: shared.into_iter().map(link).collect() }
    }

    pub fn print(&self, out: &mut impl Write, key: &Secret) -> io::Result<()> {
        writeln!(out, "Play at {BOLD}{}{BOLD:#}", owners(&self.own, key))?;
        writeln!(out, "That link shows your saved games, so keep it to yourself.")?;
        if let Some(first) = self.shared.first() {
            writeln!(out, "On your other devices: {}\n", owners(first, key))?;
            writeln!(
                out,
                "Others on your network play at {BOLD}{}{BOLD:#}",
                self.shared.join(" or ")
            )?;
            let code = QrCode::new(first).map_err(io::Error::other)?;
            for line in code.render::<Dense1x2>().build().lines() {
                writeln!(out, "{PAPER}{line}{PAPER:#}")?;
            }
        }
        writeln!(out, "Ctrl-C stops the server.")
    }

    pub fn open(&self, key: &Secret) {
        let link = owners(&self.own, key);
        // The link is printed, so a browser that cannot be started is no loss.
        thread::spawn(move || open::that_detached(link).is_ok());
    }
}

/// A browser sends nothing after the `#`, so the key reaches no log.
fn owners(link: &str, key: &Secret) -> String {
    format!("{link}#/owner/{}", key.reveal())
}

fn local_network() -> Vec<IpAddr> {
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|one| one.ip().is_ipv4() && !one.is_loopback() && !one.is_link_local());
    interfaces.sort_by_key(|one| (is_virtual(&one.name), !one.is_oper_up()));
    interfaces.iter().map(if_addrs::Interface::ip).collect()
}

/// Whether an interface belongs to containers, virtual machines or a tunnel, which no phone can reach.
fn is_virtual(name: &str) -> bool {
    const STARTS: [&str; 10] =
        ["docker", "br-", "bridge", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg"];
    const PARTS: [&str; 7] =
        ["virtual", "vmware", "hyper-v", "wsl", "vpn", "tailscale", "zerotier"];
    let name = name.to_lowercase();
    STARTS.iter().any(|start| name.starts_with(start))
        || PARTS.iter().any(|part| name.contains(part))
}

#[test]
fn virtual_adapters_are_known_on_every_system() {
    for name in [
        "docker0",
        "bridge100",
        "vEthernet (WSL)",
        "vEthernet (Default Switch)",
        "VirtualBox Host-Only Network",
        "VMware Network Adapter VMnet8",
    ] {
        assert!(is_virtual(name), "{name}");
    }
    for name in ["eth0", "wlp3s0", "en0", "Wi-Fi", "Ethernet 2", "WLAN"] {
        assert!(!is_virtual(name), "{name}");
    }
}
