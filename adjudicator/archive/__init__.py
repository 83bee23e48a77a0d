"""The SQLite archive of games."""
