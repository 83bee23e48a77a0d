"""One player's key and games on disk."""
