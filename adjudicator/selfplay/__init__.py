"""Driving bots through the protocol, and rules through a test bench."""
