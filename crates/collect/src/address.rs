//! Normalises addresses, and recognises those that lead to no page worth having.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use url::{Host, Position, Url};

const LONGEST: usize = 2000;
const MOST_SEGMENTS: usize = 20;
/// A folder that appears this often in one path comes from a relative link that loops.
const MOST_REPEATS: usize = 3;

/// Equal for addresses that differ only in scheme, `www.`, a last slash, escapes or the order of
/// their parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Identity(pub(crate) u64);

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

/// Reads an absolute web address.
pub fn parse(text: &str) -> Result<Url, String> {
    let url = Url::parse(text).map_err(|error| format!("it is not a web address ({error})"))?;
    match is_web(&url) {
        true => Ok(url),
        false => Err("it is not an http or https address".into()),
    }
}

pub(crate) fn is_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}

/// Reads an address as people type it, perhaps without its scheme.
pub(crate) fn typed(text: &str) -> Result<Url, String> {
    let text = text.trim();
    if text.contains("://") {
        return parse(text);
    }
    let plain = parse(&format!("http://{text}"))?;
    let is_public_name = plain.domain().is_some_and(|name| name.contains('.'));
    if is_public_name && plain.port().is_none() {
        parse(&format!("https://{text}"))
    } else {
        Ok(plain)
    }
}

/// The name in `example.org`, `.br`, `*.example.org` or `https://example.org/`.
pub(crate) fn domain(text: &str) -> Option<String> {
    Some(typed(text.trim().trim_start_matches(['*', '.'])).ok()?.host_str()?.to_owned())
}

pub(crate) fn is_within(url: &Url, domain: &str) -> bool {
    let rest = url.host_str().and_then(|host| host.trim_end_matches('.').strip_suffix(domain));
    rest.is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

/// The host, with its port if that isn't the usual one.
pub(crate) fn host(url: &Url) -> &str {
    &url[Position::BeforeHost..Position::AfterPort]
}

/// The address without its fragment, login, session and tracking parameters.
pub fn normalise(mut url: Url) -> Url {
    static NOISE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            "(?i-u)^(?:utm_[a-z_]+|(?:pk|mtm)_(?:campaign|kwd|keyword|source|medium|content|cid)|\
             (?:fb|g|d|ms|y|tt|tw)cl[k]?id|[gw]braid|gclsrc|gad_source|srsltid|igshid|mc_[ce]id|_ga|_gl|\
             _hs(?:enc|mi)|mkt_tok|ref_src|wt_?mc|xtor|phpsessid|jsessionid|aspsessionid[a-z]*|\
             sessionid|cfid|cftoken)(?:=|$)|^sid=[0-9a-f]{32}$|^$",
        )
    });
    url.set_fragment(None);
    if !url.username().is_empty() || url.password().is_some() {
        // These fail only for addresses without a host.
        let _ = (url.set_username(""), url.set_password(None));
    }
    if let Some((path, session)) = url.path().rsplit_once(';')
        && NOISE.is_match(session)
        && !session.is_empty()
    {
        let path = path.to_owned();
        url.set_path(&path);
    }
    if let Some(query) = url.query() {
        let kept = Vec::from_iter(query.split('&').filter(|pair| !NOISE.is_match(pair))).join("&");
        url.set_query(Some(kept.as_str()).filter(|kept| !kept.is_empty()));
    }
    url
}

/// `url` has been normalised.
pub fn identity(url: &Url) -> Identity {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| pattern("%[0-9a-fA-F]{2}"));
    let mut pairs = Vec::from_iter(url.query().unwrap_or_default().split('&'));
    pairs.sort_by_key(|pair| pair.split('=').next());
    let host = host(url).trim_start_matches("www.");
    let spelt = [host, url.path().trim_end_matches('/'), "?", &pairs.join("&")].concat();
    let spelt = ESCAPE.replace_all(&spelt, |escape: &Captures| {
        match u8::from_str_radix(&escape[0][1..], 16) {
            Ok(byte) if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) => {
                char::from(byte).to_string()
            }
            _ => escape[0].to_ascii_uppercase(),
        }
    });
    Identity(hash(spelt.as_bytes()))
}

