//! A page's tree, and how the tree builder changes it.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};

use ego_tree::{NodeId, NodeMut, Tree};
use html5ever::tendril::StrTendril;
use html5ever::tree_builder::{ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::{Attribute, ExpandedName, LocalName, Namespace, QualName, local_name, ns};

use super::attributes;
use crate::limits::{self, Limit};

/// Few pages have more than a node in this many bytes.
const BYTES_PER_NODE: usize = 32;
const MOST_RESERVED_NODES: usize = 8192;

pub struct Document {
    pub tree: Tree<Node>,
    pub quirks_mode: QuirksMode,
}

pub enum Node {
    Element(Element),
    Text(StrTendril),
    /// The root, a comment or a template's contents.
    Other,
}

pub struct Element {
    pub name: QualName,
    pub attributes: Vec<Attribute>,
}

impl Node {
    pub fn as_element(&self) -> Option<&Element> {
        if let Node::Element(element) = self { Some(element) } else { None }
    }
}

impl Element {
    pub fn name(&self) -> &str {
        &self.name.local
    }

    pub fn attr(&self, name: &str) -> Option<&str> {
        let is_it = |it: &&Attribute| it.name.ns == ns!() && &*it.name.local == name;
        self.attributes.iter().find(is_it).map(|attribute| &*attribute.value)
    }

    /// Names and values, in the order of the names.
    pub fn attrs(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut sorted = Vec::from_iter(&self.attributes);
        sorted.sort_unstable_by_key(|attribute| &attribute.name);
        sorted.into_iter().map(|attribute| (&*attribute.name.local, &*attribute.value))
    }
}

/// A node with its name, for which the tree builder asks far more often than for anything else.
#[derive(Clone)]
pub struct Handle {
    id: NodeId,
    ns: Namespace,
    local: LocalName,
}

impl From<NodeId> for Handle {
    fn from(id: NodeId) -> Self {
        Self { id, ns: ns!(), local: local_name!("") }
    }
}

pub struct Sink {
    pub tree: RefCell<Tree<Node>>,
    quirks_mode: Cell<QuirksMode>,
    /// How many more bytes of attributes the tree may take. An unclosed `b` is copied into every
    /// later paragraph, so a small page could otherwise fill the memory.
    attribute_room: Cell<usize>,
}

impl Sink {
    pub fn for_bytes(bytes: usize) -> Self {
        let nodes = (bytes / BYTES_PER_NODE).min(MOST_RESERVED_NODES);
        let tree = Tree::with_capacity(Node::Other, nodes);
        Self {
            tree: tree.into(),
            quirks_mode: QuirksMode::NoQuirks.into(),
            attribute_room: (3 * bytes + limits::PAGE_BYTES).into(),
        }
    }

    #[inline]
    pub fn limit_passed(&self) -> Option<Limit> {
        if self.tree.borrow().values().len() > limits::NODES {
            Some(Limit::Nodes)
        } else {
            (self.attribute_room.get() == 0).then_some(Limit::Copies)
        }
    }

    fn edit<T>(&self, node: &Handle, edit: impl FnOnce(NodeMut<Node>) -> T) -> T {
        edit(self.tree.borrow_mut().get_mut(node.id).expect("a handle is of this tree"))
    }
}

/// Adds the text to the node if that is text too, and gives it back otherwise.
fn join(node: Option<NodeMut<Node>>, text: StrTendril) -> Option<Node> {
    if let Some(mut node) = node
        && let Node::Text(before) = node.value()
    {
        before.push_tendril(&text);
        return None;
    }
    Some(Node::Text(text))
}

impl TreeSink for Sink {
    type Handle = Handle;
    type Output = Document;
    type ElemName<'a> = ExpandedName<'a>;

    fn finish(self) -> Document {
        Document { tree: self.tree.into_inner(), quirks_mode: self.quirks_mode.get() }
    }

    fn parse_error(&self, _: Cow<'static, str>) {}

    fn get_document(&self) -> Handle {
        self.tree.borrow().root().id().into()
    }

    #[inline]
    fn elem_name<'a>(&'a self, node: &'a Handle) -> ExpandedName<'a> {
        ExpandedName { ns: &node.ns, local: &node.local }
    }

    fn create_element(
        &self,
        name: QualName,
        attributes: Vec<Attribute>,
        flags: ElementFlags,
    ) -> Handle {
        self.attribute_room.update(|room| room.saturating_sub(attributes::bytes(&attributes)));
        let (ns, local) = (name.ns.clone(), name.local.clone());
        let mut tree = self.tree.borrow_mut();
        let mut node = tree.orphan(Node::Element(Element { name, attributes }));
        if flags.template {
            node.append(Node::Other);
        }
        Handle { id: node.id(), ns, local }
    }

    fn create_comment(&self, _: StrTendril) -> Handle {
        self.tree.borrow_mut().orphan(Node::Other).id().into()
    }

    fn create_pi(&self, _: StrTendril, data: StrTendril) -> Handle {
        self.create_comment(data)
    }

    fn append(&self, parent: &Handle, child: NodeOrText<Handle>) {
        self.edit(parent, |mut parent| match child {
            NodeOrText::AppendNode(child) => _ = parent.append_id(child.id),
            NodeOrText::AppendText(text) => {
                if let Some(text) = join(parent.last_child(), text) {
                    parent.append(text);
                }
            }
        });
    }

    fn append_before_sibling(&self, sibling: &Handle, new: NodeOrText<Handle>) {
        if let NodeOrText::AppendNode(new) = &new {
            self.remove_from_parent(new);
        }
        self.edit(sibling, |mut sibling| match new {
            _ if sibling.parent().is_none() => {}
            NodeOrText::AppendNode(new) => _ = sibling.insert_id_before(new.id),
            NodeOrText::AppendText(text) => {
                if let Some(text) = join(sibling.prev_sibling(), text) {
                    sibling.insert_before(text);
                }
            }
        });
    }

    fn append_based_on_parent_node(
        &self,
        table: &Handle,
        before: &Handle,
        child: NodeOrText<Handle>,
    ) {
        match self.edit(table, |mut table| table.parent().is_some()) {
            true => self.append_before_sibling(table, child),
            false => self.append(before, child),
        }
    }

    fn append_doctype_to_document(&self, _: StrTendril, _: StrTendril, _: StrTendril) {}

    fn get_template_contents(&self, template: &Handle) -> Handle {
        let contents = self.edit(template, |mut template| Some(template.first_child()?.id()));
        contents.map_or_else(|| template.clone(), Handle::from)
    }

    #[inline]
    fn same_node(&self, one: &Handle, other: &Handle) -> bool {
        one.id == other.id
    }

    fn set_quirks_mode(&self, mode: QuirksMode) {
        self.quirks_mode.set(mode);
    }

    fn add_attrs_if_missing(&self, target: &Handle, more: Vec<Attribute>) {
        self.edit(target, |mut target| {
            let Node::Element(Element { name: tag, attributes: held }) = target.value() else {
                return;
            };
            for new in more {
                let (tag, name) = (tag.local.as_bytes(), &new.name.local);
                let has_room = held.len() < attributes::MOST
                    || attributes::read_for_text(tag, name.as_bytes()).is_some();
                if has_room && attributes::lack(held, name) {
                    held.push(new);
                }
            }
        });
    }

    fn remove_from_parent(&self, node: &Handle) {
        self.edit(node, |mut node| node.detach());
    }

    fn reparent_children(&self, node: &Handle, new_parent: &Handle) {
        self.edit(new_parent, |mut parent| parent.reparent_from_id_append(node.id));
    }
}
