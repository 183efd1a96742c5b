import pytest

from git_grip.analysis.paths import kind_of

KINDS = {
    "test": """tests_e2e/e2e_test_x.py app/e2e_test_login.py integration-tests/run.js a_test.go
        Cart.Tests/Pay.cs src/CartTest.kt src/androidTest/Pay.java cart.cy.ts spec/cart_spec.rb""",
    "behaviour": "contest/entry.py src/Latest.java attestation/sign.go ab_test_router.py",
    "configuration": "api.spec.yaml .github/workflows/lock.yml",
}


@pytest.mark.parametrize("kind", KINDS)
def test_what_a_path_says(kind):
    paths = KINDS[kind].split()
    assert {path: kind_of(path) for path in paths} == dict.fromkeys(paths, kind)
