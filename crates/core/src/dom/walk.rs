//! Walks a tree without recursion.

use ego_tree::NodeRef;

use super::Node;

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
