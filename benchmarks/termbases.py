"""Check that every TBX sample survives each format, and time the export of all candidates.

    python -m benchmarks.termbases [CHECKOUT]

Given a checkout of another version, the times are ratios to that version's.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from lxml import etree, isoschematron

import termlab as tl
from benchmarks.common import ACTER_DOMAINS, acter_texts, data_folder
from termlab.termbase import FORMATS, Concept, Term, Termbase

NEW = Concept([Term("open cluster", "en"), Term("OC", "en", kind="abbreviation")], {"": "Stars."})
TIMING = """
import json, sys, time, timeit, termlab as tl
terms = tl.extract(sys.argv[2:], lang="en", measure="c-value", top="all")
def seconds(suffix):
    export = lambda: terms.export(f"{sys.argv[1]}/terms.{suffix}")
    times = timeit.repeat(export, "import gc; gc.enable()", time.process_time, 3, 1)
    return min(times) / len(terms)
print(json.dumps({suffix: seconds(suffix) for suffix in ("xlsx", "tbx", "csv", "jsonl")}))
"""


def contents(termbase: Termbase) -> list:
    return [
        ({(term.lang, term.text, term.status) for term in one.terms}, {*one.definitions.values()})
        for one in termbase
    ]


def faults(path: Path, schemas: Path, folder: Path) -> list[str]:
    """Return the formats that lose something of this file, and the schemas that its copy fails."""
    termbase, found = tl.read_termbase(path), []
    if len(termbase) != len(etree.parse(path).xpath("//*[contains(name(), 'Entry')]")):
        found.append("reading")
    for name in sorted(FORMATS.keys() - {"omegat", "deepl"}):
        termbase.export(copy := folder / f"copy{FORMATS[name].suffixes[0]}", format=name)
        found += [name] * (contents(tl.read_termbase(copy)) != contents(termbase))

    rules = (schemas / "TBX-Basic_DCA.sch").read_text("utf-8")
    for new, old in {  # lxml has only XSLT 1
        'queryBinding="xslt2"': "",
        "./local-name()": "local-name(.)",
        "matches(@target,'https?://.+')": "starts-with(@target,'http')",
    }.items():
        rules = rules.replace(new, old)
    validators = {
        "core": etree.RelaxNG(file=str(schemas / "TBXcoreStructV03.rng")),
        "TBX-Basic": isoschematron.Schematron(etree.fromstring(rules.encode())),
    }
    termbase.merge(Termbase([NEW])).export(copy := folder / "merged.tbx", format="tbx3")
    original = etree.parse(path)
    for name, schema in validators.items():
        applies = original.getroot().tag == "martif" or schema.validate(original)
        found += [f"{name} schema"] * (applies and not schema.validate(etree.parse(copy)))
    return found


def export_seconds(checkout: Path, folder: str) -> dict[str, float]:
    """Return the CPU time for one row of each format."""
    texts = [str(acter_texts("en", domain)) for domain in ACTER_DOMAINS]
    command, variables = (
        [sys.executable, "-c", TIMING, folder, *texts],
        {"PYTHONPATH": str(checkout)},
    )
    return json.loads(subprocess.check_output(command, cwd=checkout, env=os.environ | variables))


if __name__ == "__main__":
    formats = data_folder() / "formats"
    with TemporaryDirectory() as scratch:
        for sample in sorted(formats.glob("**/*.tbx")):
            print(sample.name, *faults(sample, formats / "tbx/schema", Path(scratch)) or ["whole"])
        own = export_seconds(Path.cwd(), scratch)
        other = export_seconds(Path(sys.argv[1]).absolute(), scratch) if sys.argv[1:] else {}
    for suffix, seconds in own.items():
        ratio = f", {other[suffix] / seconds:.1f} times as fast" if other else ""
        print(f"{suffix}: {seconds * 1e6:.0f} µs a row{ratio}")
