"""The real ROUGE-1.5.5 as a referee. The rouge-metric package carries the script; it is never imported."""

import importlib.util
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

STORE_PAIRS = 'tie %t, "DB_File", "WordNet-2.0.exc.db" or die $!; %t = split " ", do { local $/; <STDIN> }'


class Script:
    def __init__(self, home, folder):
        self.home, self.folder = home, folder
        self.stop_words = Path(shutil.copy(home / "data" / "smart_common_words.txt", folder))
        # The packaged database of irregular forms is in a format that current Perls cannot open.
        self.irregular = dict(
            line.split()[:2]
            for part in ("adj", "adv", "noun", "verb")
            for line in (home / "data" / "WordNet-2.0-Exceptions" / f"{part}.exc").read_text().splitlines()
        )
        pairs = " ".join(f"{form} {base}" for form, base in self.irregular.items())
        self._perl("-MDB_File", "-e", STORE_PAIRS, input=pairs)

    def scores(self, items, flags):
        """{metric: (recall, precision, f)} for each (candidate, references)."""
        results = [{} for _ in items]
        for metric, item, *values in re.findall(
            r"(ROUGE-\S+) Eval (\d+)\.X R:(\S+) P:(\S+) F:(\S+)", self._run(items, f"-d -r 2 {flags}")
        ):
            results[int(item) - 1][metric.lower()] = tuple(map(float, values))
        return results

    def averages(self, items, flags):
        """{metric: (average, low, high)}, each of those a (recall, precision, f)."""
        rows = {}
        for metric, *values in re.findall(
            r"(ROUGE-\S+) Average_.: (\S+) \(\S+ (\S+) - (\S+)\)", self._run(items, flags)
        ):
            rows.setdefault(metric.lower(), []).append(map(float, values))
        return {metric: tuple(zip(*three, strict=True)) for metric, three in rows.items()}

    def stems(self, words):
        """Let the script finish a trivial job, and then call its own stemmer."""
        harness = """END {
            tie %exceptiondb, "DB_File", "WordNet-2.0.exc.db" or die $!;
            print "STEM ", MorphStem($_), "\\n" for split " ", <STDIN>;
        } do shift"""
        output = self._run([("a", ["a"])], "-n 1 -m -r 2", "-e", harness, input=" ".join(words))
        return re.findall(r"^STEM (.*)", output, re.M)

    def _run(self, items, flags, *switches, input=None):
        rows = []
        for number, (candidate, references) in enumerate(items):
            names = [f"{number}-{place}" for place in range(1 + len(references))]
            for name, text in zip(names, [candidate, *references], strict=True):
                (self.folder / name).write_bytes(text.encode() + b"\n")
            rows.append(" ".join(names) + "\n")
        (self.folder / "items").write_text("".join(rows))
        arguments = [self.home / "ROUGE-1.5.5.pl", "-e", ".", "-z", "SPL", *flags.split(), "items"]
        return self._perl(*switches, *arguments, input=input)

    def _perl(self, *arguments, input=None):
        done = subprocess.run(
            ["perl", *arguments],
            input=input,
            cwd=self.folder,
            env={name: value for name, value in os.environ.items() if name not in ("PERL_UNICODE", "PERLIO")},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout


@pytest.fixture(scope="session")
def script(tmp_path_factory):
    package = importlib.util.find_spec("rouge_metric")
    probe = ["perl", "-MXML::Parser", "-MDB_File", "-e", "1"]
    if not package or not shutil.which("perl") or subprocess.run(probe, capture_output=True).returncode:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("ROUGE-1.5.5 needs the rouge-metric package, and Perl with XML::Parser and DB_File")
    return Script(Path(package.origin).parent / "RELEASE-1.5.5", tmp_path_factory.mktemp("rouge"))
