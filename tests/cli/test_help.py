import pytest

from norigen.cli.app import app


def test_every_command_is_listed_once_with_its_whole_summary(cli):
    text = cli("--help").stdout
    listed = [
        line.split()[0]
        for line in text[text.index("Make puzzles:") :].splitlines()
        if line[:2] == "  " and line[2] != " "
    ]
    assert sorted(listed) == sorted(app.commands) and "...\n" not in text.partition("\n")[2]


def test_only_flags_are_listed_as_options(cli):
    assert cli("replace", "--help").stdout.partition("Options:\n")[2].startswith("  --with")


def test_a_long_list_of_flags_is_grouped(cli):
    text = cli("print", "--help").stdout
    assert text.index("--output") < text.index("The cover:") < text.index("--spine-mm")
    assert "Choosing and running" not in cli("solve", "--help").stdout


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("daily --size 8", "\n  size = 8\n"),
        ("daily --count 7", "Did you mean '--days'?"),
        ("batch --grade hard", "[[set]]"),
        ("batch .", "is no recipe"),
        ("generate hard", "norigen generate --size 10x6 --grade hard"),
        ("generate --difficulty hard", "Did you mean '--grade'?"),
        ("print club.toml -o a.pdf", "`norigen batch`"),
        ("export norinori/5/4/b5q0ec2 -o a.pdf", "`norigen print`"),
        ("explain norinori/5/4/b5q0ec2 --order easiest", "simplest"),
        ("explain norinori/5/4/b5q0ec2 -o a.html --format jsonl", "jsonl writes no .html"),
        ("export norinori/5/4/b5q0ec2 -o a --as gif", "svg, pdf, png, web"),
        ("print a.txt -o a.pdf --cover", "--cover cover.pdf"),
        ("replace", "norigen replace output/book 17"),
    ],
)
def test_a_newcomers_slip_leads_on(cli, words, advice):
    assert advice in cli(*words.split(), code=2).stderr
