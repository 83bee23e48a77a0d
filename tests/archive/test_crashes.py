"""An `archive add` that is killed at any write, or finds the disk full, loses nothing and can be run again."""

import os
import shutil
import signal
import sqlite3
from itertools import count
from pathlib import Path

import pytest

from adjudicator.archive import store
from tests.archive.shelving import Game, archive, sql
from tests.support.people import run

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="the crashes are staged in forked processes")

ADD = ("add", "in", "--event", "Open")
WRITES = ("insert", "update", "delete", "create", "commit")


def stopped(prepare):
    """Add in a child, which `prepare` dooms. False if it finished all the same."""
    if (child := os.fork()) == 0:
        prepare()
        os._exit(run("archive", *ADD).status)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, 2, 99, -signal.SIGXFSZ)
    return status != 0


def killed_at(step):
    """At a statement that writes. The rows of one table count once, and what SQLite runs by itself not at all."""
    writes, real, last = count(), sqlite3.connect, [""]

    def trace(statement):
        start = " ".join(statement.lower().split()[:3])
        if start.startswith(WRITES) and "'main'." not in start and start != last[0]:
            last[0] = start
            if next(writes) == step:
                os._exit(99)

    def connect(*arguments, **named):
        connection = real(*arguments, **named)
        connection.set_trace_callback(trace)
        return connection

    sqlite3.connect = connect


def limited_to(pages, how):
    """No file can be written past this point, which stops SQLite in the middle of its journal or of a commit."""
    import resource

    signal.signal(signal.SIGXFSZ, signal.SIG_DFL if how == "killed" else signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (pages * 4096 + 100, -1))


DOOMS = {
    "killed at a statement": killed_at,
    "killed within a write": lambda step: limited_to(4 * step, "killed"),
    "full disk": lambda step: limited_to(4 * step, "full"),
}


@pytest.mark.parametrize("doom", DOOMS)
def test_an_add_interrupted_at_every_write(doom):
    old, new = Game("end"), Game("roll 1d6 for luck\nend", "end", seed=1)
    before = old.log()
    archive("add", old.saved("old.pbem"), "--db", "before.db")
    old.write(("say " + "more " * 300 + "\n") * 10)
    old.saved("in/longer.pbem"), new.saved("in/new.pbem")
    states = set()
    for step in count():
        shutil.copy("before.db", "archive.db")
        if not stopped(lambda step=step: DOOMS[doom](step)):
            break
        report = archive("check")
        assert dict(sql("select game, log from logs"))[old.id] in (before, old.log())
        states.add(report["unfinished"])
        archive(*ADD)
        assert dict(sql("select game, log from logs")) == {old.id: old.log(), new.id: new.log()}
        assert sql("select event from games") == [("Open",)] * 2 and not Path("archive.db-journal").exists()
    assert step > 8 and states == {0, 2}


def test_an_archive_killed_while_it_is_being_made_is_made_again():
    Game().saved("in/game.pbem")
    assert stopped(lambda: killed_at(4))
    assert archive(*ADD)["added"] == 1 and sql("pragma user_version") == [(len(store.MIGRATIONS),)]


def test_what_was_read_before_an_interruption_is_finished_without_its_files(monkeypatch):
    game = Game("end")
    file = game.saved("in/game.pbem")

    def interrupt(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(store, "put", interrupt)
        assert run("archive", *ADD).status == 130
    file.unlink()
    assert archive("add")["added"] == 1 and sql("select event from games") == [("Open",)]
