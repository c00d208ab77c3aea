from tests.standin.host import host  # noqa: F401
