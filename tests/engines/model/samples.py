BEFORE = """\
import net


def retry(url, limit):
    for attempt in range(10):
        if attempt > limit:
            raise GaveUp(url)
        net.send(url)
"""
AFTER = BEFORE.replace(">", ">=")
CHANGED = "if attempt >= limit:"
MEND = f"4: {CHANGED}"
RIGHT = "It gives up one try sooner, because the limit itself now counts."
