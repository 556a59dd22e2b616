//! The address policy: no link or redirect leads to a private address that the user didn't name.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::LazyLock;

use foldhash::HashSet;
use ipnet::IpNet;
use url::Url;

use crate::address;

#[derive(Default)]
pub struct Policy {
    /// Hashes of hosts with their ports, since a list may name a million.
    named: HashSet<u64>,
    hosts: Vec<String>,
    networks: Vec<IpNet>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Allowed,
    /// The name may be fetched from those of its addresses that [`Policy::allows`].
    DependsOnAddress,
    Refused,
}

impl Policy {
    /// Allows these hosts and networks on any port.
    pub fn allowing(given: &[String]) -> Result<Self, String> {
        let mut policy = Self::default();
        for text in given {
            match text.parse().or(text.parse::<IpAddr>().map(IpNet::from)) {
                Ok(network) => policy.networks.push(network),
                Err(_) => match address::typed(text) {
                    Ok(url) if url.path() == "/" && url.port().is_some() => policy.name(&url),
                    Ok(url) if url.path() == "/" => policy.hosts.push(address::host(&url).into()),
                    _ => return Err(format!("`{text}` is neither a host nor a network")),
                },
            }
        }
        Ok(policy)
    }

    /// Allows the host and port of an address that the user gave.
    pub fn name(&mut self, url: &Url) {
        self.named.insert(address::hash(address::host(url).as_bytes()));
    }

    pub fn verdict(&self, url: &Url) -> Verdict {
        let is_named = self.named.contains(&address::hash(address::host(url).as_bytes()))
            || self.hosts.iter().any(|host| Some(host.as_str()) == url.host_str());
        match address::ip(url) {
            _ if !address::is_web(url) => Verdict::Refused,
            _ if is_named => Verdict::Allowed,
            Some(ip) if self.allows(ip) => Verdict::Allowed,
            Some(_) => Verdict::Refused,
            None => Verdict::DependsOnAddress,
        }
    }

    pub fn allows(&self, ip: IpAddr) -> bool {
        is_public(ip) || self.networks.iter().any(|network| network.contains(&ip))
    }

    /// A policy that judges addresses as this one does, and knows no names.
    pub(crate) fn for_addresses(&self) -> Self {
        Self { networks: self.networks.clone(), ..Self::default() }
    }
}

/// Whether the whole internet can reach an address, by IANA's special-purpose registries.
fn is_public(ip: IpAddr) -> bool {
    static SPECIAL: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
        let networks = "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 \
                        192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 \
                        198.51.100.0/24 203.0.113.0/24 224.0.0.0/3 \
                        ::/3 4000::/2 8000::/1 2001::/23 2001:db8::/32 3fff::/20";
        networks.split(' ').map(|network| network.parse().expect("a valid network")).collect()
    });
    let carried = |high: u16, low: u16| Ipv4Addr::from(u32::from(high) << 16 | u32::from(low));
    let ip = match ip {
        IpAddr::V6(six) => match six.segments() {
            // Mapped, NAT64 and 6to4 addresses lead to the IPv4 address inside them.
            [0, 0, 0, 0, 0, 0xffff, high, low]
            | [0x64, 0xff9b, 0, 0, 0, 0, high, low]
            | [0x2002, high, low, ..] => carried(high, low).into(),
            _ => ip,
        },
        four => four,
    };
    !SPECIAL.iter().any(|network| network.contains(&ip))
}
