"""The steps from one format to the next. `bot.store.schema` says how to write one."""
