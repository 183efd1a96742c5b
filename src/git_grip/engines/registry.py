"""Choosing an engine. Only the chosen one is imported."""

from git_grip.config.settings import Config
from git_grip.engines.base import Engine
from git_grip.engines.plant.paper import Proposal


def make_engine(config: Config, proposal: Proposal | None = None) -> Engine:
    if config.provider == "builtin":
        from git_grip.engines.builtin.engine import BuiltinEngine

        return BuiltinEngine(proposal)
    if config.provider == "fake":
        from git_grip.engines.fake import FakeEngine

        return FakeEngine()
    from git_grip.engines.model.engine import ModelEngine
    from git_grip.providers.registry import make_provider

    return ModelEngine(make_provider(config), config)
