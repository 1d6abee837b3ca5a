"""moodle.xml, read and marked by the rules of Moodle's XML format and its Cloze questions."""

import base64
import html
import io
import re
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction as F
from itertools import islice
from xml.etree import ElementTree

import pytest
from PIL import Image

from svmbook.commands.cli import main
from svmbook.pencil.notation import Surd
from svmbook.pencil.typeset import inline
from svmbook.worksheet import moodle, plots
from svmbook.worksheet.kinds import KINDS
from svmbook.worksheet.question import Answer, entries
from svmbook.worksheet.variants import series

FIELD = re.compile(r"\{(\d+):(NUMERICAL|MULTICHOICE|MULTIRESPONSE_H):([^{}]*)\}")


def options(body):
    """Each option of a field: whether it is right, its answer, and its feedback."""
    return [re.fullmatch(r"(=?)([^#]+)#?([^#]*)", option).groups() for option in body.split("~")]


def marked(body, response):
    """Whether a number is right, and its feedback. The first option that fits decides."""
    for right, answer, feedback in options(body):
        value, tolerance = re.fullmatch(r"(-?[\d.]+)(?::([\d.]+))?", answer).groups("0")
        if abs(float(response) - float(value)) <= float(tolerance):
            return bool(right), feedback
    return False, ""


def assert_three_digits_are_enough(body, value):
    exact = Decimal(float(value))
    for rounding in ROUND_HALF_UP, ROUND_HALF_DOWN:
        assert marked(body, Context(3, rounding).plus(exact))[0]
    assert marked(body, exact)[0]
    unit = Decimal(10) ** (exact.adjusted() - 2) if exact else Decimal("0.001")
    assert not marked(body, exact + unit)[0]
    assert not marked(body, exact - unit)[0]


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    folder = tmp_path_factory.mktemp("moodle")
    main(["worksheet", str(folder), "-n", "2", "--seed", "7", "--kinds", *KINDS, "--title", "W5"])
    return ElementTree.parse(folder / "moodle.xml").getroot()


def test_each_kind_has_a_category_with_the_variants_of_the_sheets(quiz):
    assert quiz.tag == "quiz"
    assert [item.get("type") for item in quiz] == ["category", "cloze", "cloze"] * len(KINDS)
    items = iter(quiz)
    for kind in KINDS.values():
        assert next(items).findtext("category/text") == f"top/ W5 /{kind.title}"
        for number, question in enumerate(islice(series(kind, 7), 2), start=1):
            item = next(items)
            assert item.findtext("name/text") == f"{kind.title}, variant {number}"
            asked, told = item.findtext("questiontext/text"), item.findtext("generalfeedback/text")
            assert inline(question.statement) in asked
            assert moodle.blocks([question.table]) in asked
            assert all(moodle.fields(answer, 6) in asked for answer in question.answers)
            assert not set("{}") & set(FIELD.sub("", asked) + told)
            for working in [[question.filled], *(part.working for part in question.parts)]:
                assert moodle.blocks(working) in told
                assert moodle.blocks(working) not in asked


def test_the_question_has_the_bare_plot_and_the_feedback_has_the_answer(quiz):
    question = next(series(KINDS["distance"], 7))
    pictures = []
    for tag, answered in ("questiontext", False), ("generalfeedback", True):
        (file,) = quiz[1].findall(f"{tag}/file")
        assert f'src="@@PLUGINFILE@@/{file.get("name")}"' in quiz[1].findtext(f"{tag}/text")
        assert base64.b64decode(file.text) == plots.png(question, answered)
        pictures.append(Image.open(io.BytesIO(base64.b64decode(file.text))).convert("RGB"))
    assert pictures[0].tobytes() != pictures[1].tobytes()
    for (u, v), label in zip(question.X, question.y, strict=True):
        place = plots.BORDER + (u + 6) * 28, 1 + (6 - v) * 28
        red, _, blue = pictures[0].getpixel(tuple(plots.SHARPNESS * k for k in place))
        assert label * (blue - red) > 100


@pytest.mark.parametrize("name", KINDS)
def test_right_answers_get_the_marks_and_usual_mistakes_get_their_sentence(name):
    told = 0
    for question in islice(series(KINDS[name], 1), 15):
        for answer in question.answers:
            fields, values = FIELD.findall(moodle.fields(answer, 6)), entries(answer.value)
            assert sum(int(marks) for marks, _, _ in fields) == 6
            if answer.is_point:
                ((_, kind, body),) = fields
                assert (kind == "MULTICHOICE") == (len(values) == 1)
                expected = [(i in values, f"point {i}") for i in range(6)]
                assert [(bool(right), text) for right, text, _ in options(body)] == expected
                continue
            for k, ((_, _, body), value) in enumerate(zip(fields, values, strict=True)):
                assert_three_digits_are_enough(body, value)
                assert max(len(text.split(":")[0]) for _, text, _ in options(body)) == 12
                for wrong, sentence in answer.mistakes:
                    right, feedback = marked(body, entries(wrong)[k])
                    assert right or feedback
                    told += feedback == inline(sentence)
    assert told >= 60


@pytest.mark.parametrize(
    "value",
    [0, 1, -1, F(1, 10), F(5, 16), F(-2, 3), F(1, 360), F(1999, 200), F(1001, 8), Surd(F(1), F(2))],
)
def test_tolerances_at_ties_and_powers_of_ten(value):
    ((_, _, body),) = FIELD.findall(moodle.fields(Answer("t", "t", value), 6))
    assert_three_digits_are_enough(body, value)


@pytest.mark.parametrize(
    ("title", "shown"),
    [
        ("/2026/27 <b>x</b> & ]]> {1:SA:=a}/", None),
        ("$course$", None),
        ("one\x00two\nthree", "one two three"),
        (" ", "Worksheets"),
        (" top", "Top"),
        ("<" * 300, "<" * 63 + "…"),
    ],
)
def test_the_title_stays_text_in_one_category(tmp_path, title, shown):
    main(["worksheet", str(tmp_path), "--kinds", "distance", "--title", title])
    path = ElementTree.parse(tmp_path / "moodle.xml").findtext("question/category/text")
    top, name, kind = (part.replace("\0", "/") for part in path.replace("//", "\0").split("/"))
    assert (top, kind) == ("top", KINDS["distance"].title)
    assert "<" not in name and len(name.strip()) <= 255
    assert html.unescape(name.strip()) == (shown or title)
