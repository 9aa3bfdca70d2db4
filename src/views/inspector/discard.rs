//! Parametric against non-parametric: which model can still predict without its points.

use super::needs;
use super::view::{Need, Shown, Tab, View};
use crate::analysis::Study;
use crate::plot::Ink;
use crate::regression::ModelKind;
use crate::scene::{Choice, ViewEdit};
use crate::text::number::{counted, grouped};
use crate::views::block::{Item, TextTable, Tone};
use crate::views::charts::{x_text, y_text};
use crate::views::report::Report;
use strum::VariantArray;

pub static VIEW: View = View {
    tab: Tab::Model,
    title: "Discard the data",
    needs: &[Need::OneInput, Need::Fit],
    show: |study, out| Box::pin(show(study, out)),
};

async fn show(study: &Study, out: &mut Report) -> Shown {
    let discarded = study.scene.views.discarded;
    let weights = study.basis_model().weight_count(1);
    out.hint("Throw the points away, and see which model can still predict. Then raise N and compare the counts.");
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
        let fit = needs::fit_of(study, kind).await?;
        let stored = match kind {
            ModelKind::Basis => weights,
            ModelKind::Local => 2 * study.points().len(),
        };
        let prediction = match kind {
            ModelKind::Local if discarded => "cannot say".into(),
            ModelKind::Basis | ModelKind::Local => {
                y_text(study, fit.predict(&[study.probe()]).await[0])
            }
        };
        table.row(kind.label(), &[grouped(stored), prediction]).ink = Some(Ink::of(kind));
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
        "LWR fits anew for every query, so it must keep every x and every y.",
    );
    Ok(())
}
