"""The `klondike` command.

It loads a command only when that is called, and a command loads discord.py or Pillow only when it
needs them, so that `replay` and `solve` start at once.
"""

import importlib
import io
import sys

import click

_MODULES = {
    "run": "run",
    "demo": "demo",
    "replay": "replay",
    "solve": "solve",
    "doctor": "doctor",
    "backup": "backups",
    "restore": "backups",
}


class _Commands(click.Group):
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
    if context.invoked_subcommand in ("demo", "solve"):
        from bot.config import ConfigError, pass_on_solver_choice

        try:
            pass_on_solver_choice()
        except ConfigError as error:
            raise click.ClickException(str(error)) from None
