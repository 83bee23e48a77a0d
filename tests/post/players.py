"""Players who use the command line, and a witness on loopback."""

import io
import json
import threading
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from adjudicator import cli
from adjudicator.desk.home import Home
from adjudicator.desk.seatview import seat_view

FORD = Path(__file__).with_name("ford.toml")


class Player:
    """Calls every game `g`. Each command is run as a new process would run it, with nothing kept in memory."""

    def __init__(self, folder, name, email=None):
        self.path = folder / name.lower()
        self.email = f"{name.lower()}@example.org" if email is None else email
        self.key = self.run("init", name, "--email", self.email)["key"]
        self.out = self.path / "out.txt"
        self.ended = True

    def run(self, *arguments, status=0):
        with redirect_stdout(io.StringIO()) as printed:
            found = cli.run(["--home", str(self.path), "--json", *map(str, arguments)])
        assert found == status, printed.getvalue()
        return json.loads(printed.getvalue())

    def new(self, scenario="open", *more, status=0):
        return self.run("new", scenario, "--name", "g", "-o", self.out, *more, status=status)

    def join(self, file, status=0):
        return self.run("join", file, "--name", "g", "-o", self.out, status=status)

    def move(self, orders="", *more, status=0):
        (self.path / "orders.txt").write_text(orders, "utf-8")
        return self.run("move", "g", self.path / "orders.txt", "-o", self.out, *more, status=status)

    def take_turn(self):
        """All that is owed at the Ford: a roll, and after seeing it a card played, a card drawn, a move and a score."""
        while self.status["my_move"]:
            view = None if self.status["result"] else seat_view(self.game)
            if view is None or view.ask is None:
                self.move()
            elif self.ended:
                self.move("roll 2d6 for the assault")
                self.ended = False
            else:
                card = next(iter(view.hands["Tactics"].values()))
                self.move(f"play {card}\ndraw\nmove {view.seat} company to 0202\nscore 1\nend")
                self.ended = True

    @property
    def game(self):
        return Home(self.path).game("g")

    @property
    def entries(self):
        return self.game.judgement.played.entries

    @property
    def status(self):
        return self.run("status", "g")


def seated(folder, scenario="open", *more):
    alice, bob = Player(folder, "Alice"), Player(folder, "Bob")
    alice.new(scenario, *more)
    bob.join(alice.out)
    alice.run("receive", bob.out)
    return alice, bob


def kinds(report):
    return [item["kind"] for item in report["news"]]


@contextmanager
def serving(app):
    """Any WSGI application on a free port of loopback. Gives its address."""
    from werkzeug.serving import make_server

    server = make_server("127.0.0.1", 0, app, threaded=True)
    thread = threading.Thread(target=server.serve_forever, args=[0.01])
    thread.start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()
        thread.join()
