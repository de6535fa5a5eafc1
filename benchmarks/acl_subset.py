"""Write the ACL RD-TEC 2.0 abstracts that both annotators did, and each one's terms in them.

python -m benchmarks.acl_subset     # for reports/brkic-bakaric.yaml
"""

import json
from pathlib import Path

from benchmarks.common import data_folder

FOLDER = Path(__file__).parent.parent / "reports/acl-subset"
ANNOTATORS = ("annotator1", "annotator2")


def main() -> None:
    with (data_folder() / "gold/acl-rd-tec-2/docs.jsonl").open(encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    both = [row for row in rows if all(f"terms_{name}" in row for name in ANNOTATORS)]
    files = {"abstracts.jsonl": [json.dumps({"id": r["id"], "text": r["text"]}) for r in both]}
    for name in ANNOTATORS:
        files[f"{name}.tsv"] = sorted({term.lower() for r in both for term in r[f"terms_{name}"]})
    FOLDER.mkdir(exist_ok=True)
    for name, lines in files.items():
        (FOLDER / name).write_text("\n".join(lines) + "\n", "utf-8")
        print(f"{name}: {len(lines):,} lines")


if __name__ == "__main__":
    main()
