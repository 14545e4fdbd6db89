"""What the visitor sees: scenes, controls, words and links."""
