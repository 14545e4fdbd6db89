"""Files as people really save them: bytes → text → cells → header and body → typed columns."""
