"""The package's version, where every layer can read it."""

VERSION = "1.2.0"
__version__ = VERSION
