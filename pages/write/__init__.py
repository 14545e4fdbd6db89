from dataclasses import replace

from pages import line

LESSON = replace(line.LESSON, id="write", presets={})
