import json

import pytest

import norigen
from norigen.settings.daily import Schedule


def test_links_are_in_the_footer(tmp_path):
    links = {"<b>Us": '../a:b?c="&d', "Mail": "mailto:a@example.org", "Home": "HTTPS://example.org"}
    pairs = "\n".join(f"{json.dumps(label)} = {json.dumps(to)}" for label, to in links.items())
    (config := tmp_path / "c.toml").write_text(f"[site.links]\n{pairs}")
    norigen.daily(archive=tmp_path / "a", config=config)
    norigen.site(tmp_path / "a", tmp_path / "s")
    page = (tmp_path / "s/index.html").read_text("utf-8")
    assert '<a href="../a:b?c=&quot;&amp;d">&lt;b&gt;Us</a>' in page


@pytest.mark.parametrize(
    "to", ["javascript:x", " javascript:x", "java\tscript:x", "\1data:x", "https://", "", 3]
)
def test_other_addresses_are_refused(tmp_path, to):
    (tmp_path / "daily.toml").write_text(f"[site.links]\nImprint = {json.dumps(to)}")
    with pytest.raises(norigen.InputError, match=r"Imprint.*relative address"):
        Schedule.read(tmp_path / "daily.toml")
