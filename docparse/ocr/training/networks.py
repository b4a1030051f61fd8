"""The networks as torch trains them. `ocr.graphs` and `ocr.maths` run the same ones."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from docparse.ocr.maths import network as symbols

Pair = int | tuple[int, int]


def _unit(
    inputs: int, outputs: int, kernel: Pair = 3, stride: Pair = 1, padding: Pair = 1, gap: Pair = 1
) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, gap, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Recogniser(nn.Module):
    """Maps lines (batch, 1, rows, width) to scores (batch, width / 4, blank + symbols + 1).

    The last score is for a style: italics, or in the world recogniser, handwriting.
    """

    def __init__(self, symbols: int, rows: int) -> None:
        super().__init__()
        self.stem = nn.Sequential(
            _unit(1, 16, kernel=4, stride=2),
            _unit(16, 48, stride=2),
            _unit(48, 64),
            _unit(64, 96, stride=(2, 1)),
            _unit(96, 256, kernel=(rows // 8, 1), padding=0),
        )
        self.context = nn.ModuleList(
            _unit(256, 256, kernel=(1, 3), padding=(0, gap), gap=(1, gap))
            for gap in (1, 2, 4, 8, 3, 1)
        )
        self.head = nn.Linear(256, symbols + 1)
        self.italic_head = nn.Linear(256, 1)

    def forward(self, lines: Tensor, in_line: Tensor | None = None) -> Tensor:
        """Scores lines. `in_line` is 0 between lines laid end to end, so none sees the next."""
        features = self.stem(lines)
        for unit in self.context:
            if in_line is not None:
                features = features * in_line
            features = features + unit(features)
        steps = features.squeeze(2).transpose(1, 2)
        return torch.cat([self.head(steps), self.italic_head(steps)], dim=2)


class Detector(nn.Module):
    """A small U-Net that maps pages (batch, 1, height, width) to the maps of `ocr.networks`."""

    def __init__(self) -> None:
        super().__init__()
        self.quarter = nn.Sequential(
            _unit(1, 16, kernel=4, stride=2), _unit(16, 32, stride=2), _unit(32, 32)
        )
        self.eighth = nn.Sequential(_unit(32, 48, stride=2), _unit(48, 48))
        self.sixteenth = nn.Sequential(
            _unit(48, 64, stride=2), _unit(64, 64, padding=2, gap=2), _unit(64, 48)
        )
        self.eighth_again = _unit(48, 32)
        self.quarter_again = nn.Sequential(_unit(32, 32), _unit(32, 32))
        self.head = nn.Conv2d(32, 4 * 4, 1)

    def forward(self, pages: Tensor) -> Tensor:
        quarter = self.quarter(pages)
        eighth = self.eighth(quarter)
        eighth = self.eighth_again(eighth + _doubled(self.sixteenth(eighth)))
        quarter = self.quarter_again(quarter + _doubled(eighth))
        return functional.pixel_shuffle(self.head(quarter), 2)


class SymbolFinder(nn.Module):
    """Finds the symbols of a sheet (1, 1, height, width), and names those at some of its cells."""

    def __init__(self) -> None:
        super().__init__()
        self.quarter = nn.Sequential(
            _unit(1, 16, kernel=4, stride=2), _unit(16, 48, stride=2), _unit(48, 48)
        )
        self.eighth = nn.Sequential(_unit(48, 96, stride=2), _unit(96, 96))
        self.sixteenth = nn.Sequential(
            _unit(96, 128, stride=2),
            _unit(128, 128),
            _unit(128, 128, padding=2, gap=2),
            _unit(128, 96, padding=(1, 3), gap=(1, 3)),
        )
        self.eighth_again = _unit(96, 96)
        self.spread = _unit(96, 4 * 48, kernel=1, padding=0)
        self.marker = _unit(48, 24)
        self.map_head = nn.Conv2d(24, symbols.MAPS, 1)
        self.namer = nn.Sequential(
            _unit(9 * 48 + 96, 384, kernel=1, padding=0), _unit(384, 256, kernel=1, padding=0)
        )
        self.head = nn.Linear(256, symbols.MEASURES.stop)
        nn.init.constant_(self.map_head.bias, -3)  # type: ignore[arg-type]

    def forward(self, sheet: Tensor, cells: Tensor) -> tuple[Tensor, Tensor]:
        quarter = self.quarter(sheet)
        eighth = self.eighth(quarter)
        eighth = self.eighth_again(eighth + _doubled(self.sixteenth(eighth)))
        # Each cell of `eighth` tells the four within it different things.
        spread = self.spread(eighth)[0].permute(1, 2, 0)
        rows, columns, _ = spread.shape
        spread = spread.reshape(rows, columns, 2, 96).transpose(1, 2).reshape(1, 2 * rows, -1, 48)
        quarter = quarter + spread.permute(0, 3, 1, 2)
        fine, coarse = (
            features[0].permute(1, 2, 0).flatten(0, 1) for features in (quarter, eighth)
        )
        near, above = (
            torch.from_numpy(indices).to(sheet.device)
            for indices in symbols.surroundings(cells.numpy(), 2 * rows, 2 * columns)
        )
        seen = [fine.index_select(0, near.flatten()).view(len(cells), -1), coarse[above]]
        named = self.namer(torch.cat(seen, dim=1)[None, None].permute(0, 3, 1, 2))
        return self.map_head(self.marker(quarter))[0], self.head(named[0, :, 0].T)


def _doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0)
