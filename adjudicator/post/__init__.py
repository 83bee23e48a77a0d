"""Getting move files across: mail, shared folders and the witness client."""
