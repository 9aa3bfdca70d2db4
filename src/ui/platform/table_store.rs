//! Imported tables in IndexedDB, each under the fingerprint of its content. A tab's address names
//! its tables and holds everything else, so tabs cannot overwrite each other.
//!
//! A record is an array with `[name, isDate, values, decimalComma]` for each column. The last may be absent.

use crate::data::table::{Column, Fingerprint, SharedTable, Table};
use idb::{
    Database, DatabaseEvent, Factory, ObjectStore, ObjectStoreParams, Transaction, TransactionMode,
};
use js_sys::{Array, Float64Array};
use wasm_bindgen::prelude::*;

const DATABASE: &str = "regression-lab";
const STORE: &str = "tables";

/// Storage is full or turned off.
pub struct Unavailable;

impl From<idb::Error> for Unavailable {
    fn from(_: idb::Error) -> Unavailable {
        Unavailable
    }
}

pub fn table_name(fingerprint: Fingerprint) -> String {
    format!("{fingerprint:016x}")
}

pub fn fingerprint_named(name: &str) -> Option<Fingerprint> {
    Fingerprint::from_str_radix(name, 16).ok()
}

fn key(fingerprint: Fingerprint) -> JsValue {
    table_name(fingerprint).into()
}

async fn begin(mode: TransactionMode) -> Result<(Transaction, ObjectStore), Unavailable> {
    let mut opening = Factory::new()?.open(DATABASE, Some(1))?;
    opening.on_upgrade_needed(|event| {
        let create =
            |database: Database| database.create_object_store(STORE, ObjectStoreParams::new());
        // If this fails, so does the transaction below.
        event.database().and_then(create).ok();
    });
    let database = opening.await?;
    let transaction = database.transaction(&[STORE], mode)?;
    // The connection closes once its transaction has ended.
    database.close();
    let store = transaction.object_store(STORE)?;
    Ok((transaction, store))
}

async fn finish(transaction: Transaction) -> Result<(), Unavailable> {
    transaction
        .await?
        .is_committed()
        .then_some(())
        .ok_or(Unavailable)
}

pub async fn fetch(fingerprint: Fingerprint) -> Result<Option<SharedTable>, Unavailable> {
    let (_transaction, store) = begin(TransactionMode::ReadOnly).await?;
    Ok(store.get(key(fingerprint))?.await?.and_then(read_record))
}

fn read_record(record: JsValue) -> Option<SharedTable> {
    let column = |parts: JsValue| {
        let parts: Array = parts.dyn_into().ok()?;
        Some(Column {
            name: parts.get(0).as_string()?,
            is_date: parts.get(1).as_bool()?,
            values: parts.get(2).dyn_into::<Float64Array>().ok()?.to_vec(),
            decimal_comma: parts.get(3).is_truthy(),
        })
    };
    let record: Array = record.dyn_into().ok()?;
    let columns: Vec<Column> = record.iter().map(column).collect::<Option<_>>()?;
    (columns.len() > 1).then(|| Table { columns }.into())
}

/// Returns once the table has been written.
pub async fn put(table: &SharedTable) -> Result<(), Unavailable> {
    let parts = |column: &Column| {
        Array::of4(
            &column.name.as_str().into(),
            &column.is_date.into(),
            &Float64Array::from(column.values.as_slice()),
            &column.decimal_comma.into(),
        )
    };
    let record: Array = table.columns.iter().map(parts).collect();
    let (transaction, store) = begin(TransactionMode::ReadWrite).await?;
    store.put(&record, Some(&key(table.fingerprint())))?;
    finish(transaction).await
}

pub async fn delete(fingerprints: &[Fingerprint]) -> Result<(), Unavailable> {
    let (transaction, store) = begin(TransactionMode::ReadWrite).await?;
    for &fingerprint in fingerprints {
        store.delete(key(fingerprint))?;
    }
    finish(transaction).await
}

pub async fn fingerprints() -> Result<Vec<Fingerprint>, Unavailable> {
    let (_transaction, store) = begin(TransactionMode::ReadOnly).await?;
    let keys = store.get_all_keys(None, None)?.await?;
    Ok(keys
        .iter()
        .filter_map(|key| fingerprint_named(&key.as_string()?))
        .collect())
}
