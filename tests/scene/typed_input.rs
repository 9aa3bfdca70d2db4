//! Text typed into sliders' boxes, entries and cells.

use crate::lab::{Lab, row, typed};
use crate::support::page::unfolded;
use crate::support::random;
use regression_lab::regression::Span;
use regression_lab::scene::{Action, ModelEdit, RecipeEdit, Scene, ViewEdit, settings};
use regression_lab::text::number::{exact, grouped, r_squared, score, significant};
use regression_lab::views::{
    Block, DataTable, Entry, Reading, Slider, basis_card, data_menu, lwr_card, read_cell,
};

fn sure(action: impl Into<Action>) -> Reading {
    Reading::Sure(action.into())
}

/// What `text` means in the slider with this `name`, on the cards or in the data menu.
fn in_slider(name: &str, text: &str) -> Reading {
    let study = Lab::open("").study();
    let blocks = [basis_card(&study), lwr_card(&study), data_menu(&study)].concat();
    let reading = unfolded(&blocks).into_iter().find_map(|block| match block {
        Block::Slider(slider) if slider.name == name => Some(slider.read(text, &study.scene)),
        _ => None,
    });
    reading.unwrap()
}

/// What `text` means in the first row of the second column.
fn in_cell(lab: &Lab, text: &str) -> Reading {
    read_cell(&lab.scene().data, row(1), 1, "Rent, row 1", text)
}

#[track_caller]
fn offered(reading: Reading) -> Vec<String> {
    match reading {
        Reading::Doubtful(meanings) => meanings.into_iter().map(|(text, _)| text).collect(),
        other => panic!("there was no question: {other:?}"),
    }
}

#[track_caller]
fn refusal(reading: Reading) -> String {
    match reading {
        Reading::Refused(error) => error.to_string(),
        other => panic!("there was no refusal: {other:?}"),
    }
}

#[test]
fn a_count_is_read_as_the_app_prints_it() {
    for count in [1, 999, 1000, 1500, 12_000, 200_000] {
        assert_eq!(
            in_slider("n", &grouped(count)),
            sure(RecipeEdit::Count(count))
        );
    }
    for text in ["1,000", " 1000 ", "1 000", "1e3", "10³"] {
        assert_eq!(
            in_slider("n", text),
            sure(RecipeEdit::Count(1000)),
            "{text}"
        );
    }
    assert_eq!(offered(in_slider("n", "1.000")), ["1000", "1"]);
    let seed = Entry::count(&settings::SEED, &Scene::default());
    assert_eq!(seed.read("1,234,567"), sure(RecipeEdit::Seed(1_234_567)));
}

