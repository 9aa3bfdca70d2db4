//! Imported tables in IndexedDB, each under the fingerprint of its content. A tab's address names
//! its table and holds everything else, so tabs cannot overwrite each other.

use super::browser::{settled, spawn};
use super::lab::Lab;
use crate::data::dataset::Origin;
use crate::data::table::{Column, Table};
use js_sys::{Array, Float64Array};
use leptos::prelude::*;
use std::cell::RefCell;
use std::sync::Arc;
use wasm_bindgen::prelude::*;
use web_sys::{IdbDatabase, IdbObjectStore, IdbRequest, IdbTransactionMode};

const STORE: &str = "tables";

thread_local! {
    /// The tables that have been stored, or tried.
    static KEPT: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

/// Runs one request in a transaction of its own, and waits until that has been written.
async fn request(
    mode: IdbTransactionMode,
    make: &dyn Fn(&IdbObjectStore) -> Result<IdbRequest, JsValue>,
) -> Result<JsValue, JsValue> {
    let opening = window()
        .indexed_db()?
        .ok_or(JsValue::NULL)?
        .open_with_u32("regression-lab", 1)?;
    let created = opening.clone();
    let create = move || {
        drop(created.result().and_then(|database| {
            database
                .unchecked_into::<IdbDatabase>()
                .create_object_store(STORE)
        }))
    };
    opening.set_onupgradeneeded(Some(Closure::once_into_js(create).unchecked_ref()));
    settled(&mut |resolve, reject| {
        opening.set_onsuccess(Some(&resolve));
        opening.set_onerror(Some(&reject));
    })
    .await?;
    let database: IdbDatabase = opening.result()?.unchecked_into();
    let transaction = database.transaction_with_str_and_mode(STORE, mode)?;
    let request = make(&transaction.object_store(STORE)?)?;
    database.close();
    settled(&mut |resolve, reject| {
        transaction.set_oncomplete(Some(&resolve));
        transaction.set_onabort(Some(&reject));
    })
    .await?;
    request.result()
}

fn key(fingerprint: u64) -> JsValue {
    format!("{fingerprint:016x}").into()
}

pub async fn fetch(fingerprint: u64) -> Option<Arc<Table>> {
    let record: Array = request(IdbTransactionMode::Readonly, &|store| {
        store.get(&key(fingerprint))
    })
    .await
    .ok()?
    .dyn_into()
    .ok()?;
    let column = |parts: JsValue| {
        let parts: Array = parts.dyn_into().ok()?;
        Some(Column {
            name: parts.get(0).as_string()?,
            is_date: parts.get(1).as_bool()?,
            values: parts.get(2).dyn_into::<Float64Array>().ok()?.to_vec(),
        })
    };
    let columns: Vec<Column> = record.iter().map(column).collect::<Option<_>>()?;
    KEPT.with_borrow_mut(|kept| kept.push(fingerprint));
    (columns.len() > 1).then(|| Arc::new(Table { columns }))
}

/// Stores each imported table of the scene that has not been stored yet.
pub fn keep(lab: Lab) {
    for data in lab.now().datasets() {
        let Origin::Imported(table, fingerprint) = data.origin.clone() else {
            continue;
        };
        if KEPT.with_borrow(|kept| kept.contains(&fingerprint)) {
            continue;
        }
        KEPT.with_borrow_mut(|kept| kept.push(fingerprint));
        spawn(Box::pin(async move {
            let parts = |column: &Column| {
                Array::of3(
                    &column.name.as_str().into(),
                    &column.is_date.into(),
                    &Float64Array::from(column.values.as_slice()),
                )
            };
            let record: Array = table.columns.iter().map(parts).collect();
            if request(IdbTransactionMode::Readwrite, &|store| {
                store.put_with_key(&record, &key(fingerprint))
            })
            .await
            .is_err()
            {
                lab.alert.set("This browser’s storage is full or turned off, so the imported data will not survive a reload. To keep it, save the scene from Share.".into());
            }
        }));
    }
}

pub async fn forget(lab: Lab) {
    match request(IdbTransactionMode::Readwrite, &IdbObjectStore::clear).await {
        Ok(_) => lab
            .notice
            .set("Stored tables are forgotten, apart from any that this scene uses.".into()),
        Err(_) => lab.refuse("This browser’s storage is not available.".into()),
    }
    KEPT.take();
    keep(lab);
}
