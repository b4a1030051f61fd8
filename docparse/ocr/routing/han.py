"""Has Paddle's recogniser read the Chinese and Japanese that the world recogniser only spots."""

import re
from dataclasses import replace

import numpy as np

from docparse.ocr.detection import DetectedLine
from docparse.ocr.networks import UNREADABLE
from docparse.ocr.paddle import read_han
from docparse.ocr.recognition import LineReading, Token
from docparse.ocr.view import View
from docparse.ocr.world_symbols import HAN, LYING_HAN

HAN_LETTER = "[\u3041-\u30ff\u3400-\u9fff]"  # a pattern; slow to compile, and seldom needed
_FULL_STOP = 0.5  # cap heights by which a line is read on past its end
_HAN_PITCH = 0.7  # cap heights that a Chinese character is wide, at least
_LATIN_PITCH = 0.2  # the same for any other character


def read_as_han(view: View, line: DetectedLine) -> LineReading:
    """Reads a line, and any full stop after it, which the detector passes over."""
    longer = replace(line, xs=np.append(line.xs[:-1], line.xs[-1] + _FULL_STOP * line.cap))
    read = read_han(view, longer)
    han = len(re.findall(HAN_LETTER, read.text))
    # It also reads several lines of small print that lie in one crop, which are found apart.
    fits = han * _HAN_PITCH + (read.letters - han) * _LATIN_PITCH < longer.length / line.cap + 1
    return LineReading(line, read.tokens if fits else [])


def with_han(token: Token, paddle: LineReading) -> Token:
    """Puts Paddle's characters in the places of a token's Chinese ones, if they are as many."""
    characters = re.findall(HAN_LETTER, paddle.text)
    if len(characters) != len(re.findall(HAN_LETTER, token.text)):
        return token._replace(
            text=re.sub(f"[{HAN}{LYING_HAN}]+", UNREADABLE, token.text), likelihood=0
        )
    return token._replace(text=re.sub(HAN_LETTER, lambda _: characters.pop(0), token.text))
