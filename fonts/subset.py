"""Cuts the lab's math font out of TeX Gyre Pagella Math, and names it in style/math.css.

    pip install fonttools==4.69.1 brotli==1.2.1
    python fonts/subset.py texgyrepagella-math.otf

The source font is in Debian's fonts-texgyre-math, and in CTAN's tex-gyre-math.
"""

import hashlib
import io
import re
import sys
from pathlib import Path

from fontTools import subset
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

FOLDER = Path(__file__).parent / "math"
STYLE_SHEET = Path(__file__).parent.parent / "style" / "math.css"
FILES = "regression-lab-*.woff2"

# The licence asks that a derived font have a name of its own.
FAMILY = "Regression Lab Math"
POSTSCRIPT_NAME = "RegressionLabMath-Regular"
DESCRIPTION = (
    "A renamed subset of TeX Gyre Pagella Math with lowered accents. "
    "Its authors do not support it. "
    "The original is at https://ctan.org/pkg/tex-gyre-math."
)
# The OpenType name table's IDs. The copyright notice, which names the licence, stays.
COPYRIGHT_ID = 0
NAMES = {
    1: FAMILY,
    2: "Regular",
    3: POSTSCRIPT_NAME,
    4: FAMILY,
    6: POSTSCRIPT_NAME,
    10: DESCRIPTION,
}
WINDOWS_UNICODE_ENGLISH = (3, 1, 0x409)


def span(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


# As math-core writes \hat, \tilde, \bar and \dot.
ACCENTS = "ˆ˜¯˙"
# In thousandths of an em above the baseline.
ACCENT_HEIGHT = 40
CHARACTERS = "".join(
    [
        span(" ", "~") + "\N{NO-BREAK SPACE}",
        span("Α", "Ρ") + span("Σ", "Ω") + span("α", "ω") + "ϑϕϵ",
        # A browser draws a one-letter <mi> from Unicode's mathematical italics.
        span("𝐴", "𝑔") + "ℎ" + span("𝑖", "𝑧") + span("𝛢", "𝜛"),
        "−±×⋅·÷∕∂∇√∑∏∫∞′⊤≈≠≤≥∼∝∈←→…⋯⋮⋱‖∣⟨⟩⌊⌋⌈⌉ℓℝ",
        ACCENTS,
    ]
)


def cut(font: TTFont) -> None:
    """Keeps the MATH table, with the larger sizes and the parts of whatever stretches."""
    missing = [letter for letter in CHARACTERS if ord(letter) not in font.getBestCmap()]
    if missing:
        sys.exit(f"The source font lacks {missing}.")
    # Only Firefox uses the script-size glyphs.
    options = subset.Options(
        layout_features=[], desubroutinize=True, name_IDs=[COPYRIGHT_ID]
    )
    options.drop_tables += ["FFTM"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=CHARACTERS)
    subsetter.subset(font)


def lower_accents(font: TTFont) -> None:
    """WebKit leaves the space between an accent and its baseline above the accented letter."""
    glyphs = font.getGlyphSet()
    outlines = font["CFF "].cff.topDictIndex[0].CharStrings
    for accent in ACCENTS:
        name = font.getBestCmap()[ord(accent)]
        bounds = BoundsPen(glyphs)
        glyphs[name].draw(bounds)
        _, bottom, _, _ = bounds.bounds
        private = outlines[name].private
        lowered = T2CharStringPen(glyphs[name].width - private.nominalWidthX, glyphs)
        glyphs[name].draw(
            TransformPen(lowered, (1, 0, 0, 1, 0, ACCENT_HEIGHT - bottom))
        )
        outlines[name] = lowered.getCharString(private)


def rename(font: TTFont) -> None:
    for name_id, text in NAMES.items():
        font["name"].setName(text, name_id, *WINDOWS_UNICODE_ENGLISH)
    outlines = font["CFF "].cff
    outlines.fontNames = [POSTSCRIPT_NAME]
    outlines.topDictIndex[0].FamilyName = FAMILY
    outlines.topDictIndex[0].FullName = FAMILY


def save(font: TTFont) -> Path:
    """The file is named after its content, so that no cache can hold an outdated one."""
    font.flavor = "woff2"
    content = io.BytesIO()
    font.save(content)
    for old in FOLDER.glob(FILES):
        old.unlink()
    digest = hashlib.sha256(content.getvalue()).hexdigest()[:16]
    path = FOLDER / FILES.replace("*", digest)
    path.write_bytes(content.getvalue())
    return path


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    font = TTFont(sys.argv[1], recalcTimestamp=False)
    cut(font)
    lower_accents(font)
    rename(font)
    path = save(font)
    style = STYLE_SHEET.read_text(encoding="utf-8")
    style = re.sub(r"regression-lab-\w+\.woff2", path.name, style)
    STYLE_SHEET.write_text(style, encoding="utf-8")
    print(f"{path.name}: {path.stat().st_size} bytes")


if __name__ == "__main__":
    main()
