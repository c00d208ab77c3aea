"""What every feature's messages are built from and sent with."""
