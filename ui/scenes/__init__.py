"""Charts and captions that several lessons share."""
