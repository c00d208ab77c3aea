"""What players read, in their language. Every sentence passes through `saying`."""
