"""Small modules, saves and logs, built from VASSAL's formats."""

import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

from PIL import Image

ESC = "\x1b"
RIVER = Path(__file__).parents[2] / "examples" / "open-table" / "river-crossing.toml"
PASSWORD = "hunter/2"


def sequence(separator, *tokens):
    def escaped(token):
        text = token.replace(separator, "\\" + separator)
        return f"'{text}'" if token.startswith("\\") or (token[:1] == token[-1:] == "'") else text

    return separator.join(escaped(str(token)) for token in tokens)


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def obfuscated(text):
    return b"!VCSK5a" + bytes(byte ^ 0x5A for byte in text.encode()).hex().encode()


def log_text(start=(), steps=()):
    logged = [sequence(ESC, *(f"LOG\t{c}" for c in ([step] if isinstance(step, str) else step))) for step in steps]
    return sequence(ESC, "begin_save", "", sequence(ESC, "", sequence(ESC, "", *start)), "end_save", *logged)


def vlog(start=(), steps=()):
    return zipped(
        {
            "savedGame": obfuscated(log_text(start, steps)),
            "moduledata": '<data version="1"><name>River</name><version>1.0</version></data>',
            "savedata": "<data><VassalVersion>3.7.5</VassalVersion><dateSaved>86400000</dateSaved></data>",
        }
    )


def undo(*commands):
    return ["UNDO\ttrue", *commands, "UNDO\tfalse"]


def centre(hex):
    """On the module below: a 40-pixel margin, and hex 0101 centred at (30, 35)."""
    column, row = int(hex[:2]) - 1, int(hex[2:]) - 1
    return 40 + 30 + 60 * column, 40 + 35 + 70 * row + 35 * (column % 2)


def add(id, name, hex, hidden_by="null", access="player:"):
    type = sequence("\t", f"hide;72,130;Hide;;{access}", f"piece;;;{id}.png;{name}")
    return sequence("/", "+", id, type, sequence("\t", hidden_by, sequence(";", "Main", *centre(hex), 1)))


def move(id, hex, map="Main"):
    return sequence("/", "M", id, map, *centre(hex), "null", "Main", 0, 0, "null", PASSWORD)


ROSTER = f"PLAYER\t{PASSWORD}\tAlice\tRed"


MODULE = "VASSAL.build.module"
BOARD = f"{MODULE}.map.boardPicker"


def part(kind, *inside, **attributes):
    """An element. Modules name them after Java classes, of which only the last word is read."""
    written = "".join(f' {key}="{escape(str(value), {chr(34): "&quot;"})}"' for key, value in attributes.items())
    return f"<{MODULE}.{kind}{written}>{''.join(inside)}</{MODULE}.{kind}>"


def chained(*tokens):
    """Traits from the outermost in, each wrapping the rest."""
    return sequence("\t", tokens[0], chained(*tokens[1:])) if len(tokens) > 1 else tokens[0]


def piece(name, picture="", *traits, id="null", at=("null", 0, 0)):
    """The command that adds a piece. Each trait is its type and its state."""
    type = chained(*(type for type, _ in traits), sequence(";", "piece", "", "", picture, name))
    return sequence("/", "+", id, type, chained(*(state for _, state in traits), sequence(";", *at, "")))


def layer(pictures, names="", level=1, title="", up="", switch="", follows="", x=0, y=0):
    """`switch` is the command that turns it on and off. Without one it always shows."""
    settings = [switch, 2, "", up, 2, "", "", 2, "", "", "", 1, "false", x, y, pictures, names, "true", title, "", ""]
    settings += [str(bool(follows)).lower(), follows, 1, 1, str(not switch).lower()]
    return sequence(";", "emb2", *settings), str(level)


def masked(back, by="null", sides="player:"):
    return f"obs;70,130;{back};Flip;I;?;{sides}", f"{by};"


def slot(name, picture="", *traits):
    return part("PieceSlot", escape(piece(name, picture, *traits)), entryName=name)


def stack(x, y, *slots):
    return part("map.SetupStack", *slots, x=x, y=y)


def window(name, board, *inside, kind="Map", **attributes):
    return part(kind, part("map.BoardPicker", board), *inside, mapName=name, **attributes)


def hexes(**numbering):
    """Hex 0101 is centred at (30, 35), columns are 60 apart and rows 70."""
    numbered = part("HexGridNumbering", **{"stagger": "false", **numbering})
    return part("HexGrid", numbered, x0=30, y0=35, dx="60.0", dy="70.0")


def png(width, height, colour="white"):
    out = io.BytesIO()
    Image.new("RGB", (width, height), colour).save(out, "PNG")
    return out.getvalue()


