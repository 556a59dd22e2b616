//! The κ of every pair of annotators, drawn as SVG.

use minijinja::context;

use super::Agreement;
use crate::scoring::template::render;

const CELL: [usize; 2] = [72, 40];
const NAMES: usize = 96;
const LONGEST_NAME: usize = 10;

impl Agreement {
    /// An `<svg>` element with its text escaped. Each cell holds its figure, so shade is only an aid.
    pub fn matrix(&self) -> String {
        let names = Vec::from_iter(self.annotators.iter().map(|one| &one.annotator));
        let place = |index: usize| [NAMES + index * CELL[0], 24 + index * CELL[1]];
        let labels = names.iter().enumerate().map(|(index, name)| {
            let (name, [x, y]) = (name.as_str(), place(index));
            let label = match name.chars().count() > LONGEST_NAME {
                true => name.chars().take(LONGEST_NAME - 1).chain(['…']).collect(),
                false => name.to_owned(),
            };
            context! { name, label, x, y }
        });
        let cells = self.pairs.iter().flat_map(|pair| {
            let [a, b] =
                pair.annotators.each_ref().map(|name| names.partition_point(|n| *n < name));
            let kappa = pair.figures.kappa;
            [[a, b], [b, a]].map(|[column, row]| {
                context! {
                    x => place(column)[0],
                    y => place(row)[1],
                    names => format!("{} and {}", names[row], names[column]),
                    kappa => kappa.map_or("–".to_owned(), |kappa| format!("{:.1}", 100.0 * kappa)),
                    shade => format!("{:.2}", 0.04 + 0.4 * kappa.unwrap_or(0.0).max(0.0).powi(3)),
                    pages => pair.figures.pages,
                }
            })
        });
        let (labels, cells) = (Vec::from_iter(labels), Vec::from_iter(cells));
        let [width, height] = place(names.len());
        render(include_str!("matrix.svg"), context! { labels, cells, width, height })
    }
}
