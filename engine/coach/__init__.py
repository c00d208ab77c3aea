"""A coach that knows only what the player has seen. docs/coach.md says how it thinks."""
