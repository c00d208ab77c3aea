"""The `klondike` command.

It loads a command only when that is called, and a command loads discord.py or Pillow only when it
needs them, so that `replay` and `solve` start at once.
"""

import importlib
import io
import os
import sys
from typing import Any

import click

_MODULES = {
    "run": "run",
    "demo": "demo",
    "replay": "replay",
    "solve": "solve",
    "coach": "coach",
    "puzzles": "puzzles",
    "doctor": "doctor",
    "backup": "backups",
    "restore": "backups",
}


class _Commands(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        """A full disk, or a file that fails half-way, is one line for every command."""
        try:
            return super().main(*args, **options)
        except OSError as error:
            problem = str(error)
            try:
                sys.stdout.flush()
            except OSError:
                problem = f"Can't write the output: {error.strerror}"
                # Python would try again as it exits, and complain.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            click.ClickException(f"{problem}.").show()
            sys.exit(1)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = importlib.import_module(f"bot.cli.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command


@click.group("klondike", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="klondike-discord")
@click.pass_context
def main(context: click.Context) -> None:
    """Klondike solitaire for Discord."""
    # A Windows console or pipe may have no suit symbols.
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")
    if context.invoked_subcommand in ("demo", "solve", "coach", "puzzles"):
        from bot.config import ConfigError, pass_on_solver_choice

        try:
            pass_on_solver_choice()
        except ConfigError as error:
            raise click.ClickException(str(error)) from None
