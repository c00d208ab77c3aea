"""Pictures with their words, for any screen."""
