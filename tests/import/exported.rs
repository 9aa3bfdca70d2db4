//! The lab's own CSV, opened again.

use crate::read;
use regression_lab::data::dataset::Dataset;
use regression_lab::data::roles::Role;
use regression_lab::data::rows::RowId;
use regression_lab::export::reopen_csv;

const FITS: &str = "set,basis_fitted,basis_residual,lwr_fitted,lwr_residual";

#[test]
fn inputs_roles_and_texts_come_back() {
    let imported = read(&format!(
        "\"name\",\"cyl\",\"a\",\"b\",\"y\",{FITS}\n\
         \"A, \"\"1\"\"\",\"4\",1,9,5,training,5,0,,\n\
         \"NA\",\"6\",2,4,7,validation,6,1,,\n\
         \"'=B\",\"4\",3,6,8,excluded training,7,1,,\n\
         \"C\",\"8\",4,1,2,excluded test,8,-6,,\n"
    ));
    assert!(imported.is_export);
    let mut data = Dataset {
        inputs: vec![imported.input],
        output: imported.output,
        ..Dataset::imported(imported.table)
    };
    reopen_csv(&mut data);
    assert_eq!((&data.inputs[..], data.output), (&[2, 3][..], 4));
    assert_eq!(
        data.roles_of(&data.rows()),
        [Role::Training, Role::Validation, Role::Training, Role::Test]
    );
    let is_excluded = |row| data.edits.excluded.contains(RowId::in_table(row));
    assert_eq!([0, 1, 2, 3].map(is_excluded), [false, false, true, true]);
    let names = data.headings().columns[0].texts.as_ref();
    assert_eq!(names.unwrap(), &["A, \"1\"", "NA", "=B", "C"]);
}

#[test]
fn another_file_with_a_column_of_sets_is_no_export() {
    assert!(!read("a,b,y,set\n1,2,3,training\n4,5,7,test").is_export);
}
