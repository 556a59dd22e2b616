//! The rules on addresses, as pure functions. Nothing here opens a connection.

use goldsieve_collect::address::{identity, normalise, trap};
use goldsieve_collect::policy::{Policy, Verdict};
use url::Url;

fn url(text: &str) -> Url {
    Url::parse(text).unwrap()
}

#[test]
fn the_policy_refuses_private_addresses_in_every_spelling() {
    let policy = Policy::default();
    let private = "127.0.0.1 127.1 2130706433 0x7f.1 0177.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 172.31.255.255 \
                   192.168.0.1 169.254.1.1 100.64.0.1 198.18.0.1 224.0.0.1 255.255.255.255 [::] [::1] \
                   [fe80::1] [fd00::1] [ff02::1] [::ffff:10.0.0.1] [::10.0.0.1] [64:ff9b::a00:1] [2002:c0a8:1::]";
    for host in private.split(' ') {
        assert_eq!(policy.verdict(&url(&format!("http://{host}/"))), Verdict::Refused, "{host}");
    }
    for host in
        "11.0.0.1 172.32.0.1 100.128.0.1 [2a00::1] [::ffff:11.0.0.1] [64:ff9b::b00:1]".split(' ')
    {
        assert_eq!(policy.verdict(&url(&format!("http://{host}/"))), Verdict::Allowed, "{host}");
    }
    assert_eq!(policy.verdict(&url("http://wiki.example/")), Verdict::DependsOnAddress);
    assert_eq!(policy.verdict(&url("file:///notes.txt")), Verdict::Refused);
}

#[test]
fn the_policy_allows_what_the_user_named_and_no_more() {
    let mut policy = Policy::allowing(&["10.1.0.0/16".into(), "wiki.example".into()]).unwrap();
    policy.name(&url("http://192.168.0.5:8080/start"));
    let verdicts = [
        ("http://192.168.0.5:8080/other", Verdict::Allowed),
        ("http://192.168.0.5:9000/", Verdict::Refused),
        ("http://192.168.0.6:8080/", Verdict::Refused),
        ("http://10.1.2.3:81/", Verdict::Allowed),
        ("http://10.2.0.1/", Verdict::Refused),
        ("https://wiki.example:444/", Verdict::Allowed),
        ("https://a.wiki.example/", Verdict::DependsOnAddress),
    ];
    for (address, verdict) in verdicts {
        assert_eq!(policy.verdict(&url(address)), verdict, "{address}");
    }
    assert!(Policy::allowing(&["10.0.0.0/99".into()]).is_err());
}

#[test]
fn normalising_drops_noise_and_keeps_meaning() {
    let cases = [
        ("HTTP://A.Example:80/x/../p?utm_source=t&id=7&fbclid=z#top", "http://a.example/p?id=7"),
        ("http://me:secret@a.example/p;jsessionid=12AB?PHPSESSID=3", "http://a.example/p"),
        ("http://a.example/?sid=12&ref=main&b=%20&a", "http://a.example/?sid=12&ref=main&b=%20&a"),
    ];
    for (given, normal) in cases {
        assert_eq!(normalise(url(given)).as_str(), normal);
    }
    let same = |a, b| identity(&url(a)) == identity(&url(b));
    assert!(same(
        "http://www.a.example/%7eann/?b=2&a=%c3%a9",
        "https://a.example/~ann?a=%C3%A9&b=2"
    ));
    assert!(!same("http://a.example/Page", "http://a.example/page"));
    assert!(!same("http://a.example/a%2Fb", "http://a.example/a/b"));
    assert!(!same("http://a.example/?id=1", "http://a.example/?id=2"));
}

#[test]
fn traps_are_told_from_articles() {
    let judge = |path| trap(&url(&format!("http://a.example{path}")));
    let traps = "/login /user/sign-in?next=/ /wp-login.php /w/index.php?title=Special:UserLogin /ucp.php?mode=login \
                 /calendar/2031/05 /calendar?month=5&year=2031 /kalender.php?date=2031-05-01 /events/2031-05-01/ \
                 /a/b/a/b/a/b /report.PDF /photo.jpeg?w=2";
    for path in traps.split(' ') {
        assert!(judge(path).is_some(), "{path}");
    }
    let articles = "/ /2019/05/ /2019/05/05/calendar-reform /how-to-login-safely /wiki/File:Cat.jpg /calendar \
                    /agenda/2030-goals /local/2020/11 /events/2020/11/a-concert /01/01/01/first /page.php?id=3";
    for path in articles.split(' ') {
        assert_eq!(judge(path), None, "{path}");
    }
}
