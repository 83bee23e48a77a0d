"""Text, SVG and HTML of positions and events."""
