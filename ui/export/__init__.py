"""What leaves the app: downloads, the replay, and the static site."""
