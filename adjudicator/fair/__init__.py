"""Seeds, dice, sealed notes and masked decks."""
