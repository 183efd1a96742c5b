import json
import sys

from git_grip.git.scratch import scratch_repository
from tests.evals.harness import AFTER, BEFORE, ROOT


def test_a_plant_counts_only_where_the_build_reads_it_and_the_real_code_builds(harness):
    trees = ({"fees.py": text.encode()} for text in (BEFORE, AFTER))
    scratch_repository(harness.folder / "fees", *trees, "Raise the fees")
    (harness.folder / "real.py").write_text(AFTER)
    commands = {
        "accepted": f"{sys.executable} -m ast {{file}}",
        "refused": f"git diff --quiet --no-index {{file}} {harness.folder}/real.py",
        "not compiled": "true",
        "real code fails": "false",
    }
    builds = [
        word for name, run in commands.items() for word in ("--build", f"{name}=fees", ".py", run)
    ]
    harness.python(ROOT / "measurements" / "plant_builds.py", *builds, "--out", "out.json")
    results = json.loads((harness.folder / "out.json").read_text())
    for name in commands:
        assert {outcome for _, outcome in results[name]["plants"]} == {name}
