"""What the documents call a video."""

from gdvid.script import Script
from gdvid.workers.job import RenderJob


def title_of(job: RenderJob) -> str:
    boards, look = job.timeline.boards, job.look
    if card := job.specs[0].title_card:
        return card[0]
    if len(boards) == 1:
        return boards[0].title
    return str(Script(look.lang, look.wording).say("page.title"))
