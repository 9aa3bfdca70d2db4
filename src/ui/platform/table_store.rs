//! Imported tables in IndexedDB, each under the fingerprint of its content. A tab's address names
//! its tables and holds everything else, so tabs cannot overwrite each other.
//!
//! A record is an array with `[name, isDate, values, decimalComma, texts]` for each column. The last
//! two may be absent.
//! The page pauses while a record is copied, so in a large table `values` may be null, and is then a
//! record of its own under `NAME/COLUMN`.

use crate::data::table::{Column, Fingerprint, SharedTable, Table};
use idb::{
    Database, DatabaseEvent, Factory, KeyRange, ObjectStore, ObjectStoreParams, Transaction,
    TransactionMode,
};
use js_sys::{Array, Float64Array};
use wasm_bindgen::prelude::*;

const DATABASE: &str = "regression-lab";
const STORE: &str = "tables";
/// The most values in a table's own record: a few milliseconds of copying.
const INLINE_VALUES: usize = 1_000_000;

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

fn column_key(fingerprint: Fingerprint, column: usize) -> JsValue {
    format!("{}/{column}", table_name(fingerprint)).into()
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
    let record = store.get(key(fingerprint))?.await?;
    let Some(record) = record.and_then(|record| record.dyn_into::<Array>().ok()) else {
        return Ok(None);
    };
    let mut columns = Vec::new();
    for (position, parts) in record.iter().enumerate() {
        let Ok(parts) = parts.dyn_into::<Array>() else {
            return Ok(None);
        };
        let mut values = parts.get(2);
        if values.is_null() {
            let apart = store.get(column_key(fingerprint, position))?.await?;
            values = apart.unwrap_or_default();
        }
        match read_column(&parts, values) {
            Some(column) => columns.push(column),
            None => return Ok(None),
        }
    }
    Ok((columns.len() > 1).then(|| SharedTable::with_fingerprint(Table { columns }, fingerprint)))
}

fn read_column(parts: &Array, values: JsValue) -> Option<Column> {
    Some(Column {
        name: parts.get(0).as_string()?,
        is_date: parts.get(1).as_bool()?,
        values: values.dyn_into::<Float64Array>().ok()?.to_vec(),
        decimal_comma: parts.get(3).is_truthy(),
        texts: (parts.get(4).dyn_into::<Array>().ok())
            .map(|texts| texts.iter().filter_map(|text| text.as_string()).collect()),
    })
}

/// Returns once the table has been written. It is one transaction, so it is stored whole or not at all.
pub async fn put(table: &SharedTable) -> Result<(), Unavailable> {
    let (transaction, store) = begin(TransactionMode::ReadWrite).await?;
    let record = Array::new();
    let mut count = 0;
    for (position, column) in table.columns.iter().enumerate() {
        let mut values = JsValue::from(Float64Array::from(column.values.as_slice()));
        count += column.values.len();
        if count > INLINE_VALUES {
            let key = column_key(table.fingerprint(), position);
            store.put(&values, Some(&key))?.await?;
            values = JsValue::NULL;
        }
        let texts = column
            .texts
            .as_ref()
            .map(|texts| texts.iter().map(JsValue::from).collect::<Array>());
        record.push(&Array::of5(
            &column.name.as_str().into(),
            &column.is_date.into(),
            &values,
            &column.decimal_comma.into(),
            &texts.into(),
        ));
    }
    store.put(&record, Some(&key(table.fingerprint())))?;
    finish(transaction).await
}

pub async fn delete(fingerprints: &[Fingerprint]) -> Result<(), Unavailable> {
    let (transaction, store) = begin(TransactionMode::ReadWrite).await?;
    for &fingerprint in fingerprints {
        // The digits of a column's key all sort before a colon.
        let past_columns = format!("{}/:", table_name(fingerprint)).into();
        store.delete(KeyRange::bound(
            &key(fingerprint),
            &past_columns,
            None,
            None,
        )?)?;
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
