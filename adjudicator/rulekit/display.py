"""What the built-in games are drawn and worded with. No replay needs it. A plug-in must not import it."""

from adjudicator.ruleset.guide import Clause, Guide, Offer, Outlook, Thing, asking, question
from adjudicator.ruleset.scene import Aid, CardFace, Cell, Chart, Edge, Face, Marker, Panel, Scene, Track
from adjudicator.ruleset.secrecy import Brush, Notes, Secrecy, Secret, Stroke

__all__ = [
    "Aid", "Brush", "CardFace", "Cell", "Chart", "Clause", "Edge", "Face", "Guide", "Marker", "Notes", "Offer",
    "Outlook", "Panel", "Scene", "Secrecy", "Secret", "Stroke", "Thing", "Track", "asking", "question",
]  # fmt: skip
