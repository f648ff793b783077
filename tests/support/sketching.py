"""A Sketcher who answers the host's private questions, knowing only their words."""

import re
from itertools import pairwise

from voicehost.language.words.numbers import spoken


def sketch_by_questions(say, path):
    """`say` speaks for her, and gives what she then hears. Returns all that she said."""
    replies, heard = [], ""

    def reply(*words):
        nonlocal heard
        replies.append(" ".join(it if isinstance(it, str) else spoken(it) for it in words))
        heard = say(replies[-1])

    def added(*counts):
        add = int(re.findall(r"(?:plus|Add) (\d)", heard)[-1])
        return [count + add for count in counts]

    reply("draw by questions")
    for place, line in enumerate(path):
        if place:
            reply("new line")
        reply(*added(line[0][0] + 1, line[0][1] + 1))
        for done, ((x, y), (to_x, to_y)) in enumerate(pairwise(line)):
            if done > 1 and (to_x, to_y) == line[0]:
                reply("close the shape")
                continue
            ways = {"right": to_x - x, "left": x - to_x, "down": to_y - y, "up": y - to_y}
            ways = {way: count for way, count in ways.items() if count > 0}
            reply(*(int(re.findall(rf"{way} (\d)", heard.lower())[-1]) for way in ways))
            reply(*added(*ways.values()))
    reply("done")
    return replies
