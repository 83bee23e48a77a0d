"""Grids, sight, paths and tables, shared by the hex games."""
