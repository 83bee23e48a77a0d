"""The local play page, and the dice witness."""
