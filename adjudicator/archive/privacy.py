"""What of a log may be published, and what in it the players might not want strangers to read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from adjudicator.advice import either
from adjudicator.log.pool import Pool, lines_in
from adjudicator.replay.judgement import Judgement
from adjudicator.vassal import scrub

_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+")
_CHAT = re.compile(r"\s*(say|declare)\b|.*#", re.IGNORECASE)
_NOTES = ("opened", "disclosed")


@dataclass(frozen=True)
class Policy:
    packs: bool = False
    files: bool = False


@dataclass
class Exposure:
    """What publishing one game makes public, and what it leaves out."""

    game: str
    addresses: list[str] = field(default_factory=list)
    chat: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    withheld: list[str] = field(default_factory=list)


def pack_withheld(pack: str | None, policy: Policy) -> bool:
    return pack == "owner" and not policy.packs


def withheld(pool: Pool, pack: str | None, policy: Policy) -> dict[str, str]:
    """The attachments to leave out, by hash, each with the reason. One that is named twice must pass under both."""
    out: dict[str, str] = {}
    for entry in pool.entries.values():
        for file in entry.body.files:
            if (attachment := pool.attachments.get(file.sha256)) is None:
                continue
            if not policy.files:
                out.setdefault(file.sha256, f"{file.name}, an attached file")
            elif scrub(file.name, attachment.data) != (attachment.data, None):
                out[file.sha256] = f"{file.name}, which may hold a VASSAL password"
    for entry in pool.children.get("", ()):
        if (invitation := entry.body.invitation) is None:
            continue
        if pack_withheld(pack, policy):
            out[invitation.scenario] = "the owner's pack, and so the replay"
        if (earlier := _earlier(pool)) is not None and invitation.continues and withheld(earlier, pack, policy):
            out[invitation.continues.log] = "the log of the game that this one continues, for what it holds"
    return out


def _earlier(pool: Pool) -> Pool | None:
    cited = next((it.body.invitation.continues for it in pool.children.get("", ()) if it.body.invitation), None)
    return Pool([pool.attachments[cited.log].data]) if cited and cited.log in pool.attachments else None


def public_log(log: bytes, pool: Pool, out: dict[str, str]) -> bytes:
    """The log without these attachments. Its signed lines cannot be changed, and stay as they are."""
    if not out:
        return log
    hidden = (b'"sha256":"%s"' % name.encode() for name in out if name in pool.attachments)
    marks = [(b"{" + mark, mark + b"}") for mark in hidden]  # a text attachment's hash is first, a binary one's last
    kept = (line for line in lines_in(log) if not any(line.startswith(a) or line.endswith(b) for a, b in marks))
    return b"".join(line + b"\n" for line in kept)


def exposure(judgement: Judgement, policy: Policy) -> Exposure:
    history = judgement.played
    pool = judgement.pool
    out = withheld(pool, history.scenario.pack, policy)
    pools = [pool]
    cited = history.invitation.continues
    while cited and cited.log not in out and (earlier := _earlier(pools[-1])) is not None:
        pools.append(earlier)
    chat = [line for some in pools for line in _chat(some)]
    events = (*judgement.story(), *judgement.ending())
    chat += (
        f"{either('entry', 'move')} {event['entry']}: {event['text']}" for event in events if event["type"] in _NOTES
    )
    addresses = dict.fromkeys(address for some in pools for address in _addresses(some))
    files = (file for some in pools for entry in some.entries.values() for file in entry.body.files)
    shown = dict.fromkeys(
        it.name for it in files if it.sha256 not in out and any(it.sha256 in p.attachments for p in pools)
    )
    addresses |= dict.fromkeys(address for line in chat for address in _ADDRESS.findall(line))
    return Exposure(history.id, list(addresses), chat, list(shown), list(out.values()))


def _chat(pool: Pool) -> Iterator[str]:
    """From every entry, not from the story: a line in a branch that play never took is in the log all the same."""
    for entry in pool.entries.values():
        body = entry.body
        where = f"{either('entry', 'move')} {body.n}, {body.seat}"
        yield from (f"{where}: {order}" for order in body.orders if _CHAT.match(order))
    for notice in pool.notices.values():
        if notice.body.text:
            yield f"{notice.body.notice}, {notice.body.seat}: {notice.body.text}"


def _addresses(pool: Pool) -> Iterator[str]:
    for entry in pool.entries.values():
        body = entry.body
        yield from filter(None, (body.join and body.join.email, body.invitation and body.invitation.witness_url))
        if body.invitation and body.invitation.event and body.invitation.event.terms.email:
            yield body.invitation.event.terms.email
        for text in (body.join.name if body.join else "", *body.orders):
            if "@" in text:
                yield from _ADDRESS.findall(text)
    for notice in pool.notices.values():
        yield from filter(None, (notice.body.email, notice.body.url))
