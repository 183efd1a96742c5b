"""What the hook does when a quiz is owed."""

from functools import cache

from git_grip.errors import AbandonedError, GripError, NotOpenedError, ProviderError
from git_grip.git.dry_run import is_dry_run
from git_grip.hooks.recording import record
from git_grip.notices import WAY_OUT, notice
from git_grip.quiz.attempt.opening import open_sitting
from git_grip.quiz.attempt.report import write_copy
from git_grip.quiz.channels import under_agent
from git_grip.quiz.gate.assess import Verdict
from git_grip.quiz.gate.holds import standing_holds
from git_grip.quiz.workspace import Workspace
from git_grip.store.history import Entry
from git_grip.store.records import Record
from git_grip.terminal.device import find_terminal
from git_grip.web.desktop import find_browser

# Hosts hang up on an idle push after some minutes, and git then exits without a word.
_LONG_QUIZ_SECONDS = 120


def ask_or_let_through(
    workspace: Workspace, stage: str, verdict: Verdict, fresh: bool, report_path: str | None
) -> int:
    action = stage.removeprefix("pre-")
    try:
        entry = _ask(workspace, stage, verdict, fresh)
    except GripError as error:
        if reasons := _standing_holds(workspace, verdict):
            return _held(action, "; ".join(reasons))
        if isinstance(error, NotOpenedError):
            return _no_one_to_ask(workspace, stage, verdict, str(error))
        return _no_grade(workspace, stage, verdict, error)
    write_copy(entry, report_path)
    if entry.held:
        return _held(action, entry.held)
    if not entry.passed and workspace.config.mode == "advise":
        notice(f"not passed. The {action} goes ahead on the record, since mode is advise.")
    elif not entry.passed:
        appeal = ", or `grip appeal N TEXT`" if _lost_points_in_words(entry) else ""
        notice(f"{action} stopped. Run it again for a new quiz{appeal}.")
        notice(WAY_OUT)
        return 1
    if action == "push" and (entry.answering_seconds or 0) > _LONG_QUIZ_SECONDS:
        notice("if the connection has dropped meanwhile, push again: the pass is saved.")
    return 0


def _lost_points_in_words(entry: Entry) -> bool:
    """Only those can be appealed: a plant's key is the code itself."""
    lost = (grade.question_index for grade in entry.grades if grade.score < grade.max_score)
    return any(entry.questions[index].kind == "explain" for index in lost)


def _ask(workspace: Workspace, stage: str, verdict: Verdict, fresh: bool) -> Entry:
    """The terminal comes first, unless the settings or a coding agent's presence say otherwise."""
    config = workspace.config
    terminal = find_terminal()
    prefers_browser = terminal is None or config.hook_mode == "whiteboard" or under_agent()
    browser = find_browser() if config.browser and prefers_browser else None
    if not terminal and not browser:
        raise NotOpenedError("there is no terminal to ask on")
    # Someone who set only fail_open asked to be let through, not for another quiz.
    fall_back = not config.fail_open or "fallback" in workspace.loaded.origins
    start = cache(lambda: open_sitting(workspace, verdict, stage, fresh=fresh, fall_back=fall_back))
    if browser:
        from git_grip.web import quiz as web

        try:
            return web.take_quiz(workspace, verdict, stage, start, browser)
        except NotOpenedError as error:
            if not terminal:
                raise NotOpenedError(f"there is no terminal, and {error}") from error
            notice(f"{error}, so it is asked here.")
    from git_grip.terminal.quiz import take_quiz

    assert terminal
    return take_quiz(verdict, start, terminal)


def _standing_holds(workspace: Workspace, verdict: Verdict) -> list[str]:
    """Their reasons. Trying again where nobody can be asked must not undo a hold."""
    tips = {new for _, new in verdict.scope.spans}
    with workspace.despite_store_errors():
        return sorted({hold.reason for tip in tips for hold, _ in standing_holds(workspace, tip)})
    return []


def _held(action: str, reason: str) -> int:
    """Whatever the mode, since it is the author's own wish."""
    notice(f"{action} held by its author: {reason}")
    scope = "--unpushed" if action == "push" else "--staged"
    notice(f"change the work, or lift the hold by passing `grip quiz {scope}`.")
    notice(WAY_OUT)
    return 1


def _no_grade(workspace: Workspace, stage: str, verdict: Verdict, error: GripError) -> int:
    config = workspace.config
    if isinstance(error, ProviderError) and config.fail_open:
        setting, reason = "fail_open is set", "the provider failed"
    elif config.mode == "advise":
        setting, reason = "mode is advise", "the quiz was not finished"
    elif isinstance(error, AbandonedError):
        notice(f"{stage.removeprefix('pre-')} stopped: {error}")
        notice(WAY_OUT)
        return 1
    elif isinstance(error, ProviderError):
        raise ProviderError(f"{error} Any answers are kept for your next try.") from error
    else:
        raise error
    notice(f"{error} Going ahead ungraded, since {setting}.")
    record(workspace.database, Record("ungraded", stage, reason), verdict.scope)
    return 0


def _no_one_to_ask(workspace: Workspace, stage: str, verdict: Verdict, why: str) -> int:
    pushing = stage == "pre-push"
    if workspace.config.require_tty and workspace.config.mode == "block":
        command = f"grip quiz {_scope_flag(workspace, verdict) if pushing else '--staged'}"
        notice(f"a quiz is owed, {why}, and require_tty is set. Run `{command}`.")
        notice(WAY_OUT)
        return 2
    is_gone = pushing and not is_dry_run()
    later = (
        "Catch up with `grip quiz --owed`." if is_gone else "Take it with `grip quiz --unpushed`."
    )
    notice(f"unquizzed: {why}. {later}")
    record(workspace.database, Record("unquizzed", stage, "no terminal"), verdict.scope)
    return 0


def _scope_flag(workspace: Workspace, verdict: Verdict) -> str:
    old, new = verdict.scope.spans[0]
    is_head = new == workspace.repo.commit_id("HEAD")
    return "--unpushed" if is_head else f"--range {old[:12]}..{new[:12]}"
