"""GraphML, as networkx, OSMnx, yEd and Gephi save it."""

import re
from dataclasses import dataclass, field
from xml.parsers import expat

from searchlab.core.errors import InputError
from searchlab.paths.graph.arcs import BOTH, FORWARD, Arcs
from searchlab.paths.graph.columns import (
    NO_COLUMN,
    cost_among,
    costs_its_length,
    is_measure,
    rest_of_osmnx,
)
from searchlab.paths.graph.doubts import settle_names
from searchlab.paths.graph.globe import take_crs
from searchlab.paths.headings import MEASURES
from searchlab.reading.cells import is_number, normalised, number_in
from searchlab.reading.source import CHUNK_BYTES, Stream

_XML = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*<(?:\?xml|graphml|!--|!DOCTYPE)")
_WAYS = {"directed": FORWARD, "true": FORWARD, "1": FORWARD}
_WAYS |= {"undirected": BOTH, "false": BOTH, "0": BOTH}
_NUMERIC = ("int", "integer", "long", "float", "double")
_DRAWN = "drawn label"


@dataclass
class Element:
    tag: str
    attributes: dict[str, str]
    line: int
    values: dict[str, str] = field(default_factory=dict)
    """The data of a node or an edge, by name."""

    def needed(self, name: str) -> str:
        if name not in self.attributes:
            raise InputError(f"this <{self.tag}> has no {name}: give it one", self.line)
        return self.attributes[name]


def is_xml(stream: Stream) -> bool:
    return bool(_XML.match(stream.head[:200].replace(b"\0", b"")))