def vmod(path, *parts, sides=("Red Army", "Blue Army", "Solitaire"), version="1.0", files=None):
    roster = part("PlayerRoster", *(f"<entry>{side}</entry>" for side in sides))
    build = (
        f'<VASSAL.build.GameModule name="Ford" version="{version}">{roster}{"".join(parts)}</VASSAL.build.GameModule>'
    )
    Path(path).write_bytes(zipped({"buildFile.xml": build, **(files or {})}))
    return Path(path)


def vmdx(path, *additions, module="Ford", version="2", files=None):
    """Each addition is the way to a part of the module, and what goes into that."""
    parts = [part("ExtensionElement", added, target=target) for target, added in additions]
    build = part("ModuleExtension", *parts, module=module, moduleVersion="0.9", version=version)
    Path(path).write_bytes(zipped({"buildFile.xml": build, **(files or {})}))
    return Path(path)


def winter(path, version="2"):
    """An extension to `ford`, with a map, a set-up and a spare."""
    start = vlog(["EXT\tWinter\t2", piece("Skis", "skis.png", id=1, at=("North", 90, 140))])
    return vmdx(
        path,
        ("", window("North", part("Board", hexes(hOff=21), name="Ice", width=720, height=595))),
        ("", part("PredefinedSetup", name="Frost", file="frost.vsav")),
        (f"{MODULE}.PieceWindow/{MODULE}.ListWidget:Markers", slot("Snow", "skis.png")),
        version=version,
        files={"frost.vsav": start, "images/skis.png": png(60, 60, COLOURS["dug"])},
    )


LABEL = "label;76,130;Change Label;12;255,255,255;0,0,0;b;0;c;0;t;c;$pieceName$", "1st"
COLOURS = {"rifles": "#c33", "rifles-back": "#e99", "guards": "#33c", "tank": "#339", "pinned": "#fc0", "dug": "#063"}


BLOCK = masked("pinned.png", sides="sides:Red Army"), ("rotate;4", "0")
BLOCKS = stack(150, 385, slot("Spears", "rifles.png", *BLOCK), slot("Bows", "rifles-back.png", *BLOCK))


def ford(path, *more, version="1.0", files=None):
    """A hex map with a zone, a display with regions, stacks, a palette, two dice and a deck of cards.

    `more` goes on the main map.
    """
    red = part("PrototypeDefinition", escape(piece("", "", ("mark;Side", "Red"))), name="Line")
    rifles = slot("Rifles", "", ("prototype;Line", ""), layer("rifles.png,rifles-back.png", "Fresh,Spent", up="Flip"))
    dug_in = layer("dug.png", title="Dug in", switch="Dig in", level=-1, x=18, y=-18)
    dead = part("Zone", name="Dead Pile", path="600,0;720,0;720,200;600,200", locationFormat="$name$")
    turns = [part("Region", name=f"Turn {turn}", originx=100 * turn, originy=50) for turn in (1, 2, 3)]
    cards = [slot(name, f"{name}.png", masked("back.png")) for name in ("Rally", "Rally", "Ambush", "Rain")]
    faces = [part("SpecialDieFace", text=text, value=0) for text in ("hit", "miss", "miss")]
    files = {f"images/{name}.png": png(50, 50, colour) for name, colour in COLOURS.items()} | (files or {})
    files |= {f"images/{name}.png": png(140, 200, "#864") for name in ("Rally", "Ambush", "Rain", "back")}
    files |= {"images/dug.png": png(14, 14, COLOURS["dug"]), "images/map.png": png(720, 595, "#dec")}
    files |= {"images/turns.png": png(400, 100, "#cce")}
    return vmod(
        path,
        part("PrototypesContainer", red),
        window(
            "Main",
            part("Board", part("ZonedGrid", hexes(), dead), name="West", image="map.png"),
            stack(90, 140, rifles, rifles),
            stack(330, 210, slot("Blue Guards", "guards.png", LABEL, dug_in)),
            stack(390, 245, slot("Blue Tank", "tank.png", ("rotate;6;93,130;91,130;Right;Left", "0"))),
            part("map.DrawPile", *cards, name="Events", x=660, y=450, faceDown="Always", shuffle="Always"),
            *more,
            edgeWidth=40,
            edgeHeight=40,
        ),
        window(
            "Turns",
            part("Board", part("RegionGrid", *turns, snapto="true"), name="Track", image="turns.png"),
            stack(100, 50, slot("Turn", "pinned.png")),
        ),
        part("PieceWindow", part("ListWidget", slot("Pinned", "pinned.png"), entryName="Markers")),
        part("DiceButton", name="Combat", nDice=2, nSides=6),
        part("SpecialDiceButton", part("SpecialDie", *faces), name="Fire"),
        version=version,
        files=files,
    )
