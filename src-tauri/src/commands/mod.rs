//! Every command that the window can call. `ui/src/api.ts` is the other side of this list.

mod annotate;
mod pages;
mod projects;
mod system;
mod transfer;

use tauri::ipc::Invoke;
use tauri::{AppHandle, Manager};

use crate::app::{App, Failure, Reply};

pub fn all() -> impl Fn(Invoke) -> bool {
    tauri::generate_handler![
        system::launch,
        system::choose,
        system::annotator,
        system::job_progress,
        system::cancel_job,
        projects::open_project,
        projects::create_project,
        projects::open_sample,
        projects::close_project,
        projects::overview,
        projects::set_settings,
        pages::search,
        pages::summaries,
        pages::remove_pages,
        pages::set_field,
        pages::field_values,
        pages::set_encoding,
        pages::page_text,
        pages::open_original,
        annotate::queue,
        annotate::open_page,
        annotate::act,
        annotate::save,
        annotate::discard,
        annotate::reselect,
        annotate::withdraw,
        transfer::formats,
        transfer::import,
        transfer::import_fields,
        transfer::export,
    ]
}

/// Does a command's work off the threads that keep the window alive.
async fn forward<T: Send + 'static>(
    handle: AppHandle,
    work: impl FnOnce(&App) -> Reply<T> + Send + 'static,
) -> Reply<T> {
    let task = tauri::async_runtime::spawn_blocking(move || work(&handle.state()));
    task.await.map_err(Failure::new)?
}

/// Declares commands whose body gets the [`App`] and may block.
macro_rules! forwarding {
    ($($(#[$doc:meta])* fn $name:ident($app:ident $(, $argument:ident: $type:ty)* $(,)?) -> $reply:ty $body:block)*) => {$(
        $(#[$doc])*
        #[tauri::command]
        pub async fn $name(handle: tauri::AppHandle $(, $argument: $type)*) -> crate::app::Reply<$reply> {
            super::forward(handle, move |$app| $body).await
        }
    )*};
}
use forwarding;
