"""The page, in real Chromium."""

import json
import re
import shlex
from threading import Event

import pytest

from git_grip.engines.plant.marking import plant_of, real_answer
from tests.providers.doubles import KEY, Double
from tests.providers.vendors import Failed, Said
from tests.support.sandbox import GOOD, GRIP
from tests.support.stored import open_steps
from tests.web.desk import eventually

expect = pytest.importorskip("playwright.sync_api", reason="needs playwright").expect

MARKUP = "<img src=x onerror=alert(1)><script>alert(1)</script>"


def type_answers(tab, *answers, first=1):
    for number, text in enumerate(answers, first):
        expect(tab.locator("#lead")).to_contain_text(f"Question {number} of")
        tab.keyboard.insert_text(text)
        tab.keyboard.press("Enter")


def landed(repo):
    return repo.git("ls-remote", "origin", "main").split()[0] == repo.git("rev-parse", "HEAD")


def mend(tab, repo):
    """Mend the plant that is on screen, with the mouse, and go on."""
    expect(tab.locator(".copy")).to_be_visible()
    key = plant_of(open_steps(repo)[0].question)
    tab.locator(".copy .row").nth(key.row - 1).click()
    tab.get_by_text("Edit" if key.planted else "Insert a row below", exact=True).click()
    tab.locator("textarea:focus").fill(key.mend)
    if not key.real:
        tab.get_by_text("Delete this row").click()
    tab.get_by_role("button", name="Answer").click()
    expect(tab.locator("h2")).to_have_text("Right")
    tab.get_by_role("button", name="Continue").click()


def test_a_push_with_no_terminal_starts_chromium_and_lands_after_a_pass(
    desk, owing, driver, chromium_path, tmp_path
):
    profile = tmp_path / "profile"
    options = "--headless --no-sandbox --disable-background-networking --remote-debugging-port=0"
    desk.program.write_text(
        f"#!/bin/sh\nPATH=/usr/bin:/bin exec {chromium_path} {options} "
        f'--user-data-dir={shlex.quote(str(profile))} "$1"\n'
    )
    push = desk.start(owing, "git", "push")
    noted = profile / "DevToolsActivePort"
    port = eventually(lambda: noted.exists() and noted.read_text().partition("\n")[0])
    browser = driver.connect_over_cdp(f"http://127.0.0.1:{port}")
    try:
        tab = browser.contexts[0].pages[0]
        expect(tab.locator(".marked.added")).to_contain_text("if total >= 80:")
        type_answers(tab, *[GOOD] * 5)
        expect(tab.locator("#lead")).to_contain_text("Your push is going ahead")
        assert push.finish() == 0  # while the browser still runs, so it holds none of git's pipes
    finally:
        browser.new_browser_cdp_session().send("Browser.close")
    assert landed(owing)
    assert [entry["channel"] for entry in owing.history()] == ["browser"]
    assert "token" not in push.said


def test_typed_text_survives_and_an_upheld_appeal_lets_the_push_go(desk, owing, tab):
    push = desk.start(owing, "git", "push", env={"GRIP_PASSING_SCORE": "100"})
    tab.goto(desk.address())
    type_answers(tab, "short", "brief")
    expect(tab.locator("#lead")).to_contain_text("Question 3 of")
    tab.keyboard.type("half")
    tab.reload()
    expect(tab.locator("textarea:focus")).to_have_value("half")
    type_answers(tab, *[GOOD] * 3, first=3)
    expect(tab.locator("#lead")).to_contain_text("Not passed: 80/100")
    tab.evaluate("const now = Date.now; Date.now = () => now() + 15000")
    expect(tab.locator("#warning")).to_contain_text("This page closes in")
    first, second = (tab.locator(".steps > li").nth(index) for index in (0, 1))
    for step, reason in ((second, "because it is right"), (first, "x" * 20_001)):
        step.get_by_role("button", name="Appeal").click()
        tab.keyboard.insert_text(reason)
    tab.keyboard.press("Enter")
    expect(tab.get_by_text("Shorten it")).to_be_in_viewport()
    expect(tab.locator("#warning")).to_be_hidden()
    tab.reload()
    first.locator("textarea").fill("because it is")
    tab.keyboard.press("Enter")
    expect(tab.locator("#lead")).to_contain_text("Not passed: 90/100")
    expect(second.locator("textarea")).to_have_value("because it is right")
    second.locator("textarea").press("Enter")
    expect(tab.locator("#lead")).to_contain_text("Passed: 100/100")
    assert push.finish() == 0
    assert landed(owing)
    tab.reload()
    expect(tab.locator("#lead")).to_contain_text("Your push is going ahead")


