"""What the documents call a video, and a moment in it."""

from gdvid.production import Production
from gdvid.script import Script


def title_of(production: Production) -> str:
    boards, look = production.timeline.boards, production.look
    if card := production.briefs[0].title_card:
        return card[0]
    if len(boards) == 1:
        return boards[0].title
    return str(Script(look.lang, look.wording).say("page.title"))


def clock(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"
