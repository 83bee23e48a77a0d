"""The routes of everything around the game table: the list of games, starting one, and the exchange of mail."""

from flask import Blueprint

from adjudicator.page.lobby import (
    affairs,
    attachments,
    backups,
    checking,
    company,
    events,
    home,
    inbox,
    mailroom,
    refereeing,
    sending,
    starting,
    tutor,
)

routes = Blueprint("lobby", __name__)
_OF_A_GAME = (affairs, attachments, company, sending, tutor)
for _part in (*_OF_A_GAME, backups, checking, events, home, inbox, mailroom, refereeing, starting):
    routes.register_blueprint(_part.routes)
