"""One package a game, each found through the `adjudicator.games` entry point."""
