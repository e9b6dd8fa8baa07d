import pytest

from grader.messages import Message, say
from grader.report.markdown import inline_html, markdown_html
from grader.report.pages import message_html


def test_only_our_own_backticks_mark_code() -> None:
    message = say("`{name}` gave {value}", name="<f>", value="`<b>` & $x$")
    assert message_html(message, "en") == "<code>&lt;f&gt;</code> gave `&lt;b&gt;` &amp; $x$"


def test_a_nested_message_is_translated_and_escaped_once() -> None:
    message = say("{cause}!", cause=say("raises `{name}`", name="A&B"))
    assert message_html(message, "es") == "lanza <code>A&amp;B</code>!"


def test_an_authors_sentence_is_markdown_with_maths() -> None:
    assert message_html(Message(authored="Use *base* $x_2$."), "en") == (
        'Use <em>base</em> <math display="inline"><mrow><msub><mi>x</mi><mn>2</mn></msub></mrow></math>.'
    )


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        r"$\text{<script>alert(1)</script>}$",
        r"$\text{&lt;script&gt;}$",
        r"$\href{javascript:alert(1)}{x}$",
        r"$\style{color:red}{x}$",
        r'$\hspace{1"onclick="alert(1)}$',
        "$\\frac{<script>$",
        "[a](javascript:alert(1))",
        "![a](https://example.org/a.png)",
        "| a |\n|--:|\n| 1 |",
    ],
)
def test_no_markup_style_or_request_gets_through(text: str) -> None:
    html = markdown_html(text)
    assert not [bad for bad in ("<script", 'href="javascript', " style=", '"onclick', "<img") if bad in html]


@pytest.mark.parametrize("latex", [r"\frac{1}", "x^", r"\nosuchcommand x", r"\left( x"])
def test_broken_maths_shows_as_its_source(latex: str) -> None:
    assert inline_html(f"${latex}$") == f"<code>${latex}$</code>"


def test_comparisons_and_symbols_are_typeset() -> None:
    assert "<mi>α</mi><mo>&lt;</mo><mn>1</mn>" in markdown_html(r"$\alpha < 1$")


def test_prices_are_not_maths() -> None:
    assert inline_html("From $5 to $10") == "From $5 to $10"


def test_headings_start_below_the_exercises_own() -> None:
    assert markdown_html("## A\n### B") == "<h3>A</h3>\n<h4>B</h4>\n"


def test_a_matrix_has_brackets_that_need_no_font() -> None:
    html = markdown_html(r"$\begin{bmatrix} 1 \\ 2 \end{bmatrix}$")
    assert '<mrow class="matrix square"><mtable>' in html
    assert "[" not in html


@pytest.mark.parametrize(
    ("latex", "typeset"),
    [
        (r"\begin{pmatrix} 1 \end{pmatrix}^2", '<msup><mrow><mrow class="matrix round">'),
        (r"\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}", "</mtr><mtr>"),
        (r"\arg\max_k", "<mo>arg</mo>"),
        (r"\ln x", '<mi>ln</mi><mspace width="0.17em"></mspace><mi>x</mi>'),
    ],
)
def test_common_latex_is_typeset(latex: str, typeset: str) -> None:
    assert typeset in markdown_html(f"${latex}$")
