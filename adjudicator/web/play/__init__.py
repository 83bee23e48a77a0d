"""Play in the browser: a page on this computer alone, over the same desk as the command line."""
