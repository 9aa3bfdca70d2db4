//! One tab of the lab, with no page around it.

use crate::support::page::{item, report};
use crate::support::workspace;
use regression_lab::analysis::Study;
use regression_lab::data::dataset::Dataset;
use regression_lab::data::edits::EditedCell;
use regression_lab::data::roles::{Role, Unseen};
use regression_lab::data::rows::{RowId, RowSource};
use regression_lab::data::sample::Sample;
use regression_lab::data::table::{Fingerprint, Table};
use regression_lab::import::{self, Answers};
use regression_lab::link::{self, Audience};
use regression_lab::pace::finish;
use regression_lab::regression::{ModelKind, Points, Span};
use regression_lab::scene::{
    Action, Change, DataEdit, History, Look, Refusal, Scene, Window, Workspace,
};
use regression_lab::views::{Block, Command, RoleFileOutcome, place_role_file};
use std::rc::Rc;
use std::sync::Arc;

pub const ROLES: [Role; 3] = [Role::Training, Role::Validation, Role::Test];

/// A row of the table, from 1.
pub fn row(number: usize) -> RowId {
    RowId::in_table(number - 1)
}

/// A clicked or typed row, from 1.
pub fn added(number: usize) -> RowId {
    RowId::new(RowSource::Added, number - 1)
}

pub fn typed(row: RowId, column: usize, value: f64) -> DataEdit {
    DataEdit::Type(EditedCell { row, column, value })
}

pub fn zoom(left: f64, right: f64, bottom: f64, top: f64) -> Look {
    Look::Window(Window::new(Span::new(left, right), Span::new(bottom, top)))
}

pub fn table(csv: &str) -> Table {
    finish(import::read(csv, Answers::default())).unwrap().table
}

pub fn points_by_role(data: &Dataset) -> [Rc<Points>; 3] {
    let sample = Sample::new(data);
    ROLES.map(|role| sample.of(role).points.clone())
}

pub struct Lab {
    pub history: History,
}

impl Lab {
    pub fn of(workspace: Workspace) -> Lab {
        Lab {
            history: History::new(workspace),
        }
    }

    #[track_caller]
    pub fn open(link: &str) -> Lab {
        Lab::of(workspace(link))
    }

    /// With the first column as the input, and the second as the output.
    pub fn importing(csv: &str) -> Lab {
        let mut lab = Lab::open("");
        lab.act(Action::load(Dataset::imported(table(csv))));
        lab
    }

    pub fn workspace(&self) -> &Workspace {
        self.history.present()
    }

    pub fn scene(&self) -> &Arc<Scene> {
        self.workspace().scene()
    }

    pub fn study(&self) -> Study {
        Study::new(self.scene().clone(), Rc::default())
    }

    #[track_caller]
    pub fn act(&mut self, change: impl Into<Change>) {
        self.history.make(&change.into(), None).unwrap();
    }

    /// Why `change` is refused, which must leave everything as it was.
    #[track_caller]
    pub fn refusal(&mut self, change: impl Into<Change>) -> Refusal {
        let change = change.into();
        let before = self.workspace().clone();
        let Err(refusal) = self.history.make(&change, None) else {
            panic!("{change:?} was not refused");
        };
        assert!(*self.workspace() == before);
        refusal
    }

    /// Presses the control with this `label` among `blocks`.
    #[track_caller]
    pub fn press(&mut self, blocks: &[Block], label: &str) {
        match item(blocks, label).and_then(|item| item.command) {
            Some(Command::Change(change)) => self.act(change),
            _ => panic!("“{label}” cannot be pressed"),
        }
    }

    pub fn view(&self) -> Vec<Block> {
        report(&self.study()).blocks.list
    }

    pub fn choose(&mut self, inputs: &[usize], output: usize) {
        let inputs = inputs.to_vec();
        self.act(DataEdit::Columns { inputs, output });
    }

    /// Loads a file that must raise no question, and returns the note on its columns.
    #[track_caller]
    pub fn load_file(&mut self, role: Unseen, csv: &str) -> String {
        match place_role_file(self.scene(), role, &table(csv), &[]) {
            RoleFileOutcome::Placed { table, note } => {
                self.act(DataEdit::RoleFile(role, Some(table)));
                note
            }
            RoleFileOutcome::Question { text, .. } | RoleFileOutcome::Refused(text) => {
                panic!("{text}")
            }
        }
    }

    pub fn points_by_role(&self) -> [Rc<Points>; 3] {
        points_by_role(&self.scene().data)
    }

    /// Of the training, validation and test points.
    pub fn counts(&self) -> [usize; 3] {
        self.points_by_role().map(|points| points.len())
    }

    pub fn x(&self, role: Role) -> Vec<f64> {
        Sample::new(&self.scene().data)
            .of(role)
            .points
            .input(0)
            .to_vec()
    }

    /// The training residuals of the basis fit and of LWR, where each has a fit.
    pub fn fits(&self) -> [Option<Vec<f64>>; 2] {
        let study = self.study();
        [ModelKind::Basis, ModelKind::Local].map(|kind| {
            let fit = finish(study.fit(kind)).ok()?;
            Some(finish(fit.residuals()).to_vec())
        })
    }

    pub fn link(&self, audience: Audience) -> String {
        link::write(self.workspace(), audience).unwrap()
    }

    /// Its link, opened in a new tab. Only the address bar's has this browser's stored tables.
    #[track_caller]
    pub fn reopened(&self, audience: Audience) -> Lab {
        let text = self.link(audience);
        let named = link::stored_tables(&text);
        let find = |fingerprint: Fingerprint| {
            let datasets = self.workspace().with_own().flat_map(Workspace::datasets);
            let mut tables = datasets.flat_map(Dataset::imported_tables);
            let is_at_hand = audience == Audience::AddressBar && named.contains(&fingerprint);
            tables
                .find(|table| is_at_hand && table.fingerprint() == fingerprint)
                .cloned()
        };
        let opened = link::read_file(&text, &find);
        assert_eq!(opened.problems, [], "{text}");
        Lab::of(opened.workspace.unwrap())
    }
}
