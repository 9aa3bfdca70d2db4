//! Choosing test points, and the scores on them.

use super::{Shown, needs};
use crate::analysis::Study;
use crate::plot::Ink;
use crate::regression::{Model, Scores};
use crate::scene::{Action, keys};
use crate::text::number::{counted, score, share};
use crate::views::block::{Command, Item, Table};
use crate::views::cards::control;
use crate::views::report::Report;

pub async fn holdout(study: &Study, out: &mut Report) -> Shown {
    let scene = &study.scene;
    let data = &study.scene.data;
    let test = &study.sample.test;
    out.hint("Test points are hollow squares, and never touch the fit. Hide them, choose a model, then reveal.");
    if data.generator().is_some() {
        control(study, &keys::FRESH, out);
    }
    control(study, &keys::TEST_SHARE, out);
    out.toggle(&keys::SHOW_TEST);
    let is_test = scene
        .selected
        .is_some_and(|row| study.sample.test_rows.binary_search(&row).is_ok());
    let mark = Item::new(
        if is_test {
            "Train on the selected point"
        } else {
            "Hold out the selected point"
        },
        Action::ToggleTest(scene.selected.unwrap_or(0)),
    );
    out.buttons(vec![
        mark.enabled(scene.selected.is_some()),
        Item::new(
            "Split again",
            Action::Set(
                &keys::SPLIT_SEED,
                (data.split_seed % 999_999_999 + 1).to_string(),
            ),
        )
        .enabled(data.test_share > 0.0),
        Item::new("Load a test file…", Command::Open(true)),
    ]);
    if test.is_empty() || !scene.show_test {
        out.text(&format!(
            "{}{}.",
            counted(test.len(), "test point"),
            if test.is_empty() {
                " so far"
            } else {
                ", hidden"
            }
        ));
        return Ok(());
    }
    needs::fit(study).await?;
    let mut table = Table::new(
        &format!(
            "{}, {}",
            counted(study.points().len(), "training point"),
            counted(test.len(), "test point")
        ),
        &["", "R²", "Test R²", "RMSE", "Test RMSE"],
    );
    for model in Model::BOTH {
        if let Ok(fit) = study.fit(model).await {
            let training = fit.scores().await;
            let unseen = Scores::new(&test.y, &fit.residuals_on(test).await);
            table
                .row(
                    model.name(),
                    &[
                        share(training.r2),
                        share(unseen.r2),
                        score(training.rmse),
                        score(unseen.rmse),
                    ],
                )
                .ink = Some(Ink::of(model));
        }
    }
    out.table(table);
    out.aside(
        "On test points R² can be negative: the curve then does worse than their own mean would.",
    );
    Ok(())
}
