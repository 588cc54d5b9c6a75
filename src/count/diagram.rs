//! Reduced decision diagrams, in which each level is empty, X or O.

use rustc_hash::FxHashMap;

use super::budget::{Budget, map_bytes};
use crate::kernel::Result;

/// A set of positions.
pub(super) type Node = u32;
pub(super) const NONE: Node = 0;
pub(super) const ALL: Node = 1;

/// The level that a node asks about, and the node that follows each answer.
type Branch = (u32, [Node; 3]);

pub(super) struct Diagram<'a, 'b> {
    pub budget: &'a mut Budget<'b>,
    branches: Vec<Branch>,
    unique: FxHashMap<Branch, Node>,
    /// For the operation that is under way.
    cache: FxHashMap<[Node; 3], Node>,
}

impl<'a, 'b> Diagram<'a, 'b> {
    pub(super) fn new(budget: &'a mut Budget<'b>) -> Self {
        let branches = vec![(u32::MAX, [NONE; 3]), (u32::MAX, [ALL; 3])];
        Self { budget, branches, unique: FxHashMap::default(), cache: FxHashMap::default() }
    }

    /// The positions that have one of the `allowed` contents at a level.
    pub(super) fn level(&mut self, level: usize, allowed: [bool; 3]) -> Result<Node> {
        self.node((u32::try_from(level).expect("the board is small"), allowed.map(Node::from)))
    }

    /// `then` where the condition holds, and `otherwise` elsewhere.
    pub(super) fn choose(&mut self, condition: Node, then: Node, otherwise: Node) -> Result<Node> {
        let result = self.apply([condition, then, otherwise]);
        self.budget.refund(map_bytes(&std::mem::take(&mut self.cache)));
        result
    }

    pub(super) fn and(&mut self, a: Node, b: Node) -> Result<Node> {
        self.choose(a, b, NONE)
    }

    /// By halves, so that the diagrams on the way stay small.
    pub(super) fn any(&mut self, nodes: &[Node]) -> Result<Node> {
        if nodes.len() <= 1 {
            return Ok(nodes.first().copied().unwrap_or(NONE));
        }
        let (first, last) = nodes.split_at(nodes.len() / 2);
        let (first, last) = (self.any(first)?, self.any(last)?);
        self.choose(first, ALL, last)
    }

    /// A function from a node and a level to what follows each content there. Nothing can be built after this.
    pub(super) fn finish(self) -> impl Fn(Node, usize) -> [Node; 3] + use<> {
        self.budget.refund(map_bytes(&self.unique));
        let branches = self.branches;
        move |node, level| match branches[node as usize] {
            (own, children) if own as usize == level => children,
            _ => [node; 3],
        }
    }

    fn apply(&mut self, arguments: [Node; 3]) -> Result<Node> {
        match arguments {
            [ALL, result, _] | [NONE, _, result] | [result, ALL, NONE] => return Ok(result),
            [_, then, otherwise] if then == otherwise => return Ok(then),
            _ => {}
        }
        if let Some(&known) = self.cache.get(&arguments) {
            return Ok(known);
        }
        let branches = arguments.map(|node| self.branches[node as usize]);
        let level = branches[0].0.min(branches[1].0).min(branches[2].0);
        let mut children = [NONE; 3];
        for (content, child) in children.iter_mut().enumerate() {
            let follow = |at: usize| {
                if branches[at].0 == level { branches[at].1[content] } else { arguments[at] }
            };
            *child = self.apply(std::array::from_fn(follow))?;
        }
        let result = self.node((level, children))?;
        self.budget.charge(0)?;
        self.budget.make_room(&mut self.cache)?;
        self.cache.insert(arguments, result);
        Ok(result)
    }

    fn node(&mut self, branch: Branch) -> Result<Node> {
        if branch.1 == [branch.1[0]; 3] {
            return Ok(branch.1[0]);
        }
        let fresh = Node::try_from(self.branches.len()).expect("the memory limit comes first");
        self.budget.make_room(&mut self.unique)?;
        let node = *self.unique.entry(branch).or_insert(fresh);
        if node == fresh {
            self.budget.push(&mut self.branches, branch)?;
        }
        Ok(node)
    }
}
