//! Parses HTML within the limits, and walks the tree without recursion.

use std::cell::Cell;
use std::sync::LazyLock;
use std::time::Instant;

use ego_tree::{NodeId, NodeRef};
use encoding_rs::Encoding;
use html5ever::TokenizerResult;
use html5ever::tendril::StrTendril;
use html5ever::tokenizer::{BufferQueue, Token, TokenSink, TokenSinkResult, Tokenizer};
use html5ever::tree_builder::{TreeBuilder, TreeBuilderOpts, TreeSink};
use scraper::{Html, HtmlTreeSink, Node};

use crate::limits::{self, Limit};

/// Input is fed in parts, since the tokenizer itself is quadratic in a tag's attributes.
const CHUNK: usize = 16 << 10;

/// Passes tokens to the tree builder until a limit is reached.
struct Guard {
    builder: TreeBuilder<NodeId, HtmlTreeSink>,
    started: Instant,
    tokens: Cell<usize>,
    broken: Cell<Option<Limit>>,
}

impl Guard {
    fn check_time(&self) {
        if self.started.elapsed() > limits::PARSE_TIME {
            self.broken.set(Some(Limit::Time));
        }
    }
}

impl TokenSink for Guard {
    type Handle = NodeId;

    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<NodeId> {
        if self.broken.get().is_some() || matches!(token, Token::ParseError(_)) {
            return TokenSinkResult::Continue;
        }
        let result = self.builder.process_token(token, line);
        let tree = &self.builder.sink.0.borrow().tree;
        if tree.values().len() > limits::NODES {
            self.broken.set(Some(Limit::Nodes));
        }
        if self.tokens.replace(self.tokens.get() + 1) % 512 == 511 {
            self.check_time();
            let newest = tree.nodes().next_back();
            if newest.is_some_and(|node| node.ancestors().nth(limits::DEPTH + 1).is_some()) {
                self.broken.set(Some(Limit::Depth));
            }
        }
        result
    }

    fn end(&self) {
        self.builder.end();
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        self.builder.adjusted_current_node_present_but_not_in_html_namespace()
    }
}

/// Parses until the end, or until `stop` accepts the label that a `meta` declares.
fn parse_until(html: &str, mut stop: impl FnMut(&str) -> bool) -> Result<Html, Limit> {
    if html.len() > limits::PAGE_BYTES {
        return Err(Limit::Size);
    }
    // Without scripting, `noscript` holds markup and not raw text.
    let options = TreeBuilderOpts { scripting_enabled: false, ..Default::default() };
    let guard = Guard {
        builder: TreeBuilder::new(HtmlTreeSink::new(Html::new_document()), options),
        started: Instant::now(),
        tokens: Cell::new(0),
        broken: Cell::new(None),
    };
    let tokenizer = Tokenizer::new(guard, Default::default());
    let input = BufferQueue::default();
    let mut rest = html;
    'input: while !rest.is_empty() {
        let chunk;
        (chunk, rest) = rest.split_at(rest.ceil_char_boundary(CHUNK));
        input.push_back(StrTendril::from_slice(chunk));
        loop {
            match tokenizer.feed(&input) {
                TokenizerResult::Done => break,
                TokenizerResult::EncodingIndicator(label) if stop(&label) => break 'input,
                _ => {}
            }
        }
        tokenizer.sink.check_time();
        if let Some(limit) = tokenizer.sink.broken.get() {
            return Err(limit);
        }
    }
    tokenizer.end();
    Ok(tokenizer.sink.builder.sink.finish())
}

pub fn parse(html: &str) -> Result<Html, Limit> {
    parse_until(html, |_| false)
}

/// The first usable encoding that a `meta` element declares.
pub fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    static MENTION: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
        regex::bytes::Regex::new(r"(?i-u)<meta\s[^>]*charset[^>]*>").expect("a valid pattern")
    });
    // Most pages are settled by their first mention, so the rest is parsed only for the others.
    let first = MENTION.find(bytes)?.end();
    [&bytes[..first], bytes].into_iter().find_map(|part| {
        let mut declared = None;
        let found = |label: &str| {
            declared = crate::decode::encoding(label);
            declared.is_some()
        };
        parse_until(&encoding_rs::mem::decode_latin1(part), found).ok()?;
        // A page that can be read as ASCII isn't UTF-16, whatever it says.
        declared.map(Encoding::output_encoding)
    })
}

pub enum Step<'a> {
    Enter(NodeRef<'a, Node>),
    Leave(NodeRef<'a, Node>),
}

/// Visits a subtree in document order.
pub struct Walk<'a> {
    root: NodeRef<'a, Node>,
    next: Option<Step<'a>>,
}

impl<'a> Walk<'a> {
    pub fn new(root: NodeRef<'a, Node>) -> Self {
        Self { root, next: Some(Step::Enter(root)) }
    }

    /// Leaves `node`, which was just entered, without visiting its children.
    pub fn skip_children(&mut self, node: NodeRef<'a, Node>) {
        self.next = Some(Step::Leave(node));
    }
}

impl<'a> Iterator for Walk<'a> {
    type Item = Step<'a>;

    fn next(&mut self) -> Option<Step<'a>> {
        let step = self.next.take()?;
        self.next = match step {
            Step::Enter(node) => Some(node.first_child().map_or(Step::Leave(node), Step::Enter)),
            Step::Leave(node) if node.id() == self.root.id() => None,
            Step::Leave(node) => {
                node.next_sibling().map(Step::Enter).or_else(|| node.parent().map(Step::Leave))
            }
        };
        Some(step)
    }
}
