"""Finding games, and counting them. Whatever is searched for is bound as a value, and never becomes SQL."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from datetime import date

from sqlite_utils import Database

from adjudicator.archive.records import sum_up
from adjudicator.archive.rows import Row
from adjudicator.errors import Malformed
from adjudicator.replay.match import Leg
from adjudicator.text import one_line, printable

_TERM = re.compile(r'"([^"]+)"|(\S+)')
_OF_PLAYER = "exists (select 1 from players where players.game = games.id and ({}))"
# An invitation that nobody has answered is kept, and is no game yet.
_BEGUN = "stage != 'joining' and (select count(*) from players where game = games.id and seat != 'witness') > 1"
_NAMED = "instr(fold(name), :player) or fold(email) = :player"
_SIDES = "select seat, name, fingerprint, outcome from players where game = ? and seat != 'witness' order by rowid"
_RESULTS = {
    "won": "outcome = 'won'",
    "lost": "outcome = 'lost'",
    "draw": "outcome = 'drawn'",
    "drawn": "outcome = 'drawn'",
    "finished": "games.result is not null",
    "unfinished": "games.result is null",
}

STANDINGS = ("rank", "name", "points", "played", "won", "drawn", "lost", "undecided", "fingerprint")


@dataclass(frozen=True)
class Query:
    """Every part that is given must hold. `since` and `until` take in the games that were in play between them."""

    text: str | None = None
    player: str | None = None
    key: str | None = None
    scenario: str | None = None
    result: str | None = None
    since: str | None = None
    until: str | None = None
    event: str | None = None
    round: str | None = None
    forked: bool = False
    begun: bool = False


def _where(query: Query) -> tuple[str, dict[str, object]]:
    values: dict[str, object] = {
        name: printable(value).strip().casefold() for name, value in vars(query).items() if isinstance(value, str)
    }
    terms = ["1"]
    of_player = []
    if query.text:
        values["text"] = " ".join(_phrase(term) for term in _terms(query.text)) or '""'
        hits = "select rowid from transcripts_fts where transcripts_fts match :text"
        terms.append(f"id in (select game from transcripts where transcripts.id in ({hits}))")
    if query.player:
        of_player.append(f"({_NAMED})")
    if query.key:
        words = printable(query.key).split()
        values["key"] = "".join(words[1:2] if words[:1] == ["ssh-ed25519"] else words).removeprefix("SHA256:")
        of_player.append("(key = 'ssh-ed25519 ' || :key or instr(fingerprint, 'SHA256:' || :key) = 1)")
    if query.result and values["result"] in _RESULTS:
        of_player.append(_RESULTS[str(values["result"])])
    elif query.result:
        terms.append("(winner = :result or decided_by = :result)")
    if of_player:
        terms.append(_OF_PLAYER.format(" and ".join(of_player)))
    if query.scenario:
        terms.append("(instr(fold(scenario), :scenario) or instr(fold(title), :scenario) or ruleset = :scenario)")
    if query.since:
        values["since"] = _date(query.since)
        terms.append("latest >= :since")
    if query.until:
        values["until"] = until = _date(query.until)
        terms.append(f"substr(started, 1, {len(until)}) <= :until")
    terms += [f"fold({name}) = :{name}" for name in ("event", "round") if getattr(query, name)]
    if query.forked:
        terms.append("forked")
    if query.begun:
        terms.append(_BEGUN)
    return " and ".join(terms), values


def _terms(text: str) -> list[str]:
    return [quoted or word for quoted, word in _TERM.findall(one_line(text))]


def _phrase(term: str) -> str:
    phrase = '"' + term.rstrip("*").replace('"', '""') + '"'
    return f"{phrase}*" if term.endswith("*") else phrase


def _date(text: str) -> str:
    text = text.strip()
    try:
        if not re.fullmatch(r"[0-9]{4}(-[0-9]{2}){0,2}", text):
            raise ValueError
        date.fromisoformat(f"{text}-01-01"[:10])
    except ValueError:
        raise Malformed(f'"{one_line(text)}" is not a date. Write it as 2027, 2027-08 or 2027-08-15.') from None
    return text


def search(db: Database, query: Query, limit: int | None = None) -> list[Row]:
    """Games, the newest first. With `text`, each has in `match` an order that holds its first term, if one does."""
    where, values = _where(query)
    games = list(
        db.query(
            f"select id as game, * from games where {where} order by started desc, id limit :limit",
            {**values, "limit": limit or -1},
        )
    )
    wanted = next(iter(_terms(query.text or "")), "").rstrip("*").casefold()
    for game in games:
        game.update(valid=bool(game["valid"]), forked=bool(game["forked"]), sides=list(db.query(_SIDES, [game["id"]])))
        if wanted:
            game["match"] = _match(db, game["id"], wanted)
    paired = "select leg from legs where follows in (select game from legs) or game in (select follows from legs)"
    sum_up(games, [Leg.model_validate_json(leg) for (leg,) in db.execute(paired).fetchall()])
    return games


def _match(db: Database, game: str, wanted: str) -> Row | None:
    found = "select n, orders from entries where game = ? and instr(fold(orders), ?) order by n limit 1"
    for n, orders in db.execute(found, [game, wanted]).fetchall():
        return {"entry": n, "text": next(line for line in orders.split("\n") if wanted in line.casefold())}
    return None


def game_id(db: Database, given: str) -> str:
    """The one game whose id begins like this."""
    start = printable(given).strip().lower()
    ids = db.execute("select id from games where id >= ? and id < ? limit 2", [start, start + "g"]).fetchall()
    if not start or not ids:
        raise Malformed(f'The archive has no game "{one_line(given)}". `adjudicator archive list` gives their ids.')
    if len(ids) > 1:
        raise Malformed(f'More than one game begins with "{start}". Give more of its id.')
    return str(ids[0][0])


def stats(db: Database, query: Query) -> Row:
    where, values = _where(replace(query, begun=True))
    chosen = f"select id from games where {where}"
    sums = "entries player_turns mails dice_rolled orders_checked orders_declared corrections forked"
    (totals,) = db.query(
        f"select count(*) as games, count(result) as finished, "
        f"{', '.join(f'coalesce(sum({name}), 0) as {name}' for name in sums.split())}, "
        f"(select count(distinct key) from players where seat != 'witness' and game in ({chosen})) as players "
        f"from games where {where}",
        values,
    )
    scenarios = {
        (row["scenario"], row["pack"]): {**row, "wins": {}}
        for row in db.query(
            "select scenario, pack, count(*) as games, count(result) as finished, "
            "round(1.0 * sum(mails) / sum(player_turns), 2) as mails_a_turn "
            f"from games where {where} group by 1, 2 order by 3 desc, 1, 2",
            values,
        )
    }
    wins = f"select scenario, pack, winner, count(*) from games where winner not null and {where} group by 1, 2, 3"
    for scenario, pack, winner, number in db.execute(wins, values).fetchall():
        scenarios[scenario, pack]["wins"][winner] = number
    return {**totals, "scenarios": list(scenarios.values())}


def standings(db: Database, query: Query) -> list[Row]:
    """A row for each key, under its latest name. A win is a point and a draw half; equal scores share a rank."""
    where, values = _where(replace(query, begun=True))
    rows = db.query(
        "select rank() over (order by won + drawn / 2.0 desc) as rank, won + drawn / 2.0 as points, * from ("
        "select name, max(latest), fingerprint, count(outcome) as played, sum(outcome is 'won') as won, "
        "sum(outcome is 'drawn') as drawn, sum(outcome is 'lost') as lost, sum(outcome is null) as undecided "
        f"from players join (select id, latest from games where {where}) on id = game "
        "where seat != 'witness' group by key) order by rank, fold(name), fingerprint",
        values,
    )
    return [{name: row[name] for name in STANDINGS} for row in rows]


def odd_ones_out(db: Database, query: Query) -> list[Row]:
    """The games whose time limit or referee is not that of most of these games."""
    games = search(db, replace(query, begun=True))
    usual = Counter((game["days_a_move"], game["referee"]) for game in games).most_common(1)
    return [game for game in games if (game["days_a_move"], game["referee"]) != usual[0][0]]
