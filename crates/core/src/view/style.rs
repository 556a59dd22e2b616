//! Points a style sheet's references at the project's stored copies.

use cssparser::{Parser, Token};

use super::local_reference;

/// Deeper blocks are left as they are, and the view's content policy blocks what they ask for.
const MOST_NESTING: usize = 24;
/// So are the references after this much output: each repeats the base, which may be long.
const MOST_BYTES: usize = crate::limits::PAGE_BYTES;

/// Rewrites every `url()`, `@import` and `image-set()`, resolving them against `base` if given.
/// Links have no `href` in the view, so `:link` becomes a selector that still finds them.
pub fn localise_style(css: &str, base: Option<&str>) -> String {
    let mut rewriter = Rewriter { css, base, out: String::new(), done: 0 };
    rewriter.block(&mut Parser::new(css), false, 0);
    rewriter.out + &css[rewriter.done..]
}

struct Rewriter<'a> {
    css: &'a str,
    base: Option<&'a str>,
    out: String,
    /// How much of `css` has been written to `out`.
    done: usize,
}

impl Rewriter<'_> {
    fn block(&mut self, parser: &mut Parser, strings_are_urls: bool, depth: usize) {
        let (mut importing, mut colon) = (false, None);
        loop {
            let start = parser.position().byte_index();
            let Ok(token) = parser.next_including_whitespace_and_comments().cloned() else {
                return;
            };
            let end = parser.position().byte_index();
            let after_colon =
                std::mem::replace(&mut colon, (token == Token::Colon).then_some(start));
            match &token {
                Token::WhiteSpace(_) | Token::Comment(_) => continue,
                Token::UnquotedUrl(reference) => self.reference(start, end, reference, "url(", ")"),
                Token::QuotedString(reference) if importing || strings_are_urls => {
                    self.reference(start, end, reference, "", "");
                }
                Token::Ident(name)
                    if matches!(&*name.to_ascii_lowercase(), "link" | "any-link") =>
                {
                    if let Some(colon) = after_colon {
                        self.replace(colon, end, "[data-link]");
                    }
                }
                Token::Function(_) | Token::CurlyBracketBlock | Token::ParenthesisBlock => {
                    let urls = matches!(&token, Token::Function(name)
                        if name.eq_ignore_ascii_case("url") || name.ends_with("image-set"));
                    let _ = parser.parse_nested_block(|inner| {
                        if depth < MOST_NESTING {
                            self.block(inner, urls, depth + 1);
                        }
                        Ok::<(), cssparser::ParseError<()>>(())
                    });
                }
                _ => {}
            }
            importing =
                matches!(&token, Token::AtKeyword(name) if name.eq_ignore_ascii_case("import"));
        }
    }

    fn reference(&mut self, start: usize, end: usize, reference: &str, open: &str, close: &str) {
        if self.out.len() < MOST_BYTES && local_reference(reference).starts_with(super::RESOURCE) {
            let resolved = crate::page::resolve(self.base, reference);
            let local = local_reference(resolved.as_ref().map_or(reference, url::Url::as_str));
            self.replace(start, end, &format!("{open}\"{local}\"{close}"));
        }
    }

    fn replace(&mut self, start: usize, end: usize, with: &str) {
        self.out.push_str(&self.css[self.done..start]);
        self.out.push_str(with);
        self.done = end;
    }
}
