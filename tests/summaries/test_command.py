import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import evosum


def test_text_is_a_sentence_on_each_line_and_no_file_is_written(command, article):
    Path("résumé, ${x} (1).txt").write_bytes(article.replace("\n", "\r\n").encode("cp1252"))
    assert command("summarize", "résumé, ${x} (1).txt") == (0, evosum.summarize(article).text + "\n", "")
    assert len(list(Path().iterdir())) == 1


def test_json_has_offsets_and_scores(command, article, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(article.encode())))
    status, output, _ = command("summarize", "--sentences", 2, "--format", "json", "--algo", "lead")
    summary = json.loads(output)
    assert (status, list(summary)) == (0, ["id", "title", "language", "text", "sentences"])
    assert [(each["index"], each["score"]) for each in summary["sentences"]] == [(0, 1), (1, 0.5)]
    assert all(article[each["start"] : each["end"]] == each["text"] for each in summary["sentences"])


def test_bad_files_get_a_line_each_and_the_others_finish(command):
    Path("a.txt").write_text("Otters swim.")
    Path("empty.txt").touch()
    Path("dots.txt").write_text("... ---")
    Path("binary.txt").write_bytes(bytes(range(256)) * 8)
    Path("z.txt").write_text("Herons wade.")
    bad = ["empty.txt", "missing.txt", "dots.txt", "binary.txt"]
    status, output, errors = command("summarize", "a.txt", *bad, "z.txt")
    assert (status, output) == (1, "==> a.txt <==\nOtters swim.\n\n==> z.txt <==\nHerons wade.\n")
    assert [name in line for name, line in zip(bad, errors.splitlines(), strict=True)] == [True] * 4


def test_a_file_may_be_named_like_an_option(command):
    Path("-w.txt").write_text("Otters swim.")
    assert command("summarize", "--words", 5, "--", "-w.txt") == (0, "Otters swim.\n", "")


def test_combine_names_each_source(command):
    Path("a.txt").write_text("Otters swim. Rain fell.")
    Path("b.txt").write_text("Rain fell. Herons wade.")
    _, output, _ = command("summarize", "a.txt", "b.txt", "--combine", "--sentences", 3)
    assert output == "Otters swim. [a.txt]\nRain fell. [a.txt]\nHerons wade. [b.txt]\n"


def test_html_is_one_page_for_all_inputs(command):
    Path("corpus.csv").write_text("key;body\n1;Otters swim.\n2;Herons wade.\n")
    status, output, _ = command("summarize", "corpus.csv", "--column", "text=body", "--format", "html")
    assert (status, output.count("<html"), output.count("<mark ")) == (0, 1, 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["summarise", "a.txt"], "did you mean 'summarize'"),
        (["a.txt"], "put summarize before it"),
        (["rouge", "a.txt"], "REFERENCES"),
        (["summarize", ""], "name is empty"),
        (["summarize", "a.txt", "--set", "budget.words=5"], "the length and the seed are options"),
        (["summarize", "a.txt", "--set", "+budget.words=5"], "the length and the seed are options"),
        (["summarize", "a.txt", "--algo", "broken.yaml"], "broken.yaml, line 2: not valid YAML"),
        (["summarize", "a.txt", "--algo", "part.yaml"], "part.yaml is not a whole algorithm"),
        (["algo=ma_singledoc", "algo/selection=rank"], "as algo/father and algo/mother"),
        (["algo=lead", "~seed"], "needs 'seed'"),
        (["summarize", "a.txt", "--words", "ten"], "--words"),
        (["summarize", "a.txt", "--words", "5", "--ratio", "0.5"], "not allowed with"),
        (["summarize", "a.txt", "--jobs", "0"], "jobs must be"),
        (["summarize", "a.txt", "--algo", "ma_singledoc", "--set", "algo.mutation.rate=2"], "from 0 to 1"),
        (["summarize", "a.txt", "--set", "no grammar ("], "no grammar"),
    ],
)
def test_a_mistake_is_one_line(command, arguments, message):
    Path("a.txt").write_text("Otters swim.")
    Path("broken.yaml").write_text("elite: 1\npool: a: b\n")
    Path("part.yaml").write_text("elite: 1\n")
    status, output, errors = command(*arguments)
    assert (bool(status), output, errors.count("\n")) == (True, "", 1)
    assert message in errors


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize(("ending", "status"), [("interrupt", 130), ("close", 141)])
def test_ctrl_c_and_a_closed_pipe_end_quietly(tmp_path, article, ending, status, jobs):
    evosum.summarize(article, algo="lead")
    corpus = tmp_path / "corpus.jsonl"
    corpus.write_text((json.dumps({"text": article}) + "\n") * 3000)
    arguments = [sys.executable, "-m", "evosum", "summarize", corpus, "--algo", "lead", "--jobs", jobs]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    heed_interrupts = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), "start_new_session": True}
    with subprocess.Popen(arguments, **pipes, **heed_interrupts) as process:
        process.stdout.readline()
        if ending == "close":
            process.stdout.close()
        else:
            os.killpg(process.pid, signal.SIGINT)
            process.stdout.read()
        errors = process.stderr.read().decode()
    assert process.returncode == status
    assert "Traceback" not in errors
    assert "warning" not in errors.lower()
