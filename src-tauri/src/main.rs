//! The Goldsieve window. Its commands only forward to the project, and `page:` serves the views.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod app;
mod background;
mod chooser;
mod commands;
mod frame;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use goldsieve_project::Annotator;
use serde::Serialize;
use tauri::{Manager, RunEvent, WebviewUrl, WebviewWindowBuilder};

use crate::app::App;

/// Annotate web pages beside their text, and score cleaners against the result.
#[derive(Clone, Parser, Serialize, ts_rs::TS)]
#[command(version, after_help = "Example:\n  goldsieve-desktop news.goldsieve --annotator ml06zz")]
#[ts(export)]
pub struct Launch {
    /// The project to open
    project: Option<PathBuf>,
    /// Who is working. With a project, the window opens on their first unfinished page
    #[arg(long, value_name = "NAME")]
    annotator: Option<Annotator>,
}

fn main() -> ExitCode {
    goldsieve_project::runs::serve_if_worker();
    chooser::serve_if_chooser();
    let launch = Launch::parse();
    #[cfg(target_os = "linux")]
    paint_without_gpu();
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        eprintln!(
            "There is no display to open the window on. The command line needs none: goldsieve --help"
        );
        return ExitCode::FAILURE;
    }
    match run(launch) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: could not open the window: {error}");
            ExitCode::FAILURE
        }
    }
}

/// WebKitGTK's GPU painter fills its caches with hundreds of megabytes from pages that are gone.
/// Layers are still put together on the GPU. No setting but this variable chooses the painter.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn paint_without_gpu() {
    const VARIABLE: &str = "WEBKIT_SKIA_ENABLE_CPU_RENDERING";
    if std::env::var_os(VARIABLE).is_none() {
        // SAFETY: no other thread has been started that could be reading the environment.
        unsafe { std::env::set_var(VARIABLE, "1") }
    }
}

fn run(launch: Launch) -> tauri::Result<()> {
    let application = tauri::Builder::default()
        .manage(launch)
        .manage(App::default())
        .register_asynchronous_uri_scheme_protocol(frame::SCHEME, frame::serve)
        .invoke_handler(commands::answer)
        .setup(|application| {
            WebviewWindowBuilder::new(application, "main", WebviewUrl::default())
                .title("Goldsieve")
                .inner_size(1280.0, 720.0)
                .min_inner_size(900.0, 540.0)
                .on_navigation(frame::is_own_address)
                .build()?;
            Ok(())
        })
        .build(tauri::generate_context!())?;
    application.run(|handle, event| {
        // The process ends without dropping its state, and the project must be closed cleanly.
        if let RunEvent::Exit = event {
            handle.state::<App>().close();
        }
    });
    Ok(())
}
