//! The addresses at which other devices can reach this machine, and the QR code for one.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use qrcode::{Color, EcLevel, QrCode};

/// The port that is tried first.
pub const USUAL_PORT: u16 = 7373;

/// Parts of the names of the interfaces that VPNs, containers and virtual machines add.
const VIRTUAL: [&str; 19] = [
    "bridge",
    "br-",
    "cni",
    "docker",
    "flannel",
    "ipsec",
    "lxc",
    "podman",
    "ppp",
    "tailscale",
    "tap",
    "tun",
    "vbox",
    "veth",
    "virbr",
    "virtual",
    "vmnet",
    "vpn",
    "zerotier",
];

/// One of the machine's addresses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub ip: Ipv4Addr,
    pub interface: String,
}

impl Address {
    pub fn is_virtual(&self) -> bool {
        let (name, [first, second, ..]) = (self.interface.to_lowercase(), self.ip.octets());
        // Overlay networks share the range that is set aside for carriers.
        VIRTUAL.iter().any(|it| name.contains(it))
            || name.starts_with("wg")
            || name.starts_with("zt")
            || (first == 100 && second & 0xc0 == 64)
    }

    /// Returns a key that is least for the address that a phone on the same network is likeliest to reach.
    fn rank(&self) -> impl Ord + use<> {
        (
            self.ip.is_loopback(),
            self.ip.is_link_local(),
            self.is_virtual(),
            !self.ip.is_private(),
            self.ip.octets()[0] != 192,
        )
    }
}

/// Returns the machine's addresses, the likeliest first.
pub fn all() -> Vec<Address> {
    let own = if_addrs::get_if_addrs().unwrap_or_default().into_iter().filter_map(|it| match it.ip() {
        IpAddr::V4(ip) => Some(Address { ip, interface: it.name }),
        IpAddr::V6(_) => None,
    });
    let mut all: Vec<Address> = own.collect();
    all.sort_by_key(Address::rank);
    all
}

/// Returns the address that a phone is likeliest to reach.
pub fn likeliest() -> IpAddr {
    all().first().map_or(Ipv4Addr::LOCALHOST, |it| it.ip).into()
}

/// Returns the address to give out for a socket. One that listens everywhere is given out by the likeliest.
pub(super) fn reachable(bound: SocketAddr) -> SocketAddr {
    if bound.ip().is_unspecified() { SocketAddr::new(likeliest(), bound.port()) } else { bound }
}

/// Returns the rows of a QR code, with `#` for each dark module. It has no margin.
pub fn qr_code(text: &str) -> Vec<String> {
    let Ok(code) = QrCode::with_error_correction_level(text, EcLevel::M) else { return Vec::new() };
    let row = |modules: &[Color]| modules.iter().map(|it| it.select('#', ' ')).collect();
    code.to_colors().chunks(code.width()).map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::Address;

    #[test]
    fn the_real_network_comes_before_a_vpns_or_a_containers() {
        let listed = [
            ("lo", "127.0.0.1"),
            ("docker0", "172.17.0.1"),
            ("utun3", "10.8.0.2"),
            ("vEthernet (WSL)", "192.168.80.1"),
            ("ts0", "100.101.2.3"),
            ("wlp3s0", "10.0.0.7"),
        ];
        let mut all = listed.map(|(name, ip)| Address { ip: ip.parse().unwrap(), interface: name.into() });
        all.sort_by_key(Address::rank);
        assert_eq!([&all[0].interface, &all[5].interface], ["wlp3s0", "lo"]);
    }
}
