"""Make the fonts for matplotlib before 3.11, which lays out each letter without its neighbours.

python -m tools.make_fonts

There a tone mark would hide behind the vowel under it, so these copies always use the raised marks
that Sarabun keeps for that case. Sarabun's licence reserves no name.
"""

from fontTools.ttLib import TTFont

from rocteach.bundle import FONTS
from rocteach.plot.style import HIGH_TONES, HIGH_TONES_FONTS

TONE_MARKS = range(0x0E48, 0x0E4D)
FAMILY, UNIQUE_ID, FULL_NAME, POSTSCRIPT_NAME = 1, 3, 4, 6


def main() -> None:
    for source, target in zip(FONTS.values(), HIGH_TONES_FONTS, strict=True):
        font = TTFont(source, recalcTimestamp=False)
        glyphs = {code: f"{font.getBestCmap()[code]}.small" for code in TONE_MARKS}
        for table in font["cmap"].tables:
            if table.isUnicode():
                table.cmap.update(glyphs)
        for record in font["name"].names:
            if record.nameID in (FAMILY, UNIQUE_ID, FULL_NAME, POSTSCRIPT_NAME):
                name = (
                    HIGH_TONES.replace(" ", "") if record.nameID == POSTSCRIPT_NAME else HIGH_TONES
                )
                record.string = str(record).replace("Sarabun", name)
        font.save(target)


if __name__ == "__main__":
    main()
