import re
from string import Formatter

from tests.driving import ROOT
from ui.words import Text, catalogue, section

EN, ZH = catalogue("en"), catalogue("zh")
MATHS = re.compile(r"\$\$?[^$]+\$\$?")
SOURCE = "\n".join(
    path.read_text("utf-8")
    for pattern in ("cli.py", "lab/**/*.py", "pages/**/*.py", "ui/**/*.py", "ui/player/*.js")
    for path in ROOT.glob(pattern)
)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(MATHS.sub("", text)) if name}


def test_both_languages_have_the_same_keys_and_placeholders():
    assert EN.keys() == ZH.keys()
    assert [key for key in EN if placeholders(EN[key]) != placeholders(ZH[key])] == []


def test_chinese_is_translated_in_the_terms_that_courses_use():
    assert [
        key for key in EN if len(EN[key]) > 25 and not re.search("[\u4e00-\u9fff]", ZH[key])
    ] == []
    assert all(
        term in "".join(ZH.values()) for term in ("学习率", "损失函数", "梯度下降", "正则化")
    )


def test_every_key_that_the_code_spells_out_exists():
    keys = re.findall(r'(?:\bt|Message)\(\s*"([\w-]+\.[\w.]+)"', SOURCE)
    keys += [f"refused.{key}" for key in re.findall(r'(?:Refusal\(\s*|"fault": )"(\w+)"', SOURCE)]
    keys += [
        f"action.{key}" for key in re.findall(r'(?:action|button)\(\s*view,\s*"(\w+)"', SOURCE)
    ]
    assert len(keys) > 200 and [key for key in keys if key not in EN] == []


def test_values_are_never_read_as_placeholders():
    assert "{name} {0}" in Text()("link.unused", name="{name} {0}")


def test_each_offline_entry_stands_in_for_one_that_exists():
    offline = section("en", "offline")
    assert offline and all(placeholders(offline[key]) <= placeholders(EN[key]) for key in offline)
