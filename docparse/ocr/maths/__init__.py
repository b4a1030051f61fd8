"""Mathematics from pixels: finds and names its symbols, for layout/maths to parse."""