class GraphML:
    def __init__(self, stream: Stream, column: str | None) -> None:
        self._stream, self._notices, self._column = stream, stream.notices, column
        self._arcs, self._parser = Arcs(), expat.ParserCreate()
        self._open: list[Element] = []
        self._owners: list[Element] = []
        """The open keys, graphs, nodes and edges."""
        self._text: list[str] = []
        self._keys: dict[str, Element] = {}
        self._defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}, "graph": {}}
        self._ways: list[int] = []
        """The open graphs' defaults."""
        self._cost: str | None = None
        self._labels: dict[str, str] = {}
        self._is_osmnx = False

    def read(self) -> Arcs:
        parser = self._parser
        parser.buffer_text, parser.CharacterDataHandler = True, self._text.append
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.EntityDeclHandler = _refuse_entity
        try:
            while chunk := self._stream.read(CHUNK_BYTES):
                parser.Parse(chunk)
            parser.Parse(b"", True)
        except InputError as error:
            error.line = error.line or parser.CurrentLineNumber
            raise
        except (expat.ExpatError, LookupError, ValueError) as error:
            fault = f"the XML is damaged or cut short ({error}): save it again, as UTF-8"
            raise InputError(fault, parser.CurrentLineNumber) from None
        self._name_by_labels()
        self._arcs.says_two_way = BOTH in self._arcs.ways
        settle_names(self._arcs, 1, self._notices)
        return self._arcs

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        element = Element(tag.rpartition(":")[2], attributes, self._parser.CurrentLineNumber)
        if not self._open and element.tag != "graphml":
            raise InputError(f"this XML is <{tag:.40}>, not GraphML: export it as GraphML")
        if tag in ("hyperedge", "locator"):
            raise InputError(f"a <{tag}> cannot be searched: write its edges out")
        if self._open and self._open[-1].tag.endswith("Label"):  # Its text comes first.
            self._take_label()
        self._open.append(element)
        self._text.clear()
        if element.tag == "graph":
            self._start_graph(element)
        elif element.tag == "key":
            self._keys[element.needed("id")] = element
        elif element.tag == "node":
            self._arcs.number(element.needed("id"))
        elif element.tag == "Geometry" and self._owners:
            for axis in attributes.keys() & {"x", "y"}:
                self._owners[-1].values.setdefault(axis, attributes[axis])
        elif element.tag == "Arrows" and attributes.get("target") == "none":
            self._notices.assumed(element.line, "edgedefault gives the direction, not the arrows")
        if element.tag in ("key", "graph", "node", "edge"):
            self._owners.append(element)

    def _start_graph(self, graph: Element) -> None:
        if not self._ways:
            if self._cost:
                raise InputError("this is a second graph: put each in a file of its own")
            self._cost = self._cost_key()
        if "edgedefault" not in graph.attributes:
            self._notices.assumed(graph.line, "with no edgedefault, edges go both ways")
        self._ways.append(_way(graph.attributes.get("edgedefault", "undirected")))

    def _end(self, _: str) -> None:
        element, text = self._open.pop(), "".join(self._text).strip()
        if not self._owners:
            return
        if element is (owner := self._owners[-1]):
            self._owners.pop()
            if element.tag == "graph":
                self._ways.pop()
                take_crs(self._arcs, element.values.pop("crs", None))
                self._leave_unused(element.tag, element.values)
            elif element.tag != "key":
                add = self._add_node if element.tag == "node" else self._add_edge
                values = self._defaults[element.tag] | element.values
                add(element, values)
                self._leave_unused(element.tag, values)
        elif element.tag == "data" and text:
            key = self._keys.get(name := element.needed("key"))
            owner.values[_name_of(key) if key else name] = text
        elif element.tag == "default" and owner.tag == "key" and text:
            for kind, defaults in self._defaults.items():
                if owner.attributes.get("for", "all") in (kind, "all"):
                    defaults[_name_of(owner)] = text
        elif element.tag.endswith("Label"):
            self._take_label()
        self._text.clear()

    def _take_label(self) -> None:
        if self._owners and (text := "".join(self._text).strip()):
            self._owners[-1].values.setdefault(_DRAWN, text)

    def _cost_key(self) -> str:
        """With no attribute for them, costs are what yEd draws on the edges."""
        keys = [k for k in self._keys.values() if k.attributes.get("for", "all") in ("edge", "all")]
        names = {normalised(_name_of(key)): _name_of(key) for key in keys}
        self._is_osmnx = "osmid" in names
        if self._column == NO_COLUMN:
            return NO_COLUMN
        if self._column and normalised(self._column) not in names:
            known = ", ".join(names.values())[:200] or "none"
            raise InputError(f"no attribute {self._column!r}: the edges have {known}")
        if self._column:
            return names[normalised(self._column)]
        if self._is_osmnx and costs_its_length(names):
            return names["length"]
        # OSMnx declares every attribute as a string.
        numeric = [
            _name_of(key)
            for key in keys
            if key.attributes.get("attr.type") in _NUMERIC or is_measure(normalised(_name_of(key)))
        ]
        return cost_among(list(dict.fromkeys(numeric))) or _DRAWN

    def _add_node(self, node: Element, values: dict[str, str]) -> None:
        name = node.attributes["id"]
        if _DRAWN in values:
            self._labels[name] = values.pop(_DRAWN)
        known = dict(values)  # A longitude may be the x too.
        for measure, spellings in MEASURES.items():
            keys = (key for key in known if spellings.fullmatch(key.lower()))
            if key := measure if measure in known else next(keys, None):
                self._arcs.describe(name, measure, number_in(known[key], f"the {key}"))
                values.pop(key, None)

    def _add_edge(self, edge: Element, values: dict[str, str]) -> None:
        if not self._ways:
            raise InputError("this <edge> is outside the <graph>: move it in")
        key, cost = self._cost, 1.0
        if key in values and (key != _DRAWN or is_number(values[key])):
            cost = number_in(values.pop(key), f"the {key}")
        elif key not in (_DRAWN, NO_COLUMN):
            self._notices.assumed(edge.line, f"an edge with no {key!r} costs 1")
        way = _way(edge.attributes["directed"]) if "directed" in edge.attributes else self._ways[-1]
        self._arcs.add(edge.needed("source"), edge.needed("target"), cost, way)

    def _leave_unused(self, kind: str, values: dict[str, str]) -> None:
        if self._is_osmnx and values:
            self._notices.unused(rest_of_osmnx(self._cost or NO_COLUMN))
            return
        for name in values:
            self._notices.unused(f"the {kind} attribute {name!r:.40}")

    def _name_by_labels(self) -> None:
        """yEd makes up the ids, and never shows them."""
        if len(set(self._labels.values())) == len(self._arcs.numbers) > 0:
            self._notices.assumed(1, "nodes are named by their labels, not by their ids")
            self._arcs.rename(self._labels)
        elif self._labels:
            self._notices.unused("the nodes' labels, since some are missing or alike")


def _name_of(key: Element) -> str:
    return key.attributes.get("attr.name", key.attributes["id"])


def _way(word: str) -> int:
    if word.lower() not in _WAYS:
        raise InputError(f"{word!r:.40} is no direction: write directed or undirected")
    return _WAYS[word.lower()]


def _refuse_entity(name: str, *_: object) -> None:
    raise InputError(f"the XML declares the entity {name!r:.40}: write its text in its place")
