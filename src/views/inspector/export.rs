//! The fit as text and files to take away.

use super::emblems;
use super::view::{Driver, Picture, Shown, Subject, Tab, View};
use crate::analysis::Study;
use crate::export::{Language, Notation};
use crate::views::at_hand;
use crate::views::block::{Item, Style};
use crate::views::command::{Command, Export, Stored};
use crate::views::report::Report;

pub static VIEW: View = View {
    tab: Tab::Data,
    title: "Export",
    subtitle: "Code, equation and CSV",
    keywords: "Python NumPy R LaTeX script download save copy",
    subject: Subject::MainPlot,
    driver: Driver::Own,
    picture: Picture::Emblem(emblems::listing),
    needs: &[],
    show: |study, out| Box::pin(show(study, out)),
};

async fn show(study: &Study, out: &mut Report) -> Shown {
    let fit = study.fit(study.focus()).await.ok();
    let has_equation = fit.as_ref().is_some_and(|fit| fit.weight_count().is_some());
    let item = |label: &str, export: Export| Item::new(label, Command::Export(export));
    let equations = vec![
        item("Copy as text", Export::Equation(Notation::Text)).enabled(has_equation),
        item("Copy as LaTeX", Export::Equation(Notation::Latex)).enabled(has_equation),
    ];
    out.items("Equation", Style::Buttons, equations);
    let scripts = vec![
        item("Copy as Python", Export::Script(Language::Python)).enabled(fit.is_some()),
        item("Copy as R", Export::Script(Language::R)).enabled(fit.is_some()),
    ];
    out.items("A script that reproduces this fit", Style::Buttons, scripts);
    let files = vec![
        item("Save points and fits as CSV", Export::Csv),
        item("Save the scene", Export::Scene),
    ];
    out.items("Files", Style::Buttons, files);
    out.aside(if at_hand::has_header(&study.scene) {
        "Share saves any figure on the screen as SVG or PNG. Imported tables are kept in this browser, and the data menu lists them. Safari may erase them after a week without a visit."
    } else {
        "Imported tables are kept in this browser. Safari may erase them after a week without a visit."
    });
    out.buttons(vec![Item::new(
        "Forget stored tables",
        Command::Forget(Stored::AllTables),
    )]);
    Ok(())
}
