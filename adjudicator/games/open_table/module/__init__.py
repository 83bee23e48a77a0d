"""Games that are laid from a VASSAL module. A replay of any other game does not load this package."""
