"""A run, to take away: as code, and as sheets."""
