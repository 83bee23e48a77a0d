"""The ruleset contract, orders and plans, the run, authoring, replay and the verdict."""
