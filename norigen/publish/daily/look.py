"""A site's look: what the `[site]` table of its config asks for, and its flags."""

import os
import re
from contextlib import nullcontext
from pathlib import Path

from norigen.core.colour import parse_colour
from norigen.core.errors import naming
from norigen.draw.own_picture import read_picture
from norigen.publish.daily.setup import Setup
from norigen.publish.remembered import recalled, storable
from norigen.settings.daily import Site
from norigen.settings.language import voice_for
from norigen.storage.store import Store, path_from, path_in, read_state
from norigen.web.site_page import Look
from norigen.words.player import SITE_TITLE

LOGO = "site-logo"  # its name in the site, before the suffix
CONFIG = "site-config"  # a key of the store's state

# The parts of a front page that show a look of the user's own.
_BRANDING = re.compile(
    rb'<html lang="(?!en")[^"]*|<title>(?!Daily Norinori<)[^<]*|<footer>|"og:url"|"site-logo'
    rb"|<style>:root[{]--violet"
)


def keep_branding(store: Store, before: bytes, after: bytes) -> None:
    """For a run that may have forgotten what gave the front page `before` its look."""
    parts = [{part[:7] for part in _BRANDING.findall(page)} for page in (before, after)]
    if parts[0] - parts[1]:
        store.risk("strip the site of its own look", "give its `config`, `title` or `lang` again")


def setup_for(archive: Path, folder: Path, config: str | os.PathLike[str] | None) -> Setup:
    """A site follows its archive's config, unless it was last given another one."""
    memory = read_state(folder).get(CONFIG, {})
    if config is None and memory.get("own") and (own := path_in(folder, memory["path"])).is_file():
        config = own
    return Setup(archive, config)


def note_config(store: Store, setup: Setup) -> bool:
    """Make the site remember its config. Returns whether it is the one that it last had."""
    path, last = (
        each and path_from(store.folder, each) for each in (setup.config, setup.last_config)
    )
    is_same = path is not None and path == store.state.get(CONFIG, {}).get("path")
    store.state[CONFIG] = {"path": path, "own": last not in (None, path)}
    return is_same


def look_for(store: Store, setup: Setup, flags: Site) -> Look:
    """A flag overrides the config. The site remembers it until the config changes that key."""
    config, folder = setup.config, store.folder
    stated = setup.schedule.site.given() if setup.schedule.site else {}
    overridden = store.state.get("site-overrides", {})
    kept = {
        key: value
        for key, value in store.state.get("site", {}).items()
        if overridden.get(key) == stated.get(key)
    }
    own = recalled(folder, kept) | flags.given()
    store.state["site"] = storable(folder, own)
    store.state["site-overrides"] = {key: stated.get(key) for key in own}
    site, base = Site.parse(stated | own), config.parent if config else Path()
    voice = voice_for(own["lang"], store.job.warn) if "lang" in own else None
    with naming(f"{config}: site") if config else nullcontext():
        voice = voice or voice_for(site.lang, store.job.warn, base)
        logo = None
        if site.logo is not None:
            logo = LOGO + Path(site.logo).suffix.lower(), read_picture(base / site.logo, "the logo")
    return Look(
        site.title or voice(SITE_TITLE()),
        voice,
        site.url,
        parse_colour(site.accent) if site.accent else None,
        logo,
        site.footer,
        tuple(site.links.items()),
        site.tint,
    )
