"""Word, Excel and PowerPoint, and what they share: the package, drawings, charts, equations."""
