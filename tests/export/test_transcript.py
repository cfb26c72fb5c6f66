import re
from types import SimpleNamespace

from markdown_it import MarkdownIt

from gdvid.export import transcript
from gdvid.records.storyboard import Beat, Storyboard
from gdvid.records.timeline import Timeline


def board(scene, *keys, caption="Words."):
    return Storyboard(scene, scene, tuple(Beat(key, caption, 899, 0, (), ()) for key in keys))


def rows(path, *boards):
    """The text of each row's cells, as a Markdown reader shows them."""
    transcript.write(SimpleNamespace(timeline=Timeline.of(boards, 30)), path / "script.md")
    page = MarkdownIt().enable("table").render((path / "script.md").read_text(encoding="utf-8"))
    cells = re.findall("<td>(.*)</td>", page.replace("<code>", "").replace("</code>", ""))
    return [cells[start : start + 4] for start in range(0, len(cells), 4)]


def test_each_beat_has_its_time_file_and_line(tmp_path):
    assert rows(
        tmp_path, board("tangent", "tangent.step", "tangent.step", "outcome.max_steps")
    ) == [
        ["0:00.0", "30.0", "tangent-step.wav", "Words."],
        ["0:30.0", "30.0", "tangent-step-2.wav", "Words."],
        ["0:59.9", "30.0", "tangent-outcome-max-steps.wav", "Words."],
    ]


def test_names_do_not_depend_on_other_scenes_or_beats(tmp_path):
    alone = rows(tmp_path, board("sgd", "sgd.batch", "end"))
    among = rows(tmp_path, board("tangent", "end"), board("sgd", "sgd.lead", "sgd.batch", "end"))

    assert [row[2] for row in alone] == [row[2] for row in among[-2:]]


def test_names_are_unique_and_stay_in_the_folder(tmp_path):
    own = board("../My scene.py", "a", "a", "a.2", "A", "../a")

    names = [row[2] for row in rows(tmp_path, own, own)]

    assert len(set(names)) == 10
    assert all(re.fullmatch(r"my-scene-[a\d-]+\.wav", name) for name in names)


def test_a_columns_name_stays_text(tmp_path):
    (row,) = rows(tmp_path, board("sgd", "key", caption="a|b *c* _d_ <b> [e](f)\nbody_mass_g"))

    assert row[3] == "a|b *c* _d_ &lt;b&gt; [e](f) body_mass_g"
