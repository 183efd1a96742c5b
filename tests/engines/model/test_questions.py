import msgspec
import pytest

from git_grip.engines.base import Paper, Row
from git_grip.engines.model.listing import MAX_CHARACTERS
from git_grip.engines.model.prompts import question_prompt
from git_grip.providers.base import RefusedError, UnusableReplyError
from tests.engines.model.examiner import HIDDEN, draft, drafts
from tests.engines.model.samples import AFTER, BEFORE, CHANGED, MEND
from tests.providers.vendors import Said

TOKEN = "ghp" + "_q7Zr2LmX9vB4nK8sT1wY6cH3jD5fG0aPe2Uo"


def write(engine, material, revealed=frozenset()):
    return engine.write(material, 0, revealed)


def proposal(text, line=6):
    return {"file": "retry.py", "line": line, "text": text}


def in_words(paper):
    return [question for question in (*paper.questions, *paper.spares) if not question.form]


def test_one_call_gives_a_plant_a_question_and_a_spare_of_each(engine, server, material):
    plants = [proposal("if attempt == limit + 1:"), proposal("if attempt >= 10:")]
    server.script = [drafts(draft("One?"), draft("Two?"), plants=plants, dangers=["No pause."])]
    paper = write(engine, material)

    plant, question = paper.questions
    assert (paper.author, paper.dangers) == ("model", ("No pause.",))
    assert plant.rows[3] == "        if attempt == limit + 1:"
    assert (question.text, question.file, question.kind) == ("One?", "retry.py", "explain")
    assert Row("+", 6, f"        {CHANGED}") in question.code
    assert Row("-", 6, "        if attempt > limit:") in question.code
    assert paper.spares[-1].text == "Two?"
    assert HIDDEN not in str([question.text, question.note, question.code, paper.notice])
    [call] = paper.calls
    assert (call.kind, call.input_tokens, call.cached_tokens) == ("questions", 1000, 600)
    plant = msgspec.json.decode(msgspec.json.encode(paper), type=Paper).questions[0]
    assert (engine.grade(plant, MEND).credit, len(server.requests)) == (1, 1)


@pytest.mark.parametrize("bad", [proposal("if (attempt:"), proposal("net.drop(url)", line=8)])
def test_grip_plants_where_the_model_fails_to(bad, engine, server, material):
    server.script = [drafts(draft(), plants=[bad])]
    paper = write(engine, material)
    assert (paper.author, paper.questions[0].rows[3]) == ("grip", "        if attempt > limit:")


def test_the_shown_prompt_is_what_is_sent(engine, server, material):
    write(engine, material)
    body, shown = server.requests[0].body, question_prompt(material)
    assert shown.startswith(body["system"][0]["text"])
    assert shown.endswith(body["messages"][0]["content"])
    assert all(part in shown for part in ["Give up sooner", "import net", f"6+        {CHANGED}"])


@pytest.mark.parametrize(
    "bad",
    [
        draft("Invented?", file="other.py"),
        draft(" "),
        draft("Why? " * 200),
        draft("No sample?", answer=""),
        draft("It stops sooner. What changes?", answer="It stops sooner"),
        draft("One?"),
    ],
)
def test_a_question_that_fails_a_check_is_dropped(bad, engine, server, material):
    server.script = [drafts(draft("One?"), bad, draft("Two?"))]
    assert [question.text for question in in_words(write(engine, material))] == ["One?", "Two?"]


@pytest.mark.parametrize("fields", [{"line": -(10**12)}, {"line": "7"}, {"focus": "Edge Case"}])
def test_harmless_slips_are_mended(fields, engine, server, material):
    server.script = [drafts(draft(**fields))]
    paper = write(engine, material)
    assert len(paper.calls) == 1
    assert Row("+", 6, f"        {CHANGED}") in in_words(paper)[0].code


UNUSABLE = [
    (Said("{", "cut off"), "cut off"),
    (Said("Sure!"), "not a JSON object"),
    (Said('{"questions": 3}'), "did not follow the schema"),
    (drafts(draft(file="other.py")), "no new question"),
]


