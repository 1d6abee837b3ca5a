"""What `svmbook homework` writes, and how its tests judge, with no nbgrader and no kernel."""

import ast
import os
import re
import sys
from pathlib import Path
from types import ModuleType

import nbformat
import numpy as np
import pytest

from svmbook import solve
from svmbook.commands.cli import main
from svmbook.homework import course
from svmbook.homework.cases import whole_problems
from svmbook.homework.problems import problem_cells
from svmbook.homework.tasks import task_cells
from svmbook.worksheet.kinds import KINDS
from svmbook.worksheet.variants import series

TASKS = [task for assignment in course.ASSIGNMENTS.values() for task in assignment.tasks]


@pytest.fixture
def mark(monkeypatch):
    """Run an answer and then its test cell, as a kernel would, and give the cell's value."""

    def run(answer, test):
        notebook = ModuleType("__main__")
        monkeypatch.setitem(sys.modules, "__main__", notebook)
        exec("import numpy as np\n" + answer, vars(notebook))
        *body, last = ast.parse(test).body
        exec(compile(ast.Module(body, []), "test", "exec"), vars(notebook))
        return eval(ast.unparse(last), vars(notebook))

    return run


def visible(test):
    return test.source.partition("### BEGIN HIDDEN")[0]


def files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", [*KINDS, *TASKS])
def test_the_model_answer_earns_every_point(name, seed, mark):
    cells = problem_cells(1, KINDS[name], seed) if name in KINDS else task_cells(1, name, seed)
    statement, answer, test = cells
    points = test.metadata.nbgrader.points
    assert f"({points} marks)" in statement.source
    assert not re.search(r"&lt;\w", statement.source)  # no tag has turned into text
    assert mark(answer.source, visible(test)).score == points
    assert mark(answer.source, test.source).score == points


@pytest.mark.parametrize("name", KINDS)
def test_three_digits_pass_and_each_usual_mistake_is_named(name, mark):
    *_, test = problem_cells(1, KINDS[name], 3)
    answers = next(series(KINDS[name], 3)).answers

    def rounded(value):
        return np.vectorize(lambda x: float(f"{float(x):.3g}"))(np.array(value, object)).tolist()

    right = {answer.name: rounded(answer.value) for answer in answers}
    assert mark(f"problem_1 = {right}", test.source).score == len(answers)
    for answer in answers:
        for value, sentence in answer.mistakes:
            wrong = f"problem_1 = {right | {answer.name: rounded(value)}}"
            report = mark(wrong, test.source)
            assert report.score == len(answers) - 1
            assert sentence in str(report.verdicts)
            assert mark(wrong, visible(test)).score == len(answers)  # It is no oracle.


@pytest.mark.parametrize(
    ("task", "right", "wrong", "said"),
    [
        ("canonical", "yg[np.argmin(np.abs(yg))]", "yg.min()", "faces the wrong way"),
        ("breaches", "np.maximum(-excess, 0)", "(-excess)", "the breach is 0"),
        ("gap", "costs @ xi", "xi.sum()", "its own cost"),
        ("bias_interval", "alpha < costs", "alpha < costs.max()", "its own cost"),
        ("violating_pair", "(alpha * y)", "alpha", "labels are missing"),
        ("move_pair", "[peak, up[i], down[j]]", "[peak, up[i]]", "Point j has a wall"),
        ("move_pair", "else np.inf", "else 0", "coincident points"),
        ("smo", "1e-6", "0.5", "stopped too soon"),
        ("smo", "alpha = np.zeros(y.size)", "return [1, 1, 0]", "should be a list of 5"),
    ],
)
def test_a_function_s_usual_mistake_is_named(task, right, wrong, said, mark):
    _, answer, test = task_cells(1, task, 0)
    report = mark(answer.source.replace(right, wrong), test.source)
    assert report.score == 0
    assert said in str(report.verdicts)


def test_the_book_s_printed_smo_does_not_pass(mark):
    chapter = nbformat.read(next(Path(__file__).parents[2].glob("notebooks/09*.ipynb")), 4)
    (printed,) = re.findall(r"```python\n(def my_smo.*?)\ncheck", chapter.cells[-1].source, re.S)
    *_, test = task_cells(1, "smo", 0)
    report = mark(printed.replace("10_000", "200") + "smo = my_smo", test.source)
    assert report.score == 0
    assert "α is feasible" in str(report.verdicts)


def test_a_right_answer_from_the_book_s_solver_earns_nothing(mark):
    borrowed = """
from svmbook import solve
def smo(K, y, costs):
    values, vectors = np.linalg.eigh(K)
    X = (vectors * np.sqrt(abs(values)))[:, values > 1e-9]
    return solve(X, y, 1, sample_weight=costs).alpha
"""
    report = mark(borrowed, task_cells(1, "smo", 0)[-1].source)
    assert report.score == 0
    assert all("calls svmbook" in verdict.message for verdict in report.verdicts)


def test_the_model_smo_agrees_with_the_book_s_solver():
    names = {"np": np}
    exec(task_cells(1, "smo", 0)[1].source, names)
    for problem in whole_problems(5, awkward=False):
        K, y, costs = problem.values()
        values, vectors = np.linalg.eigh(K)
        X = (vectors * np.sqrt(abs(values)))[:, values > 1e-9]
        w = (names["smo"](K, y, costs) * y) @ X
        assert w == pytest.approx(solve(X, y, 1, sample_weight=costs).w, abs=1e-4)


def test_a_seed_fixes_the_course_and_is_secret_unless_given(tmp_path, capsys):
    main(["homework", str(tmp_path / "first")])
    main(["homework", str(tmp_path / "other")])
    (seed,) = re.findall(r"--seed (\d+)", (tmp_path / "first" / course.CONFIG).read_text("utf-8"))
    main(["homework", str(tmp_path / "again"), "--seed", seed])
    assert files(tmp_path / "first") == files(tmp_path / "again")
    assert not files(tmp_path / "first").items() & files(tmp_path / "other").items()
    assert seed not in capsys.readouterr().out + str(files(tmp_path / "first" / "source"))


@pytest.mark.parametrize("name", [course.CONFIG, "source", "gradebook.db"])
def test_it_overwrites_nothing(name, tmp_path):
    (tmp_path / name).write_text("mine")
    with pytest.raises(SystemExit, match=f"{name} exists"):
        main(["homework", str(tmp_path)])
    assert files(tmp_path) == {Path(name): b"mine"}


@pytest.mark.parametrize("failing", ["source", course.CONFIG])
def test_a_failure_leaves_nothing(failing, tmp_path, monkeypatch):
    def rename(path, target, usual=Path.rename):
        if path.name == failing:
            raise OSError("No space left")
        usual(path, target)

    monkeypatch.setattr(Path, "rename", rename)
    with pytest.raises(SystemExit, match="No space left"):
        main(["homework", str(tmp_path)])
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_other_accounts_cannot_read_the_course_even_in_an_open_folder(tmp_path):
    tmp_path.chmod(0o755)
    main(["homework", str(tmp_path)])
    assert [path.stat().st_mode & 0o077 for path in tmp_path.iterdir()] == [0, 0]


def test_a_copy_without_the_solutions_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(course, "TEMPLATES", tmp_path / "templates")
    with pytest.raises(SystemExit, match="came from a web edition"):
        main(["homework", str(tmp_path)])
