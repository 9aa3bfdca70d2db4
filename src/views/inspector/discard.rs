//! Parametric against non-parametric: which model can still predict without its points.

use super::examples;
use super::needs;
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use crate::analysis::Study;
use crate::plot::Ink;
use crate::regression::ModelKind;
use crate::scene::{Action, Choice, ViewEdit};
use crate::text::number::{counted, grouped};
use crate::views::at_hand;
use crate::views::block::{Item, TextTable, Tone};
use crate::views::charts::{x_text, y_text};
use crate::views::report::{Obstacle, Report};
use strum::VariantArray;

pub static VIEW: View = View {
    tab: Tab::Model,
    title: "Parametric or not",
    subtitle: "Discard the data",
    keywords: "non-parametric memory storage",
    subject: Subject::MainPlot,
    driver: Driver::Own,
    picture: Picture::MainPlot(examples::discarded),
    needs: &[Need::OneInput],
    show: |study, out| Box::pin(show(study, out)),
};

async fn show(study: &Study, out: &mut Report) -> Shown {
    let discarded = study.scene.views.discarded;
    // The way out of an obstacle changes the data or the model, and so needs the points back.
    let with_data_back = |obstacle: Obstacle| Obstacle {
        action: Action::from(ViewEdit::Discarded(false)).and(obstacle.action),
        ..obstacle
    };
    needs::fit(study).await.map_err(with_data_back)?;
    let weights = study.basis_model().weight_count_on(study.points());
    out.hint(if discarded {
        "The weights still predict. But nothing can be fitted afresh until you bring the data back."
    } else if at_hand::has_generator(&study.scene) {
        "Raise N, and compare the counts. Then throw the points away, and see which model can still predict."
    } else {
        "Throw the points away, and see which model can still predict."
    });
    let label = if discarded {
        "Bring the data back"
    } else {
        "Discard the data"
    };
    out.buttons(vec![
        Item::new(label, ViewEdit::Discarded(!discarded)).on(!discarded),
    ]);

    let at_probe = format!("ŷ at {}", x_text(study, study.probe()));
    let mut table = TextTable::new("Besides its settings", &["", "Numbers stored", &at_probe]);
    for &kind in ModelKind::VARIANTS {
        let fit = needs::fit_of(study, kind).await.map_err(with_data_back)?;
        let stored = match kind {
            ModelKind::Basis => weights,
            ModelKind::Local => 2 * study.points().len(),
        };
        let prediction = match kind {
            ModelKind::Local if discarded => "cannot say".into(),
            ModelKind::Basis | ModelKind::Local => {
                let y = fit.predict(&[study.probe()]).await[0];
                if y.is_finite() {
                    y_text(study, y)
                } else {
                    "no value there".into()
                }
            }
        };
        table
            .row(study.settings.name(kind), &[grouped(stored), prediction])
            .ink = Some(Ink::of(kind));
    }
    out.table(table);
    let keeps = format!(
        "The basis fit keeps {}, however many points there are.",
        counted(weights, "weight")
    );
    out.note(Tone::Plain, "Parametric.", &keeps);
    out.note(
        Tone::Plain,
        "Non-parametric.",
        &format!("{} starts afresh from the points for every query, so it must keep every x and every y.", study.settings.local.label()),
    );
    Ok(())
}
