//! The error curve's numbers, as a table to read and to copy.

use super::wording::unseen_name;
use crate::analysis::Study;
use crate::analysis::sweep::Trial;
use crate::scene::{Choice, Knob};
use crate::text::number::{DASH, exact, significant};
use crate::views::block::{Item, TextTable};
use crate::views::charts::capitalised;
use crate::views::command::Command;
use crate::views::report::Report;

/// Enough to tell 4.392 from 4.401.
const DIGITS: usize = 4;

pub fn numbers(study: &Study, knob: Knob, trials: &[Trial], out: &mut Report) {
    let measure = study.scene.plot.error_measure;
    let unseen = capitalised(unseen_name(study.check_against(knob)));
    let mut head = vec![knob.label(), "df", "Training", &unseen];
    let has_band = trials
        .iter()
        .any(|trial| trial.relative_standard_error.is_some());
    if has_band {
        head.push("Std. error");
    }
    let caption = format!("{} at each setting", measure.label());
    let mut table = TextTable::new(&caption, &head);
    let mut text = head.join("\t");
    let error = |rmse: Option<f64>| {
        let error = rmse.map(|rmse| measure.of(study.precision().clean(rmse)));
        error.filter(|error| error.is_finite())
    };
    for trial in trials {
        let mut values = vec![trial.df, error(trial.training), error(trial.unseen)];
        if has_band {
            values.push(
                error(trial.unseen_moved_by(1.0))
                    .zip(error(trial.unseen))
                    .map(|(upper, middle)| upper - middle),
            );
        }
        let shown =
            |value: &Option<f64>| value.map_or(DASH.into(), |value| significant(value, DIGITS));
        let cells: Vec<String> = values.iter().map(shown).collect();
        let row = table.row(&significant(trial.value, DIGITS), &cells);
        row.lit = trial.value == knob.value(study);
        row.action = Some(knob.set(trial.value).into());
        text += &format!("\n{}", exact(trial.value));
        for value in values {
            text += &format!("\t{}", value.map(exact).unwrap_or_default());
        }
    }
    let start = out.list.len();
    out.table(table);
    out.buttons(vec![Item::new("Copy the table", Command::CopyText(text))]);
    out.fold_from(start, "The numbers");
}
