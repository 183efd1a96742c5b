import pytest

from measurements.triviality.scratch import Scratch


@pytest.fixture(scope="session")
def scratch(tmp_path_factory):
    return Scratch(tmp_path_factory.mktemp("scratch"))