/// The same on every machine, and too costly for a site to make collide with another's.
pub(crate) fn hash(bytes: &[u8]) -> u64 {
    u64::from_le_bytes(blake3::hash(bytes).as_bytes().as_chunks().0[0])
}

pub(crate) fn is_login(url: &Url) -> bool {
    static LOGIN: LazyLock<Regex> = LazyLock::new(|| {
        let names = "(?:log|sign)[-_]?(?:in|on|out|off|up)|(?:lost|forgot|reset)[-_]?password";
        pattern(&format!(
            "(?i-u)/(?:wp-)?(?:{names})(?:\\.[a-z]+)?/?(?:\\?|$)|/register(?:\\.[a-z]+)?/?(?:\\?|$)|/wp-admin/|\
             [?&](?:action|do|mode)=(?:{names}|register)(?:&|$)|Special(?::|%3A)(?:UserLogin|CreateAccount)"
        ))
    });
    LOGIN.is_match(&url[Position::BeforePath..])
}

/// Why a link is not worth following, judged by its address alone.
pub fn trap(url: &Url) -> Option<&'static str> {
    static FILE: LazyLock<Regex> = LazyLock::new(|| {
        // A colon marks a wiki's page about a file.
        pattern(
            "(?i)/[^/:]*\\.(?:jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|mp[34]|m4[av]|og[gv]|wav|flac|avi|mov|\
             mkv|webm|wmv|pdf|ps|epub|docx?|xlsx?|pptx?|od[tsp]|rtf|csv|zip|[tx]?gz|xz|bz2|7z|rar|tar|exe|msi|\
             dmg|iso|apk|deb|rpm|jar|css|js|json|rss|atom|ics|woff2?|ttf|otf)$",
        )
    });
    static CALENDAR: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            "(?i)(?:^|[^a-z])(?:[ck]alend[ae]r[a-z]*|calendrier|agenda|cal)(?:\\.[a-z]+)?[/?&]\
             (?:[^/]*/)?(?:(?:19|2[0-9])[0-9]{2}(?:[-/]?[0-9]{1,2}){0,2}/?(?:\\?|$)|\
             [^/]*(?:date|day|week|month|year|\\b[dmy])=[-0-9])|\
             /events?/(?:(?:month|week|day|list)/)?[0-9]{4}[-/][0-9]{1,2}(?:[-/][0-9]{1,2})?/?(?:\\?|$)|\
             [?&](?:tribe-bar-date|ical|outlook-ical)=|[?&]month=[0-9]+&year=[0-9]+$|[?&]year=[0-9]+&month=[0-9]+$",
        )
    });
    if url.as_str().len() > LONGEST {
        return Some("a trap: the address is longer than 2,000 characters");
    }
    let segments = Vec::from_iter(url.path().split('/').filter(|segment| !segment.is_empty()));
    let repeats = |segment: &&str| {
        segment.parse::<u32>().is_err()
            && segments.iter().filter(|other| *other == segment).count() >= MOST_REPEATS
    };
    if segments.len() > MOST_SEGMENTS || segments.iter().any(repeats) {
        Some("a trap: the path repeats itself or never ends")
    } else if FILE.is_match(url.path()) {
        Some("its extension says that it is not an HTML page")
    } else if is_login(url) {
        Some("a login page")
    } else if CALENDAR.is_match(&url[Position::BeforePath..]) {
        Some("a calendar trap")
    } else {
        None
    }
}

/// A site, or the folder of it that an address lies in.
pub(crate) fn folder(url: &Url) -> String {
    let path = url.path();
    [host(url).trim_start_matches("www."), &path[..path.rfind('/').map_or(0, |at| at + 1)]].concat()
}

pub(crate) fn ip(url: &Url) -> Option<std::net::IpAddr> {
    match url.host()? {
        Host::Ipv4(ip) => Some(ip.into()),
        Host::Ipv6(ip) => Some(ip.into()),
        Host::Domain(_) => None,
    }
}
