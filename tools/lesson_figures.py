"""Save a built lesson's figures as files, and print its text, to check both without Jupyter.

python -m tools.lesson_figures notebooks/th/03_roc_curve.ipynb FOLDER
"""

import argparse
import base64
from pathlib import Path

import nbformat


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebook", type=Path)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for cell in nbformat.read(options.notebook, 4).cells:
        print(f"\n```\n{cell.source}\n```" if cell.cell_type == "code" else f"\n{cell.source}")
        for number, output in enumerate(cell.get("outputs", [])):
            data = output.get("data", {})
            if "image/png" in data:
                path = options.folder / f"{options.notebook.stem[:2]}-{cell.id}-{number}.png"
                path.write_bytes(base64.b64decode(data["image/png"]))
                print(f"OUT [{path}]")
            else:
                print("OUT", output.get("text") or data.get("text/plain") or output.get("evalue"))


if __name__ == "__main__":
    main()
