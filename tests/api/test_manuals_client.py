import re
import subprocess
import sys
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[2] / "docs/reference.md"


@pytest.mark.processes
def test_the_manuals_client_plays_as_it_is_written(
    live_server, transactional_db, editions, tmp_path
):
    client = re.search(r"(?ms)^### The JSON API$.*?^```python\n(.*?)^```", MANUAL.read_text())[1]
    assert len(client.splitlines()) <= 20
    (tmp_path / "play.py").write_text(client)

    def play(slug, *guesses):
        command = [sys.executable, tmp_path / "play.py", live_server.url, slug]
        typed = "\n".join(guesses)
        return subprocess.check_output(command, input=typed, text=True, timeout=60)

    duo = play("duo", "xxxxx", "knoll", "cynic")
    assert "> XXXXX is not in the word list\n> ⬜🟨⬜⬜⬜ 🟩🟩🟩🟩🟩\n" in duo
    assert "cynic\nknoll\nSoldle Duo #161 2/7" in duo
    assert re.search(r"> \d+ km W\n> 0 km \nPortugal\n", play("places", "spain", "portugal"))
    assert "(7 letters) s\n> 🟩🟩🟩🟩🟩🟩🟩\n" in play("long", "sunrise")
