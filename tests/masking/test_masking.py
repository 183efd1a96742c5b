import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from git_grip.masking import REDACTED, is_key_file, mask
from tests.support.leaks import leaks, made_up_forms

# Built from parts, so that secret scanners leave this file alone.
RANDOM = "q7Zr2LmX9vB4nK8sT1wY6cH3jD5fG0aPe2Uo"
BEGIN, END = (f"-----{edge} RSA PRIVATE" + " KEY-----" for edge in ("BEGIN", "END"))
SECRETS = [
    ("client = Client('{}')", "sk-" + "ant-api03-" + RANDOM),
    ("use {} to log in", "ghp" + "_" + RANDOM),
    ("id: {}", "AKIA" + "IOSFODNN7EXAMPLE"),
    ("maps({})", "AIza" + RANDOM),
    ("stripe.key({})", "sk_" + "live_" + RANDOM),
    ("cookie {}", f"eyJ{RANDOM}.eyJ{RANDOM}.{RANDOM}"),
    ("postgres://app:{}@db/main", "hunter2"),
    ("redis://:{}@cache", "p%40ss"),
    ("curl -H 'Authorization: Bearer {}'", RANDOM),
    ("https://hooks.slack.com/services/{}", "T000/B000/" + RANDOM),
    ('password = "{}"', "swordfish"),
    ('db_password: str = "{}"', "Tr0ub4dor&3"),
    ('{{"apiKey": "{}"}}', RANDOM),
    ("config['secret'] = '{}'", "abc123def"),
    ('API_KEY = "{}"', "plain-words-only"),
    ('token = "{}"', "abcdefghijklmnopqrstuvwxyz"),
    ("password: {}", "hunter22"),
    ('password = "{}"', "my own password"),
    ('password = "{}"', "abc"),
    ("password: {}", "pin1"),
    ('x = "{}"', "k9#Lm2$vX8!qR4@z"),
    ('password = "{}"', "with spaces in it"),
    ("passphrase: '{}'", "correct horse battery staple"),
    ('password = """{}"""', "swordfish"),
    ("API_TOKEN = '''{}'''", RANDOM),
    ("postgres://app:{}@db/main?by=a@b", "p@ss@word"),
    ("smtp://me@corp.test:{}@mail", "@hunter2"),
    ('os.environ.get("API_TOKEN", "{}")', "value"),
    ("os.getenv('DB_PASSWORD', default='{}')", "two words"),
    ('os.getenv("SECRET_KEY") or "{}"', "value"),
    ('process.env.API_KEY ?? "{}"', "value"),
    ('System.getProperty("db.password", "{}")', "value"),
    ("ENV DB_PASSWORD {}", "value"),
    ('FROM x\n+ENV API_TOKEN "{}"\r\n', "two words"),
    ("<password>{}</password>", "value"),
    ('<db:apiKey type="plain">{}</db:apiKey>', RANDOM),
    ("curl -u me:{} https://api.test", "value"),
    ("curl -X POST https://api.test --user 'me:{}'", "p@ss:word"),
    ("export DB_PASSWORD={}", "swordfish"),
    ("AWS_SECRET_ACCESS_KEY={}", "wJalrXUtnFEMI/K7MDENG/bPxRfiCY" + "EXAMPLEKEY"),
    ("  auth_token: {}\r", RANDOM),
    ("https://api.test/v1?token={}&page=2", RANDOM),
    (f"+{BEGIN}\n+{{}}\n+{END}", RANDOM + "+/" + RANDOM),
    (f'"private": "{BEGIN}\\n{{}}\\n{END}"', RANDOM),
    (f"{{}}\n{END}", RANDOM),
    (f"{BEGIN}\n{{}}", RANDOM),
]
ORDINARY = [
    "token = next(tokens)",
    "parseHTTPResponseHeaders(XMLHttpRequestUpload)",
    "uses: actions/checkout@3f786850e387550fdab836ed7e6dc881de23001b",
    'CACHE_KEY = "user-profile"',
    "secrets:\n  db:\n    file: ./db.txt",
    '"password": "Enter your password"',
    'WRONG_SECRET = "That did not match."',
    'token = "end of file"',
    'log("password: " + hidden + " for " + user)',
    'url = "?password="+password+"&page=2"',
    'ask("Password:"), tell("Welcome back")',
    'fields = ["password", "username"]',
    'os.environ.get("API_TOKEN", "")',
    'os.environ.get("TOKEN_FILE", "token.txt")',
    'os.environ.get("PWD", "/usr/src")',
    'options.get("token", "identifier")',
    "ENV DB_PASSWORD $DB_PASSWORD",
    "ENV PASSWORD_FILE db.txt",
    "# ENV DB_PASSWORD is set by the host",
    "<password>${env.DB_PASSWORD}</password>",
    "<ForgotPassword>Lost it?</ForgotPassword>",
    'curl -u "$USER:$TOKEN" https://api.test',
    "curl https://api.test | docker run -u 1000:1000 image",
    "token = self.lexer.current_token",
    '<input name="password" type="password">',
    "| Setting | Password |\n|---|---|\n| db | Ask the owner |\n",
    "INSERT INTO users (name, password) VALUES ('ann', ?), ('bob', '');",
    'token = "identifier"',
    'if token == "end_of_file":',
    "password = request.form['password']",
    "password: Optional[str] = None",
    "connect(password=password, token=session_token2)",
    'api_key = os.environ["API_KEY"]',
    'secret = "${VAULT_SECRET}"',
    "token: ${{ secrets.GITHUB_TOKEN }}",
    "PASSWORD=$DB_PASSWORD",
    'password = "DB_PASSWORD"',
    '"jsonwebtoken": "^9.0.12"',
    'secret = "/run/secrets/db"',
    "Token::Utf8String => token==other_1x2y,",
    "axios.CancelToken = CancelToken$1;",
    "token = base64Token;",
    "password: password2,",
    "max_token = 10_000_000",
    'token = f"{prefix}-{number}"',
    'url = f"postgres://{user}:{password}@{host}"',
    "https://example.com:8080/a@b",
    "class='sk-fading-circle-spinner'",
    "Basic authentication/authorisation",
    "commit 3f786850e387550fdab836ed7e6dc881de23001b",
    f'if line == "{BEGIN}":\n    return parsePrivateKeyBlock(line)',
]


