"""Files as people really save them: bytes → grid of cells → header and body → typed columns."""
