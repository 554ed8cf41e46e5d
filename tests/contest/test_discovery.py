"""Which files a replay runs, which it names as not run, and which program it starts."""

import json
import os
import random
from pathlib import Path

import pytest
from support import repeated, unstamp

from unstamp import InputError, OutputError, cli, contest

ONE = "1\n1\n0\n"


def write(files, root="t"):
    for name, text in files.items():
        Path(root, name).parent.mkdir(parents=True, exist_ok=True)
        Path(root, name).write_text(text)


def script(path, text="echo myon"):
    """Write a program that leaves its name in the hidden file `.started`."""
    Path(path).write_text(f"#!/bin/sh\necho {path} >> .started\n{text}\n")
    Path(path).chmod(0o755)


def started():
    return set(Path(".started").read_text().split()) if os.path.exists(".started") else set()


def replayed(tests="t"):
    return contest.stress("flip", RIGHT_FOR_ONE, replay=tests, timeout=60)


RIGHT_FOR_ONE = ["sh", "-c", "echo myon"]


def files_run(*words):
    return [test["file"] for test in json.loads(unstamp("stress", "flip", *words).stdout)["tests"]]


@pytest.mark.parametrize(
    "words",
    [
        "--replay t/a/1.in --replay t/a/2.in --replay t/b --json -- ./right",
        "--replay t/a/1.in --json t/a/2.in t/b -- ./right",
        "--replay t/a/1.in t/a/1.out t/a/2.in --replay=t/b t/a/1.in --json -- ./right",
        "t/a --replay t/b --json -- ./right",
    ],
)
def test_every_path_is_run_once_however_it_is_given(words, folder):
    write({"a/1.in": ONE, "a/1.out": "myon\n", "a/2.in": ONE, "b/1.in": ONE})
    Path("right").write_text("#!/bin/sh\necho myon\n")
    for path in [Path("right"), *Path("t").rglob("*")]:
        path.chmod(0o755)  # As on a drive that Windows shares.
    assert files_run(*words.split()) == ["t/a/1.in", "t/a/2.in", "t/b/1.in"]


def test_what_is_given_in_vain_is_told(run, folder):
    write({"1.in": ONE, "2.in": ONE})
    _, said = run("stress", "flip", "--replay", "t/1.in", "--out", "saved", "--", "true")
    assert "--out has no effect with --replay" in said
    code, said = run("stress", "flip", "--replay", "t", "typo", "--", "true")
    assert (code, said) == (2, "unstamp: typo: cannot read: No such file or directory\n")


def test_tests_are_found_as_judges_lay_them_out(folder):
    others = ["._1.in", ".git/1.in", "__MACOSX/1.in", "invalid_input/1.in", "valid_output/1.in"]
    write(dict.fromkeys([*others, "1059", "in/1.txt"], "junk") | {"secret/1.in": ONE})
    write({"p/01": ONE, "p/01.a": "myon\n", "p/02": ONE, "p/03": ONE, "p/03.a": "myonmyon\n"})
    os.symlink("..", "t/secret/loop")
    report = contest.stress("flip", RIGHT_FOR_ONE, replay=[Path("t")], timeout=60)
    verdicts = {"t/p/01": "ok", "t/p/02": "ok", "t/p/03": "cannot judge", "t/secret/1.in": "ok"}
    assert {test.file: test.verdict for test in report.tests} == verdicts
    assert "t/p/03.a" in report.tests[2].reason
    assert report.unjudged == 1
    with pytest.raises(InputError, match=r"--replay in/\*\.txt"):
        contest.stress("flip", RIGHT_FOR_ONE, replay="t/in")


def test_a_folder_is_never_the_program(run, folder):
    write({"sample/1.in": ONE, "test/1.in": ONE}, ".")
    script("right")
    code, said = run("stress", "flip", "--replay", "sample", "test", "--", "./right")
    assert code == 0
    assert "ok: 2 of 2 tests passed" in said


@pytest.mark.parametrize("words", ["t ./right", "t", "t ./right --"])
def test_a_replay_with_no_command_after_the_dashes_is_shown_the_form(words, folder):
    write({"1.in": ONE})
    script("right")
    done = unstamp("stress", "flip", "--replay", *words.split())
    assert (done.returncode, started()) == (2, set())
    assert "--replay tests -- ./program" in done.stderr


@pytest.mark.parametrize(
    ("command", "programs", "words"),
    [
        ("./right", {"right"}, "2 of 3 tests passed"),
        ("./typo", set(), "cannot run './typo'"),
        ("sol.py", set(), "`python3 sol.py`"),
    ],
)
def test_a_script_among_the_tests_is_not_run(command, programs, words, run, folder):
    write({"sample/1.in": ONE, "secret/z.in": ONE}, ".")
    script("secret/gen.sh")
    script("right")
    Path("sol.py").touch()
    tests = sorted(Path().glob("s*/*"))
    assert words in run("stress", "flip", "--replay", *tests, "--", command)[1]
    assert started() == programs


@pytest.mark.parametrize("tests", ["a.in", "."])
def test_the_program_is_not_the_jurys_output(tests, folder):
    write({"a.in": ONE}, ".")
    script("a.out")
    report = contest.stress("flip", ["./a.out"], replay=tests, timeout=60)
    assert (report.verdict, report.other_files) == ("ok", ("a.out",) if tests == "." else ())


