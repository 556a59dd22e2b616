//! Makes small pages without a template, which people import often and the corpora lack.

use goldsieve_core::source::Block;
use goldsieve_core::{Annotation, SourceText};

/// For one page in three: the first few blocks of its gold, in their tags but without any class.
pub fn bare(source: &SourceText, gold: &Annotation, seed: u64) -> Option<(SourceText, Annotation)> {
    let mut random = fastrand::Rng::with_seed(seed ^ source.text().len() as u64);
    if random.u8(..3) > 0 {
        return None;
    }
    let is_kept = |block: &&Block| block.span.parts_of(gold.kept()).eq([block.span]);
    let blocks = source.blocks().iter().filter(is_kept).take(random.usize(1..16)).map(|block| {
        let text = source.slice(block.span).replace('&', "&amp;").replace('<', "&lt;");
        match &*source.elements()[block.element].tag {
            "li" => format!("<ul><li>{text}</ul>"),
            tag @ ("h1" | "h2" | "h3" | "h4") => format!("<{tag}>{text}</{tag}>"),
            _ => format!("<p>{text}</p>"),
        }
    });
    let html = String::from_iter(blocks).replace("</ul><ul>", "");
    let wrapper = random.choice(["", "", "<div>", "<main>", "<article>"])?;
    let bare = SourceText::from_html(&format!("{wrapper}{html}")).ok()?;
    let gold = Annotation::all(&bare);
    Some((bare, gold))
}
