"""How --help groups commands and flags, and what a usage error suggests."""

import inspect

import click

from norigen.cli.messages import one_line

JOBS = {
    "Make puzzles": "batch daily generate replace report",
    "Judge a grid": "check grade solve verify explain hint",
    "Set your own": "edit complete analyse repair",
    "Publish": "print play site export render",
    "Convert and adapt": "convert design catalog",
}
# The headings under which a long list of flags is shown. Any other flag comes first.
FLAG_GROUPS = {
    "Themes and controls": "style motif needs allow min-score max-score max-region min-region"
    " opens-with",
    "A climb": "to-size to-level",
    "Words": "title subtitle author lang chapter font",
    "Pages": "paper book per-page large-print sheets lessons nudges answers answers-file imprint"
    " front back",
    "The cover": "cover stock spine-mm blurb cover-art accent",
    "Pictures": "width-mm line-pt border-pt caption block beside design tint",
    "Choosing and running": "from to width start distinct time-limit jobs help",
}
LONG_LIST = 16  # flags

# Flags that newcomers try, and those that a command may have for the same purpose.
_OTHER_NAMES = {
    "--difficulty": "--grade",
    "-n": "--count",
    "--number": "--count",
    "--count": "--days",
    "--format": "--as",
    "--to": "--format",
    "--as": "--format",
}
_PUZZLE_FLAGS = ("--size", "-s", "--grade", "-g", "--level", "--style", "--count", "-c")
_CONFIG = """A daily puzzle's kind is set in a config, so that every run asks for the same.
Save this as daily.toml, and run `norigen daily --config daily.toml`:

  size = 8
  grade = "medium\""""
_RECIPE = """A batch's puzzles are set in its recipe.
Save this as club.toml, and run `norigen batch club.toml`:

  [[set]]
  size = 8
  grade = "medium"
  count = 20"""


class GroupedCommands(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        widest = max(map(len, self.commands))
        summaries = {name: each.get_short_help_str(200) for name, each in self.commands.items()}
        for heading, names in JOBS.items():
            with formatter.section(heading):
                formatter.write_dl(
                    [(name.ljust(widest), summaries[name]) for name in names.split()]
                )


class GroupedFlags(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = (each for each in self.get_params(ctx) if isinstance(each, click.Option))
        rows = [(each, row) for each in options if (row := each.get_help_record(ctx))]
        groups: dict[str, list[tuple[str, str]]] = {name: [] for name in ("Options", *FLAG_GROUPS)}
        for option, row in rows:
            flag = max(option.opts, key=len).lstrip("-")
            homes = (name for name, flags in FLAG_GROUPS.items() if flag in flags.split())
            groups[next(homes, "Options") if len(rows) >= LONG_LIST else "Options"].append(row)
        for heading, members in groups.items():
            if members:
                with formatter.section(heading):
                    formatter.write_dl(members)


def usage_message(error: click.UsageError, failed: click.Command) -> str:
    """The error with what to type instead: another flag, a file, or the command's examples."""
    message = error.format_message()
    advice = inspect.cleandoc(failed.help or "").partition("\b\n")[2]
    if isinstance(error, click.NoSuchOption):
        flags = {flag for each in failed.params for flag in each.opts}
        if (other := _OTHER_NAMES.get(error.option_name)) in flags:
            message = f"{error.message} Did you mean '{other}'?"
        elif error.option_name in _PUZZLE_FLAGS and failed.name in ("daily", "batch"):
            message, advice = error.message, _CONFIG if failed.name == "daily" else _RECIPE
    return f"{one_line(message)}\n\n{advice}"
