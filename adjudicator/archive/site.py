"""A static site of replays and logs: an index, a page for each player, and two files a game.

The new site is written beside the old one, and only then moved into its place.
"""

import io
import re
import shutil
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from adjudicator.archive import privacy
from adjudicator.archive.privacy import Exposure, Policy
from adjudicator.archive.rows import Row
from adjudicator.catalog import find_ruleset
from adjudicator.errors import Malformed
from adjudicator.log.canonical import sha256
from adjudicator.log.pool import Pool
from adjudicator.replay.judge import judge
from adjudicator.replay.story import story_of
from adjudicator.ruleset.editions import read_scenario
from adjudicator.views.modules import style_of
from adjudicator.views.page import replay_html
from adjudicator.views.templating import render

_MARK = ".pbem-site"
_DRAFT = ".pbem-draft"
_PARTS = ("games", "players")
_OURS = re.compile(r"\.?[0-9a-f]{64}\.(html|pbem)(\.[0-9a-f]{8}\.tmp)?")

_Task = tuple[str, bytes, Policy]
Each = Callable[[Callable[[_Task], Any], Iterable[_Task]], Iterable[Any]]  # as `map`, but in any order


@dataclass(frozen=True)
class Contents:
    """`games` are as `queries.search` gives them. `log` takes a game's id. The `notes` stand under the standings."""

    title: str
    games: Sequence[Row]
    standings: Sequence[Row]
    log: Callable[[str], bytes]
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class _Files:
    id: str
    log: bytes
    page: bytes | None
    withheld: bool


def check_folder(folder: Path) -> None:
    if folder.is_file() or (folder.is_dir() and any(folder.iterdir()) and not (folder / _MARK).exists()):
        raise Malformed(f"{folder} holds other things, which publishing might replace. Give a new or empty folder.")


def survey(contents: Contents, policy: Policy, each: Each = map) -> list[Exposure]:
    """What publishing these games would make public. It writes nothing."""
    found = {exposure.game: exposure for exposure in each(_survey, _tasks(contents, policy))}
    return [found[game["id"]] for game in contents.games]


def zipped(contents: Contents, policy: Policy) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in _site(contents, policy, map):
            archive.writestr(name, data)
    return packed.getvalue()


def publish(contents: Contents, folder: Path, policy: Policy, each: Each = map) -> None:
    """Afterwards the folder holds these games alone, so what an earlier and wider publication wrote is gone."""
    check_folder(folder)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _MARK).touch()
    draft = folder / _DRAFT
    shutil.rmtree(draft, ignore_errors=True)
    try:
        for part in _PARTS:
            (draft / part).mkdir(parents=True)
        for name, data in _site(contents, policy, each):
            (draft / name).write_bytes(data)
        names = {path.relative_to(draft) for part in _PARTS for path in (draft / part).iterdir()}
        try:
            _move_in(draft, folder, names)
        except KeyboardInterrupt:  # it takes only a moment, so it is finished first
            _move_in(draft, folder, names)
            raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _site(contents: Contents, policy: Policy, each: Each) -> Iterator[tuple[str, bytes]]:
    """Every file, with its path."""
    with_replay: set[str] = set()
    abridged: set[str] = set()
    for files in each(_files, _tasks(contents, policy)):
        yield f"games/{files.id}.pbem", files.log
        if files.page is not None:
            yield f"games/{files.id}.html", files.page
            with_replay.add(files.id)
        if files.withheld:
            abridged.add(files.id)
    yield from _lists(contents, with_replay=with_replay, abridged=abridged)


def _lists(contents: Contents, **shared: object) -> Iterator[tuple[str, bytes]]:
    players = {row["fingerprint"]: row for row in contents.standings}
    games_of: dict[str, list[Row]] = {}
    for game in contents.games:
        for side in game["sides"]:
            players.setdefault(side["fingerprint"], side)
            games_of.setdefault(side["fingerprint"], []).append(game)
    namesakes = {name for name, times in Counter(it["name"] for it in players.values()).items() if times > 1}
    style = style_of("views/assets/draw.css", "views/assets/site.css")
    page = partial(render, "site.html", style=style, page_name=sha256, namesakes=namesakes, **shared, **vars(contents))
    yield "index.html", page(root="", player=None).encode()
    for mark, player in players.items():
        own = [player] if "rank" in player else []
        text = page(root="../", player=player, games=games_of.get(mark, []), standings=own)
        yield f"players/{sha256(mark)}.html", text.encode()


def _move_in(draft: Path, folder: Path, names: set[Path]) -> None:
    """Each file arrives before a visitor can be led to it, and leaves after. So not even a crash breaks a link."""
    for part in _PARTS:
        (folder / part).mkdir(exist_ok=True)
    in_order = sorted(names, key=lambda name: (name.parent, (folder / name).exists(), name.suffix == ".html"))
    for name in (*in_order, Path("index.html")):
        if (draft / name).exists():
            (draft / name).replace(folder / name)
    for part in reversed(_PARTS):
        for old in (folder / part).iterdir():
            if _OURS.fullmatch(old.name) and old.relative_to(folder) not in names:
                old.unlink()


def _tasks(contents: Contents, policy: Policy) -> Iterator[_Task]:
    for game in contents.games:
        if not re.fullmatch("[0-9a-f]{64}", game["id"]):
            raise Malformed("A game in this archive has no true id. Run `adjudicator archive check`.")
        yield game["id"], contents.log(game["id"]), policy


def _survey(task: _Task) -> Exposure:
    return privacy.exposure(judge(Pool([task[1]]), find_ruleset), task[2])


def _files(task: _Task) -> _Files:
    """The pack is read from the log itself, and the page is made from the public log, so it can show no more."""
    id, log, policy = task
    pool = Pool([log])
    invitation = pool.entries[id].body.invitation
    if invitation is None:
        raise Malformed(f"The log of game {id[:12]} is another game's. Run `adjudicator archive check`.")
    out = privacy.withheld(pool, read_scenario(pool.attachments[invitation.scenario].data).pack, policy)
    log = privacy.public_log(log, pool, out)
    if invitation.scenario in out or (invitation.continues and invitation.continues.log in out):
        return _Files(id, log, None, True)
    story = story_of(Pool([log]) if out else pool, find_ruleset)
    page = replay_html(story, links={"All games": "../index.html", "Log": f"{id}.pbem"})
    return _Files(id, log, page.encode(), bool(out))
