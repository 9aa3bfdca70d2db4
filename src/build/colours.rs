//! The colours of the style sheet as Rust constants, so that figures and page share one source.

/// One `Colour` constant for each custom property that is a colour, such as `--basis: #0b62c9;`.
pub fn code(style_sheet: &str) -> String {
    let (light, dark) = style_sheet
        .split_once("prefers-color-scheme: dark")
        .expect("the style sheet has a dark scheme");
    let constant = |(name, light): (&str, &str)| {
        let (_, dark) = colours(dark)
            .find(|&(other, _)| other == name)
            .unwrap_or_else(|| panic!("--{name} has no dark colour"));
        let name = name.to_uppercase();
        format!("pub const {name}: Colour = Colour {{ light: 0x{light}, dark: 0x{dark} }};\n")
    };
    colours(light).map(constant).collect()
}

/// Each colour's name and hexadecimal digits.
fn colours(css: &str) -> impl Iterator<Item = (&str, &str)> {
    css.lines().filter_map(|line| {
        line.trim()
            .strip_prefix("--")?
            .strip_suffix(';')?
            .split_once(": #")
    })
}