def test_the_output_file_is_not_the_jurys_output(folder):
    write({"b.in": ONE, "b.out": "\1 is no text"}, ".")
    program = ["sh", "-c", "echo myon > b.out"]
    options = {"replay": "b.in", "output_file": "./b.out", "timeout": 60}
    with pytest.raises(OutputError, match="in the way"):
        contest.stress("flip", program, **options)
    Path("b.out").unlink()
    assert contest.stress("flip", program, **options).verdict == "ok"
    write({"b.ans": "myonmyon\n"}, ".")
    assert "b.ans" in contest.stress("flip", program, **options).reason


def test_endings_are_found_in_any_letter_case(folder):
    write({"1.IN": ONE, "1.OUT": "myonmyon\n", "2.In": ONE, "2.Ans": "myonmyon\n", "3.iN": ONE})
    for tests in ("t", sorted(Path("t").iterdir())):
        report = replayed(tests)
        assert [test.verdict for test in report.tests] == ["cannot judge", "cannot judge", "ok"]
        assert report.other_files == ()


def test_what_is_not_run_is_named_before_the_verdict_with_advice_that_works(run, folder):
    others = [
        "secret/invalid_cases/big.in",
        "secret/input3.txt",
        "README",
        "sol2.cpp",
        "problem.pdf",
    ]
    write(dict.fromkeys(["sample/1.in", "sample/.hidden", *others], ONE))
    write({"sample/1.ans": "myon\n"})
    words = "stress", "flip", "--replay", "t"
    *_, line, verdict = run(*words, "--", *RIGHT_FOR_ONE)[1].splitlines()
    assert verdict == "ok: 1 of 1 test passed"
    assert line.startswith(
        "5 other files were not run: t/secret/invalid_cases/big.in, t/secret/input3.txt, t/README"
        " and 2 more."
    )
    assert line.endswith("name them as files after --replay.")
    result = json.loads(run(*words, f"t/{others[0]}", "--json", "--", *RIGHT_FOR_ONE)[1])
    assert [test["file"] for test in result["tests"]] == ["t/sample/1.in", f"t/{others[0]}"]
    assert result["other_files"] == [f"t/{name}" for name in others[1:]]


def test_a_polygon_package_has_its_tests_run_and_not_its_checkers(run, folder):
    others = ["checker-tests/01", "checker-tests/01.a", "validator-tests/01"]
    write({"tests/01": ONE, "tests/02": ONE} | {f"files/tests/{name}": "x" for name in others})
    report = replayed()
    assert [test.file for test in report.tests] == ["t/tests/01", "t/tests/02"]
    assert len(report.other_files) == 3
    assert "lacks its generated tests" in run("stress", "flip", "--replay", "t", "--", "true")[1]
    assert "lacks its generated" in run("stress", "flip", "--replay", "t", "--", *RIGHT_FOR_ONE)[1]
    write({"1.in": ONE}, "later")
    assert "lacks its generated tests" in replayed(["t", "later"]).remark
    write({"tests/01.a": "myon\n"})
    assert replayed().remark is None


def test_bad_is_for_validators_only_in_a_packages_data(folder):
    write({"data/bad/1.in": "x", "data/secret/1.in": ONE, "data/secret/bad/1.in": ONE})
    for tests in ("t", "t/data"):
        assert replayed(tests).other_files == ("t/data/bad/1.in",)


FOLDERS = ["test", "tests", "sh", "true", "secret", "invalid_input", "checker-tests", "a b", ".git"]
STEMS = ["1", "02", "yes", "false", "env", "input3", ".hidden"]
ENDINGS = ["", "", ".in", ".in", ".IN", ".out", ".ANS", ".a", ".txt", ".sh"]


@repeated(10, 150)
def test_each_file_is_accounted_for_and_only_the_named_program_starts(
    rounds, capsys, folder, monkeypatch
):
    for seed in range(rounds):
        rng = random.Random(seed)
        (folder / str(seed)).mkdir()
        monkeypatch.chdir(folder / str(seed))
        tops = rng.sample(FOLDERS[:-1], 2)
        files = {f"{top}/0.in" for top in tops}
        for _ in range(rng.randint(0, 14)):
            way = [rng.choice(tops), *rng.choices(FOLDERS, k=rng.randint(0, 2))]
            files.add("/".join([*way, rng.choice(STEMS) + rng.choice(ENDINGS)]))
        for file in files:
            is_answer = file.lower().endswith((".out", ".ans", ".a"))
            write({file: "myon\n" if is_answer else ONE}, ".")
            if file.endswith(".sh"):
                script(file)
        script("right")
        named = [tops[0], *rng.choice([[tops[1]], sorted(Path(tops[1]).glob("*[0-9h]*.*"))])]
        named = [str(each) for each in named if "/." not in str(each)]
        cli.main(["stress", "flip", "--json", "--timeout=60", "--replay", *named, "--", "./right"])
        result = json.loads(capsys.readouterr().out)

        assert started() == {"right"}, seed
        ran, others = [test["file"] for test in result["tests"]], result["other_files"]
        visible = {f for f in files if "/." not in f and (f in named or f.split("/")[0] in named)}
        assert sorted([*ran, *others]) == sorted(visible & {*ran, *others}), seed
        for answer in visible - {*ran, *others}:
            stem, ending = os.path.splitext(answer)
            tests = {".a": [stem], ".out": [f"{stem}.in", f"{stem}.IN"]}
            assert set(tests[ending.replace(".ANS", ".out")]) & set(ran), seed
        passed = [test["file"] for test in result["tests"] if test["verdict"] == "ok"]
        assert passed == [test for test in ran if Path(test).read_text() == ONE], seed
        assert result["runs"] == len(passed), seed
