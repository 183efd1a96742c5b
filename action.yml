name: grip
description: Check a pull request against grip's receipts, or post its quiz questions as a comment.
branding:
  icon: check-circle
  color: green

inputs:
  mode:
    description: questions, verify or both.
    default: questions
  provider:
    description: Who writes the questions. The default is anthropic with an api-key, else builtin.
    default: ""
  model:
    description: The provider's model.
    default: ""
  api-key:
    description: The provider's key, from a secret.
    default: ""
  base-url:
    description: The provider's endpoint.
    default: ""
  difficulty:
    description: easy, normal or hard.
    default: ""
  post-comment:
    description: Whether to keep the questions in a comment on the pull request.
    default: "true"
  github-token:
    description: The token that posts the comment.
    default: ${{ github.token }}
  package:
    description: What pip installs. The default is this action's own checkout.
    default: ""
  python-version:
    description: The Python that runs grip, 3.11 or newer.
    default: "3.12"

outputs:
  covered:
    description: With verify, true if a pass covers every change that needs one, else false.
    value: ${{ steps.grip.outputs.covered }}
  status:
    description: With questions, one of questions, nothing-to-quiz and skipped.
    value: ${{ steps.grip.outputs.status }}
  questions-file:
    description: The path of the JSON that `grip ask` printed.
    value: ${{ steps.grip.outputs.questions-file }}
  comment-url:
    description: The address of the comment, if one was posted.
    value: ${{ steps.grip.outputs.comment-url }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    # -I keeps the pull request's files, which are in the working folder, out of Python's imports.
    - name: Install grip
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PACKAGE: ${{ inputs.package }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/grip-venv"
        python="$RUNNER_TEMP/grip-venv/bin/python"
        if [ "$RUNNER_OS" = Windows ]; then python="$RUNNER_TEMP/grip-venv/Scripts/python.exe"; fi
        "$python" -I -m pip install --quiet "${PACKAGE:-$GITHUB_ACTION_PATH}"

    - id: grip
      name: Run grip
      shell: bash
      env:
        INPUT_MODE: ${{ inputs.mode }}
        INPUT_PROVIDER: ${{ inputs.provider }}
        INPUT_MODEL: ${{ inputs.model }}
        INPUT_API_KEY: ${{ inputs.api-key }}
        INPUT_BASE_URL: ${{ inputs.base-url }}
        INPUT_DIFFICULTY: ${{ inputs.difficulty }}
        INPUT_POST_COMMENT: ${{ inputs.post-comment }}
        INPUT_GITHUB_TOKEN: ${{ inputs.github-token }}
      run: |
        python="$RUNNER_TEMP/grip-venv/bin/python"
        if [ "$RUNNER_OS" = Windows ]; then python="$RUNNER_TEMP/grip-venv/Scripts/python.exe"; fi
        "$python" -I -X utf8 -m git_grip action
