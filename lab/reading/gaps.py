"""The usual marks for a missing value."""

import unicodedata

# In any column. "None" and "unknown" are not here: as levels of a category they are real.
ALWAYS = frozenset({
    "", "na", "n/a", "n.a.", "#n/a", "nan", "<na>", "null", "\\n", "?", "-", "--", "---", "–", "—",
    ".", "..", "...", "…",
})  # fmt: skip
AMONG_NUMBERS = ALWAYS | {
    "none", "nil", "missing", "unknown", "nat", "n.a", "n.d.", "nd", "n/d", "k.a.", "tbd", "*",
    "**", "***", "****", "/", ":", "——", "(blank)", "#div/0!", "#value!", "#ref!", "#num!",
    "#null!", "#name?", "#nv", "无", "暂无", "缺失", "未知", "空",
}  # fmt: skip


def plain(mark: str) -> str:
    """A mark as it is compared."""
    return unicodedata.normalize("NFKC", mark).replace("−", "-").strip().lower()
