//! Small wrappers over the browser's interfaces.

use crate::pace;
use crate::schedule::{Clock, Task, advance};
use futures_util::future::{Either, select};
use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Function, Promise, Reflect};
use leptos::prelude::{document, request_animation_frame, window};
use std::pin::pin;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, BlobPropertyBag, Element, Event, EventTarget, HtmlAnchorElement, HtmlElement,
    ScrollIntoViewOptions, ScrollLogicalPosition, Url,
};

/// Milliseconds of long work between two chances for the page to answer.
pub const SLICE: f64 = 20.0;

pub struct PageClock;

impl Clock for PageClock {
    fn now(&self) -> f64 {
        thread_local! {
            static CLOCK: Option<web_sys::Performance> = window().performance();
        }
        CLOCK.with(|clock| clock.as_ref().map_or(0.0, |clock| clock.now()))
    }
}

/// Runs long work in slices between which the page keeps answering. It stops if `report` returns false.
pub async fn in_slices<T>(mut task: Task<'_, T>, report: &dyn Fn(f64) -> bool) -> Option<T> {
    loop {
        if let Some(value) = advance(&mut task, &PageClock, PageClock.now() + SLICE) {
            return Some(value);
        }
        sleep(0.0).await;
        if !report(pace::progress()) {
            return None;
        }
    }
}

pub fn sleep(milliseconds: f64) -> TimeoutFuture {
    TimeoutFuture::new(milliseconds as u32)
}

/// The result of `work`, unless it takes longer than this.
pub async fn within<T>(milliseconds: f64, work: impl Future<Output = T>) -> Option<T> {
    match select(pin!(work), sleep(milliseconds)).await {
        Either::Left((value, _)) => Some(value),
        Either::Right(_) => None,
    }
}

pub fn spawn(work: impl Future<Output = ()> + 'static) {
    let task: Task<'static> = Box::pin(work);
    wasm_bindgen_futures::spawn_local(task);
}

pub fn after(milliseconds: f64, callback: impl FnOnce() + 'static) {
    let callback: Box<dyn FnOnce()> = Box::new(callback);
    Timeout::new(milliseconds as u32, callback).forget();
}

pub fn next_frame(callback: impl FnOnce() + 'static) {
    let callback: Box<dyn FnOnce()> = Box::new(callback);
    request_animation_frame(callback);
}

/// Listens for as long as the page lives.
pub fn listen(target: &EventTarget, name: &'static str, handler: impl FnMut(&Event) + 'static) {
    let handler: Box<dyn FnMut(&Event)> = Box::new(handler);
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(target, name, options, handler).forget();
}

pub fn prefers_reduced_motion() -> bool {
    matches_media("(prefers-reduced-motion: reduce)")
}

pub fn matches_media(query: &str) -> bool {
    let query = window().match_media(query);
    query.ok().flatten().is_some_and(|query| query.matches())
}

/// Where full screen is refused, as on an iPhone or in a frame, nothing happens.
pub fn set_full_screen(on: bool) {
    let (target, method): (JsValue, _) = match (on, document().fullscreen_element()) {
        (true, None) if document().fullscreen_enabled() => {
            (document().document_element().into(), "requestFullscreen")
        }
        (false, Some(_)) => (document().into(), "exitFullscreen"),
        _ => return,
    };
    // The bindings drop the promise, whose rejection would then be logged as an error.
    let call = Reflect::get(&target, &method.into())
        .and_then(|method| Function::from(method).call0(&target));
    let outcome = JsFuture::from(Promise::resolve(&call.unwrap_or_default()));
    spawn(async move { drop(outcome.await) });
}

pub fn announce(name: &str) {
    Event::new(name)
        .and_then(|event| window().dispatch_event(&event))
        .ok();
}

pub fn find(selector: &str) -> Option<HtmlElement> {
    Some(document().query_selector(selector).ok()??.unchecked_into())
}

/// Moves the focus once the page has been updated.
pub fn focus_soon(selector: String) {
    next_frame(move || drop(find(&selector).map(|element| element.focus())));
}

/// Tells `follow` whenever a pointer goes down anywhere on the page (true), or lifts (false).
pub fn follow_presses(follow: impl Fn(bool) + Clone + 'static) {
    let pressed = follow.clone();
    listen(&window(), "pointerdown", move |_| pressed(true));
    // A native menu swallows the release of the pointer, so a change or a key counts as one too.
    for name in ["pointerup", "pointercancel", "change", "keydown"] {
        let released = follow.clone();
        listen(&window(), name, move |_| released(false));
    }
}

/// Brings an element into sight once the page has been updated.
pub fn scroll_to(selector: &'static str, position: ScrollLogicalPosition) {
    next_frame(move || {
        let options = ScrollIntoViewOptions::new();
        options.set_block(position);
        find(selector)
            .inspect(|element| element.scroll_into_view_with_scroll_into_view_options(&options));
    });
}

/// Scrolls an element to its top once the page has been updated.
pub fn scroll_to_top(selector: &'static str) {
    next_frame(move || drop(find(selector).inspect(|element| element.set_scroll_top(0))));
}

/// Calls `follow` with whether a media query holds, now and on every change.
pub fn follow_media(query: &str, follow: impl Fn(bool) + 'static) {
    if let Ok(Some(query)) = window().match_media(query) {
        follow(query.matches());
        listen(&query.clone(), "change", move |_| follow(query.matches()));
    }
}

/// The nearest element at or above an event's target that matches `selector`.
pub fn source(event: &Event, selector: &str) -> Option<Element> {
    event
        .target()?
        .dyn_ref::<Element>()?
        .closest(selector)
        .ok()?
}

pub fn is_typing(event: &Event) -> bool {
    source(event, "input[type=text], textarea").is_some()
}

/// False where there is no clipboard, or it is refused.
pub async fn copy(text: &str) -> bool {
    let clipboard = Reflect::get(&window().navigator(), &"clipboard".into())
        .ok()
        .filter(JsValue::is_object);
    match clipboard {
        Some(clipboard) => JsFuture::from(
            clipboard
                .unchecked_into::<web_sys::Clipboard>()
                .write_text(text),
        )
        .await
        .is_ok(),
        None => false,
    }
}

pub fn download(name: &str, address: &str) {
    if let Ok(link) = document()
        .create_element("a")
        .map(JsCast::unchecked_into::<HtmlAnchorElement>)
    {
        link.set_href(address);
        link.set_download(name);
        link.click();
    }
}

pub fn download_text(name: &str, kind: &str, text: &str) {
    let options = BlobPropertyBag::new();
    options.set_type(kind);
    let blob = Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &options);
    if let Ok(address) = blob.and_then(|blob| Url::create_object_url_with_blob(&blob)) {
        download(name, &address);
        after(60_000.0, move || drop(Url::revoke_object_url(&address)));
    }
}

/// The page's address, without its fragment.
pub fn page_address() -> String {
    window()
        .location()
        .href()
        .unwrap_or_default()
        .split('#')
        .next()
        .unwrap_or_default()
        .into()
}

pub fn is_in_frame() -> bool {
    window().parent().ok().flatten() != Some(window())
}

/// False in a sandboxed frame that has no origin, to which even the files beside the page are another site's.
pub fn has_origin() -> bool {
    window().origin() != "null"
}

/// Whether this page came by a reload.
pub fn is_reloaded() -> bool {
    let entries = window()
        .performance()
        .map(|timing| timing.get_entries_by_type("navigation"));
    let kind = entries.and_then(|entries| Reflect::get(&entries.get(0), &"type".into()).ok());
    kind.is_some_and(|kind| kind == "reload")
}
