//! Fills the templates of the plots and the report.

use minijinja::{AutoEscape, Environment, UndefinedBehavior, Value};

/// Every value is escaped, so that a page's text or a run's name stays text.
pub(crate) fn render(template: &str, values: Value) -> String {
    let mut environment = Environment::new();
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_trim_blocks(true);
    environment.set_lstrip_blocks(true);
    environment.render_str(template, values).expect("a template fits the values made for it")
}