def test_one_question_is_given_up_at_a_time_and_an_old_tab_goes_stale(desk, owing, tab):
    old_push = desk.start(owing, "git", "push")
    tab.goto(desk.address())
    tab.get_by_text("I don't know").dblclick(delay=150)
    expect(tab.locator("#lead")).to_contain_text("Question 2 of")
    with tab.expect_response(lambda response: "draft" in (response.request.post_data or "")):
        tab.keyboard.insert_text("nearly")
    tab.get_by_text("I don't know").click()
    expect(tab.get_by_text("Drop my answer")).to_be_visible()
    new_push = desk.start(owing, "git", "push")
    assert desk.visit().answer_all()["result"]["passed"]
    tab.locator("textarea.first").fill("too late")
    expect(tab.locator("#lead")).to_contain_text("This tab is stale")
    expect(tab.locator("blockquote")).to_have_text("too late")
    assert (new_push.finish(), old_push.finish()) == (0, 1)
    assert [entry["passed"] for entry in owing.history()] == [True]


def test_every_file_of_500_can_be_read_to_its_end_and_keeps_its_place(desk, hooked, tab):
    files = {f"part{n % 5}/f{n}.py": f"def f(x):\n    return x > {n}\n" for n in range(499)}
    hooked.commit(files | {"long.py": "".join(f"v{n} = g({n})\n" for n in range(1200))})
    desk.start(hooked, "git", "push")
    tab.goto(desk.address())
    tab.get_by_text("Start the review").click()
    assert len({*tab.locator(".file").evaluate_all("all => all.map(e => e.title)")}) == 500
    expect(tab.locator(".file.asked").first).to_be_in_viewport()
    tab.get_by_label("Find a file").fill("long")
    tab.locator(".file:visible").first.click()
    tab.get_by_text("200 rows left").click()
    tab.get_by_text("v1199 =").scroll_into_view_if_needed()
    tab.get_by_label("Find a file").fill("f498")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        tab.keyboard.press(key)
    expect(tab.locator("#pane")).to_contain_text("return x > 498")
    tab.get_by_label("Find a file").fill("long")
    tab.locator(".file:visible").first.click()
    expect(tab.get_by_text("v1199 =")).to_be_in_viewport()


def test_closing_the_tab_stops_the_push_and_keeps_the_answers(desk, owing, tab):
    push = desk.start(owing, "git", "push")
    tab.goto(desk.address())
    type_answers(tab, GOOD)
    expect(tab.locator("#lead")).to_contain_text("Question 2 of")
    with tab.expect_response(lambda response: "draft" in (response.request.post_data or "")):
        tab.keyboard.insert_text("unsent")
    tab.close()
    assert push.finish() == 1
    assert "left unfinished" in push.said and "grip skip" in push.said
    assert not landed(owing)
    desk.start(owing, "git", "push")
    turn = desk.visit().move("look")["turn"]
    assert (turn["number"], turn["draft"]) == (2, "unsent")


def test_code_questions_and_answers_stay_text(desk, hooked, tab, tmp_path):
    hooked.commit({"<b>\x1b.py": f'x = "{MARKUP}\x1b[2J\u202e"\n'})
    rule = {"score": 20, "feedback": MARKUP}
    script = {"questions": [{"question": f"`{MARKUP}` {MARKUP}", "default": rule}]}
    (tmp_path / "script.json").write_text(json.dumps(script))
    desk.start(hooked, "git", "push", env={"GRIP_FAKE_SCRIPT": str(tmp_path / "script.json")})
    tab.goto(desk.address())
    type_answers(tab, MARKUP)
    expect(tab.locator("blockquote")).to_have_text(MARKUP)
    expect(tab.locator(".added")).to_contain_text(f"{MARKUP}\\x1b[2J\\u202e")
    expect(tab.locator("figcaption")).to_have_text("<b>\\x1b.py")
    assert tab.locator("main :is(img, script, b)").count() == 0


REFUND = """\
def refund(order, amount):
    order.lock()
    if amount > order.total:
        raise OverRefund(order.id)
    gateway.send(order.id, amount)
    order.remaining -= amount
    order.save()
"""
GUARD = "    if amount > order.remaining:"
WITH_A_FEE = "    gateway.send(order.id, amount - order.fee)"


@pytest.fixture
def planted(desk, project, tmp_path):
    """Starts a review whose first plant is known."""
    project.commit({"shop.py": REFUND})
    project.publish()
    lines = REFUND.splitlines()
    lines[2], lines[4] = GUARD, WITH_A_FEE
    project.commit({"shop.py": "\n".join(lines) + "\n"}, "Refund only what remains")
    paper = tmp_path / "paper.json"
    plant = {"file": "shop.py", "line": 3, "text": "    if amount > order.total:"}
    paper.write_text(json.dumps({"plants": [plant]}))
    return lambda: desk.start(project, GRIP, "quiz", "--web", "--unpushed", "--paper", str(paper))


