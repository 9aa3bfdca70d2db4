//! What the questions of the built-in sets claim.

use crate::assert_relative;
use crate::support::page::{report, words};
use crate::support::study;
use regression_lab::analysis::summary::Summary;
use regression_lab::pace::finish;

fn summary(link: &str) -> Summary {
    let study = study(link);
    let fit = finish(study.fit(study.focus())).unwrap();
    finish(Summary::refined(fit.basis().unwrap())).unwrap()
}

#[test]
fn life_expectancy_follows_the_logarithm_of_income() {
    // R: summary(lm(life ~ gdp))$r.squared, and the same on log(gdp)
    let r2 = ["", "1:ln"].map(|log| summary(&format!("set=gapminder&degree=1&transform={log}")).r2);
    assert_relative(&r2, &[0.4605809, 0.6544428], 1e-6, "R²");
}

#[test]
fn the_district_of_columbia_makes_most_of_the_slope() {
    // statsmodels: OLS of murder on urban, with and without that row, and its cooks_distance
    let text = words(&report(&study("set=statecrime&degree=1&panel=leverage")).list);
    assert!(text.contains("Its Cook’s distance is 1.33."));
    assert!(text.contains("0.05221 0.01772"));
    let without = summary("set=statecrime&degree=1&removed=9").estimates[1];
    assert_relative(&[without.p], &[0.30275374], 1e-6, "p");
}

#[test]
fn no_one_of_the_cars_ten_inputs_stands_out() {
    // R: summary(lm(mpg ~ ., mtcars))
    let cars = summary("set=mtcars&degree=1&inputs=1,2,3,4,5,6,7,8,9,10");
    let least = cars.estimates.iter().map(|each| each.p).fold(1.0, f64::min);
    let found = [cars.r2, least, cars.f_test.unwrap().p];
    assert_relative(&found, &[0.869, 0.0633, 3.793e-7], 1e-3, "R², p");
}
