"""Fills the HTML templates, escaping everything."""

from collections.abc import Sequence
from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined


def render_page(template: str, packages: Sequence[str], **values: object) -> str:
    return _environment(*packages).get_template(template).render(values)


@cache
def _environment(*packages: str) -> Environment:
    """It keeps the templates that it has compiled."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package) for package in packages]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment
