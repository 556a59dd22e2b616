//! A leaderboard as tables, and tables as CSV, Markdown and LaTeX.

use goldsieve_metrics::leaderboard::{Breakdown, Column, Leaderboard, Scores, Standing};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const UNDEFINED: &str = "–";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export, rename = "ScoreTableFormat")]
pub enum TableFormat {
    Csv,
    Markdown,
    Latex,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, rename = "ScoreTable")]
pub struct Table {
    pub title: String,
    /// The headings first.
    pub rows: Vec<Vec<String>>,
    /// For each column, whether it holds figures. Any other may hold a stranger's text.
    pub is_figure: Vec<bool>,
}

impl Table {
    fn new(title: impl Into<String>, rows: usize) -> Self {
        Self { title: title.into(), rows: vec![Vec::new(); rows + 1], is_figure: Vec::new() }
    }

    /// Adds a column, unless it has no value at all.
    fn add(&mut self, heading: &str, is_figure: bool, cells: impl Iterator<Item = Option<String>>) {
        let cells: Vec<Option<String>> = cells.collect();
        if cells.iter().any(Option::is_some) {
            let blank = if is_figure { UNDEFINED } else { "" };
            let cells = cells.into_iter().map(|cell| cell.unwrap_or_else(|| blank.into()));
            let column = [heading.to_owned()].into_iter().chain(cells);
            self.rows.iter_mut().zip(column).for_each(|(row, cell)| row.push(cell));
            self.is_figure.push(is_figure);
        }
    }

    /// The ranking, and the breakdown if there is one.
    pub fn all_of(board: &Leaderboard) -> Vec<Table> {
        let breakdown = board.breakdown.as_ref().map(|groups| Self::breakdown(board, groups));
        [Self::ranking(board, false)].into_iter().chain(breakdown).collect()
    }

    /// For a spreadsheet, it has every score and one figure in each cell.
    fn ranking(board: &Leaderboard, for_spreadsheet: bool) -> Table {
        let runs = board.ranked();
        let mut table = Table::new("Leaderboard", runs.len());
        let mut add = |heading: &str, is_figure, cell: &dyn Fn(&Standing) -> Option<String>| {
            table.add(heading, is_figure, runs.iter().map(|run| cell(run)));
        };
        let show = |score| board.unit.show(score);
        let headline = &board.columns[0];
        let interval = |run: &Standing| run.intervals.get(headline.key).map(|ends| ends.map(show));

        add("Run", false, &|run| Some(run.name.clone()));
        add(headline.label, true, &|run| Some(show(board.headline(&run.scores))));
        add("Caution", false, &super::bias::caution);
        add("On unseen pages", true, &|run| {
            Some(show(board.headline(&run.unseen.as_ref()?.scores)))
        });
        if for_spreadsheet {
            add("95% low", true, &|run| interval(run).map(|[low, _]| low));
            add("95% high", true, &|run| interval(run).map(|[_, high]| high));
        } else {
            add("95% interval", true, &|run| interval(run).map(|ends| ends.join("–")));
        }
        add("Words F1", true, &|run| run.words.as_ref()?["f1"].map(show));
        let is_detail = |key: &str| key.ends_with("_precision") || key.ends_with("_recall");
        for Column { key, label } in &board.columns[1..] {
            if for_spreadsheet || !is_detail(key) {
                add(label, true, &|run| run.scores[key].map(show));
            }
        }
        add("Failed", true, &|run| Some(run.failed.to_string()));
        add("ms/page", true, &|run| Some(format!("{:.1}", 1000.0 * run.seconds_per_page?)));
        add("Tied with", false, &|run| (!run.ties.is_empty()).then(|| run.ties.join(", ")));
        if for_spreadsheet {
            add("Pages", true, &|run| Some(run.pages.to_string()));
            add("Signature", false, &|_| Some(board.signature.clone()));
        }
        table
    }

    fn breakdown(board: &Leaderboard, Breakdown { by, groups, mean }: &Breakdown) -> Table {
        let mut table = Table::new(format!("{} by {by}", board.columns[0].label), groups.len() + 1);
        let names = groups.iter().map(|group| group.name.as_str()).chain(["Mean of groups"]);
        table.add(by, false, names.map(|name| Some(name.to_owned())));
        let pages = groups.iter().map(|group| group.pages).chain([board.pages]);
        table.add("Pages", true, pages.map(|pages| Some(pages.to_string())));
        for run in board.ranked() {
            let scores = groups.iter().map(|group| &group.scores).chain([mean]);
            let cell = |scores: &Scores| Some(board.unit.show(board.headline(scores)));
            table.add(&run.name, true, scores.map(|scores| cell(&scores[&run.name])));
        }
        table
    }

