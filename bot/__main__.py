"""`python -m bot` is the `klondike` command."""

from bot.cli import main

if __name__ == "__main__":
    main(prog_name="klondike")
