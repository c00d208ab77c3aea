"""`klondike doctor --online`. Each check returns what it found, or raises what is wrong.

It can run beside the bot: it never opens the gateway, and its games are in a database of its own.
"""
