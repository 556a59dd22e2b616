//! Every command that the window can call, by area. The `api.ts` files in `ui/src` are their other side.

mod annotate;
mod cleaning;
mod collecting;
mod pages;
mod projects;
mod scores;
mod system;
mod team;
mod transfer;

use tauri::ipc::Invoke;

/// An area's commands by name, and what answers them.
type Area = (&'static [&'static str], fn(Invoke) -> bool);

const AREAS: &[Area] = &[
    annotate::AREA,
    pages::AREA,
    projects::AREA,
    scores::AREA,
    system::AREA,
    team::AREA,
    collecting::AREA,
    cleaning::AREA,
    transfer::AREA,
];

pub fn answer(invoke: Invoke) -> bool {
    let area = AREAS.iter().find(|(names, _)| names.contains(&invoke.message.command()));
    area.is_some_and(|(_, answer)| answer(invoke))
}

/// Declares an area's commands. Each body gets the [`crate::app::App`], and the window's handle if
/// it asks with `app + handle`. It runs off the threads that keep the window alive, so it may block.
macro_rules! forwarding {
    ($(
        $(#[$doc:meta])*
        fn $name:ident($app:tt $(+ $handle:ident)? $(, $argument:ident: $type:ty)* $(,)?) -> $reply:ty $body:block
    )*) => {
        pub const AREA: super::Area = (&[$(stringify!($name)),*], tauri::generate_handler![$($name),*]);
        $(
            $(#[$doc])*
            #[tauri::command]
            async fn $name(window: tauri::AppHandle $(, $argument: $type)*) -> crate::app::Reply<$reply> {
                let task = tauri::async_runtime::spawn_blocking(move || {
                    let $app: &crate::app::App = &tauri::Manager::state(&window);
                    $(let $handle = &window;)?
                    $body
                });
                task.await.map_err(crate::app::Failure::new)?
            }
        )*
    };
}
use forwarding;