def test_no_form_of_secret_leaves_grip(sandbox):
    assert leaks(sandbox, made_up_forms()) == []


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_every_form_is_masked_whether_or_not_a_quiz_shows_it(ending):
    forms = [form for form in made_up_forms() if not is_key_file(form.path)]
    masked = ((form, mask(form.content.replace("\n", ending), form.path)) for form in forms)
    assert [form.path for form, text in masked if form.secret in text] == []


def test_a_key_that_is_a_secret_names_no_question(sandbox):
    assert leaks(sandbox, [form for form in made_up_forms() if form.path == "own/keys.json"]) == []


def test_a_variable_in_a_program_is_not_a_value():
    code = "self.password = given\nconnect(secret=chosen)\n"
    assert mask(code, "app.py") == code


@pytest.mark.parametrize(("template", "secret"), SECRETS)
def test_only_the_secret_is_replaced(template, secret):
    assert mask(template.format(secret)) == template.format(REDACTED)


@pytest.mark.parametrize("code", ORDINARY)
def test_ordinary_code_is_untouched(code):
    assert mask(code) == code


def test_a_long_name_does_not_make_the_patterns_backtrack():
    assert mask(f"token = {'a_' * 400}#") == f"token = {REDACTED}"


PIECES = [*ORDINARY, *(t.format(s) for t, s in SECRETS), BEGIN, END, RANDOM, *"\n\"' =:@"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=8).map("".join))
def test_masking_keeps_lines_and_is_idempotent(text):
    masked = mask(text)
    assert masked.count("\n") == text.count("\n")
    assert mask(masked) == masked


@pytest.mark.parametrize(
    "path", [".env", "api/.env.production", "deploy/id_ed25519", "TLS.PEM", ".aws/credentials"]
)
def test_key_files(path):
    assert is_key_file(path)


@pytest.mark.parametrize(
    "path", [".env.example", "id_rsa.pub", "src/secrets.py", "keyboard.keymap", "env/main.go"]
)
def test_other_files(path):
    assert not is_key_file(path)
