//! Gathers what the tokenizer emits into tokens for the tree builder, and checks the limits.

use std::mem::take;
use std::time::Instant;

use html5ever::tendril::StrTendril;
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{Doctype, Tag, TagKind, Token, TokenSink, TokenSinkResult};
use html5ever::tree_builder::TreeBuilder;
use html5ever::{Attribute, LocalName, QualName, local_name, ns};
use html5gum::{Emitter, State};

use super::strings::{Gathering, Names, string};
use super::tree::{Handle, Sink};
use super::{Wanted, attributes};
use crate::limits::{self, Limit};

/// The clock and the depth are read after this many tokens and attributes.
const CHECK_EVERY: u32 = 512;

/// Why parsing ends early.
#[derive(Clone, Copy)]
pub enum Halt {
    Past(Limit),
    Accepted,
}

pub struct Feeder<'a> {
    builder: &'a TreeBuilder<Handle, Sink>,
    wanted: Wanted,
    accept: &'a mut dyn FnMut(&str) -> bool,
    halt: Option<Halt>,
    started: Instant,
    steps: u32,
    has_nulls: bool,
    names: Names,
    text: Gathering,
    /// The text is an unwanted script or style sheet.
    skips_text: bool,
    kind: TagKind,
    name: Vec<u8>,
    last_start_tag: Vec<u8>,
    is_self_closing: bool,
    attributes: Vec<Attribute>,
    attribute_name: Vec<u8>,
    /// The name of the attribute whose value is being read, if it is kept.
    attribute: Option<LocalName>,
    value: Gathering,
    /// The name, and the public and system identifiers.
    doctype: [Option<Vec<u8>>; 3],
    forces_quirks: bool,
}

impl<'a> Feeder<'a> {
    /// Parsing halts when `accept` takes the encoding label of a `meta`.
    pub fn new(
        page: &StrTendril,
        builder: &'a TreeBuilder<Handle, Sink>,
        wanted: Wanted,
        accept: &'a mut dyn FnMut(&str) -> bool,
    ) -> Self {
        Self {
            builder,
            wanted,
            accept,
            halt: None,
            started: Instant::now(),
            steps: 0,
            has_nulls: memchr::memchr(0, page.as_bytes()).is_some(),
            names: Names::new(),
            text: Gathering::within(page),
            skips_text: false,
            kind: TagKind::StartTag,
            name: Vec::new(),
            last_start_tag: Vec::new(),
            is_self_closing: false,
            attributes: Vec::new(),
            attribute_name: Vec::new(),
            attribute: None,
            value: Gathering::within(page),
            doctype: Default::default(),
            forces_quirks: false,
        }
    }

    #[inline]
    fn send(&mut self, token: Token) -> TokenSinkResult<Handle> {
        if self.halt.is_some() {
            return TokenSinkResult::Continue;
        }
        let result = self.builder.process_token(token, 1);
        self.halt = self.builder.sink.limit_passed().map(Halt::Past);
        self.step();
        result
    }

    #[inline]
    fn step(&mut self) {
        self.steps += 1;
        if self.steps.is_multiple_of(CHECK_EVERY) {
            self.check_depth_and_time();
        }
    }

    #[cold]
    fn check_depth_and_time(&mut self) {
        let tree = self.builder.sink.tree.borrow();
        let newest = tree.nodes().next_back();
        if newest.is_some_and(|node| node.ancestors().nth(limits::DEPTH + 1).is_some()) {
            self.halt = Some(Halt::Past(Limit::Depth));
        } else if self.started.elapsed() > limits::PARSE_TIME {
            self.halt = Some(Halt::Past(Limit::Time));
        }
    }

    #[inline]
    fn end_text(&mut self) {
        if !self.text.is_empty() {
            let text = self.text.take();
            let _ = self.send(Token::CharacterTokens(text));
        }
    }

    /// Sends text that may hold NULs, each of which is a token of its own.
    fn emit_with_nulls(&mut self, text: &[u8]) {
        for (index, part) in text.split(|byte| *byte == 0).enumerate() {
            if index > 0 {
                let _ = self.send_after_text(Token::NullCharacterToken);
            }
            self.text.push(part);
        }
    }

    fn send_after_text(&mut self, token: Token) -> TokenSinkResult<Handle> {
        self.end_text();
        self.send(token)
    }

    fn begin_tag(&mut self, kind: TagKind) {
        (self.kind, self.is_self_closing) = (kind, false);
        self.name.clear();
    }

    #[inline]
    fn end_attribute_name(&mut self) {
        if !self.attribute_name.is_empty() {
            self.admit_attribute();
        }
    }

    /// Decides whether to keep the attribute whose name has just ended.
    fn admit_attribute(&mut self) {
        let wants_all = self.wanted == Wanted::Everything || attributes::are_compared(&self.name);
        let name = if self.kind == TagKind::EndTag || self.halt.is_some() {
            None
        } else if wants_all && self.attributes.len() < attributes::MOST {
            Some(self.names.get(&self.attribute_name))
        } else {
            attributes::read_for_text(&self.name, &self.attribute_name)
        };
        self.attribute_name.clear();
        if let Some(name) = name {
            self.attribute = attributes::lack(&self.attributes, &name).then_some(name);
            self.step();
        }
    }

