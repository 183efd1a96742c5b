"""A model in a run: as the engine through recorded replies, or as the live answerer."""

import json

from git_grip.config.settings import Config
from git_grip.evals.packets import Item
from git_grip.evals.recorded import Recorded
from git_grip.providers.base import CallUsage, Prompt, Reply, parse_reply
from git_grip.providers.registry import make_provider

REPLAY = "replay"
_REPLAY_FORM = (
    "Each item below is one request, to be handled as these instructions say. Its answer is a JSON "
    "object with this schema: "
)
_ANSWER_TOKENS = 400
_ANSWER = {
    "type": "object",
    "properties": {"answer": {"type": "string"}},
    "required": ["answer"],
    "additionalProperties": False,
}


class ReplayProvider:
    """Replies that were made elsewhere. Each role, so each repeat, has replies of its own."""

    name = REPLAY

    def __init__(self, recorded: Recorded, model: str, subject: str, role: str) -> None:
        self.model = model
        self._recorded, self._subject, self._role = recorded, subject, role

    def complete(self, prompt: Prompt) -> Reply:
        instructions = f"{prompt.instructions}\n\n{_REPLAY_FORM}{json.dumps(prompt.schema)}"
        item = Item(instructions, self._subject, self._role, prompt.text)
        return parse_reply(REPLAY, self._recorded.reply(item), CallUsage())


class ModelAnswerer:
    """Puts each item to a provider in a call of its own, and records the answers."""

    def __init__(self, config: Config, recorded: Recorded) -> None:
        self._provider = make_provider(config)
        self._recorded = recorded

    def __call__(self, item: Item) -> str:
        if item not in self._recorded:
            text = f"{item.context}\n\n{item.ask}".strip()
            prompt = Prompt(item.instructions, text, _ANSWER, _ANSWER_TOKENS)
            data = self._provider.complete(prompt).data
            who = f"{self._provider.name} {self._provider.model}".strip()
            self._recorded.add({item.id: data.get("answer", "")}, f"Live answers by {who}.")
        return self._recorded.reply(item)
