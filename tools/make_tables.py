"""Write Spambase and German credit to `data/`, from the copies in two Debian packages.

apt-get install r-cran-kernlab weka
python tools/make_tables.py [PATH_OF_credit-g.arff]
"""

import argparse
import io
import subprocess
from pathlib import Path

import pandas as pd

DATA = Path(__file__).parent.parent / "data"
EXPORT_SPAM = "data(spam, package = 'kernlab'); write.csv(spam, row.names = FALSE)"


def spambase() -> pd.DataFrame:
    export = subprocess.run(["Rscript", "-e", EXPORT_SPAM], capture_output=True, check=True)
    mails = pd.read_csv(io.BytesIO(export.stdout))
    return mails.assign(is_spam=(mails["type"] == "spam").astype(int)).drop(columns="type")


def german_credit(arff: Path) -> pd.DataFrame:
    header, rows = arff.read_text(encoding="ascii").split("@data\n")
    names = [line.split()[1] for line in header.splitlines() if line.startswith("@attribute")]
    loans = pd.read_csv(io.StringIO(rows), names=names, quotechar="'", comment="%")
    return loans.assign(is_bad=(loans["class"] == "bad").astype(int)).drop(columns="class")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "arff", nargs="?", type=Path, default="/usr/share/doc/weka/examples/credit-g.arff"
    )
    tables = {"spambase": spambase(), "german_credit": german_credit(parser.parse_args().arff)}
    for name, table in tables.items():
        table.to_csv(
            DATA / f"{name}.csv.gz", index=False, compression={"method": "gzip", "mtime": 0}
        )


if __name__ == "__main__":
    main()