    /// The paired tests.
    pub fn comparisons(board: &Leaderboard) -> Table {
        let pairs = || board.comparisons.iter();
        let show = |score| board.unit.show(score);
        let mut table = Table::new("Paired tests", pairs().len());
        table.add("Run", false, pairs().map(|pair| Some(pair.runs[0].clone())));
        table.add("Against", false, pairs().map(|pair| Some(pair.runs[1].clone())));
        table.add("Difference", true, pairs().map(|pair| Some(show(pair.difference))));
        table.add(
            "95% interval",
            true,
            pairs().map(|pair| Some(pair.interval?.map(show).join(" to "))),
        );
        table.add("p", true, pairs().map(|pair| Some(format!("{:.4}", pair.p))));
        table.add(
            "Verdict",
            false,
            pairs().map(|pair| Some(if pair.tie { "tie" } else { "better" }.into())),
        );
        table
    }

    fn csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for (index, row) in self.rows.iter().enumerate() {
            let cells = row.iter().zip(&self.is_figure).map(|(cell, is_figure)| match &**cell {
                UNDEFINED if *is_figure => String::new(),
                _ if *is_figure && index > 0 => cell.clone(),
                // A spreadsheet would run it as a formula.
                _ if cell.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{cell}"),
                _ => cell.clone(),
            });
            writer.write_record(cells).expect("the rows are equally long");
        }
        String::from_utf8_lossy(&writer.into_inner().expect("memory takes any write")).into_owned()
    }

    fn lines(&self, escape: fn(&str) -> String, separator: &str) -> Vec<String> {
        let line =
            |row: &Vec<String>| Vec::from_iter(row.iter().map(|c| escape(c))).join(separator);
        self.rows.iter().map(line).collect()
    }

    fn markdown(&self) -> String {
        let mut lines = self.lines(markdown_text, " | ");
        let rule = self.is_figure.iter().map(|is_figure| if *is_figure { "--:" } else { "---" });
        lines.insert(1, Vec::from_iter(rule).join(" | "));
        lines.iter().map(|line| format!("| {line} |\n")).collect()
    }

    fn latex(&self) -> String {
        let columns = String::from_iter(self.is_figure.iter().map(|f| if *f { 'r' } else { 'l' }));
        let mut lines = self.lines(latex_text, " & ").into_iter().map(|line| line + " \\\\\n");
        let (head, body) = (lines.next().unwrap_or_default(), String::from_iter(lines));
        format!(
            "\\begin{{tabular}}{{{columns}}}\n\\hline\n{head}\\hline\n{body}\\hline\n\\end{{tabular}}\n"
        )
    }
}

/// The notes on a leaderboard and on each of its runs.
pub fn notes(board: &Leaderboard) -> Vec<String> {
    let runs = board.ranked().into_iter();
    let of_runs = runs.flat_map(|run| run.notes.iter().map(|note| format!("{}: {note}", run.name)));
    board.notes.iter().cloned().chain(of_runs).collect()
}

impl TableFormat {
    /// A leaderboard's tables with its signature. CSV holds one table: the breakdown if there is one.
    pub fn write(self, board: &Leaderboard) -> String {
        let (tables, notes) = (Table::all_of(board), notes(board));
        match self {
            TableFormat::Csv => tables.get(1).unwrap_or(&Table::ranking(board, true)).csv(),
            TableFormat::Markdown => {
                let notes = notes.iter().map(|note| markdown_text(note) + "\n");
                let parts = tables.iter().map(Table::markdown).chain(notes);
                Vec::from_iter(parts.chain([format!("`{}`\n", board.signature)])).join("\n")
            }
            TableFormat::Latex => {
                let comments = notes.iter().chain([&board.signature]);
                let comments =
                    comments.map(|line| format!("% {}\n", line.replace(is_special, " ")));
                Vec::from_iter(tables.iter().map(Table::latex).chain([comments.collect()]))
                    .join("\n")
            }
        }
    }
}

/// What could end a LaTeX comment, `^^M` included.
fn is_special(c: char) -> bool {
    c.is_control() || c == '^'
}

fn markdown_text(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '$' | '#' => {
            format!("\\{c}")
        }
        _ if c.is_control() => " ".into(),
        _ => c.into(),
    });
    escaped.collect()
}

fn latex_text(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => r"\textbackslash{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '<' => r"\textless{}".into(),
        '>' => r"\textgreater{}".into(),
        '|' => r"\textbar{}".into(),
        // At the start of a row, the `\\` before would take these for its own.
        '[' | '*' => format!("{{{c}}}"),
        '–' => "--".into(),
        _ if c.is_control() => " ".into(),
        _ => c.into(),
    });
    escaped.collect()
}
