"""Play board wargames by email when nobody should have to trust anybody."""
