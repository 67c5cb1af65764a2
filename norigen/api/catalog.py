"""Catalogs for translators."""

from norigen.api.arguments import checked


@checked
def catalog(code: str | None = None) -> str:
    """The text of a gettext catalog to fill in. For a language that ships, it comes filled."""
    from norigen.words.catalogs import template  # Babel is slow to import

    return template(code)
