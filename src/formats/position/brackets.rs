//! The syntax that the lists of JSON, Python, Mathematica, Maple, MATLAB and R share: lists, calls and assignments.

use std::iter::Peekable;

use lazy_regex::{regex, regex_is_match};

use super::reader::{Fault, Read, fault, quoted, require};

/// Deeper than any list of matrices.
const MAX_DEPTH: usize = 12;

pub(super) struct Node<'a> {
    /// A number, a name, or a string with its quotes. For a list, its name if it has one, and its
    /// opening bracket. For a name and its value, the sign between them.
    pub text: &'a str,
    pub items: Vec<Node<'a>>,
}

impl Node<'_> {
    /// The name of a call, such as `np.array`, which is empty for a list.
    pub(super) fn call(&self) -> Option<&str> {
        self.text.strip_suffix(['[', '(', '{'])
    }

    /// What stands between the quotes of a string.
    pub(super) fn string(&self) -> Option<&str> {
        self.text.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])
    }

    pub(super) fn pair(&self) -> Option<(&Self, &Self)> {
        let ([key, value], None) = (&self.items[..], self.call()) else { return None };
        Some((key, value))
    }
}

/// The statements of a text.
pub(super) fn parse(text: &str) -> Read<Vec<Node<'_>>> {
    let token = regex!(
        r#"(?xmR) (?:\#|%|//|```).* | \(\*(?s:.*?)\*\) | ^[\ \t]*(?:>+ | (?:In|Out)\[[0-9]+\]\S*)
        | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' | [-+.…0-9A-Za-z_]*[\[({] | [-+.…0-9A-Za-z_]+ | := | <- | \S"#
    );
    // `// Transpose` is a call in Mathematica, and `#./.#` is a position: neither is a comment.
    let is_comment = |token: &str| {
        regex_is_match!(r"^\s*(#|%|//|```|\(\*|>|(In|Out)\[)", token)
            && !regex_is_match!("^(// *(Transpose|Reverse)|#[#.]*/[#./]+$)", token)
    };
    let tokens =
        token.find_iter(text).map(|token| token.as_str()).filter(|token| !is_comment(token));
    items(&mut tokens.chain([&text[text.len()..]]).peekable(), "", 0)
}

/// The last token is empty.
fn items<'a>(
    tokens: &mut Peekable<impl Iterator<Item = &'a str>>,
    close: &str,
    depth: usize,
) -> Read<Vec<Node<'a>>> {
    let mut items = Vec::new();
    while tokens.next_if_eq(&close).is_none() {
        items.push(value(tokens, depth)?);
        // Maple ends a statement with a colon too.
        tokens.next_if(|&sign| sign == ";" || sign == if depth == 0 { ":" } else { "," });
    }
    Ok(items)
}

fn value<'a>(tokens: &mut Peekable<impl Iterator<Item = &'a str>>, depth: usize) -> Read<Node<'a>> {
    let text = tokens.next().unwrap_or("");
    require!(depth <= MAX_DEPTH, text, "the lists are nested too deeply to hold positions");
    let items = match text.as_bytes() {
        [.., b'('] => items(tokens, ")", depth + 1)?,
        [.., b'['] => items(tokens, "]", depth + 1)?,
        [.., b'{'] => items(tokens, "}", depth + 1)?,
        _ if regex_is_match!(r#"^(["'].|[-+.…0-9A-Za-z_])"#, text) => Vec::new(),
        _ => return Err(unexpected(text)),
    };
    let node = Node { text, items };
    match tokens.next_if(|&sign| ["=", ":=", "<-"].contains(&sign)) {
        Some(text) => Ok(Node { text, items: vec![node, value(tokens, depth + 1)?] }),
        None => Ok(node),
    }
}

pub(super) fn unexpected(text: &str) -> Fault {
    let found = if text.is_empty() { "the end of the text".into() } else { quoted(text) };
    fault(text, format!("this is neither JSON nor a matrix of a known language: found {found}"))
}
