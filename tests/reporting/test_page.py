from git_grip.reporting.page import page, tag
from git_grip.reporting.plots import Axis, Estimate, interval_plot, line_plot
from git_grip.reporting.tables import Table

HOSTILE = '<script>"\x1b[2J'


def test_text_stays_text_everywhere_in_a_page():
    document = page(
        HOSTILE,
        tag("p", HOSTILE, title=HOSTILE),
        Table([HOSTILE], [[HOSTILE]]).html(),
        interval_plot(HOSTILE, [Estimate(HOSTILE, 50, 40, 60)], Axis(HOSTILE)),
        line_plot(HOSTILE, {HOSTILE: [(0, 0), (100, 100)]}, Axis(HOSTILE), Axis(HOSTILE)),
    )
    assert "<script" not in document
    assert "\x1b" not in document
    assert document.count("&lt;script&gt;&quot;\\x1b[2J") == 16


def test_a_cell_cannot_break_its_row():
    table = Table(["name", "n"], [["a|b\nc", 1]])
    assert table.markdown().splitlines()[2] == "| a\\|b\\nc | 1 |"
    assert table.text().splitlines() == ["name    n", "a|b\\nc  1"]


def test_a_line_that_was_not_measured_is_not_in_the_key():
    plot = line_plot("", {"drawn": [(0, 0), (9, 9)], "unmeasured": []}, Axis("x"), Axis("y"))
    assert "drawn" in plot
    assert "unmeasured" not in plot
