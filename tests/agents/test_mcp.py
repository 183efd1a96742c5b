"""`grip mcp`, driven by the official client."""

import asyncio
import json
import re

import pytest

from tests.support.sandbox import GOOD, GRIP
from tests.web.desk import Desk

mcp = pytest.importorskip("mcp", reason="needs the mcp extra")


def converse(repo, talk, **options):
    async def run():
        server = mcp.StdioServerParameters(
            command=GRIP, args=["mcp"], cwd=repo.path, env=repo.sandbox.env
        )
        async with mcp.Client(server, **options) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                text = result.content[0].text
                return {"error": text} if result.is_error else json.loads(text)

            await talk(call)

    asyncio.run(run())


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_a_form_completes_the_quiz_as_relayed(owing, mode):
    actions, forms = iter(["decline", "accept"]), []

    async def person(context, form):
        forms.append(form.message)
        answers = dict.fromkeys(form.requested_schema["properties"], GOOD)
        return mcp.types.ElicitResult(action=next(actions), content=answers)

    async def talk(call):
        assert (await call("check"))["owed"]
        assert (await call("quiz_in_form"))["status"] == "declined"
        assert (await call("quiz_in_form"))["score"] == 100
        assert (await call("quiz_in_form"))["status"] == "already-passed"

    converse(owing, talk, elicitation_callback=person, mode=mode)
    assert len(forms) == 2 and "if total >= 80:" in forms[0]
    assert [entry["channel"] for entry in owing.history()] == ["relayed"]
    assert "already passed" in owing.push().stderr


def test_ask_and_grade_and_their_errors(owing):
    async def talk(call):
        assert "no scope all" in (await call("ask", scope="all"))["error"]
        assert "not in a usable git" in (await call("check", folder=".."))["error"]
        assert "No quiz is pending" in (await call("grade", answers=[]))["error"]
        assert "no desktop" in (await call("quiz_in_browser"))["error"]
        assert len((await call("ask", scope="HEAD~..HEAD"))["questions"]) == 5
        assert (await call("grade", answers=[GOOD]))["status"] == "fail"

    converse(owing, talk)


def test_without_relaying_only_the_browser_serves_and_the_agent_gets_just_the_result(
    sandbox, owing
):
    sandbox.env["GRIP_ALLOW_RELAYED"] = "false"
    desk = Desk(sandbox)

    async def talk(call):
        assert "allow_relayed" in (await call("ask"))["error"]
        assert "allow_relayed" in (await call("quiz_in_form"))["error"]
        person = asyncio.to_thread(lambda: desk.visit().answer_all())
        result, _ = await asyncio.gather(call("quiz_in_browser"), person)
        assert result == {"status": "pass", "score": 100, "passing_score": 70}

    converse(owing, talk)
    assert [entry["channel"] for entry in owing.history()] == ["browser"]


def test_a_paper_is_checked_and_its_plant_is_answered_in_a_form_or_held_in_the_browser(
    sandbox, owing
):
    del sandbox.env["GRIP_PROVIDER"]
    desk = Desk(sandbox)
    plant = {"file": "app.py", "line": 2, "text": "if total < 80:"}
    paper = {"plants": [plant, plant | {"line": 9}]}

    async def person(context, form):
        assert ">= 80" not in form.message
        row = re.search(r"(\d+)\W+if total < 80", form.message)[1]
        return mcp.types.ElicitResult(
            action="accept", content={"answer_1": f"{row}: if total >= 80:"}
        )

    async def talk(call):
        [section] = (await call("check"))["sections"]
        assert section["changes"][0]["file"] == "app.py"
        assert "is not a paper" in (await call("ask", paper={"plants": "none"}))["error"]
        refused = (await call("ask", paper=paper))["refused"]
        assert "Plant 2 is not on a changed line" in refused[0]
        holder = asyncio.to_thread(lambda: desk.visit().move("hold", text="80 is too high"))
        result, _ = await asyncio.gather(call("quiz_in_browser", paper=paper), holder)
        assert result == {"status": "held", "reason": "80 is too high", "refused": refused}
        assert (await call("quiz_in_form", paper=paper))["status"] == "pass"

    converse(owing, talk, elicitation_callback=person)
