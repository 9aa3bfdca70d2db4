//! Generated data.

use crate::support::{assert_close, study};
use regression_lab::data::rows::RowId;
use regression_lab::regression::deviation;
use regression_lab::regression::vector::{difference, mean};

fn noise_of(link: &str) -> Vec<f64> {
    let study = study(link);
    difference(
        &study.points().y,
        &study.scene.data.recipe().unwrap().truth(&study.points().x),
    )
}

/// Stored links depend on these numbers, so they must never change. They come from a separate Python
/// implementation of PCG32 and of the recipe in `docs/mathematics.md`.
#[test]
fn a_seed_gives_the_same_data_in_every_release() {
    let values = |link: &str| {
        [
            study(link).points().x.clone(),
            study(link).points().y.clone(),
        ]
        .concat()
    };
    assert_close(
        &values("n=2"),
        &[
            0.3045663352822885,
            0.22672057745512575,
            1.2891126208380053,
            0.7815012382868444,
        ],
        1e-15,
        "the default",
    );
    assert_close(
        &values("n=2&seed=7&curve=chirp&noise_shape=laplace&outliers=0.5"),
        &[
            0.5686244316166267,
            0.5521886191563681,
            -0.5181835924233537,
            -0.3486963829147038,
        ],
        1e-15,
        "a chirp",
    );
    assert_eq!(
        study("n=10&test_share=0.3").sample.test.rows,
        [1, 3, 7].map(RowId::in_table)
    );
}

#[test]
fn more_points_keep_the_first_ones_and_more_noise_rescales_the_same_draws() {
    assert_eq!(
        study("n=40").points().select(&(0..15).collect::<Vec<_>>()),
        *study("").points()
    );
    assert_close(
        &noise_of("noise=0.6"),
        &noise_of("")
            .iter()
            .map(|miss| 3.0 * miss)
            .collect::<Vec<_>>(),
        1e-14,
        "noise",
    );
    assert_eq!(
        study("spacing=even&n=5").points().x,
        [0.0, 0.25, 0.5, 0.75, 1.0]
    );
}

#[test]
fn both_shapes_of_noise_have_the_stated_spread() {
    // The mean size of a miss is σ√(2/π) for Gaussian noise and σ/√2 for Laplace noise.
    for (shape, size) in [
        ("gauss", 0.7979),
        ("laplace", std::f64::consts::FRAC_1_SQRT_2),
    ] {
        let misses = noise_of(&format!("n=50000&noise=1&noise_shape={shape}"));
        assert_close(
            &[
                mean(&misses),
                deviation(&misses),
                mean(&misses.iter().map(|miss| miss.abs()).collect::<Vec<_>>()),
            ],
            &[0.0, 1.0, size],
            0.015,
            shape,
        );
    }
}
