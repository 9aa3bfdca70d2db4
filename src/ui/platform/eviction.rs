//! WebKit's tracking prevention erases all that a site has stored once the browser has been used on
//! seven days with no click or tap on that site. A page can neither stop this for sure, nor see it coming.

use super::browser::spawn;
use js_sys::Reflect;
use leptos::prelude::window;
use wasm_bindgen_futures::JsFuture;

/// True in Safari, and in every other browser that is built on WebKit, as those on an iPhone are.
pub fn erases_unvisited_sites() -> bool {
    let vendor = Reflect::get(&window().navigator(), &"vendor".into()).ok();
    let vendor = vendor.and_then(|vendor| vendor.as_string());
    vendor.is_some_and(|vendor| vendor.starts_with("Apple"))
}

/// WebKit grants or refuses this silently. Others are not asked, since Firefox would interrupt the user.
pub fn ask_to_keep_storage() {
    if erases_unvisited_sites()
        && let Ok(answer) = window().navigator().storage().persist()
    {
        spawn(async move { drop(JsFuture::from(answer).await) });
    }
}
