import json

import pytest

import norigen
from norigen.publish.daily.look import dropped, look_of
from norigen.render.web.daily_page import to_daily_page
from norigen.settings.daily import Schedule, Site
from norigen.words.voice import ENGLISH


def test_links_are_in_the_footer_and_their_loss_is_noticed(tmp_path):
    def front(**site):
        look = look_of(Site.parse(site), ENGLISH, tmp_path)
        return to_daily_page({}, look, ""), look

    links = {"<b>Us": '../a:b?c="&d', "Mail": "mailto:a@example.org", "Home": "HTTPS://example.org"}
    both, _ = front(links=links, footer="Hello")
    assert '<a href="../a:b?c=&quot;&amp;d">&lt;b&gt;Us</a>' in both
    assert dropped(both, *front(links=links)) == ["footer"]
    assert dropped(both, *front(footer="Hello")) == ["links"]


@pytest.mark.parametrize(
    "to", ["javascript:x", " javascript:x", "java\tscript:x", "\1data:x", "https://", "", 3]
)
def test_other_addresses_are_refused(tmp_path, to):
    (tmp_path / "daily.toml").write_text(f"[site.links]\nImprint = {json.dumps(to)}")
    with pytest.raises(norigen.InputError, match=r"Imprint.*relative address"):
        Schedule.read(tmp_path / "daily.toml")
