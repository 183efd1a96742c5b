"""Who the server answers, and what it tells them."""

import json

from tests.support.sandbox import GOOD
from tests.web.desk import Visitor

LOOK = json.dumps({"do": "look"})


def test_only_the_first_visitor_with_the_token_gets_in_and_only_from_the_page(desk, owing):
    desk.start(owing, "git", "push")
    visitor = Visitor(desk.address())
    request, entrance = visitor.request, visitor.entrance
    assert visitor.host.startswith("127.0.0.1:")
    for path in ("/", "/main.js", "/?token=", entrance[:-1]):
        assert request(path).status == 403
    for header in ({"Host": "example.test"}, {"Origin": "null"}, {"Sec-Purpose": "prefetch"}):
        assert request(entrance, headers=header).status == 403
    home = visitor.enter().home
    assert request(entrance).status == 403
    assert "default-src 'none'" in request(home).headers["Content-Security-Policy"]
    assert request(f"{home}../server.py").status == 403
    rebound = {"Host": "example.test", "Origin": "http://example.test"}
    for headers in ({}, {"Origin": "http://example.test"}, rebound):
        assert request(f"{home}move", LOOK, headers).status == 403
    assert request("/wrong/move", LOOK, visitor.origin).status == 403
    assert request(f"{home}move", LOOK, visitor.origin).status == 200


def test_bad_and_stale_moves_change_nothing(desk, owing):
    push = desk.start(owing, "git", "push")
    visitor = desk.visit()
    path = f"{visitor.home}move"
    for body in (b"", b"[]", b'{"do": "pass"}', b'{"do": "answer", "text": "\xff"}'):
        assert visitor.request(path, body, visitor.origin).status == 400
    assert visitor.request(path, b"", visitor.origin | {"Content-Length": "2000000"}).status == 413
    first = visitor.move("look")["turn"]["id"]
    assert "Shorten it" in visitor.move("answer", turn=first, text="x" * 30_000)["error"]
    assert "no replacement" in visitor.move("flag", turn=first)["error"]
    assert "result" not in visitor.move("appeal", number=1, text="because")
    for _ in range(2):
        assert visitor.move("answer", turn=first, text=GOOD)["turn"]["number"] == 2
    assert visitor.answer_all()["result"]["verdict"].startswith("Passed: 100/100")
    assert push.finish() == 0


def test_no_key_rubric_or_secret_reaches_the_page_before_grading(desk, hooked, tmp_path):
    secret = "ghp_" + "a1B2c3" * 6
    hooked.commit({"client.py": f'TOKEN = "{secret}"\nconnect(TOKEN)\n'})
    rule = {"match": "HIDDEN key", "score": 20, "feedback": "HIDDEN feedback"}
    question = {"question": "Why?", "rubric": "HIDDEN rubric", "rules": [rule]}
    script = tmp_path / "script.json"
    script.write_text(json.dumps({"questions": [question, question]}))
    desk.start(hooked, "git", "push", env={"GRIP_FAKE_SCRIPT": str(script)})
    visitor = desk.visit()
    first = visitor.move("look")
    second = visitor.move("answer", turn=first["turn"]["id"], text="hidden key")
    sent = json.dumps([first, second, visitor.move("file")])
    assert "connect" in sent and "HIDDEN" not in sent and secret not in sent
    assert "HIDDEN feedback" in json.dumps(visitor.answer_all())
