"""Events: contests over several deals, which a server runs."""
