import pytest

from git_grip.config.settings import Config
from git_grip.git.scratch import scratch_repository
from git_grip.quiz.gate.material import material_for


@pytest.fixture(scope="session")
def change(tmp_path_factory):
    """The material of a real commit."""

    def material(before, after, message="Change it", **settings):
        trees = [{path: text.encode() for path, text in tree.items()} for tree in (before, after)]
        repo = scratch_repository(tmp_path_factory.mktemp("change"), *trees, message)
        old, new = repo.run("rev-parse", "HEAD^", "HEAD").decode().split()
        return material_for(repo, old, new, Config(**settings))

    return material