@pytest.mark.parametrize(("reply", "fault"), UNUSABLE)
def test_an_unusable_reply_is_asked_for_once_more(reply, fault, engine, server, material):
    server.script = [reply]
    assert len(write(engine, material).calls) == 2
    assert fault in server.requests[1].prompt.rpartition("An earlier reply")[2]

    server.script = [reply, reply]
    with pytest.raises(UnusableReplyError, match=fault):
        write(engine, material)


def test_a_refusal_is_not_asked_for_again(engine, server, material):
    server.script = [Said("", "refused")]
    with pytest.raises(RefusedError, match="cyber"):
        write(engine, material)
    assert len(server.requests) == 1


def test_revealed_questions_are_not_asked_again(engine, server, material):
    seen = in_words(write(engine, material))[0]
    assert in_words(write(engine, material, {seen.id}))[0].text == "What of matter 2?"


def test_secrets_are_not_sent_or_stored(engine, server, change):
    after = {
        "retry.py": f'{AFTER}\nclient = connect("{TOKEN}")\n',
        "deploy/id_rsa": "not a pattern that masking knows\n",
        ".env": "DATABASE=swordfish\n",
    }
    material = change({"retry.py": BEFORE}, after, f"Use {TOKEN}")
    paper = write(engine, material)
    engine.appeal(in_words(paper)[0], f"because {TOKEN}", f"see {TOKEN}")
    everything = b"".join([*(sent.content for sent in server.requests), msgspec.json.encode(paper)])
    assert b"not shown" in everything
    assert not [
        word for word in (TOKEN, "swordfish", "not a pattern") if word.encode() in everything
    ]


def test_text_in_the_diff_cannot_close_its_tag(change):
    def with_comment(comment):
        return question_prompt(change({"a.py": BEFORE}, {"a.py": f"{AFTER}x = '{comment}'\n"}))

    def closing_tag(prompt):
        return prompt[prompt.rindex("</change-") :].partition("\n")[0]

    prompt = with_comment(closing_tag(with_comment("")))
    assert prompt.count(closing_tag(prompt)) == 1


def test_a_large_diff_is_narrowed_by_risk_and_says_so(engine, change):
    filler = "".join(f"    total += weigh(item, {n})\n" for n in range(60))
    after = {f"a{n:02}.py": f"def sum_{n}(item):\n{filler}" for n in range(40)}
    guard = "def check_permission(user):\n    if not user.is_admin:\n        raise Denied()\n"
    before = {"zz_auth.py": guard}
    material = change(before, after | {"zz_auth.py": guard.replace("not ", "")})
    prompt = question_prompt(material)
    assert "if user.is_admin:" in prompt
    assert len(prompt) < MAX_CHARACTERS + 8_000
    assert "of 41 changes" in write(engine, material).notice
    assert len(question_prompt(material, max_diff_bytes=2_000)) < 8_000


def test_a_long_rewrite_shows_both_sides_and_says_that_it_is_cut(engine, server, change):
    old, new = ("".join(f"{word}({n})\n" for n in range(2_000)) for word in ("fetch", "store"))
    paper = write(engine, change({"a.txt": old}, {"a.txt": new}))
    assert all(row in server.requests[0].prompt for row in ("-fetch(20)", "+store(20)"))
    assert "only the start" in paper.notice


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"retry.py": BEFORE}, {}),
        ({}, {".env": "A=1\n"}),
        ({}, {"long.py": f"x = [{'1, ' * 100_000}]\n"}),
        ({"caf\udce9\n.py": BEFORE}, {"caf\udce9\n.py": "\ufeff" + AFTER.replace("\n", "\r\n")}),
    ],
)
def test_odd_changes_still_get_a_question(before, after, engine, change):
    question = in_words(write(engine, change(before, after)))[0]
    assert question.file in {*before, *after}
    assert 1 <= question.lines[0] <= question.lines[1]
    assert engine.grade(question, "because of that").credit == 1
