import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from games.engine.record import encode
from games.engine.registry import open_table
from nomicweb.cli import main
from tests.support.records import CAST, exported, play_out, written

ROOT = Path(__file__).parents[3]


@pytest.fixture
def finished(tmp_path):
    rules = open_table("cottaging", ["Zoë", *CAST[:5]], {})
    path = tmp_path / "finished.json"
    path.write_bytes(encode(exported(rules, "seed", play_out(rules, "seed"))))
    return path


def test_the_manuals_example_gives_the_output_that_the_manual_shows(tmp_path, capsys):
    record, *others = re.findall(
        r"```json\n(.*?)```", (ROOT / "docs/record-format.md").read_text("utf-8"), re.S
    )
    (shown,) = (block for block in others if '"winners"' in block)
    (tmp_path / "game.json").write_text(record)
    assert main(["adjudicate", "--json", str(tmp_path / "game.json")]) == 0
    result, shown = json.loads(capsys.readouterr().out), json.loads(shown)
    assert list(result) == list(shown)
    assert shown["turns"][0].items() <= result["turns"][0].items()
    assert shown["position"]["players"].items() <= result["position"]["players"].items()
    assert shown["legal"].items() <= result["legal"].items()
    assert all(result[key] == shown[key] for key in ("to_play", "over", "winners"))


def test_a_finished_game_gives_its_published_result(finished, capsys):
    assert main(["adjudicate", "--json", str(finished)]) == 0
    result, published = json.loads(capsys.readouterr().out), json.loads(finished.read_bytes())["published"]
    assert (result["over"], result["to_play"], result["legal"]) == (True, [], {})
    assert (result["position"], result["winners"]) == (published["position"], published["winners"])


def test_each_file_gets_its_line_and_a_bad_one_makes_the_status_2(finished, tmp_path, capsys):
    bad = tmp_path / "bad.json"
    bad.write_text(json.dumps(written(game="chess")))
    assert main(["adjudicate", "--json", str(bad), str(finished), str(tmp_path / "absent.json")]) == 2
    out, err = capsys.readouterr()
    assert [next(iter(json.loads(line))) for line in out.splitlines()] == ["error", "turns", "error"]
    assert f'{bad}: There is no game "chess".' in err
    assert "absent.json: The file cannot be read" in err


def test_a_bad_file_prints_no_half_report(tmp_path, capsys):
    (tmp_path / "bad.json").write_text(json.dumps(written(turns=[{}] * 6)))
    assert main(["adjudicate", str(tmp_path / "bad.json")]) == 2
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(("command", "words"), [("adjudicate", "Zo\\xeb plays"), ("verify", "is verified")])
def test_the_commands_need_neither_django_nor_a_unicode_terminal(finished, command, words):
    program = "import sys; sys.modules['django'] = None; from nomicweb.cli import main; sys.exit(main())"
    done = subprocess.run(
        [sys.executable, "-c", program, command, finished],
        cwd=ROOT,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert words in done.stdout


def test_verify_tells_an_altered_record_from_an_unreadable_one(finished, capsys):
    finished.write_text(json.dumps(json.loads(finished.read_bytes()) | {"seed": "another"}))
    assert main(["verify", str(finished)]) == 1
    assert "The seed has the hash" in capsys.readouterr().out
    finished.write_text("{")
    assert main(["verify", str(finished)]) == 2
    assert "not JSON" in capsys.readouterr().err


def test_a_key_that_looks_like_a_slip_gets_a_warning_and_any_other_does_not(tmp_path, capsys):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(written(turn=[{"Ann": "Buns"}], comment="Hello")))
    assert main(["adjudicate", "--json", str(path)]) == 0
    assert capsys.readouterr().err == f'{path}: warning: The key "turn" is ignored. Did you mean "turns"?\n'
