//! Choosing test and validation points, and the scores on them.

use super::examples;
use super::needs;
use super::view::{Driver, Picture, Shown, Subject, Tab, View};
use crate::analysis::Study;
use crate::data::roles::{Role, Unseen};
use crate::limits;
use crate::plot::Ink;
use crate::regression::{ModelKind, Scores};
use crate::scene::{Choice, DataEdit, SplitEdit, settings};
use crate::text::number::{counted, r_squared};
use crate::views::block::{Item, Style, TextTable};
use crate::views::caption::incomplete_rows;
use crate::views::charts::capitalised;
use crate::views::command::Command;
use crate::views::control;
use crate::views::report::Report;
use crate::views::scorecard::{error_text, scores_on};
use strum::VariantArray;

pub static VIEW: View = View {
    tab: Tab::Overfitting,
    title: "Validation and test",
    subtitle: "Hold points out",
    keywords: "holdout training split set generalisation generalization unseen",
    subject: Subject::MainPlot,
    driver: Driver::MainKnob,
    picture: Picture::MainPlot(examples::with_test_points),
    needs: &[],
    show: |study, out| Box::pin(show(study, out)),
};

async fn show(study: &Study, out: &mut Report) -> Shown {
    let scene = &study.scene;
    let roles = &scene.data.roles;
    out.hint("Test points are hollow squares, and never touch the fit. Hide them, choose a model, then reveal.");
    sources(study, Unseen::Test, out);
    out.toggle(&settings::SHOW_TEST);
    let selected_role = scene.plot.selected.and_then(|row| study.sample.role(row));
    let (label, role) = match selected_role {
        Some(Role::Test | Role::Validation) => ("Train on the selected point", Role::Training),
        Some(Role::Training) | None => ("Hold out the selected point", Role::Test),
    };
    let has_share = roles.test.share > 0.0 || roles.validation.share > 0.0;
    let mut buttons = vec![
        Item::optional(
            label,
            scene.plot.selected.map(|row| DataEdit::Assign(row, role)),
        ),
        Item::new(
            "Split again",
            SplitEdit::Seed(roles.seed % limits::SEED + 1),
        )
        .enabled(has_share),
    ];
    buttons.extend(file_buttons(study, Unseen::Test));
    out.buttons(buttons);

    let start = out.list.len();
    out.aside("Validation points are hollow circles. They never touch the fit either: the error curve chooses a setting by them, so the test points can stay hidden until the end.");
    sources(study, Unseen::Validation, out);
    let validate = scene
        .plot
        .selected
        .map(|row| DataEdit::Assign(row, Role::Validation));
    let mut buttons = vec![Item::optional("Validate on the selected point", validate)];
    buttons.extend(file_buttons(study, Unseen::Validation));
    out.buttons(buttons);
    out.fold_from(start, "Validation set");

    let mut scored = Unseen::VARIANTS.to_vec();
    scored.retain(|&role| !study.sample.of(role).points.is_empty() && !scene.seals(role));
    if let Some(note) = incomplete_rows(study) {
        out.aside(&note);
    }
    if scored.is_empty() {
        out.text(&format!("{}.", counts(study)));
        return Ok(());
    }
    needs::fit(study).await?;
    scores(study, &scored, out).await;
    Ok(())
}

fn sources(study: &Study, role: Unseen, out: &mut Report) {
    if study.scene.data.recipe().is_some() {
        control::fresh(role, out);
    }
    control::share(role, out);
}

fn file_buttons(study: &Study, role: Unseen) -> Vec<Item> {
    let whose = role.label();
    let mut buttons = vec![Item::new(
        &format!("Load a {whose} file…"),
        Command::ChooseFile(role.into()),
    )];
    if study.scene.data.roles.of(role).file.is_some() {
        buttons.push(Item::new(
            &format!("Remove the {whose} file"),
            DataEdit::RoleFile(role, None),
        ));
    }
    buttons
}

/// "10 training points, 5 test points, hidden".
fn counts(study: &Study) -> String {
    let mut parts = Vec::new();
    for &role in Role::VARIANTS {
        let count = study.sample.of(role).points.len();
        if count > 0 || role != Role::Validation {
            parts.push(counted(count, &format!("{} point", role.label())));
        }
        if count > 0 && study.scene.seals(role) {
            parts.push("hidden".into());
        }
    }
    parts.join(", ")
}

async fn scores(study: &Study, scored: &[Unseen], out: &mut Report) {
    let measure = study.scene.plot.error_measure;
    let mut table = TextTable::new(&counts(study), &["", "R²", measure.label()]);
    for &kind in ModelKind::VARIANTS {
        let Ok(fit) = study.fit(kind).await else {
            continue;
        };
        let mut add = |role: Role, scores: Scores| {
            let cells = [
                r_squared(scores.r2),
                error_text(scores.rmse, measure, study.precision()),
            ];
            table
                .row(
                    &format!("{}, {}", study.settings.name(kind), role.label()),
                    &cells,
                )
                .ink = Some(Ink::of(kind));
        };
        add(Role::Training, fit.scores().await);
        for &role in scored {
            add(role.into(), scores_on(&fit, study, role).await);
        }
    }
    out.table(table);
    out.choice(&settings::ERROR_MEASURE, Style::Segments);
    out.aside(
        "On unseen points R² can be negative: the curve then does worse than their own mean would.",
    );
}

/// The choice of a role for the selected row.
pub fn role_of_selected(study: &Study, out: &mut Report) {
    let selected = study.scene.plot.selected;
    let current = selected.and_then(|row| study.sample.role(row));
    let item = |&role: &Role| {
        let assign = selected.map(|row| DataEdit::Assign(row, role));
        Item::optional(&capitalised(role.label()), assign).on(current == Some(role))
    };
    out.items(
        "Role of the selected row",
        Style::Segments,
        Role::VARIANTS.iter().map(item).collect(),
    );
}