    #[inline]
    fn end_attribute(&mut self) {
        self.end_attribute_name();
        if let Some(name) = self.attribute.take() {
            let name = QualName::new(None, ns!(), name);
            self.attributes.push(Attribute { name, value: self.value.take() });
        }
    }

    fn push_doctype(&mut self, part: usize, bytes: &[u8]) {
        self.doctype[part].get_or_insert_default().extend(bytes);
    }
}

impl Emitter for Feeder<'_> {
    type Token = Halt;

    fn pop_token(&mut self) -> Option<Halt> {
        self.halt
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn emit_error(&mut self, _: html5gum::Error) {}

    fn emit_eof(&mut self) {
        let _ = self.send_after_text(Token::EOFToken);
    }

    #[inline]
    fn emit_string(&mut self, text: &[u8]) {
        match (self.skips_text, self.has_nulls) {
            (true, _) => {}
            (_, true) => self.emit_with_nulls(text),
            _ => self.text.push(text),
        }
    }

    fn init_start_tag(&mut self) {
        self.begin_tag(TagKind::StartTag);
    }

    fn init_end_tag(&mut self) {
        self.begin_tag(TagKind::EndTag);
    }

    #[inline]
    fn push_tag_name(&mut self, part: &[u8]) {
        self.name.extend_from_slice(part);
    }

    fn set_self_closing(&mut self) {
        self.is_self_closing = true;
    }

    fn init_attribute(&mut self) {
        self.end_attribute();
    }

    #[inline]
    fn push_attribute_name(&mut self, part: &[u8]) {
        self.attribute_name.extend_from_slice(part);
    }

    #[inline]
    fn push_attribute_value(&mut self, part: &[u8]) {
        self.end_attribute_name();
        if self.attribute.is_some() {
            self.value.push(part);
        }
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        self.end_attribute();
        let name = self.names.get(&self.name);
        // All the text inside a formula counts, even a script's.
        if name == local_name!("math") {
            self.wanted = Wanted::Everything;
        }
        let is_code = matches!(name, local_name!("script") | local_name!("style"));
        let (kind, self_closing) = (self.kind, self.is_self_closing);
        let attrs = take(&mut self.attributes);
        let tag = Tag { kind, name, self_closing, attrs, had_duplicate_attributes: false };
        self.skips_text = false;
        match self.send_after_text(Token::TagToken(tag)) {
            TokenSinkResult::Plaintext => Some(State::PlainText),
            TokenSinkResult::RawData(raw) => {
                std::mem::swap(&mut self.last_start_tag, &mut self.name);
                self.skips_text = is_code && self.wanted == Wanted::Text;
                Some(match raw {
                    RawKind::Rcdata => State::RcData,
                    RawKind::Rawtext => State::RawText,
                    RawKind::ScriptData | RawKind::ScriptDataEscaped(_) => State::ScriptData,
                })
            }
            TokenSinkResult::EncodingIndicator(label) if (self.accept)(&label) => {
                self.halt = Some(Halt::Accepted);
                None
            }
            _ => None,
        }
    }

    fn set_last_start_tag(&mut self, name: Option<&[u8]>) {
        self.last_start_tag = name.unwrap_or_default().into();
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.kind == TagKind::EndTag && self.name == self.last_start_tag
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&mut self) -> bool {
        self.end_text();
        self.builder.adjusted_current_node_present_but_not_in_html_namespace()
    }

    // Nobody reads a comment, but it parts the text around it.
    fn emit_current_comment(&mut self) {
        let _ = self.send_after_text(Token::CommentToken(StrTendril::new()));
    }

    fn init_comment(&mut self) {}

    fn push_comment(&mut self, _: &[u8]) {}

    fn emit_current_processing_instruction(&mut self) {
        self.emit_current_comment();
    }

    fn init_processing_instruction(&mut self) {}

    fn push_processing_instruction_target(&mut self, _: &[u8]) {}

    fn push_processing_instruction_data(&mut self, _: &[u8]) {}

    fn init_doctype(&mut self) {}

    fn push_doctype_name(&mut self, part: &[u8]) {
        self.push_doctype(0, part);
    }

    fn set_doctype_public_identifier(&mut self, value: &[u8]) {
        self.doctype[1] = Some(value.into());
    }

    fn push_doctype_public_identifier(&mut self, part: &[u8]) {
        self.push_doctype(1, part);
    }

    fn set_doctype_system_identifier(&mut self, value: &[u8]) {
        self.doctype[2] = Some(value.into());
    }

    fn push_doctype_system_identifier(&mut self, part: &[u8]) {
        self.push_doctype(2, part);
    }

    fn set_force_quirks(&mut self) {
        self.forces_quirks = true;
    }

    fn emit_current_doctype(&mut self) {
        let [name, public_id, system_id] = take(&mut self.doctype).map(|part| Some(string(&part?)));
        let force_quirks = take(&mut self.forces_quirks);
        let doctype = Doctype { name, public_id, system_id, force_quirks };
        let _ = self.send_after_text(Token::DoctypeToken(doctype));
    }
}
