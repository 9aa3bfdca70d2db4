//! Keeps each held-out share true of the rows that exist, clicked ones included.

use super::dataset::Dataset;
use super::random::{Purpose, Random};
use super::roles::{Role, Unseen};
use super::rows::{RowId, RowSet, RowSource};

/// The test share is served first.
const ORDER: [Unseen; 2] = [Unseen::Test, Unseen::Validation];

impl Dataset {
    /// The rows that shares are taken from: complete, and with no role from a file or by hand.
    /// Excluded rows are among them, so that they have a role to come back to.
    fn pool(&self) -> Vec<RowId> {
        let mut rows = self.complete_rows();
        rows.retain(|&row| self.roles.fixed(row).is_none());
        rows
    }

    fn quota(&self, role: Unseen, pool: usize) -> usize {
        (self.roles.of(role).share * pool as f64).round() as usize
    }

    /// Deals the shares afresh. On a complete table with no edits, the seed's pick stands as it is.
    pub fn deal(&mut self) {
        self.deal_to(&ORDER);
    }

    /// Deals the validation share afresh. No test row moves, so a sealed test set stays unseen.
    pub fn deal_validation(&mut self) {
        self.deal_to(&[Unseen::Validation]);
    }

    fn deal_to(&mut self, dealt: &[Unseen]) {
        for &role in dealt {
            self.roles.of_mut(role).flipped = RowSet::default();
        }
        if dealt.iter().all(|&role| self.roles.of(role).share == 0.0) {
            return;
        }
        let pool = self.pool();
        let mut roles = self.roles_of(&pool);
        let quota = |&role: &Unseen| (Role::from(role), self.quota(role, pool.len()));
        let quotas: Vec<(Role, usize)> = dealt.iter().map(quota).collect();
        let count = |roles: &[Role], role: Role| roles.iter().filter(|&&had| had == role).count();
        if quotas.iter().all(|&(role, n)| count(&roles, role) == n) {
            return;
        }
        // The seed's pick leaves out added rows, so they are the first to make up a shortfall.
        let shuffled = Random::new(self.roles.seed, Purpose::Dealing).shuffled(pool.len());
        let (mut order, others): (Vec<usize>, Vec<usize>) = shuffled
            .into_iter()
            .partition(|&position| pool[position].source() == RowSource::Added);
        order.extend(others);
        let mut turn = |from: Role, to: Role, change: &dyn Fn(&[Role]) -> usize| {
            let candidates = order.iter().filter(|&&position| roles[position] == from);
            let chosen: Vec<usize> = candidates.copied().take(change(&roles)).collect();
            chosen.into_iter().for_each(|position| roles[position] = to);
        };
        for &(role, quota) in &quotas {
            let excess = |roles: &[Role]| count(roles, role).saturating_sub(quota);
            turn(role, Role::Training, &excess);
        }
        for &(role, quota) in &quotas {
            let shortfall = |roles: &[Role]| quota.saturating_sub(count(roles, role));
            turn(Role::Training, role, &shortfall);
        }
        let table_rows = self.table_rows();
        self.roles.flip_to(&pool, &roles, table_rows);
    }

    /// Gives each of the new `rows`, in rising order, to a role that is short of its share. No other
    /// row moves.
    pub fn deal_added(&mut self, rows: &[RowId]) {
        for &row in rows {
            for role in ORDER {
                self.roles.of_mut(role).flipped.set(row, false);
            }
            self.roles.assign(row, None);
            self.edits.excluded.set(row, false);
        }
        if ORDER.iter().all(|&role| self.roles.of(role).share == 0.0) {
            return;
        }
        let is_new = |row: &RowId| rows.binary_search(row).is_ok();
        let (new, old): (Vec<RowId>, Vec<RowId>) = self.pool().into_iter().partition(is_new);
        let old_roles = self.roles_of(&old);
        let mut dealt = vec![false; new.len()];
        for role in ORDER {
            let had = old_roles.iter().filter(|&&had| had == role.into()).count();
            let mut taken = Vec::new();
            for (position, &row) in new.iter().enumerate() {
                let pool = old.len() + position + 1;
                // The first point always trains, so that there is a fit.
                if !dealt[position] && pool > 1 && had + taken.len() < self.quota(role, pool) {
                    dealt[position] = true;
                    taken.push(row);
                }
            }
            self.roles.of_mut(role).flipped.insert_all(&taken);
        }
    }
}
