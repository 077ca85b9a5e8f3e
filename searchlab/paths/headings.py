"""The usual names of the columns in a table of edges, nodes or queries."""

import re

_NOT_A_PLACE = r"(?!\w*(?:time|date|year|_lat|_lon|_lng|itude|_x|_y)$)"
FROM = re.compile(
    rf"{_NOT_A_PLACE}(?:from|source|src|start|origin|initial|tail)\w*"
    r"|u|s|(?:node|city|vertex)_?[1a]"
)
TO = re.compile(
    rf"{_NOT_A_PLACE}(?:to_|tonode|target|dst|dest|goal|end|head)\w*"
    r"|to|v|t|(?:node|city|vertex)_?[2b]"
)
COST = re.compile(r"(?:cost|weight|dist(?!rict)|length|optimal).*|km|miles|w|d")
MEASURES = {
    "x": re.compile("x|lon|lng|long|longitude|easting"),
    "y": re.compile("y|lat|latitude|northing"),
    "lon": re.compile("lon|lng|long|longitude"),
    "lat": re.compile("lat|latitude"),
    "h": re.compile(r"h|h\(n\)|h_?sld|sld|h_?value|heuristic|estimate"),
}
