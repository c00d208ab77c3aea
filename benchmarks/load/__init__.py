"""The real `klondike run` under load, on a stand-in for Discord on 127.0.0.1."""
