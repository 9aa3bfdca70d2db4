pub mod builtin;
pub mod import;
pub mod table;
