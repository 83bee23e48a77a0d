"""Entries, signatures, lines and armour."""
