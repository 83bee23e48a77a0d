"""Failures of the way across, as opposed to faults in a game."""

from adjudicator.errors import Damaged


class Undelivered(Damaged):
    """A server or a folder could not be reached, or said no. Nothing is lost, and it is safe to try again."""


class LoginRefused(Undelivered):
    """Trying again unchanged will not help, and may get the account locked."""
