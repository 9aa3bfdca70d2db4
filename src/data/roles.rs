//! Which rows are for training, validation and test.
//!
//! A row's role is, in this order: that of the file it was loaded into; the one it was given by
//! hand; the one that a share dealt it; or training.

use super::random::{Purpose, Random};
use super::rows::{RowId, RowSet, RowSource};
use super::table::SharedTable;
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Role {
    Training,
    Validation,
    Test,
}

/// A role whose rows the fit never sees.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Unseen {
    Validation,
    Test,
}

impl From<Unseen> for Role {
    fn from(role: Unseen) -> Role {
        match role {
            Unseen::Validation => Role::Validation,
            Unseen::Test => Role::Test,
        }
    }
}

impl Unseen {
    pub fn file_source(self) -> RowSource {
        match self {
            Unseen::Validation => RowSource::ValidationFile,
            Unseen::Test => RowSource::TestFile,
        }
    }

    /// The stream that its fresh points are generated from.
    pub fn purpose(self) -> Purpose {
        match self {
            Unseen::Validation => Purpose::Validation,
            Unseen::Test => Purpose::Test,
        }
    }
}

/// The ways in which one unseen role gets its points.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HeldOut {
    /// The seed picks this share of the table's rows.
    pub share: f64,
    /// Rows for which that pick is reversed. They let a share take added rows and pass over
    /// removed ones, while no edit moves another row.
    pub flipped: RowSet,
    pub by_hand: RowSet,
    /// It has the columns of the main table.
    pub file: Option<SharedTable>,
    /// How many further points the generator makes.
    pub fresh: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Roles {
    pub validation: HeldOut,
    pub test: HeldOut,
    /// Rows that no share may take.
    pub training_by_hand: RowSet,
    /// Also the seed of the folds and of the bootstrap.
    pub seed: usize,
}

impl Default for Roles {
    fn default() -> Roles {
        Roles {
            validation: HeldOut::default(),
            test: HeldOut::default(),
            training_by_hand: RowSet::default(),
            seed: 1,
        }
    }
}

impl Roles {
    /// Whether shares that add up to `total` are within the limit, allowing for rounding.
    pub fn leave_rows_to_train_on(total: f64) -> bool {
        total <= crate::limits::HELD_OUT_SHARE + 1e-9
    }

    pub fn of(&self, role: Unseen) -> &HeldOut {
        match role {
            Unseen::Validation => &self.validation,
            Unseen::Test => &self.test,
        }
    }

    pub fn of_mut(&mut self, role: Unseen) -> &mut HeldOut {
        match role {
            Unseen::Validation => &mut self.validation,
            Unseen::Test => &mut self.test,
        }
    }

    pub fn by_hand_mut(&mut self, role: Role) -> &mut RowSet {
        match role {
            Role::Training => &mut self.training_by_hand,
            Role::Validation => &mut self.validation.by_hand,
            Role::Test => &mut self.test.by_hand,
        }
    }

    /// Gives `row` a role by hand, or with `None` leaves it to the shares.
    pub fn assign(&mut self, row: RowId, role: Option<Role>) {
        for &other in Role::VARIANTS {
            self.by_hand_mut(other).set(row, role == Some(other));
        }
    }

    /// The role that `row` has whatever the shares are.
    pub fn fixed(&self, row: RowId) -> Option<Role> {
        match row.source() {
            RowSource::TestFile => Some(Role::Test),
            RowSource::ValidationFile => Some(Role::Validation),
            RowSource::Table | RowSource::Added => {
                let sets = [
                    (Role::Test, &self.test.by_hand),
                    (Role::Validation, &self.validation.by_hand),
                    (Role::Training, &self.training_by_hand),
                ];
                let found = sets.into_iter().find(|(_, rows)| rows.contains(row));
                found.map(|(role, _)| role)
            }
        }
    }

    /// Whether no row can have an unseen role.
    pub fn are_all_training(&self) -> bool {
        Unseen::VARIANTS.iter().all(|&role| {
            let held = self.of(role);
            held.share == 0.0
                && held.flipped.is_empty()
                && held.by_hand.is_empty()
                && held.file.is_none()
        })
    }

    /// The role of each of `rows`, where the table has `table_rows` rows before edits.
    pub fn of_rows(&self, rows: &[RowId], table_rows: usize) -> Vec<Role> {
        if self.are_all_training() {
            return vec![Role::Training; rows.len()];
        }
        let pick = self.pick(table_rows);
        let dealt = |row: RowId, role: Unseen| {
            (pick.role(row) == Some(role)) != self.of(role).flipped.contains(row)
        };
        let role = |&row: &RowId| match self.fixed(row) {
            Some(role) => role,
            None if dealt(row, Unseen::Test) => Role::Test,
            None if dealt(row, Unseen::Validation) => Role::Validation,
            None => Role::Training,
        };
        rows.iter().map(role).collect()
    }

    /// Sets the flips so that each of `rows`, in rising order, is dealt the role `wanted`.
    pub(super) fn flip_to(&mut self, rows: &[RowId], wanted: &[Role], table_rows: usize) {
        let pick = self.pick(table_rows);
        for &role in Unseen::VARIANTS {
            let differs = |&(&row, &wanted): &(&RowId, &Role)| {
                self.fixed(row).is_none()
                    && (pick.role(row) == Some(role)) != (wanted == role.into())
            };
            let flipped = rows.iter().zip(wanted).filter(differs);
            self.of_mut(role).flipped = RowSet::from_rows(flipped.map(|(&row, _)| row));
        }
    }

    /// Knuth's selection sampling (Algorithm S): exactly the wanted number, in one pass. The test
    /// share goes first, so a validation share never changes it. Stored links depend on every draw.
    fn pick(&self, table_rows: usize) -> SeededPick {
        let mut picked = vec![None; table_rows];
        for (role, purpose) in [
            (Unseen::Test, Purpose::Split),
            (Unseen::Validation, Purpose::ValidationSplit),
        ] {
            let mut random = Random::new(self.seed, purpose);
            let mut wanted = (self.of(role).share * table_rows as f64).round();
            let mut left = picked.iter().filter(|role| role.is_none()).count();
            for slot in picked.iter_mut().filter(|role| role.is_none()) {
                if wanted == 0.0 {
                    break;
                }
                if random.uniform() * (left as f64) < wanted {
                    *slot = Some(role);
                    wanted -= 1.0;
                }
                left -= 1;
            }
        }
        SeededPick(picked)
    }
}

/// What the seed and the shares alone make of each row of the table.
struct SeededPick(Vec<Option<Unseen>>);

impl SeededPick {
    fn role(&self, row: RowId) -> Option<Unseen> {
        match row.source() {
            RowSource::Table => self.0[row.position()],
            RowSource::Added | RowSource::ValidationFile | RowSource::TestFile => None,
        }
    }
}
