"""A stand-in for Discord's API and gateway on 127.0.0.1, for the demo and for tests.

It follows Discord's published documentation and has never been compared with Discord itself.
Components V2 and rate-limit buckets are not modelled.
"""