#[test]
fn whatever_the_app_prints_reads_back_in_a_slider_an_entry_and_a_cell() {
    let lab = Lab::open("x=1,2&y=3,4000");
    let slider = Slider::linear(&settings::NUDGE, 0.0, Span::UNIT);
    let mut random = random(1);
    for power in -40..40 {
        for digits in [1.0, -1.0, 1.234, -5.6, 9.9996, 1.0 + 9.0 * random.uniform()] {
            let value = digits * 10f64.powi(power);
            let mut printed = vec![(exact(value), 0.0), (score(Some(value)), 0.05)];
            printed.extend(
                [(3, 5e-3), (4, 5e-4), (6, 5e-6)]
                    .map(|(digits, slack)| (significant(value, digits), slack)),
            );
            printed.extend((power >= 0).then(|| (r_squared(Some(value)), 0.05)));
            for (text, slack) in printed {
                let Reading::Sure(Action::View(ViewEdit::Nudge(read))) =
                    slider.read(&text, lab.scene())
                else {
                    panic!("{text} was not read");
                };
                assert!(
                    (read - value).abs() <= slack * value.abs(),
                    "{text} was read as {read}"
                );
                assert_eq!(in_cell(&lab, &text), sure(typed(row(1), 1, read)), "{text}");
                let domain = Entry::domain(Span::UNIT).read(&format!("{text}, 10⁵⁰"));
                assert_eq!(
                    domain,
                    sure(ModelEdit::Domain(Some(Span::new(read, 1e50)))),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn a_comma_is_asked_about_only_where_both_meanings_are_possible() {
    assert_eq!(in_slider("noise", "0,25"), sure(RecipeEdit::Noise(0.25)));
    assert_eq!(in_slider("noise", "0,250"), sure(RecipeEdit::Noise(0.25)));
    // The noise is at most 100.
    assert_eq!(in_slider("noise", "1,500"), sure(RecipeEdit::Noise(1.5)));
    assert_eq!(offered(in_slider("ridge", "1,500")), ["1500", "1.5"]);
}

#[test]
fn an_empty_box_lets_an_optional_setting_follow_the_data_again() {
    assert_eq!(in_slider("tau", " "), sure(ModelEdit::Tau(None)));
    assert_eq!(
        Entry::domain(Span::UNIT).read(""),
        sure(ModelEdit::Domain(None))
    );
    assert!(refusal(in_slider("degree", "")).starts_with("Degree"));
}

#[test]
fn a_pair_is_read_in_the_usual_spellings() {
    let entry = Entry::domain(Span::new(-1.125, 2500.0));
    for (text, low, high) in [
        (&entry.text[..], -1.125, 2500.0),
        ("−1, 1", -1.0, 1.0),
        ("0,1", 0.0, 1.0),
        ("0.5,1.5", 0.5, 1.5),
        ("0,5; 1,5", 0.5, 1.5),
        ("-2 to 3", -2.0, 3.0),
        ("2 3", 2.0, 3.0),
    ] {
        assert_eq!(
            entry.read(text),
            sure(ModelEdit::Domain(Some(Span::new(low, high)))),
            "{text}"
        );
    }
    assert_eq!(offered(entry.read("0, 5,600")), ["0, 5600", "0, 5.6"]);
}

#[test]
fn a_cell_follows_its_column_and_asks_when_in_doubt() {
    let thousands = Lab::importing("Area,Rent\n40,4200\n55,6100\n");
    let decimal_commas = Lab::importing("Area;Rent\n40;4,25\n55;6,1\n");
    let small = Lab::importing("Area,Rent\n40,4.25\n55,6.1\n");
    assert_eq!(in_cell(&thousands, "5,600"), sure(typed(row(1), 1, 5600.0)));
    assert_eq!(
        in_cell(&decimal_commas, "5,600"),
        sure(typed(row(1), 1, 5.6))
    );
    assert_eq!(in_cell(&small, "5.600"), sure(typed(row(1), 1, 5.6)));
    assert_eq!(offered(in_cell(&small, "5,600")), ["5600", "5.6"]);
}

#[test]
fn a_cell_of_the_table_reads_back_as_it_is_shown() {
    for csv in [
        "a;b\n1;4,125\n2;6,1\n",
        "a,b\n1,-1.5e-9\n2,3\n",
        "a,b\n1,2024-03-04\n2,2024-03-31\n",
        "a,b\n1,2024-03-04 12:30\n2,2024-03-31 08:00\n",
    ] {
        let lab = Lab::importing(csv);
        let table = DataTable::new(lab.scene(), None);
        let shown = [0, 1].map(|column| table.cell(&table.line(0).unwrap(), column).unwrap());
        let value = lab.points_by_role()[0].y[0];
        assert_eq!(
            in_cell(&lab, &shown[1]),
            sure(typed(row(1), 1, value)),
            "{csv}"
        );
    }
}

#[test]
fn a_date_that_can_be_read_both_ways_is_asked_about() {
    let lab = Lab::importing("a,b\n1,2024-03-04\n2,2024-03-31\n");
    let mut dates = offered(in_cell(&lab, "3/4/2024"));
    dates.sort();
    assert_eq!(dates, ["2024-03-04", "2024-04-03"]);
    assert!(refusal(in_cell(&lab, "soon")).starts_with("Rent, row 1 must be a date"));
}

#[test]
fn a_refusal_names_the_label_on_the_page_and_no_link_key() {
    for text in ["0", "2.5", "200,001", "many", "NaN"] {
        assert_eq!(
            refusal(in_slider("n", text)),
            "Points N must be a whole number from 1 to 200,000."
        );
    }
    assert_eq!(
        refusal(in_slider("tau", "0")),
        "Bandwidth τ must be a number above 0."
    );
    let domain = Entry::domain(Span::UNIT);
    assert_eq!(
        refusal(domain.read("2, 1")),
        "Domain a, b must be a lower end, then a higher one."
    );
    assert_eq!(refusal(domain.read("2")), "Domain a, b must be 2 numbers.");
    for text in ["", "oops", "1e101", "inf", "1,2,3", "⁻", "10⁻"] {
        assert!(refusal(in_cell(&Lab::open(""), text)).starts_with("Rent, row 1 must be a number"));
    }
}