def test_a_plant_is_mended_from_the_keyboard_on_a_phone_and_resumes(desk, project, planted, tab):
    quiz = planted()
    visitor = desk.visit()
    first = visitor.move("look")
    sent = json.dumps([first, visitor.move("file"), visitor.move("next"), visitor.move("stop")])
    assert "Refund only what remains" in sent and sent.count("remaining") == 3  # row 6, three times
    assert quiz.finish() == 1
    tab.set_viewport_size({"width": 390, "height": 700})
    quiz = planted()
    tab.goto(desk.address())
    expect(tab.locator("figcaption")).to_contain_text("Copy with a planted fault")
    assert tab.locator(".row:is(.marked, .added, :focus)").count() == 0
    for key in (*["ArrowDown"] * 3, "Enter", "Enter"):
        tab.keyboard.press(key)
    expect(tab.locator("#error")).to_contain_text("Type your mend first")
    with tab.expect_response(lambda response: "3: " in (response.request.post_data or "")):
        tab.locator("textarea:focus").fill(GUARD)
    tab.get_by_text("Finish later").click()
    assert quiz.finish() == 1
    quiz = planted()
    tab.goto(desk.address())
    expect(tab.locator("textarea:focus")).to_have_value(GUARD)
    assert tab.evaluate("document.documentElement.scrollWidth") <= 390
    tab.keyboard.press("Enter")
    expect(tab.locator("h2")).to_have_text("Right")
    expect(tab.locator(".row.added").first).to_contain_text(GUARD)
    tab.keyboard.press("Enter")
    type_answers(tab, "Nur der Rest", first=2)
    expect(tab.locator("#lead")).to_contain_text("Passed")
    assert quiz.finish() == 0


def test_another_mend_gets_a_second_step_a_miss_is_shown_and_a_hold_stops(
    desk, project, planted, tab
):
    quiz = planted()
    tab.goto(desk.address())
    tab.locator(".row").nth(2).click()
    tab.locator("textarea:focus").fill("if amount > order.total - order.refunded:")
    tab.keyboard.press("Enter")
    tab.locator("label").filter(has_not_text=GUARD.strip()).first.click()
    tab.keyboard.press("Enter")
    expect(tab.locator(".comparison .removed")).to_contain_text("order.total")
    tab.reload()
    expect(tab.locator(".comparison .added")).to_contain_text("order.remaining")
    tab.get_by_role("button", name="Hold", exact=True).click()
    tab.keyboard.insert_text("The fee is taken twice")
    tab.reload()
    tab.get_by_role("button", name="Hold the change").click()
    expect(tab.locator("h2")).to_have_text("Held")
    assert quiz.finish() == 1
    assert "The fee is taken twice" in quiz.said


def test_no_route_shows_a_plants_real_line_though_another_file_has_it(desk, project, planted):
    project.commit({"legacy.py": f"def old(order, amount):\n{GUARD}\n        log(amount)\n"})
    planted()
    visitor = desk.visit()

    def all_that_is_sent():
        moves = [visitor.move(do) for do in ("look", "stay", "next", "reconsider", "appeal")]
        moves += [visitor.move("file", number=number) for number in (-1, 0, 1, 2)]
        return re.sub(r'"\], \["\w*", "', "", json.dumps(moves))  # without the colours

    assert "amount > order.total" in all_that_is_sent()
    assert GUARD not in all_that_is_sent()
    view = visitor.move("look")
    while view["turn"]["is_plant"]:
        answer = real_answer(open_steps(project)[0].question)
        assert visitor.move("answer", turn=view["turn"]["id"], text=answer)["marked"]["right"]
        view = visitor.move("next")
    assert all("rows" in visitor.move("file", number=number) for number in (0, 1))
    assert GUARD in all_that_is_sent()


def test_rows_are_inserted_and_deleted_and_a_missed_plant_offers_no_appeal(desk, planted, tab):
    def drafted(text):
        return tab.expect_request(lambda sent: f'"text":"{text}"' in (sent.post_data or ""))

    quiz = planted()
    tab.goto(desk.address())
    tab.get_by_role("button", name="Flag").click()
    tab.keyboard.insert_text("Unfair")
    tab.reload()
    expect(tab.get_by_placeholder("What is wrong")).to_have_value("Unfair")
    tab.locator(".row").nth(1).click()
    tab.get_by_text("Insert a row below", exact=True).click()
    with drafted("2+     check()"):
        tab.keyboard.insert_text("check()")
    with drafted("2-"):
        tab.get_by_text("Delete this row").click()
    tab.keyboard.press("Enter")
    expect(tab.locator("#lead")).to_contain_text("one more plant")
    expect(tab.locator("mark")).to_have_text(["total", "remaining"])
    tab.get_by_role("button", name="Continue").click()
    tab.get_by_text("I don't know").click()
    tab.get_by_role("button", name="Continue").click()
    expect(tab.locator("#lead")).to_contain_text("Not passed")
    expect(tab.locator("main")).not_to_contain_text("ppeal")
    assert quiz.finish() == 1


def test_a_change_with_no_plant_passes_unchecked_with_no_score(desk, project, tab):
    project.commit({"notes.md": "Ask the team before you touch the shop.\n"})
    quiz = desk.start(project, GRIP, "quiz", "--web", "--unpushed", "--force")
    tab.goto(desk.address())
    type_answers(tab, "A reminder")
    expect(tab.locator("#lead")).to_contain_text("not checked")
    expect(tab.locator("main")).not_to_contain_text(re.compile(r"\d/\d|100"))
    assert quiz.finish() == 0


DOUBT = "I should not ship this"


def examine(prompt):
    """One reply that fits every kind of request."""
    question = {"file": "app.py", "line": 2, "focus": "risk", "question": "Who pays now?"}
    return Said(
        json.dumps(
            {"plants": [], "questions": [question | {"answer": "Small orders."}]}
            | {"dangers": [f"Open carts {MARKUP}"]}
            | {"feedback": "Yes.", "quote": GOOD, "verdict": "met", "doubt": DOUBT}
            | {"explanation": f"It moves {MARKUP}", "question": "And at 79?", "answer": "Seven."}
        )
    )


@pytest.fixture
def model(sandbox, owing):
    """A model that replies only while `model.awake` is set."""
    with Double("anthropic", lambda prompt: model.awake.wait() and examine(prompt)) as model:
        model.awake = Event()
        model.awake.set()
        sandbox.env |= {"GRIP_PROVIDER": "anthropic", "GRIP_BASE_URL": model.url}
        sandbox.env |= {"ANTHROPIC_API_KEY": KEY}
        yield model
        model.awake.set()


def test_a_slow_model_can_be_watched_stopped_and_reloaded(desk, owing, model, tab):
    model.awake.clear()
    push = desk.start(owing, "git", "push")
    tab.goto(desk.address())
    expect(tab.locator("#working")).to_contain_text("being written")
    model.awake.set()
    mend(tab, owing)
    model.awake.clear()
    type_answers(tab, GOOD, first=2)
    eventually(lambda: len(model.requests) > 1)
    tab.get_by_text("Stop the push").click()
    expect(tab.locator("#lead")).to_contain_text("Your push is stopped")
    assert push.finish() == 1
    push = desk.start(owing, "git", "push")
    tab.goto(desk.address())
    tab.reload()
    expect(tab.locator("#working")).to_contain_text("Checking")
    model.awake.set()
    expect(tab.locator("#lead")).to_contain_text("Your push is going ahead")
    assert push.finish() == 0


def test_a_model_explains_names_dangers_and_offers_a_hold(desk, owing, model, tab):
    push = desk.start(owing, "git", "push")
    tab.goto(desk.address())
    mend(tab, owing)
    tab.get_by_role("button", name="Ask", exact=True).click()
    tab.keyboard.insert_text("What does it do?")
    tab.keyboard.press("Enter")
    expect(tab.locator(".explained")).to_contain_text(MARKUP)
    expect(tab.locator("h2")).to_have_text("And at 79?")
    type_answers(tab, f"{GOOD}, so {DOUBT}", first=2)
    expect(tab.locator(".notice li")).to_have_text(f"Open carts {MARKUP}")
    expect(tab.locator("textarea:focus")).to_have_value(DOUBT)
    tab.keyboard.press("Enter")
    expect(tab.locator("h2")).to_have_text("Held")
    assert push.finish() == 1
    assert DOUBT in push.said and not landed(owing)


def test_the_page_says_when_the_builtin_quiz_stands_in(desk, owing, model, tab):
    model.script = [Failed("expired")]
    desk.start(owing, "git", "push")
    tab.goto(desk.address())
    expect(tab.locator("#lead")).to_contain_text("the built-in quiz stands in")


def test_a_graders_failure_is_shown_and_is_no_grade(desk, owing, model, tab):
    push = desk.start(owing, "git", "push", env={"GRIP_FAIL_OPEN": "1"})
    tab.goto(desk.address())
    mend(tab, owing)
    model.script = [Failed("expired")]
    type_answers(tab, GOOD, first=2)
    expect(tab.locator("h2")).to_have_text("Your push is going ahead ungraded.")
    assert push.finish() == 0
    assert owing.history() == []
